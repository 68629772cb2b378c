"""Completing the chain of a site that leaves out an intermediate certificate, as browsers do."""

import hmac
import warnings
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

import certifi
from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.x509 import verification

from addon.bytecache import ByteCache
from addon.home import Home
from addon.proxy.issuers import UNREADABLE, Issuers

MAX_MISSING = 3
MAX_KEPT_BYTES = 8 * 1024 * 1024
KEEP_SECONDS = 90 * 24 * 3600


class Intermediates:
    """None of them is trusted. A completed chain is verified from the start, and must end in a root.

    Only those of a verified chain are kept, or one site could plant a false one under an authority's name.
    They are shared by the workers, and outlast a restart.
    """

    def __init__(self, home: Home) -> None:
        self.issuers = Issuers()
        self._kept = ByteCache(home.cache / "intermediates", MAX_KEPT_BYTES)
        self._secret = home.key("intermediates")

    def remember(self, verified: Sequence[x509.Certificate]) -> None:
        """`verified` runs from the site's own certificate to the root."""
        for certificate in verified[1:-1]:
            key, der = self._key(certificate.subject), certificate.public_bytes(Encoding.DER)
            if self._kept.get(key) != der:
                self._kept.set(key, der, KEEP_SECONDS)

    def completed(self, chain: Sequence[x509.Certificate]) -> list[x509.Certificate]:
        """`chain`, which has the site's own certificate first, and the issuers above it that are known."""
        longer = list(chain)
        for _ in range(MAX_MISSING):
            top = longer[-1]
            known = (*self.issuers.named_in(top), *self._kept_as(top.issuer))
            if (issuer := next((c for c in known if c not in longer and _issued(c, top)), None)) is None:
                break
            longer.append(issuer)
        return longer

    def _kept_as(self, subject: x509.Name) -> list[x509.Certificate]:
        with suppress(*UNREADABLE):
            return [x509.load_der_x509_certificate(self._kept.get(self._key(subject)) or b"")]
        return []

    def _key(self, subject: x509.Name) -> bytes:
        return hmac.digest(self._secret, subject.public_bytes(), "sha256")[:16]


def verified(
    chain: Sequence[x509.Certificate], name: x509.GeneralName, more_roots: Path | None
) -> list[x509.Certificate]:
    """The chain up to its root, or nothing. Checks all of it again: signatures, dates, uses and the name."""
    assert isinstance(name, x509.DNSName | x509.IPAddress)
    verifier = verification.PolicyBuilder().store(_roots(more_roots)).build_server_verifier(name)
    with suppress(verification.VerificationError):
        return verifier.verify(chain[0], list(chain[1:]))
    return []


def _issued(issuer: x509.Certificate, certificate: x509.Certificate) -> bool:
    """An authority may renew its certificate, or change its key, and keep its name."""
    with suppress(InvalidSignature, TypeError, *UNREADABLE):
        certificate.verify_directly_issued_by(issuer)
        return datetime.now(UTC) < issuer.not_valid_after_utc
    return False


@lru_cache(maxsize=1)
def _roots(more_roots: Path | None) -> verification.Store:
    files = [Path(certifi.where()), *([more_roots] if more_roots else [])]
    # Some of Mozilla's roots have the serial number 0, which it warns of.
    with warnings.catch_warnings(action="ignore"):
        return verification.Store(x509.load_pem_x509_certificates(b"\n".join(map(Path.read_bytes, files))))
