import ssl

import h2.connection
import h2.events
import pytest

from tests.rig.client import finish
from tests.rig.filter import TIMEOUT, Filter, Growth, resident_megabytes, settles
from tests.rig.http2 import http2_origin
from tests.rig.multiplexing import Multiplexing
from tests.rig.scripted import PAYLOAD, SCRIPTED
from tests.rig.web import HTML, whole

BIG = bytes(80_000_000)
PAGES = {
    "/": ("text/html", b"<p>Hello"),
    "/bad": ("text/html", PAYLOAD),
    "/big": ("video/mp4", BIG),
    "/events": ("text/event-stream", b"data: 1\n\n"),
    "/304": ("text/html", whole(PAYLOAD, HTML)),
}


@pytest.fixture(scope="module")
def origin(web):
    web.present("two.test", protocols=["h2"])
    with http2_origin(web.context("two.test"), PAGES) as port:
        yield f"two.test:{port}"


def test_an_origin_that_speaks_only_http2(direct, origin):
    with direct.client() as client:
        assert client.fetch(f"https://{origin}/").body == b"<p>Hello"
        assert client.fetch(f"https://{origin}/bad").action == "block"
        assert client.fetch(f"https://{origin}/up", "POST", body=bytes(3_000_000)).body == b"3000000"
        growth = Growth(direct)
        client.send(f"https://{origin}/big")
        settles(lambda: resident_megabytes(direct.workers[0]))
        assert finish(client.response()).body == BIG
        assert growth.megabytes < 50


def test_a_browser_and_an_origin_that_speaks_only_http2(direct, origin):
    with Multiplexing(direct.client(), f"https://{origin}") as browser:
        streams = [browser.ask("/events") for _ in range(10)]
        browser.until(lambda: all(browser.streams[stream].body for stream in streams))
        assert (browser.fetch("/").body, browser.fetch("/bad").status) == (b"<p>Hello", 403)
        browser.upload(stream := browser.ask("/up", method="POST", has_body=True), bytes(3_000_000))
        assert browser.answer(stream).body == b"3000000"
        growth = Growth(direct)
        browser.ask("/big")
        settles(lambda: resident_megabytes(direct.workers[0]))
        assert growth.megabytes < 20


def test_a_request_that_the_origin_refuses_is_repeated_as_a_new_stream(direct, origin):
    with direct.client() as client, Multiplexing(direct.client(), f"https://{origin}") as browser:
        assert client.fetch(f"https://{origin}/").status == browser.fetch("/").status == 200
        assert client.fetch(f"https://{origin}/refused").body == browser.fetch("/refused").body == b"0"


def test_data_after_a_304_does_not_become_the_next_answer(direct, origin):
    with direct.client() as client:
        client.send(f"https://{origin}/304", headers={"Connection": "close"})
        received = b"".join(iter(lambda: client.socket.recv(9999), b""))
    assert received.startswith(b"HTTP/1.1 304") and PAYLOAD not in received


def test_a_client_that_speaks_only_http2(direct, origin):
    trust = ssl.create_default_context(cafile=direct.home.certificate)
    trust.set_alpn_protocols(["h2"])
    speaker, statuses, ended = h2.connection.H2Connection(), {}, set()
    speaker.initiate_connection()

    def ask(stream, path):
        fields = [(":method", "GET"), (":scheme", "https"), (":authority", origin), (":path", path)]
        speaker.send_headers(stream, fields, end_stream=True)
        client.socket.sendall(speaker.data_to_send())

    with direct.client() as client:
        client.connect(origin)
        client.socket = trust.wrap_socket(client.socket, server_hostname="two.test")
        ask(1, "/")
        ask(3, "/bad")
        while len(ended) < 2:
            data = client.socket.recv(65536)
            assert data
            for event in speaker.receive_data(data):
                if isinstance(event, h2.events.ResponseReceived):
                    statuses[event.stream_id] = dict(event.headers)[b":status"]
                elif isinstance(event, h2.events.StreamEnded):
                    ended.add(event.stream_id)
        assert statuses == {1: b"200", 3: b"403"}
        growth = Growth(direct)
        ask(5, "/big")
        settles(lambda: resident_megabytes(direct.workers[0]))
        assert growth.megabytes < 20


def test_sigterm_waits_for_an_answer_that_the_browser_has_no_room_for_yet(web, tmp_path):
    page = web.page("https://draining.example/unhurried", b"<p>Hello" * 20_000)
    with (
        Filter(tmp_path / "home", parent=web, program=SCRIPTED) as proxy,
        Multiplexing(proxy.client(), page) as browser,
        Multiplexing(proxy.client(), page) as idle,
    ):
        assert idle.fetch("/unhurried").status == 200
        browser.paused.add(stream := browser.ask("/unhurried"))
        browser.until(lambda: browser.streams[stream].body)
        proxy.process.terminate()
        with pytest.raises(AssertionError, match="closed"):
            idle.until(lambda: False)
        browser.resume(stream)
        assert browser.answer(stream).body == b"<p>Hello" * 20_000
        assert proxy.process.wait(TIMEOUT) == 0
