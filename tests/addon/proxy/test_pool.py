"""HTTP/2 towards a browser, with HTTP/1.1 towards the origin."""

import random
import threading
import time
from urllib.parse import urlsplit

import pytest
from h2.errors import ErrorCodes

from addon.proxy.mitm.http2 import CUT_SECONDS
from tests.rig.filter import Growth, eventually, settles
from tests.rig.multiplexing import Multiplexing
from tests.rig.scripted import PAYLOAD
from tests.rig.web import CHUNKED, HTML, LAST_CHUNK, chunk, head, whole

BYTES = random.Random(1).randbytes(300_000)
VIDEO = ("Content-Type", "video/mp4")
EVENTS = ("Content-Type", "text/event-stream")

pytestmark = pytest.mark.parametrize("way", ["https by parent", "https"], indirect=True)


@pytest.fixture
def site(way):
    return way[1]


@pytest.fixture
def browser(way):
    with Multiplexing(way[0].client(), way[1]) as browser:
        yield browser


def echo(request):
    return [whole(b"".join(request.chunks()), VIDEO)]


def test_bodies_arrive_byte_for_byte_on_one_connection_to_the_origin(browser, web, site):
    web.page(f"{site}/page", BYTES.hex())
    web.route(f"{site}/file", head(200, VIDEO, CHUNKED, ("Keep-Alive", "max=9")) + chunk(BYTES) + LAST_CHUNK)
    web.route(f"{site}/same", head(304, HTML, ("ETag", "a\x01b")))
    web.route(f"{site}/head", head(200, HTML, ("Content-Length", 99)))
    before = web.connections
    for _ in range(3):
        assert browser.fetch("/page").body == BYTES.hex().encode()
        file = browser.fetch("/file")
        assert (file.body, file.fields) == (BYTES, {":status": "200", "content-type": "video/mp4"})
        assert browser.fetch("/same").fields == {":status": "304", "content-type": "text/html", "etag": "a b"}
        assert browser.fetch("/head", method="HEAD").fields["content-length"] == "99"
    assert web.connections - before == 1


def test_a_burst_takes_few_connections_and_each_request_gets_its_own_answer(browser, web, site):
    bodies = [PAYLOAD if number % 7 == 0 else b"<p>%d" % number * 9000 for number in range(60)]
    for number, body in enumerate(bodies):
        web.page(f"{site}/{number}", body)
    before = web.connections
    answers = [browser.answer(stream) for stream in [browser.ask(f"/{number}") for number in range(60)]]
    assert [PAYLOAD if answer.status == 403 else answer.body for answer in answers] == bodies
    assert not any(PAYLOAD in answer.body for answer in answers)
    assert web.connections - before < 50


def test_long_polls_hold_up_nothing_and_end_when_cancelled(browser, web, site):
    ended = []
    polled = web.route(f"{site}/poll", lambda request: [ended.append(request.stream.read(1))])
    web.page(f"{site}/", "<p>Hello")
    polls = [browser.ask("/poll") for _ in range(13)]
    assert browser.fetch("/").body == b"<p>Hello"
    eventually(lambda: len(web.asked(polled)) == 13)
    for poll in polls:
        browser.cancel(poll)
    eventually(lambda: len(ended) == 13)


def test_whenever_a_request_is_cancelled_its_origin_is_let_go(browser, web, site):
    under_way, chance = set(), random.Random(2)

    def endless(request):
        under_way.add(request.socket)
        try:
            yield head(200, HTML if request.target.endswith("1") else EVENTS, CHUNKED) + chunk(b"<p>")
            request.stream.read(1)
        finally:
            under_way.remove(request.socket)

    url = web.route(f"{site}/endless", endless)
    web.page(f"{site}/", "<p>Hello")
    for _ in range(10):
        streams = [browser.ask(f"/endless?{number % 2}") for number in range(8)]
        browser.cancel(browser.ask("/endless"))
        time.sleep(chance.random() / 20)
        for stream in streams:
            browser.cancel(stream)
        assert browser.fetch("/").body == b"<p>Hello"
    assert settles(lambda: len(web.asked(url)))
    eventually(lambda: not under_way)


def test_a_paused_download_takes_no_memory_and_holds_up_no_other(browser, way, web, site):
    sent = []

    def video(_):
        yield head(200, VIDEO, ("Content-Length", 200 * len(BYTES)))
        for _ in range(200):
            sent.append(None)
            yield BYTES

    web.route(f"{site}/video", video)
    web.page(f"{site}/other", BYTES, VIDEO)
    growth = Growth(way[0])
    browser.paused.add(stream := browser.ask("/video"))
    browser.until(lambda: browser.streams[stream].body)
    assert settles(lambda: len(sent)) < 100
    assert browser.fetch("/other").body == BYTES
    browser.resume(stream)
    assert browser.answer(stream).body == BYTES * 200
    assert growth.megabytes < 30


