"""Taking a port."""

import errno
import socket
from contextlib import ExitStack

from addon.errors import UserError
from addon.settings.values import Endpoint

BACKLOG = 4096


def listener_on(endpoint: Endpoint, purpose: str = "listen", flag: str = "--listen") -> socket.socket:
    """`flag` is the option by which the user can choose another."""
    try:
        family, *_, address = socket.getaddrinfo(endpoint.host, endpoint.port, type=socket.SOCK_STREAM)[0]
        is_dual = endpoint.host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=is_dual)
    except UnicodeError:
        reason: str | None = "that is no host name"
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        reason = "the port is in use, perhaps by Lurewall itself" if is_taken else error.strerror
    raise UserError(f"Cannot {purpose} on {endpoint}: {reason}. Choose another with {flag}.")


def endpoint_of(listener: socket.socket) -> Endpoint:
    return Endpoint(*listener.getsockname()[:2])


def free_endpoints(count: int = 1) -> list[Endpoint]:
    """Distinct ports on loopback, for servers whose address must be known before they start."""
    with ExitStack() as held:
        return [_reserve(held.enter_context(listener_on(Endpoint("127.0.0.1", 0)))) for _ in range(count)]


def _reserve(listener: socket.socket) -> Endpoint:
    """Leaves the port in TIME_WAIT. For a minute the system hands it to nobody, yet a server may take it."""
    with socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
    return endpoint_of(listener)
