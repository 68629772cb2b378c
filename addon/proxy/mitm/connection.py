"""A client's connection: how it reaches origins, when it stops reading, and what it speaks."""

import asyncio
import time
from collections.abc import Iterator
from ipaddress import ip_address

import h2.connection
from mitmproxy import http
from mitmproxy.connection import Connection, ConnectionState
from mitmproxy.net.http import http1
from mitmproxy.proxy import commands, events, mode_servers, server_hooks
from mitmproxy.proxy.context import Context
from mitmproxy.proxy.layer import CommandGenerator
from mitmproxy.proxy.layer import Layer as AnyLayer
from mitmproxy.proxy.layers import ClientTLSLayer, TCPLayer
from mitmproxy.proxy.layers import http as stock
from mitmproxy.proxy.layers.http import _http1, _http2
from mitmproxy.proxy.layers.http._events import RequestData, ResponseData
from mitmproxy.proxy.mode_specs import UpstreamMode
from mitmproxy.proxy.server import ConnectionIO
from OpenSSL import SSL

from addon.proxy.mitm.http1 import Chunks, ClientSide, OriginSide, read_request_head, read_response_head
from addon.proxy.mitm.http2 import Http2OriginSide, PlainEncoder
from addon.proxy.mitm.pool import Pool
from addon.proxy.mitm.stream import MAX_QUEUED_CHUNKS, Decision, Layer, Stream
from addon.proxy.reach import connect, is_remote

MAX_OWN_UNSENT_BYTES = 1024 * 1024
"""A side that asks and asks, and reads no answer, is no longer read past this."""
BACKLOG_SECONDS = 0.001, 0.1
"""The first pause of a side that is not read, which doubles up to the second."""
IDLE_SECONDS = 3600
"""A quiet WebSocket or a paused download is closed after this long."""
REQUIRED_OPTIONS = {
    "tcp_timeout": IDLE_SECONDS,
    # Other values would contact a site before its verdict, or let a body pass unread.
    "connection_strategy": "lazy",
    "stream_large_bodies": None,
    "body_size_limit": None,
}


def install() -> None:
    """Put our classes in the place of mitmproxy's, which it names directly."""
    for module, name, ours in (
        (mode_servers, "ProxyConnectionHandler", Handler),
        (stock, "HttpStream", Stream),
        (stock, "Http1Server", ClientSide),
        (stock, "Http1Client", OriginSide),
        (stock, "Http2Client", Http2OriginSide),
        (h2.connection, "Encoder", PlainEncoder),
        (_http1, "ChunkedReader", Chunks),
        (http1, "read_request_head", read_request_head),
        (http1, "read_response_head", read_response_head),
        # It checks the type of each field of each message, for a tenth of a request's time.
        (http.MessageData, "__post_init__", lambda _: None),
    ):
        assert hasattr(module, name)
        setattr(module, name, ours)


