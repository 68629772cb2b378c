"""HTTP/1 as browsers read it. mitmproxy refuses some of that, and buffers a head without end."""

import re
import time
from collections.abc import Iterator

import h11
from h11._readers import ChunkedReader
from h11._receivebuffer import ReceiveBuffer
from mitmproxy import http
from mitmproxy.net.http.http1 import read
from mitmproxy.proxy import commands, events
from mitmproxy.proxy.layer import CommandGenerator
from mitmproxy.proxy.layers.http import _http1
from mitmproxy.proxy.layers.http._events import RequestProtocolError

from addon.wire.fields import tokens
from addon.wire.response import has_body
from features.address import MAX_URL_LENGTH

MAX_HEAD_BYTES = 256 * 1024
"""Chromium's limit for a response."""
DIRECT_HOST = "listener.lurewall.internal"
"""Stands for the host of a request that was sent to the listener as if it were a web server."""

_TOKEN = re.compile(rb"[!#$%&'*+.^_`|~\w-]+")
_AUTHORITY = rb"((\[[0-9a-fA-F:.]+\]|[\w.-]+)(?::(\d{0,5}))?)"
_TUNNEL = re.compile(_AUTHORITY)
_ABSOLUTE = re.compile(rb"(?is)(https?)://(?:[^/?#]*@)?" + _AUTHORITY + rb"(?:/|$|(?=\?))(.*)")
_PLAIN_LENGTH = re.compile(r"0|[1-9][0-9]*")
_NO_CONTROLS = bytes.maketrans(bytes([*range(9), *range(10, 32), 127]), b" " * 32)
"""Over HTTP/2, Chromium refuses a response for one."""
_INTERIM = re.compile(rb"HTTP/1\.\d +1(?!01)\d\d\b")
_HTTP2_SETTINGS = re.compile(rb"(?s)\0..\x04\0\0\0\0\0")


def read_request_head(lines: list[bytes]) -> http.Request:
    """Keeps the host in ASCII. mitmproxy decodes it by IDNA 2003, which refuses names such as faß.de."""
    method, target, version = lines[0].split()
    read.raise_if_http_version_unknown(version)
    scheme = authority = host = b""
    port = 0
    if method == b"CONNECT" and (found := _TUNNEL.fullmatch(target)) and found[3]:
        authority, host, port, target = found[1], found[2], int(found[3]), b""
    elif method != b"CONNECT" and (found := _ABSOLUTE.fullmatch(target)):
        scheme, authority, host, target = found[1].lower(), found[2], found[3], b"/" + found[5]
        port = int(found[4] or (443 if scheme == b"https" else 80))
    elif method == b"CONNECT" or not (target.startswith(b"/") or target == b"*"):
        raise ValueError("Bad request target")
    if port > 65535:
        raise ValueError("Bad port")
    name, headers = host.decode().strip("[]"), read._read_headers(lines[1:])
    return http.Request(
        name, port, method, scheme, authority, target, version, headers, None, None, time.time(), None
    )


def read_response_head(lines: list[bytes]) -> http.Response:
    """Drops what browsers ignore and settles the framing, so that every client reads what was judged."""
    version, status, reason = read._read_response_line(lines[0])
    fields: list[tuple[bytes, bytes]] = []
    for line in lines[1:]:
        text = line.translate(_NO_CONTROLS)
        name, colon, value = text.partition(b":")
        if line[0] in b" \t" and fields:
            fields[-1] = (fields[-1][0], b" ".join((fields[-1][1], *text.split())))
        elif colon and _TOKEN.fullmatch(name := name.rstrip()):
            fields.append((name, value.strip()))
    headers = http.Headers(fields)
    names = [name.lower() for name, _ in fields]
    if b"transfer-encoding" in names:
        is_chunked = "chunked" in tokens(headers.pop("transfer-encoding"))
        if is_chunked and version == b"HTTP/1.1" and has_body("GET", status):
            headers["Transfer-Encoding"] = "chunked"
            headers.pop("content-length", None)
    if (length := headers.get("content-length")) is not None and not _PLAIN_LENGTH.fullmatch(length):
        if len(lengths := set(tokens(length))) > 1:
            raise ValueError("its Content-Length fields differ")
        if lengths and (only := lengths.pop()).isdecimal():
            headers["content-length"] = str(int(only))
        else:
            del headers["content-length"]
    return http.Response(version, status, reason.replace(b"\r", b" "), headers, None, None, time.time(), None)


class Chunks(ChunkedReader):
    """Drops trailers, as browsers do. mitmproxy raises on them, and the response hangs."""

    def __call__(self, buf: ReceiveBuffer) -> h11.Data | h11.EndOfMessage | None:
        event = super().__call__(buf)
        return h11.EndOfMessage() if isinstance(event, h11.EndOfMessage) else event


class ClientSide(_http1.Http1Server):
    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        yield from super()._handle_event(event)
        if len(self.buf) > MAX_URL_LENGTH + MAX_HEAD_BYTES:
            self.buf = ReceiveBuffer()
            if self.request is None:
                yield commands.SendData(self.conn, _http1.make_error_response(431))
            yield commands.CloseConnection(self.conn)


class Dismissal(events.Event):
    """Tells an origin's side to close its connection."""


class OriginSide(_http1.Http1Client):
    _is_abandoned = False

    @property
    def is_idle(self) -> bool:
        return self.stream_id is None and self.state == self.read_headers

    @property
    def awaits_answer(self) -> bool:
        return self.stream_id is not None and self.response is None and not self._is_abandoned

    def _handle_event(self, event: events.Event) -> CommandGenerator[None]:
        # mitmproxy would end the response again for what follows one that came before its upload's end.
        is_stray = (
            isinstance(event, events.DataReceived) and self.response_done and self.state == self.read_body
        )
        if is_stray or isinstance(event, Dismissal):
            yield from self._hang_up()
            return
        if isinstance(event, RequestProtocolError):
            # A stream that has had its answer must not hang up on the next, whose connection this now is.
            if event.stream_id != self.stream_id:
                return
            self._is_abandoned = True
        yield from super()._handle_event(event)
        if len(self.buf) > MAX_HEAD_BYTES:
            yield from self._hang_up()

    def read_headers(self, event: events.ConnectionEvent) -> CommandGenerator[None]:
        # mitmproxy would take "103 Early Hints" for the answer, and the real one for a stray.
        while _INTERIM.match(self.buf._data):
            if not self.buf.maybe_extract_lines():
                break
        if _HTTP2_SETTINGS.match(self.buf._data):
            yield from self._hang_up()
        else:
            yield from super().read_headers(event)

    def _hang_up(self) -> Iterator[commands.Command]:
        self.buf = ReceiveBuffer()
        yield commands.CloseConnection(self.conn)
