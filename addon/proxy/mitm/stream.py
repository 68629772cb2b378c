"""One request and its response, with a body that can be held and then either released or replaced."""

from dataclasses import dataclass

from mitmproxy import flow, http
from mitmproxy.connection import ConnectionState, Server
from mitmproxy.proxy import commands, events
from mitmproxy.proxy.layer import CommandGenerator
from mitmproxy.proxy.layers import TCPLayer
from mitmproxy.proxy.layers import http as stock
from mitmproxy.proxy.layers.http import DropStream, SendHttp
from mitmproxy.proxy.layers.http._events import (
    ErrorCode,
    RequestEndOfMessage,
    RequestHeaders,
    RequestProtocolError,
    ResponseData,
    ResponseEndOfMessage,
    ResponseHeaders,
    ResponseProtocolError,
    ResponseTrailers,
)
from mitmproxy.proxy.layers.http._hooks import HttpErrorHook, HttpResponseHeadersHook, HttpResponseHook

from addon.proxy.message import response_of
from addon.proxy.mitm.http1 import DIRECT_HOST
from addon.wire.hold import Hold, Step
from addon.wire.response import has_body

MAX_MENDED_TRIES = 3
MAX_QUEUED_CHUNKS = 16
HUNG_UP = "hung up as the origin did"

_REPEATABLE = frozenset({"GET", "HEAD", "OPTIONS"})
_CLOSED = "server closed connection"
_NO_PROTOCOL = "no application protocol"
_EITHER_PROTOCOL = (b"h2", b"http/1.1")


@dataclass
class Decision(commands.StartHook):  # type: ignore[no-untyped-call]
    """Pauses the stream, as a hook does, until its hold has decided. No addon sees it."""

    hold: Hold
    is_end: bool
    step: Step | None = None

    async def run(self) -> None:
        self.step = await self.hold.decide(is_end=self.is_end)


def hold_body(response: http.Response, hold: Hold) -> None:
    """For the `responseheaders` hook. `stream` is the one attribute that a saved flow leaves out."""
    response.stream = hold  # type: ignore[assignment]


