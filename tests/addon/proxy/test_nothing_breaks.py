import gzip
import os
import random
import re
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from tests.rig.client import IMAGE, PAGE, finish
from tests.rig.filter import eventually
from tests.rig.scripted import PAYLOAD
from tests.rig.web import CHUNKED, HTML, LAST_CHUNK, Web, chunk, head, whole

BYTES = random.Random(1).randbytes(300_000)
VIDEO = ("Content-Type", "video/mp4")
BODY = b"<h1>Hello</h1>"


def test_pages_and_files_arrive_byte_for_byte_on_one_connection(way, web):
    proxy, site = way
    packed = gzip.compress(BODY * 9000)
    cases = [(BODY, [HTML]), (packed, [HTML, ("Content-Encoding", "gzip")]), (BYTES, [VIDEO]), (b"", [HTML])]
    before = web.connections
    with proxy.client() as client:
        for number, (body, fields) in enumerate(cases * 5):
            answer = client.fetch(web.page(f"{site}/{number}", body, *fields, ("Set-Cookie", "a=1")))
            assert (answer.status, answer.body) == (200, body)
            assert answer.headers.items() == [
                *fields,
                ("Set-Cookie", "a=1"),
                ("Content-Length", str(len(body))),
            ]
    assert web.connections - before == 1


def test_plain_sites_share_one_connection_to_the_parent(proxy, web):
    before = web.connections
    with proxy.client() as client:
        for name in ("first", "second", "third"):
            assert client.fetch(web.page(f"http://{name}.example/", name)).body == name.encode()
    assert web.connections - before == 1


ODD_RESPONSES = {
    "HEAD": ("HEAD", head(200, HTML, ("Content-Length", 99)), 200, b""),
    "chunked HEAD": ("HEAD", head(200, HTML, CHUNKED), 200, b""),
    "204": ("GET", head(204, HTML), 204, b""),
    "chunked 204": ("GET", head(204, CHUNKED), 204, b""),
    "304": ("GET", head(304, ("Content-Length", 99)), 304, b""),
    "chunked 304": ("GET", head(304, HTML, CHUNKED), 304, b""),
    "redirect": ("GET", whole(BODY, HTML, ("Location", "/next"), status=302), 302, BODY),
    "range": (
        "GET",
        whole(BYTES[5:99], VIDEO, ("Content-Range", "bytes 5-98/999"), status=206),
        206,
        BYTES[5:99],
    ),
    "early hints": ("GET", head(103, ("Link", "</a.css>")) + head(102) + whole(BODY, HTML), 200, BODY),
    "trailers": ("GET", head(200, HTML, CHUNKED) + chunk(BODY) + b"0\r\nServer-Timing: a\r\n\r\n", 200, BODY),
    "length twice": ("GET", whole(BODY, HTML, ("Content-Length", len(BODY))), 200, BODY),
    "padded length": ("GET", head(200, HTML, ("Content-Length", f"00{len(BODY)}")) + BODY, 200, BODY),
    "length and chunks": (
        "GET",
        head(200, CHUNKED, ("Content-Length", 3)) + chunk(BODY) + LAST_CHUNK,
        200,
        BODY,
    ),
    "broken fields": (
        "GET",
        whole(BODY, HTML, ("Bad Name", "x"), ("A", "b\r\nno colon\r\n folded")),
        200,
        BODY,
    ),
    "untyped file": ("GET", whole(b"PK" + BYTES), 200, b"PK" + BYTES),
}


@pytest.mark.parametrize("name", ODD_RESPONSES)
def test_odd_responses_leave_the_connection_usable(proxy, web, site, name):
    method, raw, status, body = ODD_RESPONSES[name]
    with proxy.client() as client:
        answer = client.fetch(web.route(f"{site}/odd", raw), method)
        assert (answer.status, answer.body, answer.is_cut) == (status, body, False)
        assert client.fetch(web.page(f"{site}/", BODY)).body == BODY


def test_a_body_that_ends_with_its_connection(way, web):
    proxy, site = way
    assert proxy.fetch(web.route(f"{site}/", lambda _: [head(200, HTML), BODY, None])).body == BODY


def test_a_page_that_the_origin_cuts_short_is_shown_as_far_as_it_came(proxy, web, site):
    answer = proxy.fetch(
        web.route(f"{site}/", lambda _: [head(200, HTML, ("Content-Length", 999)), BODY, None])
    )
    assert (answer.status, answer.body, answer.is_cut) == (200, BODY, True)


def test_a_blocked_sub_resource_gets_an_empty_refusal(proxy):
    answer = proxy.fetch("https://listed.example/a.png", headers=IMAGE)
    assert (answer.status, answer.action, answer.body) == (403, "block", b"")


def test_the_connection_outlives_a_block(way, web):
    proxy, site = way
    with proxy.client() as client:
        assert client.fetch(web.page(f"{site}/bad", PAYLOAD)).action == "block"
        assert client.fetch(f"{site}/verdict_block", "HEAD").action == "block"
        assert client.fetch(web.page(f"{site}/", BODY)).body == BODY


