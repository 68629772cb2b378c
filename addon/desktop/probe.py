"""Finding out what listens at the filter's address."""

import http.client
import socket
from contextlib import closing, suppress
from enum import Enum, auto

from addon.gate.visit import OWN_ORIGIN
from addon.home import Home
from addon.settings.values import Endpoint

PROBE_SECONDS = 10


class Listener(Enum):
    NOBODY = auto()
    THIS_FILTER = auto()
    ANOTHER_FILTER = auto()
    """Lurewall with another CA, and so from another state folder."""
    GUARDED_PROXY = auto()
    """It wants a sign-in."""
    ANOTHER_PROGRAM = auto()


def listener_at(proxy: Endpoint, home: Home, *, is_here: bool = True) -> Listener:
    """One that `is_here` is asked from loopback: it may not serve the network of its own address."""
    source = (_loopback_beside(proxy), 0) if is_here else None
    with closing(http.client.HTTPConnection(proxy.host, proxy.port, PROBE_SECONDS, source)) as connection:
        try:
            connection.connect()
        except OSError:
            return Listener.NOBODY
        try:
            connection.request("GET", f"{OWN_ORIGIN}/{home.certificate.name}")
            response = connection.getresponse()
            body = response.read(64 * 1024)
        except (OSError, http.client.HTTPException):
            return Listener.ANOTHER_PROGRAM
    if response.status == 407:
        return Listener.GUARDED_PROXY
    if not body.startswith(b"-----BEGIN CERTIFICATE"):
        return Listener.ANOTHER_PROGRAM
    is_ours = home.certificate.exists() and body == home.certificate.read_bytes()
    return Listener.THIS_FILTER if is_ours else Listener.ANOTHER_FILTER


def _loopback_beside(proxy: Endpoint) -> str:
    """Of the family that the filter listens in: that of the name's first address."""
    with suppress(OSError, UnicodeError):
        if socket.getaddrinfo(proxy.host, proxy.port, type=socket.SOCK_STREAM)[0][0] == socket.AF_INET6:
            return "::1"
    return "127.0.0.1"


def serves_icap(service: Endpoint) -> bool:
    try:
        with socket.create_connection((service.host, service.port), PROBE_SECONDS) as connection:
            connection.sendall(f"OPTIONS icap://{service}/reqmod ICAP/1.0\r\n\r\n".encode())
            return b"Service: Lurewall" in connection.recv(4096)
    except OSError:
        return False
