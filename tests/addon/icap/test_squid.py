import base64
import gzip
import random
import re
import threading
from urllib.parse import urlencode

import pytest

from tests.rig.client import IMAGE, PAGE, finish
from tests.rig.filter import Filter, eventually
from tests.rig.scripted import PAYLOAD, SCRIPTED, SUSPECT
from tests.rig.squid import SIGN_IN, Squid
from tests.rig.web import CHUNKED, HTML, LAST_CHUNK, Web, chunk, head, whole

LARGE = b"<p>" + random.Random(1).randbytes(1_500_000).hex().encode()
FETCH = {"Accept": "*/*", "User-Agent": "Mozilla/5.0", "Sec-Fetch-Dest": "empty", "Sec-Fetch-Mode": "cors"}
SCRIPT = FETCH | {"Sec-Fetch-Dest": "script", "Sec-Fetch-Mode": "no-cors"}
SETTINGS = '[[groups]]\nname = "pilot"\nusers = ["user2"]\nmode = "monitor"'


@pytest.fixture(scope="module")
def web():
    with Web() as web:
        yield web


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    home = tmp_path_factory.mktemp("icap") / "home"
    with Filter(home, "--workers", "2", verb="icap", program=SCRIPTED, settings=SETTINGS) as service:
        yield service


@pytest.fixture(scope="module")
def squid(program, service, web):
    with Squid(program("squid"), service.port, web.port, web.ca) as squid:
        yield squid


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("body", [b"", b"<p>Honest", LARGE], ids=["empty", "small", "large"])
def test_an_honest_page_arrives_byte_for_byte(squid, web, scheme, body):
    answer = squid.fetch(
        web.page(f"{scheme}://honest.example/{len(body)}", body, HTML, ("Set-Cookie", "a=1"))
    )
    assert (answer.status, answer.headers["Set-Cookie"], answer.body == body) == (200, "a=1", True)


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize(
    ("name", "answer", "asked_as"),
    [
        ("plain", whole(PAYLOAD, HTML, ("Set-Cookie", "a=1")), PAGE),
        ("long", whole(PAYLOAD + LARGE, HTML), PAGE),
        ("packed", whole(gzip.compress(PAYLOAD), HTML, ("Content-Encoding", "gzip"), status=404), PAGE),
        ("untyped", whole(PAYLOAD), PAGE),
        ("fetched", whole(PAYLOAD, HTML), FETCH),
        ("drawing", whole(PAYLOAD, ("Content-Type", "image/svg+xml")), IMAGE),
        ("two-types", whole(PAYLOAD, ("Content-Type", "image/png"), HTML), PAGE),
        ("script", whole(PAYLOAD, ("Content-Type", "text/plain")), SCRIPT),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_deceptive_content_is_replaced(squid, web, scheme, name, answer, asked_as):
    answer = squid.fetch(web.route(f"{scheme}://deceptive.example/{name}", answer), headers=asked_as)
    assert (answer.status, answer.action, answer.headers["Set-Cookie"]) == (403, "block", None)
    assert PAYLOAD not in answer.body


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_payload_behind_padding_never_arrives(squid, web, scheme):
    answer = squid.fetch(web.page(f"{scheme}://padded.example/", LARGE + PAYLOAD))
    assert (answer.action == "block" or answer.is_cut) and PAYLOAD not in answer.body


def test_no_client_reads_squids_own_reports(squid):
    assert squid.fetch(f"http://gateway.test:{squid.port}/squid-internal-mgr/active_requests").status == 403


def test_an_address_is_blocked_before_any_request(squid, web):
    assert squid.fetch("https://never.example/verdict_block").action == "block"
    assert squid.fetch("http://never.example/verdict_block", "POST", body=bytes(30_000)).action == "block"
    assert "never.example" not in {request.host for request in web.requests}


def test_a_download_keeps_its_warning_and_other_bodies_pass_whole(squid, web):
    kind = ("Content-Type", "application/octet-stream")
    assert squid.fetch(web.page("https://files.example/verdict_warn", LARGE, kind)).action == "warn"
    assert squid.fetch(web.page("https://files.example/fine", LARGE, kind)).body == LARGE
    web.route("https://files.example/echo", lambda request: [whole(b"".join(request.chunks()), kind)])
    for headers in (PAGE, PAGE | {"Available-Dictionary": ":a:", "Accept-Encoding": "dcb, gzip"}):
        assert squid.fetch("https://files.example/echo", "POST", headers, LARGE).body == LARGE
    assert web.requests[-1].headers["Accept-Encoding"] == "gzip"


@pytest.mark.parametrize(("rest", "is_cut"), [(b"<p>The end", False), (PAYLOAD, True)])
def test_a_slow_page_starts_to_show_and_is_cut_before_a_late_payload(squid, web, rest, is_cut):
    shown = threading.Event()

    def slowly(_):
        yield head(200, HTML, CHUNKED) + chunk(b"<p>The start")
        shown.wait(60)
        yield chunk(rest) + LAST_CHUNK

    url = web.route(f"https://slow.example/{is_cut}", slowly)
    with squid.client() as client:
        client.send(url)
        response = client.response()
        assert response.read(12) == b"<p>The start"
        shown.set()
        answer = finish(response)
    assert (answer.body, answer.is_cut) == (b"" if is_cut else rest, is_cut)
    assert squid.fetch(url).action == ("block" if is_cut else "allow")


def test_continue_works_past_a_warning_and_is_not_offered_past_a_block(squid, web):
    assert "/continue" not in squid.fetch("https://a.example/verdict_block").text
    url = web.page("https://suspect.example/", SUSPECT)
    confirm = squid.fetch(re.search(r'href="([^"]*/continue[^"]*)', squid.fetch(url).text)[1])
    form = urlencode(re.findall(r'name="(ticket|proof)" value="([^"]*)', confirm.text)).encode()
    assert squid.fetch("http://lurewall.internal/continue", "POST", body=form).headers["Location"] == url
    assert squid.fetch(url).body == SUSPECT


def test_squid_names_the_client_and_the_user_whose_group_applies(program, service, web):
    url = web.page("https://named.example/verdict_block", "Origin")
    with Squid(program("squid"), service.port, web.port, web.ca, SIGN_IN) as squid:
        statuses = [
            squid.fetch(
                url, source="127.0.0.7", authorization=f"Basic {base64.b64encode(user).decode()}"
            ).status
            for user in (b"user1:x", b"user2:x")
        ]
    logged = [
        (e["client"], e["user"], e["enforced"]) for e in service.events() if e["site"] == "named.example"
    ]
    assert statuses == [403, 200]
    assert logged == [("127.0.0.7", "user1", True), ("127.0.0.7", "user2", False)]


def test_with_the_service_down_images_pass_and_no_page_does(program, web, tmp_path):
    page = web.page("https://down.example/", "<p>Honest")
    image = web.page("https://down.example/a.png", "PNG", ("Content-Type", "image/png"))
    with (
        Filter(tmp_path / "home", verb="icap") as service,
        Squid(program("squid"), service.port, web.port, web.ca) as squid,
    ):
        assert squid.fetch(page).status == 200
        service.stop()
        eventually(lambda: squid.fetch(page).status == 500)
        assert squid.fetch(image, headers=IMAGE).body == b"PNG"