@pytest.mark.parametrize("name", ["xn--bcher-kva", "xn--fa-hia", "under_score"])
def test_unusual_names_go_out_as_they_came(way, web, name):
    proxy, site = way
    url = web.page(site.replace("://", f"://{name}.") + "/", BODY)
    assert proxy.fetch(url).body == BODY
    assert web.asked(url)[0].headers["Host"] == url.split("/")[2]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_an_ipv6_origin(direct, proxy, web, scheme):
    with Web("::1") as origin:
        origin.present("::1", web.authority)
        assert direct.fetch(origin.page(f"{scheme}://[::1]:{origin.port}/", BODY)).body == BODY
    assert proxy.fetch(web.page(f"{scheme}://[2001:db8::1]/", BODY)).body == BODY


def test_a_host_field_that_names_the_target_is_left_as_it_was_signed(proxy, web, site):
    spelling = site.removeprefix("https://").upper() + ":443"
    proxy.fetch(url := web.page(f"{site}/", BODY), headers=PAGE | {"Host": spelling})
    assert web.asked(url)[0].headers["Host"] == spelling


def test_a_heavy_page_that_is_being_judged_holds_up_no_other(proxy, web, site):
    heavy = web.page(f"{site}/heavy", b"<div>" * 20_000 + PAYLOAD)
    assert proxy.fetch(heavy).action == "block"
    command = ["pgrep", "--parent", str(proxy.workers[0]), "--full", "spawn_main"]
    helper = int(subprocess.check_output(command))
    os.kill(helper, signal.SIGSTOP)
    with proxy.client() as client:
        client.send(f"{heavy}?again")
        assert proxy.fetch(web.page(f"{site}/", BODY * 4000)).status == 200
        os.kill(helper, signal.SIGCONT)
        assert finish(client.response()).action == "block"
    os.kill(helper, signal.SIGKILL)
    eventually(lambda: re.search(r"(?s)zombie.*Threads:\s1\n", Path(f"/proc/{helper}/status").read_text()))
    assert proxy.fetch(f"{heavy}?anew").action == "block"


def test_a_request_is_repeated_if_the_origin_had_just_closed_the_connection(way, web):
    proxy, site = way
    answers = iter([whole(BODY, HTML), None, whole(BODY, HTML), None])
    url = web.route(f"{site}/", lambda _: [next(answers)])
    with proxy.client() as client:
        assert [client.fetch(url).body for _ in range(2)] == [BODY, BODY]
        # A browser sends a POST again only if a connection that it has used before is closed on it.
        with pytest.raises(ConnectionError):
            client.fetch(url, "POST", body=b"")
    assert len(web.asked(url)) == 4
    assert proxy.fetch(web.route(url, lambda _: [None]), "POST", body=b"").status == 502


def test_a_dead_host_gets_a_page_and_is_tried_again(direct):
    with socket.socket() as origin, direct.client() as client:
        origin.bind(("127.0.0.1", 0))
        url = f"http://dead.test:{origin.getsockname()[1]}/"
        answer = client.fetch(url)
        assert answer.status == 502 and "cannot be reached" in answer.text and "refused" in answer.text
        assert client.fetch(url, "POST", body=BYTES).status == 502
        origin.listen()
        client.send(url)
        with origin.accept()[0] as connection:
            connection.recv(9999)
            connection.sendall(whole(BODY, HTML))
            assert finish(client.response()).body == BODY


def test_an_unknown_name_gets_a_page(direct):
    answer = direct.fetch("https://nowhere.invalid/")
    assert answer.status == 502 and "was not found" in answer.text


@pytest.mark.parametrize(
    "raw",
    [
        b"nonsense\r\n\r\n",
        whole(BODY, HTML, ("Content-Length", 3)),
        b"HTTP/1.1 200 OK\r\nX: " + b"x" * 400_000,
        head(101, ("Upgrade", "websocket")) + PAYLOAD,
        whole(BODY, ("Proxy-Authenticate", "Basic"), status=407),
    ],
    ids=["not http", "two lengths", "endless head", "unasked upgrade", "proxy sign-in"],
)
def test_an_unusable_answer_gets_a_page(proxy, web, site, raw):
    answer = proxy.fetch(web.route(f"{site}/", raw))
    assert answer.status == 502 and "Lurewall" in answer.text and "Proxy-Authenticate" not in answer.headers


def test_a_request_head_has_a_limit_above_the_longest_url(proxy, web, site):
    assert proxy.fetch(web.page(f"{site}/", BODY) + "?" + "a" * 50_000).body == BODY
    assert proxy.fetch("http://listed.example/?" + "a" * 2_000_000).action == "block"
    with proxy.client() as client, pytest.raises(ConnectionError):
        for _ in range(400):
            client.socket.sendall(b"a" * 100_000)
