"""A client that asks as a browser does over HTTP/2, and reads each stream only when told to."""

from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import h2.config
import h2.connection
import h2.events

from tests.rig.client import PAGE


@dataclass
class Received:
    fields: dict = field(default_factory=dict)
    body: bytearray = field(default_factory=bytearray)
    is_over: bool = False
    reset: int | None = None

    @property
    def status(self):
        return int(self.fields.get(":status", 0))


class Multiplexing:
    """`client` is an unused Client. The window of a stream in `paused` is not opened again."""

    def __init__(self, client, site):
        self.streams, self.paused = defaultdict(Received), set()
        self.bytes_received, self.is_closing = 0, False
        self._site, self._client = urlsplit(site), client
        client.connect(f"{self._site.hostname}:{self._site.port or 443}", {"User-Agent": "Mozilla/5.0"})
        client.start_tls(self._site.hostname)
        assert client.socket.selected_alpn_protocol() == "h2"
        self.speaker = h2.connection.H2Connection(
            h2.config.H2Configuration(header_encoding="latin-1", validate_outbound_headers=False)
        )
        self.speaker.initiate_connection()
        self.speaker.increment_flow_control_window(2**30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._client.socket.close()

    def ask(self, path, *fields, method="GET", authority=None, has_body=False, usual=PAGE):
        """Returns the stream's number."""
        number = self.speaker.get_next_available_stream_id()
        start = {":method": method, ":scheme": "https", ":authority": authority or self._site.netloc}
        head = [*start.items(), (":path", path), *usual.items(), *fields]
        self.speaker.send_headers(number, head, end_stream=not has_body)
        self._flush()
        return number

    def fill(self, number, body):
        """Send as much of `body` as the window takes, and return the rest."""
        while body and (room := min(self.speaker.local_flow_control_window(number), 16384)):
            self.speaker.send_data(number, bytes(body[:room]), end_stream=len(body) <= room)
            body = body[room:]
        self._flush()
        return body

    def upload(self, number, body):
        body = memoryview(body)
        while body := self.fill(number, body):
            self._receive()

    def cancel(self, number):
        self.speaker.reset_stream(number)
        self._flush()

    def resume(self, number):
        self.paused.remove(number)
        self.speaker.increment_flow_control_window(2**24, number)
        self._flush()

    def until(self, condition):
        while not condition():
            self._receive()

    def answer(self, number):
        self.until(lambda: self.streams[number].is_over)
        return self.streams[number]

    def fetch(self, *arguments, **options):
        return self.answer(self.ask(*arguments, **options))

    def _receive(self):
        data = self._client.socket.recv(1 << 20)
        assert data, "the connection was closed"
        self.bytes_received += len(data)
        for event in self.speaker.receive_data(data):
            match event:
                case h2.events.ResponseReceived(stream_id=number):
                    self.streams[number].fields = dict(event.headers)
                case h2.events.DataReceived(stream_id=number):
                    self.streams[number].body += event.data
                    if number not in self.paused:
                        self.speaker.acknowledge_received_data(event.flow_controlled_length, number)
                case h2.events.StreamEnded(stream_id=number):
                    self.streams[number].is_over = True
                case h2.events.StreamReset(stream_id=number):
                    self.streams[number].is_over, self.streams[number].reset = True, event.error_code
                case h2.events.ConnectionTerminated():
                    self.is_closing = True
        self._flush()

    def _flush(self):
        self._client.socket.sendall(self.speaker.data_to_send())
