"""The protocol itself, as clients other than Squid speak it."""

import base64
import socket
from http.client import parse_headers

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rig.filter import Filter
from tests.rig.scripted import PAYLOAD, SCRIPTED
from tests.rig.web import HTML, LAST_CHUNK, chunk, head

REQUEST = b"GET /page HTTP/1.1\r\nHost: a.example\r\nAccept: text/html\r\n\r\n"
RESPONSE = head(200, HTML)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Filter(tmp_path_factory.mktemp("icap") / "home", verb="icap", program=SCRIPTED) as service:
        yield service


class Connection:
    def __init__(self, service):
        self.socket = socket.create_connection(("127.0.0.1", service.port), 60)
        self._stream = self.socket.makefile("rb")

    def ask(self, data):
        """The status, the fields, the HTTP head and the body of the answer."""
        self.socket.sendall(data)
        status, fields = int(self._stream.readline().split()[1]), parse_headers(self._stream)
        last, _, offset = fields.get("Encapsulated", "null-body=0").split()[-1].partition("=")
        http, body = self._stream.read(int(offset)), b""
        while last != "null-body":
            size = int(self._stream.readline(), 16)
            body += self._stream.read(size + 2)[:-2]
            if not size:
                break
        return status, fields, http, body


def respmod(body, *fields, request=REQUEST, response=RESPONSE):
    sections = f"req-hdr=0, res-hdr={len(request)}, res-body={len(request + response)}"
    lines = ["RESPMOD icap://gateway/respmod ICAP/1.0", *fields, f"Encapsulated: {sections}", "", ""]
    return "\r\n".join(lines).encode() + request + response + body


@pytest.mark.parametrize("method", ["REQMOD", "RESPMOD"])
def test_options_describe_each_service(service, method):
    status, fields, *_ = Connection(service).ask(
        f"OPTIONS icap://gateway/{method.lower()} ICAP/1.0\r\n\r\n".encode()
    )
    assert (status, fields["Methods"], fields["Allow"], fields["Preview"]) == (200, method, "204", "0")
    assert 2 < len(fields["ISTag"]) <= 34


def test_a_preview_is_answered_at_once_unless_the_body_is_needed(service):
    connection = Connection(service)
    image = head(200, ("Content-Type", "image/png"))
    assert connection.ask(respmod(LAST_CHUNK, "Preview: 0", response=image))[0] == 204
    assert connection.ask(respmod(chunk(b"<p>") + b"0; ieof\r\n\r\n", "Preview: 9"))[0] == 204
    assert connection.ask(respmod(chunk(PAYLOAD[:9]) + LAST_CHUNK, "Preview: 9"))[0] == 100
    status, _, http, body = connection.ask(chunk(PAYLOAD[9:]) + LAST_CHUNK)
    assert (status, http.split()[1], PAYLOAD in body) == (200, b"403", False)
    assert connection.ask(respmod(chunk(b"<p>") + LAST_CHUNK, "Allow: 204"))[0] == 204


@settings(max_examples=30)
@given(
    st.lists(st.binary(min_size=1), max_size=5),
    st.sampled_from([RESPONSE, head(200, ("Content-Type", "a/b"))]),
)
def test_without_204_the_message_comes_back_unchanged(service, pieces, response):
    answer = Connection(service).ask(respmod(b"".join(map(chunk, pieces)) + LAST_CHUNK, response=response))
    assert (answer[0], *answer[2:]) == (200, response, b"".join(pieces))


def test_an_address_is_scored_at_the_response_unless_the_request_cleared_it(service):
    request, file = REQUEST.replace(b"page", b"verdict_warn"), head(200, ("Content-Type", "a/b"))

    def status(*fields, body=b"x", response=file):
        message = respmod(chunk(body) + LAST_CHUNK, "Allow: 204", *fields, request=request, response=response)
        return Connection(service).ask(message)[0]

    assert status() == status("X-Lurewall-Admitted: warned") == 200
    assert status("X-Lurewall-Admitted: cleared") == 204
    assert status("X-Lurewall-Admitted: cleared", body=PAYLOAD, response=RESPONSE) == 200


def test_the_older_user_field_is_understood(service):
    user = base64.b64encode(b"Local://user3").decode()
    Connection(service).ask(respmod(chunk(PAYLOAD) + LAST_CHUNK, f"X-Authenticated-User: {user}"))
    assert service.events()[-1]["user"] == "user3"


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"hello\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\n\r\n", 501),
        (b"OPTIONS icap://gateway/other ICAP/1.0\r\n\r\n", 404),
        (b"REQMOD icap://gateway/respmod ICAP/1.0\r\n\r\n", 405),
        (b"REQMOD icap://gateway/reqmod ICAP/1.0\r\n\r\n", 400),
        (
            b"REQMOD icap://gateway/reqmod ICAP/1.0\r\nEncapsulated: req-hdr=0, null-body=999999999\r\n\r\n",
            400,
        ),
        (respmod(b"zz\r\n"), 400),
        (respmod(LAST_CHUNK, response=b"HTTP/1.1 OK\r\n\r\n"), 400),
    ],
)
def test_a_bad_request_gets_its_status(service, data, status):
    assert Connection(service).ask(data)[0] == status