class Stream(stock.HttpStream):
    """Streams every body that is not held. A response that a hook sets, also `error`, is sent at once."""

    _hold: Hold | None = None
    _timer: commands.RequestWakeup | None = None
    _has_answered = False
    _has_ended = False
    _has_retried = False

    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        if not isinstance(event, events.Wakeup):
            yield from super()._handle_event(event)
        else:
            self._timer = None
            yield from self._attend()

    def state_wait_for_request_headers(self, event: RequestHeaders) -> CommandGenerator[None]:
        if self.mode is not stock.HTTPMode.transparent and not event.request.host:
            # mitmproxy would forward it by its Host field, which leads back to the listener, for ever.
            data = event.request.data
            data.scheme, data.host, data.port = b"http", DIRECT_HOST, 80
        yield from super().state_wait_for_request_headers(event)

    def start_request_stream(self) -> CommandGenerator[None]:
        """The rest of a refused upload is read and dropped, so that its sender gets to see the answer."""
        return self._answer() if self.flow.response else super().start_request_stream()

    def state_wait_for_response_headers(self, event: ResponseHeaders) -> CommandGenerator[None]:
        self.flow.response = response = event.response
        if (yield from self.check_invalid(False)):
            return
        response.stream = True
        yield HttpResponseHeadersHook(self.flow)
        if (yield from self.check_killed(True)):
            return
        if self.flow.response is not response:
            yield from self._drop_origin()
            yield from self._answer()
        elif event.end_stream or not has_body(self.flow.request.method, response.status_code):
            if response.is_http2 and has_body(self.flow.request.method, response.status_code):
                response.headers["content-length"] = "0"
            self.server_state = self._state_bodiless
        elif isinstance(hold := response.stream, Hold):
            self._hold, response.stream = hold, True
            self.server_state = self._state_hold
        else:
            yield from self.start_response_stream()

    def start_response_stream(self) -> CommandGenerator[None]:
        response = self.flow.response
        assert response
        if response.is_http2 and self.flow.request.is_http11 and "content-length" not in response.headers:
            response.headers["transfer-encoding"] = "chunked"
        self._has_answered = True
        self.server_state = self.state_stream_response_body
        yield SendHttp(ResponseHeaders(self.stream_id, response, end_stream=False), self.context.client)

    def send_response(self, already_streamed: bool = False) -> CommandGenerator[None]:
        assert self.flow.response
        self._has_answered = True
        if not self.flow.request.is_http2:
            self.flow.response.trailers = None
        if self.flow.request.method == "HEAD":
            self.flow.response.raw_content = b""
        yield from super().send_response(already_streamed)
        if self.flow.live and self.client_state != self.state_done and self.context.client.alpn == b"h2":
            # mitmproxy waits for the end of the upload, which Firefox stops once it has the answer.
            yield from self._end()

    def flow_done(self) -> CommandGenerator[None]:
        """Relays a WebSocket as bytes. mitmproxy would parse it, and keep every message."""
        assert self.flow.response
        if self._has_ended:
            return (yield from self._retire())
        if self.flow.response.status_code != 101:
            return (yield from super().flow_done())
        self.child_layer = TCPLayer(self.context, ignore=True)
        self._handle_event = self.passthrough  # type: ignore[method-assign]
        yield from self.child_layer.handle_event(events.Start())
        yield SendHttp(ResponseEndOfMessage(self.stream_id), self.context.client)

    def handle_protocol_error(
        self, event: RequestProtocolError | ResponseProtocolError
    ) -> CommandGenerator[None]:
        if isinstance(event, RequestProtocolError) or self.client_state == self.state_errored:
            self._hold = None
        elif self.server_state == self.state_done:
            # The origin has answered in full, and wants no more of the upload. The rest is read and dropped.
            yield from self._retire()
            return (yield from self._end())
        elif self._hold:
            yield from self._decide(is_end=True)
        elif not self._has_answered:
            return (yield from self._recover(event))
        if self.flow.live:
            yield from super().handle_protocol_error(event)
        if isinstance(event, RequestProtocolError):
            # mitmproxy leaves both to the end of the client's connection, which with HTTP/2 may be far off.
            if self.context.server.connected:
                yield from self._drop_origin()
            yield from self._retire()

    def check_invalid(self, request: bool) -> CommandGenerator[bool]:
        if is_invalid := (yield from super().check_invalid(request)):
            yield from self._retire()
        return is_invalid

    def make_server_connection(self) -> CommandGenerator[bool]:
        request, server = self.flow.request, self.flow.server_conn
        address, is_tls = (request.host, request.port), request.scheme == "https"
        if server.via and self.mode is stock.HTTPMode.upstream and not is_tls:
            # Such a request names its own site, so one connection to the parent serves them all.
            address = server.via[1]
        target = address, is_tls, server.via
        connection, error = yield stock.GetHttpConnection(*target)
        if error and _NO_PROTOCOL in error:
            self.context.client.alpn_offers = _EITHER_PROTOCOL
            connection, error = yield stock.GetHttpConnection(*target)
        tries = 0
        while error:
            yield from self._report(error)
            if self.flow.error or (tries := tries + 1) > MAX_MENDED_TRIES:
                yield from self._answer()
                return False
            self.flow.response = None
            connection, error = yield stock.GetHttpConnection(*target)
        self.context.server = self.flow.server_conn = connection
        return True

    def _recover(self, event: ResponseProtocolError) -> CommandGenerator[None]:
        """No answer: an idle connection was closed as we took it up, or the origin speaks only HTTP/2."""
        request, server = self.flow.request, self.flow.server_conn
        if self._has_retried or request.method not in _REPEATABLE or request.raw_content != b"":
            was_idle = (server.timestamp_start or request.timestamp_start) < request.timestamp_start
            if was_idle and event.message == _CLOSED:
                # Only the client can send it again. A browser does, if we hang up as the origin did.
                return (yield from self._cut(HUNG_UP))
            yield from self._report(event.message)
            return (yield from self._answer())
        if request.scheme == "https" and not server.alpn:
            self.context.client.alpn_offers = _EITHER_PROTOCOL
        self._has_retried, self.flow.response = True, None
        yield from self.state_consume_request_body(RequestEndOfMessage(self.stream_id))

    def _report(self, error: str) -> CommandGenerator[None]:
        """The hook sets a page that explains it. If it has mended the cause, it also clears the error."""
        self.flow.response, self.flow.error = None, flow.Error(error)
        yield HttpErrorHook(self.flow)

    def _state_bodiless(self, event: events.Event) -> CommandGenerator[None]:
        """Data after an HTTP/2 304 would reach an HTTP/1 client as the answer to its next request."""
        if not isinstance(event, ResponseData):
            yield from self.state_consume_response_body(event)

    def _state_hold(self, event: events.Event) -> CommandGenerator[None]:
        assert self._hold and self.flow.response
        if isinstance(event, ResponseData):
            self._hold.add(event.data)
            queue = self._paused_event_queue
            if not (queue and isinstance(queue[0], ResponseData | ResponseEndOfMessage)):
                yield from self._attend()
        elif isinstance(event, ResponseTrailers):
            self.flow.response.trailers = event.trailers
        else:
            yield from self._decide(is_end=True)
            if self.flow.live:
                yield from self.send_response(already_streamed=True)

    def _attend(self) -> CommandGenerator[None]:
        if self._hold and self._hold.wait == 0:
            yield from self._decide(is_end=False)
        if self._hold and self._timer is None and (wait := self._hold.wait) is not None:
            self._timer = commands.RequestWakeup(wait)
            yield self._timer

    def _decide(self, *, is_end: bool) -> CommandGenerator[None]:
        hold, response = self._hold, self.flow.response
        assert hold and response
        decision = Decision(hold, is_end)
        yield decision
        step = decision.step
        assert step
        if step.is_last:
            self._hold = None
        if step.reply:
            if not (is_end and self.client_state == self.state_done):
                yield from self._drop_origin()
            return (yield from self._cut() if self._has_answered else self._answer(response_of(step.reply)))
        if not self._has_answered and (step.data or step.is_last):
            if not step.is_last and "accept-ranges" in response.headers:
                # Or else, after a cut, a browser would ask for the rest and join the two halves.
                response.headers["accept-ranges"] = "none"
            yield from self.start_response_stream()
        if step.data:
            yield SendHttp(ResponseData(self.stream_id, step.data), self.context.client)
        if not step.is_last:
            self.server_state = self._state_hold
        else:
            self.server_state = self.state_stream_response_body

    def _drop_origin(self) -> CommandGenerator[None]:
        event = RequestProtocolError(self.stream_id, "replaced", ErrorCode.CANCEL)
        yield SendHttp(event, self.context.server)

    def _answer(self, response: http.Response | None = None) -> CommandGenerator[None]:
        response = response or self.flow.response or http.Response.make(502)
        self.flow.response, client = response, self.context.client
        body = b"" if self.flow.request.method == "HEAD" else response.raw_content
        if not self.flow.error:
            yield HttpResponseHook(self.flow)
        yield from self._retire()
        yield SendHttp(ResponseHeaders(self.stream_id, response, not body), client)
        if body:
            yield SendHttp(ResponseData(self.stream_id, body), client)
        yield from self._end()

    def _end(self) -> CommandGenerator[None]:
        if not self._has_ended:
            self._has_ended = True
            yield SendHttp(ResponseEndOfMessage(self.stream_id), self.context.client)

    def _cut(self, why: str = "cut") -> CommandGenerator[None]:
        yield from self._retire()
        yield SendHttp(ResponseProtocolError(self.stream_id, why, ErrorCode.KILL), self.context.client)

    def _retire(self) -> CommandGenerator[None]:
        self.flow.live, self._hold = False, None
        self._handle_event = self.state_errored  # type: ignore[method-assign, assignment]
        yield DropStream(self.stream_id)


class Layer(stock.HttpLayer):
    """Forgets dead connections. mitmproxy keeps them all, and repeats their errors without trying again."""

    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        if (
            not isinstance(event, events.ConnectionClosed | events.DataReceived)
            or event.connection in self.connections
            or event.connection is self.context.server
        ):
            yield from super()._handle_event(event)

    def get_connection(self, event: stock.GetHttpConnection, *, reuse: bool = True) -> CommandGenerator[None]:
        self.forget_closed(event)
        return super().get_connection(event, reuse=reuse)

    def forget_closed(self, wish: stock.GetHttpConnection) -> None:
        """But for those that are being opened, or that a stream other than the asking one still names."""
        others = (stream for stream in self.streams.values() if stream is not self.command_sources.get(wish))
        kept = [*self.waiting_for_establishment, *(stream.context.server for stream in others)]
        # Behind a parent, a stack has two connections, and ends with either.
        ended = {
            stack
            for connection, stack in self.connections.items()
            if isinstance(connection, Server) and connection.state is ConnectionState.CLOSED
        } - {self.connections.get(connection) for connection in kept}
        for connection in [connection for connection, stack in self.connections.items() if stack in ended]:
            del self.connections[connection]
