"""Connecting to an origin, and the addresses that another machine's client may not reach through this one."""

import asyncio
import errno
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial

from aiohappyeyeballs import AddrInfoType, start_connection

from addon.verdict.policy import client_ip

CONNECT_SECONDS = 20
NEXT_ADDRESS_SECONDS = 0.25
PROBE_SECONDS = 45
"""A router forgets a quiet connection within minutes. The system would probe one only after two hours."""
_PROBE_AFTER = getattr(socket, "TCP_KEEPIDLE", None) or getattr(socket, "TCP_KEEPALIVE")  # noqa: B009

OUT_OF_REACH = "the address belongs to the gateway itself"
UNKNOWN_NAME = "the name was not found"

# Not the default pool, in which a few dead names would hold up every page that is to be decoded.
_RESOLVERS = ThreadPoolExecutor(64, "resolver")


@lru_cache(maxsize=4096)
def is_remote(client: str) -> bool:
    ip = client_ip(client)
    return ip is None or not ip.is_loopback


def is_gateways_own(host: str) -> bool:
    """Whether `host`, a canonical name or an IP address, leads to this machine or its link."""
    ip = client_ip(host.strip("[]"))
    if ip is None:
        return host == "localhost" or host.endswith(".localhost")
    return ip.is_loopback or ip.is_link_local or ip.is_unspecified


async def connect(
    host: str, port: int, *, is_confined: bool
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """The name is resolved once, so the address that was checked is the one that is used. Raises OSError."""
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            found = await _resolve(host, port)
            if is_confined:
                found = [entry for entry in found if not is_gateways_own(str(entry[4][0]))]
            if not found:
                raise OSError(OUT_OF_REACH)
            connection = await start_connection(found, happy_eyeballs_delay=NEXT_ADDRESS_SECONDS)
    except (socket.gaierror, UnicodeError):
        raise OSError(UNKNOWN_NAME) from None
    except TimeoutError:
        raise OSError(os.strerror(errno.ETIMEDOUT)) from None
    except OSError as error:
        raise OSError(os.strerror(error.errno) if error.errno else str(error)) from None
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    connection.setsockopt(socket.IPPROTO_TCP, _PROBE_AFTER, PROBE_SECONDS)
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    transport, protocol = await loop.create_connection(lambda: _ToTheEnd(reader, connection), sock=connection)
    return reader, asyncio.StreamWriter(transport, protocol, reader, loop)


class _ToTheEnd(asyncio.StreamReaderProtocol):
    """An origin may answer an upload and reset the connection. asyncio would drop the answer."""

    def __init__(self, reader: asyncio.StreamReader, connection: socket.socket) -> None:
        super().__init__(reader)
        self._connection = connection

    def connection_lost(self, exc: Exception | None) -> None:
        with suppress(OSError):
            while exc and (data := self._connection.recv(65536)):
                self.data_received(data)
        super().connection_lost(None)


async def _resolve(host: str, port: int) -> list[AddrInfoType]:
    if client_ip(host):
        return list(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST))
    lookup = partial(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
    return list(await asyncio.get_running_loop().run_in_executor(_RESOLVERS, lookup))