def test_an_upload_that_the_origin_does_not_read_waits_in_the_browser(browser, web, site):
    is_read, body = threading.Event(), BYTES * 200
    web.route(
        f"{site}/up", lambda request: is_read.wait(60) and [whole(str(sum(map(len, request.chunks()))))]
    )
    web.page(f"{site}/", "<p>Hello")
    stream, rest = browser.ask("/up", method="POST", has_body=True), memoryview(body)

    def left():
        nonlocal rest
        rest = browser.fill(stream, rest)
        assert browser.fetch("/").body == b"<p>Hello"
        return len(rest)

    assert settles(left) > len(body) / 2
    is_read.set()
    browser.upload(stream, rest)
    assert browser.answer(stream).body == b"%d" % len(body)


@pytest.mark.parametrize("length", [[], [("content-length", str(len(BYTES)))]])
def test_the_origin_gets_a_request_of_http1(browser, web, site, length):
    url = web.route(f"{site}/echo", echo)
    stream = browser.ask(
        "/echo?a=1", ("cookie", "a=1"), ("cookie", "b=2"), *length, method="PUT", has_body=True
    )
    browser.upload(stream, BYTES)
    assert browser.answer(stream).body == BYTES
    (request,) = web.asked(url)
    assert (request.target, request.headers.items()[0]) == ("/echo?a=1", ("Host", site[8:]))
    assert ("Cookie", "a=1; b=2") in request.headers.items()


def test_an_upload_that_is_blocked_or_refused_gets_its_answer(browser, web, site):
    def refuse(request):
        yield whole("Too large", status=413)
        is_answered.wait(60)
        yield None

    is_answered = threading.Event()
    web.route(f"{site}/refused", refuse)
    for path, status in (("/verdict_block", 403), ("/refused", 413)):
        stream = browser.ask(path, method="POST", has_body=True)
        browser.until(lambda stream=stream: browser.streams[stream].body)
        if status == 413:
            is_answered.set()
        browser.upload(stream, BYTES * 10)
        assert browser.answer(stream).status == status and not browser.streams[stream].reset


def test_a_late_payload_is_cut_from_its_stream_alone(browser, web, site):
    shown = threading.Event()

    def slow(request):
        yield head(200, HTML, CHUNKED) + chunk(b"<p>The start")
        shown.wait(60)
        yield chunk(PAYLOAD if "bad" in request.target else b"<p>The end") + LAST_CHUNK

    web.route(f"{site}/", slow)
    bad, good = browser.ask("/?bad"), browser.ask("/?good")
    browser.until(lambda: browser.streams[bad].body and browser.streams[good].body)
    shown.set()
    assert (browser.answer(bad).body, browser.streams[bad].reset) == (
        b"<p>The start",
        ErrorCodes.INTERNAL_ERROR,
    )
    assert browser.answer(good).body == b"<p>The start<p>The end"
    assert browser.fetch("/?bad").status == 403


def test_each_of_a_burst_is_told_of_a_bad_certificate(browser, web, site):
    web.present(urlsplit(site).hostname, name="another.example")
    for stream in [browser.ask("/") for _ in range(9)]:
        assert (browser.answer(stream).status, b"another name" in browser.streams[stream].body) == (502, True)


def test_the_authority_is_only_a_claim(browser, web, site):
    url = web.page(f"{site}/", PAYLOAD)
    assert browser.fetch("/", authority="trusted.example").status == 403
    assert web.asked(url)[0].headers["Host"] == site[8:]
    web.page(url, "<p>Hello")
    assert browser.fetch("/", authority="listed.example").status == 403


@pytest.mark.parametrize(
    ("path", "fields"), [("/a HTTP/1.1", []), ("a", []), ("/a", [("content-length", "5")])], ids=str
)
def test_a_head_that_http1_cannot_carry_is_refused(browser, web, site, path, fields):
    web.page(f"{site}/", "<p>Hello")
    assert browser.fetch(path, *fields).reset == ErrorCodes.PROTOCOL_ERROR
    assert browser.fetch("/").status == 200 and not web.asked(f"{site}/a")


def test_a_post_on_a_connection_that_has_gone_stale_is_left_to_the_browser(browser, web, site):
    web.page(f"{site}/", "<p>Hello")
    url = web.route(f"{site}/stale", lambda request: list(request.chunks()) and [None])
    assert browser.fetch("/").status == 200
    browser.upload(stream := browser.ask("/stale", method="POST", has_body=True), b"a=1")
    assert (browser.answer(stream).reset, len(web.asked(url))) == (ErrorCodes.REFUSED_STREAM, 1)


def test_a_sign_in_that_belongs_to_a_connection_sends_the_browser_to_http1(browser, web, site):
    web.page(
        f"{site}/", "", ("WWW-Authenticate", 'Basic realm="a"'), ("WWW-Authenticate", "NTLM"), status=401
    )
    web.page(f"{site}/basic", "", ("WWW-Authenticate", 'Basic realm="ntlm"'), status=401)
    assert browser.fetch("/").reset == ErrorCodes.HTTP_1_1_REQUIRED
    assert browser.fetch("/basic").status == 401


