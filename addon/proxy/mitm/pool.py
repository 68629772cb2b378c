"""The requests of a browser's one HTTP/2 connection, spread over connections to the origin."""

import time
from collections import deque
from collections.abc import Callable, Iterator

from mitmproxy.connection import Connection
from mitmproxy.proxy import commands, events
from mitmproxy.proxy.context import Context
from mitmproxy.proxy.layer import CommandGenerator
from mitmproxy.proxy.layer import Layer as AnyLayer
from mitmproxy.proxy.layers import http as stock
from mitmproxy.proxy.layers.http._events import RequestProtocolError
from mitmproxy.proxy.layers.http._http2 import Http2Client, Http2Connection

from addon.proxy.mitm.http1 import Dismissal, OriginSide
from addon.proxy.mitm.http2 import BrowserSide
from addon.proxy.mitm.stream import MAX_QUEUED_CHUNKS, Layer

AT_ONCE = 6
"""As many connections as a browser would open."""
LONG_SECONDS = 0.5
"""A request that takes longer no longer counts among them: it may be an event stream, and never end."""
MAX_UNSENT_BYTES = 256 * 1024


class Pool(Layer):
    """An origin's connection carries one stream, so one that is paused holds up no other."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, stock.HTTPMode.transparent)
        self.unsent: Callable[[Connection], int] = lambda _: 0
        """How many bytes wait to be written to a socket. Set by whoever holds the sockets."""
        self._browser = BrowserSide(context.fork(), self.streams, self._is_congested)
        self.connections[context.client] = self._browser
        self._waiting: deque[stock.GetHttpConnection] = deque()
        self._began: dict[int, float] = {}
        self._timer: commands.RequestWakeup | None = None

    def is_backed_up(self, link: Connection) -> bool:
        """Whether what came by `link`, from the origin or the parent, waits for a verdict or for room."""
        if (stack := self.connections.get(link)) is None:
            return False
        return any(
            len(stream._paused_event_queue) > MAX_QUEUED_CHUNKS or _is_stalled(self._browser, number)
            for number, stream in self.streams.items()
            if self.connections.get(stream.context.server) is stack and _carries(stack, number)
        )

    def get_connection(self, event: stock.GetHttpConnection, *, reuse: bool = True) -> CommandGenerator[None]:
        self._waiting.append(event)
        yield from ()

    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        if isinstance(event, events.ConnectionClosed):
            yield from self._doubt_the_idle(event.connection)
        if isinstance(event, events.Wakeup) and event.command is self._timer:
            self._timer = None
        else:
            yield from super()._handle_event(event)
        if self._waiting:
            self._forget_cancelled()
            yield from self._dispatch()

    def _doubt_the_idle(self, closed: Connection) -> CommandGenerator[None]:
        """If one connection went stale, so may the others have, and a browser gives up after three."""
        ended = self.connections.get(closed)
        if ended and isinstance(speaker := ended.context.layers[-1], OriginSide) and speaker.awaits_answer:
            for stack in set(self.connections.values()):
                speaker = stack.context.layers[-1]
                if isinstance(speaker, OriginSide) and speaker.is_idle and speaker.conn.connected:
                    yield from self.event_to_child(stack, Dismissal())

    def _dispatch(self) -> CommandGenerator[None]:
        while self._waiting:
            wish, now = self._waiting[0], time.monotonic()
            self._began = {
                n: at for n, at in self._began.items() if n in self.streams and now < at + LONG_SECONDS
            }
            free = next(self._free(wish), None)
            if free is None and len(self._began) >= AT_ONCE:
                if self._timer is None:
                    self._timer = commands.RequestWakeup(min(self._began.values()) + LONG_SECONDS - now)
                    yield self._timer
                return
            stream = self._asker(self._waiting.popleft())
            self._began[stream.stream_id] = now
            if free is None:
                yield from super().get_connection(wish, reuse=False)
            else:
                # By this a stream tells that its connection is older than it, and may have gone stale.
                stream.flow.request.timestamp_start = time.time()
                del self.command_sources[wish]
                yield from self.event_to_child(stream, stock.GetHttpConnectionCompleted(wish, (free, None)))

    def _free(self, wish: stock.GetHttpConnection) -> Iterator[Connection]:
        for connection, stack in self.connections.items():
            speaker = stack.context.layers[-1]
            has_room = isinstance(speaker, Http2Client) or (
                isinstance(speaker, OriginSide) and speaker.is_idle
            )
            if has_room and wish.connection_spec_matches(connection) and connection.connected:
                yield connection

    def _forget_cancelled(self) -> None:
        for wish in list(self._waiting):
            stream = self._asker(wish)
            if stream._paused_event_queue and isinstance(
                stream._paused_event_queue[-1], RequestProtocolError
            ):
                self._waiting = deque(other for other in self._waiting if other is not wish)
                del self.command_sources[wish], self.streams[stream.stream_id]

    def _asker(self, wish: stock.GetHttpConnection) -> stock.HttpStream:
        stream = self.command_sources[wish]
        assert isinstance(stream, stock.HttpStream)
        return stream

    def _is_congested(self, stream_id: int) -> bool:
        if (stream := self.streams.get(stream_id)) is None:
            return False
        if stream._paused or (stack := self.connections.get(stream.context.server)) is None:
            return stream._paused is not None
        speaker = stack.context.layers[-1]
        if isinstance(speaker, Http2Client) and (
            stream_id in speaker.stream_queue or _is_stalled(speaker, speaker.our_stream_id.get(stream_id, 0))
        ):
            return True
        return any(
            self.unsent(link) > MAX_UNSENT_BYTES for link, one in self.connections.items() if one is stack
        )


def _carries(stack: AnyLayer, stream_id: int) -> bool:
    speaker = stack.context.layers[-1]
    return not isinstance(speaker, OriginSide) or speaker.stream_id == stream_id


def _is_stalled(speaker: Http2Connection, stream_id: int) -> bool:
    return bool(speaker.h2_conn.stream_buffers.get(stream_id))