class Handler(mode_servers.ProxyConnectionHandler):
    def close_if_idle(self) -> None:
        """Unless a request is under way, or an answer waits for room. An open tunnel or WebSocket is idle."""
        layers = self._layers()
        is_busy = any(not stream.child_layer for layer in layers for stream in layer.streams.values())
        is_stalled = any(self.client in _stalled_sides(layer) for layer in layers)
        if self.client in self.transports and not (is_busy or is_stalled):
            self.close_connection(self.client)

    async def handle_connection(self, connection: Connection) -> None:
        # mitmproxy sets this once the task has started, by when an eager one may have wanted to close.
        self.transports[connection].handler = asyncio.current_task()
        await super().handle_connection(connection)

    async def handle_hook(self, hook: commands.StartHook) -> None:
        if isinstance(hook, Decision):
            await hook.run()
        else:
            await super().handle_hook(hook)

    async def open_connection(self, command: commands.OpenConnection) -> None:
        """mitmproxy resolves the name after its last hook, has no timeout, and tries addresses one by one."""
        server = command.connection
        data = server_hooks.ServerConnectionHookData(client=self.client, server=server)
        assert server.address
        await self.handle_hook(server_hooks.ServerConnectHook(data))
        server.timestamp_start = time.time()
        is_confined = is_remote(self.client.peername[0]) and not isinstance(
            self.client.proxy_mode, UpstreamMode
        )
        try:
            if server.error:
                raise OSError(server.error)
            reader, writer = await connect(*server.address, is_confined=is_confined)
        except OSError as error:
            server.error = str(error)
            del self.transports[server]
            await self.handle_hook(server_hooks.ServerConnectErrorHook(data))
            await self.server_event(events.OpenConnectionCompleted(command, server.error))
            self._forget(server)
            return
        server.timestamp_tcp_setup, server.state = time.time(), ConnectionState.OPEN
        server.peername, server.sockname = (
            writer.get_extra_info("peername"),
            writer.get_extra_info("sockname"),
        )
        self.transports[server] = ConnectionIO(asyncio.current_task(), reader, writer)
        try:
            await self.handle_hook(server_hooks.ServerConnectedHook(data))
            await self.server_event(events.OpenConnectionCompleted(command, None))
            await self.handle_connection(server)
        finally:
            writer.close()
            server.timestamp_end = time.time()
            self._forget(server)
            await self.handle_hook(server_hooks.ServerDisconnectedHook(data))

    def _forget(self, server: Connection) -> None:
        """The layer around a tunnel would keep every connection that was tried inside it."""
        for layer in self._layers():
            if any(stream.child_layer for stream in layer.streams.values()):
                layer.connections.pop(server, None)

    async def drain_writers(self) -> None:
        """Called after each read, which it holds up until what was read before has gone on.

        mitmproxy waits for every socket, which deadlocks when both sides send, and for none of its queues.
        """
        task = asyncio.current_task()
        client = self.transports.get(self.client)
        is_client = client is not None and client.handler is task
        side: Connection = self.client
        layers = self._layers()
        if pool := layers[-1] if layers and isinstance(layers[-1], Pool) else None:
            pool.unsent = self._unsent
        for connection, io in list(self.transports.items()):
            if io.handler is task:
                side = connection
            if isinstance(io.writer, asyncio.StreamWriter) and (unsent := self._unsent(connection)):
                # A pool holds back one upload by its window, and goes on reading the other requests.
                is_opposite = (io is client) != is_client and not (pool and is_client)
                if is_opposite or (io.handler is task and unsent > MAX_OWN_UNSENT_BYTES):
                    await _drain(io.writer, io.handler)
        pause, longest = BACKLOG_SECONDS
        while any(self._is_backed_up(layer, side) for layer in layers):
            await asyncio.sleep(pause)
            pause, layers = min(2 * pause, longest), self._layers()

    def _unsent(self, connection: Connection) -> int:
        writer = io.writer if (io := self.transports.get(connection)) else None
        return writer.transport.get_write_buffer_size() if isinstance(writer, asyncio.StreamWriter) else 0

    def _is_backed_up(self, layer: Layer, side: Connection) -> bool:
        is_client = side is self.client
        if isinstance(layer, Pool):
            return not is_client and layer.is_backed_up(side)
        for stream in layer.streams.values():
            queue = stream._paused_event_queue
            if len(queue) > MAX_QUEUED_CHUNKS and isinstance(
                queue[-1], RequestData if is_client else ResponseData
            ):
                return True
        # The side whose HTTP/2 window is closed is still read, since that is how it opens.
        return {one is self.client for one in _stalled_sides(layer)} == {not is_client}

    def _layers(self) -> list[Layer]:
        """The layer that speaks to the client as a proxy, and the one inside its tunnel."""
        found = [layer for layer in self.layer.context.layers if isinstance(layer, Layer)]
        for stream in found[0].streams.values() if found else ():
            if stream.child_layer and isinstance(inner := stream.context.layers[-1], Layer):
                found.append(inner)
        return found


async def _drain(writer: asyncio.StreamWriter, reading: asyncio.Task[None] | None) -> None:
    try:
        await writer.drain()
    except OSError:
        if reading:
            reading.cancel()


def _stalled_sides(layer: Layer) -> Iterator[Connection]:
    for connection, stack in layer.connections.items():
        if connection.alpn == b"h2" and connection.connected:
            speaker = stack.context.layers[-1]
            if isinstance(speaker, _http2.Http2Connection) and any(speaker.h2_conn.stream_buffers.values()):
                yield connection


def proxy_layer(context: Context, parent: str | None) -> AnyLayer:
    """Speaks to a client as its proxy. `parent` is as `http://HOST:PORT`."""
    if parent:
        context.client.proxy_mode = UpstreamMode.parse(f"upstream:{parent}")
    has_parent = isinstance(context.client.proxy_mode, UpstreamMode)
    return Layer(context, stock.HTTPMode.upstream if has_parent else stock.HTTPMode.regular)


def tunnel_layer(context: Context, *, is_tls: bool, is_pooled: bool) -> AnyLayer:
    """Speaks to a client as the origin. The real one is contacted only when a request has been admitted."""
    if not is_tls:
        return Layer(context, stock.HTTPMode.transparent)
    context.server.tls = True
    tls = ClientTLSLayer(context)
    tls.child_layer = Pool(context) if is_pooled else Layer(context, stock.HTTPMode.transparent)
    return tls


def relay_layer(context: Context) -> AnyLayer:
    return TCPLayer(context, ignore=True)


class Refusal(AnyLayer):
    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        if isinstance(event, events.Start):
            yield commands.CloseConnection(self.context.client)


def expect_host(connection: SSL.Connection, host: str) -> None:
    """Make OpenSSL check the certificate's name, by the browsers' rules. pyOpenSSL has no call for that."""
    library = SSL._lib  # type: ignore[attr-defined]
    checks = library.SSL_get0_param(connection._ssl)
    flags = library.X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS | library.X509_CHECK_FLAG_NEVER_CHECK_SUBJECT
    library.X509_VERIFY_PARAM_set_hostflags(checks, flags)
    try:
        ip = ip_address(host).packed
        is_set = library.X509_VERIFY_PARAM_set1_ip(checks, ip, len(ip))
    except ValueError:
        connection.set_tlsext_host_name(host.encode())
        is_set = library.X509_VERIFY_PARAM_set1_host(checks, host.encode(), len(host))
    if not is_set:
        raise ValueError(f"cannot check a certificate for {host!r}")
