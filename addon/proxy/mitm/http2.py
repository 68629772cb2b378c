"""HTTP/2. A browser's requests go on as HTTP/1.1, and each of its uploads has a window of its own."""

import re
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import Any

import h2.events
from h2.connection import Encoder  # type: ignore[attr-defined]
from h2.errors import ErrorCodes
from h2.stream import StreamState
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
    ResponseEndOfMessage,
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
CUT_SECONDS = 0.5
"""From the last data of a response to its cut. Chromium drops what it has not read by then."""
UNWANTED_UPLOAD_SECONDS = 3
"""An upload that has had its answer may rest for this long. Firefox neither finishes nor cancels it."""
RESET_SECONDS = 0.1
"""How often those two are looked at."""

_SIGNS_IN_A_CONNECTION = re.compile(r"(?i)(?:^|,)\s*(?:ntlm|negotiate)\b")


@dataclass(slots=True)
class _Reset:
    """Is due once its stream has been quiet for `seconds`."""

    code: ErrorCodes
    seconds: float
    quiet_since: float = field(default_factory=time.monotonic)


class BrowserSide(_http2.Http2Server):
    """`live` holds the streams under way. `is_congested` says if one's upload is waiting for its origin."""

    def __init__(self, context: Context, live: Container[int], is_congested: Callable[[int], bool]) -> None:
        super().__init__(context)
        self._live = live
        self._is_congested = is_congested
        self._owed: Counter[int] = Counter()
        self._resets: dict[int, _Reset] = {}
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
            yield from self._send_head(event)
        elif isinstance(event, ResponseProtocolError) and event.message == HUNG_UP:
            # A browser then repeats the request, as it does when an idle connection closes under it.
            self._reset(event.stream_id, ErrorCodes.REFUSED_STREAM)
        elif isinstance(event, ResponseProtocolError) and self._has_begun(event.stream_id):
            self._resets[event.stream_id] = _Reset(ErrorCodes.INTERNAL_ERROR, CUT_SECONDS)
        else:
            if isinstance(event, ResponseEndOfMessage) and self._is_uploading(event.stream_id):
                self._resets[event.stream_id] = _Reset(ErrorCodes.NO_ERROR, UNWANTED_UPLOAD_SECONDS)
            yield from super()._handle_event(event)
        if (self._owed or self._resets) and self.conn.connected:
            yield from self._attend()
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

    def _send_head(self, event: ResponseHeaders) -> CommandGenerator[None]:
        response = event.response
        challenge = response.headers.get("www-authenticate", "") if response.status_code == 401 else ""
        if _SIGNS_IN_A_CONNECTION.search(challenge):
            self._reset(event.stream_id, ErrorCodes.HTTP_1_1_REQUIRED)
        elif response.status_code == 407:
            # A browser can sign in only for a new tunnel, and would otherwise keep this one.
            self._reset(event.stream_id, ErrorCodes.REFUSED_STREAM)
            self.h2_conn.close_connection()
            yield commands.SendData(self.conn, self.h2_conn.data_to_send())
            yield commands.CloseConnection(self.conn)
        elif self.is_open_for_us(event.stream_id):
            status = response.status_code
            # A number that is no status could pass for an interim one, and break the whole connection.
            is_status = 200 <= status <= 999 or (status == 100 and not event.end_stream)
            fields = [(b":status", b"%d" % (status if is_status else 502)), *response.headers.fields]
            # curl refuses a response for either.
            unfit = (b"te", b"content-length") if status == 204 else (b"te",)
            fields = [one for one in _http2.normalize_h1_headers(fields, False) if one[0] not in unfit]
            self.h2_conn.send_headers(event.stream_id, fields, end_stream=event.end_stream)

    def _reset(self, stream_id: int, code: ErrorCodes) -> None:
        if not self.is_closed(stream_id):
            self.h2_conn.reset_stream(stream_id, code)

    def _has_begun(self, stream_id: int) -> bool:
        is_open = self.is_open_for_us(stream_id)
        return is_open and bool(self.h2_conn.streams[stream_id].state_machine.headers_sent)

    def _is_uploading(self, stream_id: int) -> bool:
        stream, states = (
            self.h2_conn.streams.get(stream_id),
            (StreamState.OPEN, StreamState.HALF_CLOSED_LOCAL),
        )
        return stream is not None and stream.state_machine.state in states

    def _attend(self) -> CommandGenerator[None]:
        """Sends the resets that are due, and opens the windows of uploads that have gone on."""
        now = time.monotonic()
        for number, reset in list(self._resets.items()):
            is_uploading = reset.code is ErrorCodes.NO_ERROR and number in self._owed
            if is_uploading or self.h2_conn.stream_buffers.get(number):
                reset.quiet_since = now
            elif now > reset.quiet_since + reset.seconds:
                self._resets.pop(number, None)
                self._reset(number, reset.code)
                yield ReceiveHttp(RequestProtocolError(number, "abandoned", ErrorCode.CANCEL))
        for number in [number for number in self._owed if not self._is_congested(number)]:
            self.h2_conn.acknowledge_received_data(self._owed.pop(number), number)
        if (self._owed or self._resets) and self._timer is None:
            self._timer = commands.RequestWakeup(WINDOW_SECONDS if self._owed else RESET_SECONDS)
            yield self._timer


class Http2OriginSide(_http2.Http2Client):
    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        if isinstance(event, RequestHeaders):
            # mitmproxy would repeat a request on the stream that the origin has reset.
            self.our_stream_id.pop(event.stream_id, None)
        yield from super()._handle_event(event)


class PlainEncoder(Encoder):
    """hpack's Huffman code takes quadratic time: seconds for one long field, while every client waits."""

    def encode(self, headers: Any, huffman: bool = False) -> bytes:
        return super().encode(headers, huffman)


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
