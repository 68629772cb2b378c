"""TLS towards clients, under our own authority."""

import time
from collections.abc import Sequence
from functools import lru_cache

from cryptography import x509
from OpenSSL import SSL

from certs.authority import Authority, new_key

MAX_LEAVES = 4096
LEAF_SECONDS = 7 * 24 * 3600

HTTP1, HTTP2 = b"http/1.1", b"h2"


class Channel(SSL.Connection):
    """Ends at a fatal alert. mitmproxy would only log one, and wait for more for ever."""

    fault: str | None = None
    protocol: bytes | None = None
    """What a client is to speak."""

    def do_handshake(self) -> None:
        try:
            super().do_handshake()
        except SSL.WantReadError:
            raise
        except SSL.Error as error:
            self.fault = _reason(error)
            raise

    def recv(self, bufsiz: int, flags: int | None = None) -> bytes:
        try:
            return super().recv(bufsiz, flags)
        except (SSL.WantReadError, SSL.ZeroReturnError):
            raise
        except SSL.Error as error:
            self.fault = self.fault or _reason(error)
            self.set_shutdown(SSL.RECEIVED_SHUTDOWN)
            raise SSL.ZeroReturnError from None

    def sendall(self, buf: bytes | bytearray | memoryview, flags: int = 0) -> int:
        return 0 if self.fault else super().sendall(buf, flags)


class Tls:
    def __init__(self, authority: Authority) -> None:
        self._authority = authority
        self._key = new_key()
        self._leaf = lru_cache(MAX_LEAVES)(self._issue)
        self._serving = new_context(SSL.TLS_SERVER_METHOD)
        self._serving.set_alpn_select_callback(_choose)
        self._serving.use_privatekey(self._key)
        for certificate in authority.chain:
            self._serving.add_extra_chain_cert(certificate)

    def towards_client(self, hosts: tuple[str, ...], protocol: bytes | None) -> SSL.Connection:
        connection = Channel(self._serving)
        connection.protocol = protocol
        connection.use_certificate(self._leaf(hosts, int(time.time() // LEAF_SECONDS)))
        connection.set_accept_state()
        return connection

    def _issue(self, hosts: tuple[str, ...], week: int) -> x509.Certificate:
        return self._authority.issue(hosts, self._key.public_key())


def protocol_for(offers: Sequence[bytes]) -> bytes | None:
    """HTTP/1.1 where there is a choice: mitmproxy carries it three times as fast as HTTP/2."""
    return next((protocol for protocol in (HTTP1, HTTP2) if protocol in offers), None)


def new_context(method: int) -> SSL.Context:
    context = SSL.Context(method)
    context.set_min_proto_version(SSL.TLS1_2_VERSION)
    context.set_options(SSL.OP_NO_COMPRESSION | SSL.OP_NO_RENEGOTIATION)
    context.set_mode(SSL.MODE_RELEASE_BUFFERS)
    return context


def _reason(error: SSL.Error) -> str:
    match error.args:
        case [[*_, (_, _, str(reason))]] if reason:
            return reason
    return str(error)


def _choose(connection: SSL.Connection, _: list[bytes]) -> bytes:
    assert isinstance(connection, Channel)
    return connection.protocol or SSL.NO_OVERLAPPING_PROTOCOLS  # type: ignore[return-value]
