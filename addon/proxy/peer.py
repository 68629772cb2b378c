"""What is known of one client's connection."""

from dataclasses import dataclass, field

from addon.proxy.parent import Parent
from addon.proxy.tls import Channel
from addon.proxy.verification import BadCertificate
from features.address import Address


@dataclass(slots=True)
class Peer:
    ip: str
    parent: Parent | None
    tunnel: Address | None = None
    """The real target of its CONNECT."""
    authorization: str = field(default="", repr=False)
    """The Proxy-Authorization field of that CONNECT, which stands for the requests inside."""
    is_browser: bool = False
    """By the User-Agent of that CONNECT."""
    is_pooled: bool = False
    """It is spoken to in HTTP/2, and its origin in HTTP/1.1."""
    user: str | None = None
    claimed: Address | None = None
    """The name in its TLS hello, if that is not the real target."""
    channel: Channel | None = None
    """Its latest TLS connection to an origin."""
    bad_certificate: BadCertificate | None = None
