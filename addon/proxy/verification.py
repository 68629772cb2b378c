"""TLS towards an origin, whose certificate is verified."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import certifi
from cryptography import x509
from OpenSSL import SSL, crypto

from addon.errors import UserError
from addon.proxy.chain import Intermediates, verified
from addon.proxy.issuers import UNREADABLE
from addon.proxy.mitm.connection import expect_host
from addon.proxy.tls import HTTP1, Channel, new_context
from certs.authority import general_name

_CODES = SSL.X509VerificationCodes
_FAULTS = {
    _CODES.ERR_CERT_HAS_EXPIRED: "has expired",
    _CODES.ERR_CERT_NOT_YET_VALID: "is not valid yet",
    _CODES.ERR_DEPTH_ZERO_SELF_SIGNED_CERT: "is self-signed",
    _CODES.ERR_HOSTNAME_MISMATCH: "is for another name",
    _CODES.ERR_IP_ADDRESS_MISMATCH: "is for another address",
}


@dataclass(frozen=True, slots=True)
class BadCertificate:
    fault: str
    fingerprint: str
    issuer_url: str | None = None
    """Where to get an intermediate certificate that the site left out."""


@dataclass(slots=True)
class Verification:
    """Of one handshake."""

    host: str
    more_roots: Path | None
    accepted: str | None
    """The fingerprint of a certificate that passes whatever is wrong with it."""
    intermediates: Intermediates
    report: Callable[[BadCertificate], None]
    _faults: list[int] = field(default_factory=list)
    _chain: dict[int, crypto.X509] = field(default_factory=dict)

    def connection(self, offers: Sequence[bytes]) -> Channel:
        connection = Channel(trusting(self.more_roots))
        connection.set_verify(SSL.VERIFY_PEER, self._verify)
        expect_host(connection, self.host)
        connection.set_alpn_protos(list(offers) or [HTTP1])
        connection.set_connect_state()
        return connection

    def _verify(self, _: SSL.Connection, certificate: crypto.X509, code: int, depth: int, is_ok: int) -> bool:
        self._chain[depth] = certificate
        if not is_ok:
            self._faults.append(code)
        # A fault higher up waits for the leaf, whose fingerprint decides. OpenSSL always comes to it.
        if 0 not in self._chain:
            return True
        if not self._faults:
            with suppress(*UNREADABLE):
                self.intermediates.remember(self._certificates())
            return True
        fingerprint, missing = self._chain[0].digest("sha256").decode(), None
        if fingerprint.replace(":", "").lower() == self.accepted:
            return True
        if self._faults[0] == _CODES.ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
            with suppress(OSError, *UNREADABLE):
                chain = self.intermediates.completed(sent := self._certificates())
                if sound := verified(chain, general_name(self.host), self.more_roots):
                    self.intermediates.remember(sound)
                    return True
                missing = self.intermediates.issuers.untried(chain[len(sent) - 1 :])
        fault = next(filter(None, map(_FAULTS.get, self._faults)), None)
        if fault:
            self.report(BadCertificate(fault, fingerprint))
        else:
            self.report(BadCertificate("is not signed by a trusted authority", fingerprint, missing))
        return False

    def _certificates(self) -> list[x509.Certificate]:
        return [self._chain[depth].to_cryptography() for depth in sorted(self._chain)]


@lru_cache(maxsize=2)
def trusting(more_roots: Path | None) -> SSL.Context:
    context = new_context(SSL.TLS_CLIENT_METHOD)
    context.set_options(SSL.OP_LEGACY_SERVER_CONNECT)
    context.load_verify_locations(certifi.where())
    try:
        if more_roots:
            context.load_verify_locations(more_roots)
    except SSL.Error:
        raise UserError(f"proxy.upstream_ca: cannot read certificates in PEM from {more_roots}") from None
    return context
