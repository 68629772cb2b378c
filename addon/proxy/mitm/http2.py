"""HTTP/2 towards a browser. Each request goes on as HTTP/1.1, and each upload has a window of its own."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable

import h2.events
from h2.errors import ErrorCodes
from h2.utilities import SizeLimitDict
from mitmproxy import http
from mitmproxy.proxy import commands, events
from mitmproxy.proxy.context import Context
from mitmproxy.proxy.layer import CommandGenerator
from mitmproxy.proxy.layers.http import _http2
from mitmproxy.proxy.layers.http._base import ReceiveHttp
from mitmproxy.proxy.layers.http._events import (
    ErrorCode,
    RequestData,
    RequestHeaders,
    RequestProtocolError,
    ResponseHeaders,
    ResponseProtocolError,
)

from addon.proxy.mitm.http1 import MAX_HEAD_BYTES, read_request_head
from addon.proxy.mitm.stream import HUNG_UP

UPLOAD_WINDOW_BYTES = 256 * 1024
MAX_CLOSED_STREAMS = 2048
"""Remembered for the sake of late frames. h2 would keep 65,536 for each connection."""
WINDOW_SECONDS = 0.01
"""How often a closed window is looked at."""

_SIGNS_IN_A_CONNECTION = re.compile(r"(?i)(?:^|,)\s*(?:ntlm|negotiate)\b")


class BrowserSide(_http2.Http2Server):
    """`live` holds the streams under way. `is_congested` says if one's upload is waiting for its origin."""

    def __init__(self, context: Context, live: Container[int], is_congested: Callable[[int], bool]) -> None:
        super().__init__(context)
        self._live = live
        self._is_congested = is_congested
        self._owed: Counter[int] = Counter()
        self._timer: commands.RequestWakeup | None = None
        settings = self.h2_conn.local_settings
        # mitmproxy's window is 2 GiB, which it would take into memory.
        settings.initial_window_size = UPLOAD_WINDOW_BYTES
        settings.max_header_list_size = self.h2_conn.decoder.max_header_list_size = MAX_HEAD_BYTES
        settings.acknowledge()
        self.h2_conn._closed_streams = SizeLimitDict(size_limit=MAX_CLOSED_STREAMS)

    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        if isinstance(event, events.Wakeup):
            self._timer = None
        elif isinstance(event, ResponseHeaders):
            self._send_head(event)
        elif isinstance(event, ResponseProtocolError) and event.message == HUNG_UP:
            # A browser then repeats the request, as it does when an idle connection closes under it.
            self._reset(event.stream_id, ErrorCodes.REFUSED_STREAM)
        else:
            yield from super()._handle_event(event)
        if self._owed and self.conn.connected:
            yield from self._open_windows()
        if data := self.h2_conn.data_to_send():
            yield commands.SendData(self.conn, data)

    def handle_h2_event(self, event: h2.events.Event) -> CommandGenerator[bool]:
        if isinstance(event, h2.events.RequestReceived):
            yield from self._receive_head(event)
        elif isinstance(event, h2.events.DataReceived):
            self._owed[event.stream_id] += event.flow_controlled_length
            if event.data:
                yield ReceiveHttp(RequestData(event.stream_id, event.data))
        elif isinstance(event, h2.events.StreamReset):
            # mitmproxy misses one that comes in the same read as the end of its request.
            yield ReceiveHttp(RequestProtocolError(event.stream_id, "cancelled", ErrorCode.CANCEL))
        elif not isinstance(event, h2.events.TrailersReceived):
            return (yield from super().handle_h2_event(event))
        return False

    def _receive_head(self, event: h2.events.RequestReceived) -> CommandGenerator[None]:
        # mitmproxy would remember every stream that we ended.
        self.streams = {number: state for number, state in self.streams.items() if number in self._live}
        is_whole = event.stream_ended is not None
        try:
            request = as_http1(event.headers, has_body=not is_whole)
        except ValueError:
            self._reset(event.stream_id, ErrorCodes.PROTOCOL_ERROR)
        else:
            self.streams[event.stream_id] = _http2.StreamState.HEADERS_RECEIVED
            yield ReceiveHttp(RequestHeaders(event.stream_id, request, end_stream=is_whole))

    def _send_head(self, event: ResponseHeaders) -> None:
        response = event.response
        challenge = response.headers.get("www-authenticate", "") if response.status_code == 401 else ""
        if _SIGNS_IN_A_CONNECTION.search(challenge):
            self._reset(event.stream_id, ErrorCodes.HTTP_1_1_REQUIRED)
        elif self.is_open_for_us(event.stream_id):
            fields = [(b":status", b"%d" % response.status_code), *response.headers.fields]
            fields = _http2.normalize_h1_headers(fields, is_client=False)
            self.h2_conn.send_headers(event.stream_id, fields, end_stream=event.end_stream)

    def _reset(self, stream_id: int, code: ErrorCodes) -> None:
        if not self.is_closed(stream_id):
            self.h2_conn.reset_stream(stream_id, code)

    def _open_windows(self) -> CommandGenerator[None]:
        for stream_id in [number for number in self._owed if not self._is_congested(number)]:
            self.h2_conn.acknowledge_received_data(self._owed.pop(stream_id), stream_id)
        if self._owed and self._timer is None:
            self._timer = commands.RequestWakeup(WINDOW_SECONDS)
            yield self._timer


def as_http1(fields: Iterable[tuple[bytes, bytes]], *, has_body: bool) -> http.Request:
    """`fields` have passed h2's checks. Raises ValueError for a head that HTTP/1.1 cannot carry."""
    pseudo, headers = _http2.split_pseudo_headers(list(fields))
    request = read_request_head([b"%b %b HTTP/1.1" % (pseudo[b":method"], pseudo.get(b":path", b""))])
    if cookies := headers.get_all("cookie"):
        headers["cookie"] = "; ".join(cookies)
    if has_body and "content-length" not in headers:
        headers["transfer-encoding"] = "chunked"
    if not has_body and headers.get("content-length", "0") != "0":
        raise ValueError("its body is missing")
    host = pseudo.get(b":authority") or headers["host"].encode(errors="surrogateescape")
    # Some servers know a field only by its usual capitals.
    named = ((name.title(), value) for name, value in headers.fields if name != b"host")
    request.headers = http.Headers([(b"Host", host), *named])
    return request
