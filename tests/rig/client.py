"""A client that runs no scripts, decodes nothing, and can say whatever it likes."""

import http.client
import socket
import ssl
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

TIMEOUT = 60
PAGE = {"Accept": "text/html", "User-Agent": "Mozilla/5.0", "Sec-Fetch-Dest": "document"}
IMAGE = {
    "Accept": "image/*",
    "User-Agent": "Mozilla/5.0",
    "Sec-Fetch-Dest": "image",
    "Sec-Fetch-Mode": "no-cors",
}


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    is_cut: bool = False

    @property
    def action(self):
        return self.headers.get("X-Lurewall-Action", "allow")

    @property
    def text(self):
        return self.body.decode()


@cache
def _trusting(pem):
    context = ssl.create_default_context(cadata=pem)
    context.set_alpn_protocols(["h2", "http/1.1"])
    return context


class Client:
    """One connection to the proxy, opened by the first request and kept for the next."""

    def __init__(self, port, ca, *, source="127.0.0.1", preamble=b"", authorization=None, sni=None):
        self._ca, self._sni = ca, sni
        self._authorization = {"Proxy-Authorization": authorization} if authorization else {}
        self._tunnel = None
        self.socket = socket.create_connection(("127.0.0.1", port), TIMEOUT, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(preamble)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def connect(self, authority, fields=()):
        """Ask for a tunnel, and return the proxy's answer."""
        self._write("CONNECT", authority, {"Host": authority, **self._authorization, **dict(fields)})
        response = self.response("CONNECT")
        self._tunnel = authority
        return Answer(response.status, response.headers, b"" if response.status == 200 else response.read())

    def start_tls(self, name):
        self.socket = _trusting(self._ca.read_text()).wrap_socket(self.socket, server_hostname=name)

    def send(self, url, method="GET", headers=PAGE, body=None):
        """Send a request, and read nothing. Returns the proxy's refusal of the tunnel, if any."""
        parts = urlsplit(url)
        if parts.scheme == "https" and not self._tunnel:
            if (answer := self.connect(parts.netloc if parts.port else f"{parts.netloc}:443")).status != 200:
                return answer
            self.start_tls(self._sni or parts.hostname.rstrip("."))
        fields = {"Host": parts.netloc, **({} if self._tunnel else self._authorization), **headers}
        if body is not None:
            fields["Content-Length"] = len(body)
        path = "/" + "".join(url.split("/", 3)[3:])
        self._write(method, path if self._tunnel else url, fields)
        self.socket.sendall(body or b"")
        return None

    def response(self, method="GET"):
        """The next response, with its body unread."""
        response = http.client.HTTPResponse(self.socket, method=method)
        response.begin()
        return response

    def fetch(self, url, method="GET", headers=PAGE, body=None):
        return self.send(url, method, headers, body) or finish(self.response(method))

    def _write(self, method, target, fields):
        lines = [f"{method} {target} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
        self.socket.sendall("\r\n".join([*lines, "", ""]).encode())


class Proxy:
    """Whatever serves as one on its `port`, with the CA in its file `ca`."""

    def client(self, **options):
        return Client(self.port, options.pop("ca", self.ca), **options)

    def fetch(self, url, method="GET", headers=PAGE, body=None, **options):
        """One request, on a connection of its own."""
        with self.client(**options) as client:
            return client.fetch(url, method, headers, body)


def finish(response):
    """Read the rest of a response, also of one that is cut."""
    pieces, is_cut = [], False
    with response:
        try:
            while piece := response.read1(1 << 20):
                pieces.append(piece)
        except (http.client.IncompleteRead, ConnectionError):
            is_cut = True
    return Answer(response.status, response.headers, b"".join(pieces), is_cut or bool(response.length))