def test_an_answer_ends_without_waiting_for_the_upload_which_goes_on(browser, web, site):
    """Firefox stops sending once it has the answer."""
    sizes = []

    def early(request):
        yield whole(BYTES, VIDEO, status=413)
        sizes.append(sum(map(len, request.chunks())))

    web.route(f"{site}/early", early)
    stream = browser.ask("/early", method="POST", has_body=True)
    assert browser.answer(stream).body == BYTES
    browser.upload(stream, BYTES)
    assert eventually(lambda: sizes) == [len(BYTES)]


@pytest.mark.parametrize("hangs_up", [False, True])
def test_an_early_answer_that_waits_for_its_window_ends_once(browser, web, site, hangs_up):
    is_over = threading.Event()

    def early(request):
        yield whole(BYTES[:66_000], VIDEO)
        is_over.wait(60)
        yield None if hangs_up else list(request.chunks()) and b""

    web.route(f"{site}/early", early)
    web.page(f"{site}/", "<p>Hello")
    browser.paused.add(stream := browser.ask("/early", method="POST", has_body=True))
    browser.until(lambda: len(browser.streams[stream].body) == 65_535)
    is_over.set()
    browser.upload(stream, b"a")
    assert browser.fetch("/").status == 200
    browser.resume(stream)
    assert (browser.answer(stream).body, browser.fetch("/").status) == (BYTES[:66_000], 200)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_when_one_idle_connection_proves_stale_the_others_are_given_up(browser, web, site, method):
    """Chromium tries three times, and six may be idle."""
    together = threading.Barrier(6)
    old = web.route(f"{site}/old", lambda _: [together.wait(60), whole(b"", VIDEO)][1:])
    for stream in [browser.ask("/old") for _ in range(6)]:
        browser.answer(stream)
    stale = {request.socket for request in web.asked(old)}
    web.route(f"{site}/", lambda request: [None if request.socket in stale else whole(b"Fresh", VIDEO)])
    if method == "POST":
        assert browser.fetch("/", method=method).reset == ErrorCodes.REFUSED_STREAM
    assert browser.fetch("/", method=method).body == b"Fresh"


def test_a_long_field_is_sent_as_it_is(browser, web, site):
    """Huffman's code would stretch this past what a browser takes, and stop the worker for seconds."""
    browser.speaker.decoder.max_header_list_size = 2**18
    web.page(f"{site}/", b"", ("X-Long", "~" * 200_000))
    assert browser.fetch("/").fields["x-long"] == "~" * 200_000
    assert browser.bytes_received < 2**18


def test_an_upload_that_is_left_unfinished_after_its_answer_is_let_go(browser, web, site):
    ended = []

    def early(request):
        yield whole(b"Too large", VIDEO, status=413)
        ended.append(request.stream.read(1))

    web.route(f"{site}/early", early)
    streams = [browser.ask(path, method="POST", has_body=True) for path in ("/early", "/verdict_block")]
    browser.until(lambda: all(browser.streams[stream].reset is not None for stream in streams))
    answers = [(browser.streams[stream].status, browser.streams[stream].reset) for stream in streams]
    assert answers == [(413, ErrorCodes.NO_ERROR), (403, ErrorCodes.NO_ERROR)]
    eventually(lambda: ended)


def test_what_came_before_a_cut_waits_for_its_window(browser, web, site):
    page = BYTES.hex().encode()
    web.route(f"{site}/unhurried", lambda _: [head(200, HTML, CHUNKED), chunk(page), None])
    browser.paused.add(stream := browser.ask("/unhurried"))
    browser.until(lambda: browser.streams[stream].body)
    time.sleep(2 * CUT_SECONDS)
    browser.resume(stream)
    assert (browser.answer(stream).body, browser.streams[stream].reset) == (page, ErrorCodes.INTERNAL_ERROR)


def test_fields_that_http2_forbids_are_dropped(browser, web, site):
    web.route(f"{site}/", head(204, ("Content-Length", 5), ("TE", "gzip"), ("Upgrade", "h2"), ("A", "b")))
    assert browser.fetch("/").fields == {":status": "204", "a": "b"}


@pytest.mark.parametrize("status", [1, 99, 1000])
def test_a_number_that_is_no_status_breaks_nothing(browser, web, site, status):
    for body in (b"", b"Hello"):
        web.page(f"{site}/", body, VIDEO, status=status)
        answer = browser.fetch("/")
        assert (answer.status, answer.body) == (502, body)


def test_what_follows_an_early_answer_ends_its_connection(browser, web, site):
    is_answered, ended = threading.Event(), []

    def early(request):
        yield whole(b"Too large", VIDEO, status=413)
        is_answered.wait(60)
        yield b"rubbish"
        ended.append(request.stream.read(1))

    web.route(f"{site}/early", early)
    assert browser.fetch("/early", method="POST", has_body=True).body == b"Too large"
    is_answered.set()
    assert eventually(lambda: ended) == [b""]
