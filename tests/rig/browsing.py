"""The interface of Client over a browser's HTTP/2, so that one test serves both versions."""

from http.client import HTTPMessage, IncompleteRead
from urllib.parse import urlsplit

from tests.rig.client import PAGE, Client, Proxy
from tests.rig.multiplexing import Multiplexing


class Browsing(Proxy):
    """Stands for `running`, a Filter."""

    def __init__(self, running):
        self._running = running

    def __getattr__(self, name):
        return getattr(self._running, name)

    def client(self, **options):
        return _Client(self.port, self.ca, **options)


class _Client(Client):
    _browser = None

    def send(self, url, method="GET", headers=PAGE, body=None):
        assert urlsplit(url).scheme == "https"
        self._browser = browser = self._browser or Multiplexing(self, url)
        fields = {name: str(value) for name, value in headers.items() if name != "Host"}
        if body is not None:
            fields["Content-Length"] = str(len(body))
        path = "/" + "".join(url.split("/", 3)[3:])
        self._stream = browser.ask(
            path, method=method, authority=headers.get("Host"), has_body=bool(body), usual=fields
        )
        browser.upload(self._stream, body or b"")

    def response(self, method="GET"):
        return super().response(method) if method == "CONNECT" else _Response(self._browser, self._stream)


class _Response:
    length = None

    def __init__(self, browser, stream):
        self._browser, self._received = browser, browser.streams[stream]
        browser.until(lambda: self._received.fields or self._received.is_over)
        if not self._received.fields:
            raise ConnectionResetError
        self.status, self.headers = self._received.status, HTTPMessage()
        for name, value in list(self._received.fields.items())[1:]:
            self.headers[name.title()] = value

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def read(self, size):
        self._browser.until(lambda: len(self._received.body) >= size or self._received.is_over)
        return self.read1(size)

    def read1(self, size):
        received = self._received
        self._browser.until(lambda: received.body or received.is_over)
        if not received.body and received.reset is not None:
            raise IncompleteRead(b"")
        piece = bytes(received.body[:size])
        del received.body[:size]
        return piece
