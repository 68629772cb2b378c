import gzip
import threading
import zlib

import brotli
import pytest
import zstandard

from addon.wire.bundles import ALWAYS_READ_BYTES
from features.content import MAX_DOCUMENT_BYTES
from tests.rig.client import IMAGE, PAGE, finish
from tests.rig.filter import Growth
from tests.rig.scripted import FAULTY, PAYLOAD, SUSPECT
from tests.rig.web import CHUNKED, HTML, LAST_CHUNK, chunk, head, whole

HONEST = b"<p>Nothing to see</p>"
FILLER = b"".join(b"<p>%d</p>" % (number**3) for number in range(3000))
JAVASCRIPT = ("Content-Type", "text/javascript")

CODINGS = {
    "gzip": ("gzip", gzip.compress),
    "x-gzip": ("X-GZIP", gzip.compress),
    "deflate": ("deflate", zlib.compress),
    "raw deflate": ("deflate", lambda body: zlib.compress(body, wbits=-15)),
    "brotli": ("br", lambda body: brotli.compress(body, quality=4)),
    "zstd": ("zstd", zstandard.compress),
    "stacked": ("gzip, gzip,br", lambda body: brotli.compress(gzip.compress(gzip.compress(body)))),
    "two members": ("gzip", lambda body: gzip.compress(b"<p>") + gzip.compress(body)),
    "two frames": ("zstd", lambda body: zstandard.compress(b"<p>") + zstandard.compress(body)),
    "cut short": ("gzip", lambda body: gzip.compress(body)[:-50]),
    "bad checksum": ("gzip", lambda body: gzip.compress(body)[:-8] + bytes(8)),
    "bad adler": ("deflate", lambda body: zlib.compress(body)[:-4] + bytes(4)),
    "trailing rubbish": ("br", lambda body: brotli.compress(body, quality=4) + b"rubbish" * 9),
    "not really gzip": ("gzip", bytes),
    "not really brotli": ("br", bytes),
    "unknown": ("utf-8", bytes),
    "spaced": ("x-deflate gzip", lambda body: gzip.compress(zlib.compress(body))),
    "partly unknown": ("gzip, none", gzip.compress),
    "plain inside a gzip comment": ("gzip, none", lambda body: b"\x1f\x8b\x08\x10" + bytes(6) + body),
}


@pytest.mark.parametrize("name", CODINGS)
def test_every_coding_is_read_and_none_is_changed(proxy, web, site, name):
    label, encode = CODINGS[name]
    fields = HTML, ("Content-Encoding", label)
    assert proxy.fetch(web.page(f"{site}/bad", encode(PAYLOAD + FILLER), *fields)).action == "block"
    honest = encode(HONEST + FILLER)
    assert proxy.fetch(web.page(f"{site}/", honest, *fields)).body == honest


@pytest.mark.parametrize(
    ("label", "body"),
    [
        ("dcb", b"\xffDCB" + bytes(99)),
        ("gzip", b"\x1f\x8b\x08\x02" + bytes(8) + zlib.compress(FILLER, wbits=-15)),
    ],
    ids=["dictionary", "bad header checksum"],
)
def test_what_only_a_browser_could_decode_gets_a_warning(proxy, web, site, label, body):
    answer = proxy.fetch(web.page(f"{site}/", body, HTML, ("Content-Encoding", label)))
    assert answer.action == "warn" and "could not be checked" in answer.text


def test_the_origin_is_offered_no_dictionary(proxy, web, site):
    offer = {"Accept-Encoding": "gzip, br, dcb, dcz", "Available-Dictionary": ":a:"}
    proxy.fetch(url := web.page(f"{site}/", HONEST), headers=PAGE | offer)
    sent = web.asked(url)[0].headers
    assert (sent["Accept-Encoding"], sent["Available-Dictionary"]) == ("gzip, br", None)


@pytest.mark.parametrize(
    ("types", "is_run"),
    [
        ([], True),
        ([""], True),
        (["rubbish"], True),
        (["*/*"], True),
        (["unknown/unknown"], True),
        (["TEXT/HTML ;charset=nonsense"], True),
        (["text/plain", "text/html"], True),
        (["text/html", "rubbish"], True),
        (['text/plain; a="', "text/html"], True),
        (["application/xhtml+xml"], True),
        (["image/svg+xml"], True),
        (["text/xml"], True),
        (["text/plain"], False),
        (["application/octet-stream"], False),
        (['text/plain; a=",text/html"'], False),
    ],
)
def test_every_type_that_a_browser_runs_is_judged(proxy, web, site, types, is_run):
    url = web.route(f"{site}/", whole(b"\n " + PAYLOAD, *(("Content-Type", kind) for kind in types)))
    assert proxy.fetch(url).action == ("block" if is_run else "allow")


@pytest.mark.parametrize(
    ("status", "fields"),
    [(201, []), (206, []), (300, []), (302, []), (302, [("Location", "")]), (401, []), (404, []), (599, [])],
)
def test_any_status_is_judged(proxy, web, site, status, fields):
    assert proxy.fetch(web.page(f"{site}/", PAYLOAD, HTML, *fields, status=status)).action == "block"


@pytest.mark.parametrize(
    ("method", "headers"), [("POST", PAGE), ("GET", IMAGE), ("GET", {"Sec-Fetch-Dest": "empty"})]
)
def test_a_document_is_judged_whoever_asked_and_nothing_of_it_arrives(way, web, method, headers):
    proxy, site = way
    url = web.page(f"{site}/", PAYLOAD, HTML, ("Set-Cookie", "a=1"), ("Refresh", "0"))
    answer = proxy.fetch(url, method, headers, b"a=1" if method == "POST" else None)
    assert (answer.status, answer.action, answer.headers["Cache-Control"]) == (403, "block", "no-store")
    assert PAYLOAD not in answer.body and not {"Set-Cookie", "Refresh"} & set(answer.headers)


def test_so_is_a_status_that_is_none(proxy, web, site):
    assert proxy.fetch(web.page(f"{site}/", PAYLOAD, status="099")).action == "block"


def test_a_page_that_the_origin_cuts_short_is_judged(proxy, web, site):
    url = web.route(f"{site}/", lambda _: [head(200, HTML, ("Content-Length", 999)), PAYLOAD, None])
    assert proxy.fetch(url).action == "block"


def test_a_payload_behind_padding(proxy, web, site):
    assert proxy.fetch(web.page(f"{site}/unhurried", b" " * 15_000_000 + PAYLOAD)).action == "block"


@pytest.mark.parametrize("is_packed", [False, True])
@pytest.mark.parametrize("late", [PAYLOAD, SUSPECT])
def test_a_late_payload_is_cut_off_and_a_reload_is_stopped(proxy, web, site, is_packed, late):
    shown = threading.Event()
    packer = zlib.compressobj(wbits=31)
    start, rest = (
        packer.compress(p) + packer.flush(zlib.Z_SYNC_FLUSH) if is_packed else p for p in (HONEST, late)
    )

    def slow(_):
        coding = [("Content-Encoding", "gzip")] * is_packed
        yield head(200, HTML, CHUNKED, ("Accept-Ranges", "bytes"), *coding) + chunk(start)
        if not shown.is_set():
            shown.wait()
        else:
            threading.Event().wait(1.2)
        yield chunk(rest)

    with proxy.client() as client:
        client.send(url := web.route(f"{site}/", slow))
        response = client.response()
        assert response.read(len(start)) == start
        shown.set()
        answer = finish(response)
    assert (answer.body, answer.is_cut, answer.headers["Accept-Ranges"]) == (b"", True, "none")
    assert proxy.fetch(url).status == 403
    if not is_packed:
        assert next(event["action"] for event in proxy.events() if event["url"] == url) == "block"


def test_a_flagged_page_is_never_answered_with_304(proxy, web, site):
    def conditional(body):
        return lambda request: [head(304) if request.headers["If-None-Match"] else whole(body, HTML)]

    again = PAGE | {"If-None-Match": '"1"'}
    for path, body, first, second in (("/", HONEST, 200, 304), ("/bad", PAYLOAD, 403, 403)):
        url = web.route(site + path, conditional(body))
        assert (proxy.fetch(url).status, proxy.fetch(url, headers=again).status) == (first, second)


@pytest.mark.parametrize("coding", ["gzip", "br", "zstd"])
def test_a_bomb_gets_a_warning_in_bounded_memory(proxy, web, site, coding):
    spaces = b" " * 200_000_000
    bomb = {"gzip": lambda: gzip.compress(spaces, 1), "br": lambda: brotli.compress(spaces, quality=2)}.get(
        coding, lambda: zstandard.compress(spaces)
    )()
    growth = Growth(proxy)
    answer = proxy.fetch(web.page(f"{site}/", bomb, HTML, ("Content-Encoding", coding)))
    assert answer.action == "warn" and "larger than 16 MiB" in answer.text
    assert growth.megabytes < 100


def test_a_crowd_of_bombs_under_the_limit_is_unpacked_a_few_at_a_time(proxy, web):
    url = web.page(
        "http://crowd.example/", gzip.compress(bytes(4_000_000)), HTML, ("Content-Encoding", "gzip")
    )
    growth = Growth(proxy)
    clients = [proxy.client() for _ in range(40)]
    for client in clients:
        client.send(url)
    for client in clients:
        with client:
            assert finish(client.response()).status == 200
    assert growth.megabytes < 150


def oversized(*fields):
    return lambda _: [head(200, CHUNKED, *fields), chunk(b"<p>" + bytes(MAX_DOCUMENT_BYTES)), LAST_CHUNK]


def test_a_document_past_the_limit_gets_a_warning_or_a_logged_pass(proxy, web, site):
    announced = web.route(f"{site}/announced", head(200, HTML, ("Content-Length", MAX_DOCUMENT_BYTES + 1)))
    assert proxy.fetch(announced).action == "warn"
    answer = proxy.fetch(web.route(f"{site}/", oversized(HTML)))
    assert answer.action == "warn" or answer.is_cut
    for url, fields in (
        ("https://popular.example/big", []),
        (f"{site}/a", [("Content-Disposition", "attachment")]),
    ):
        assert len(proxy.fetch(web.route(url, oversized(HTML, *fields))).body) == MAX_DOCUMENT_BYTES + 3
    assert [e["action"] for e in proxy.events() if e["url"] == "https://popular.example/big"] == ["allow"]


def test_a_fault_in_the_detector_gets_a_warning(proxy, web, site):
    assert proxy.fetch(web.page(f"{site}/", FAULTY)).action == "warn"


def test_script_files_of_unfamiliar_sites_are_read_up_to_a_limit(proxy, web, site):
    as_script = IMAGE | {"Sec-Fetch-Dest": "script"}
    for kind in (JAVASCRIPT, ("Content-Type", "text/plain")):
        answer = proxy.fetch(web.page(f"{site}/a.js", PAYLOAD, kind), headers=as_script)
        assert (answer.action, answer.body) == ("block", b"")
    for url, body in (
        ("https://popular.example/a.js", PAYLOAD),
        (f"{site}/unhurried/b.js", PAYLOAD + bytes(ALWAYS_READ_BYTES)),
        (f"{site}/unhurried/c.js", b"eval(atob(a))" + PAYLOAD + bytes(MAX_DOCUMENT_BYTES)),
    ):
        assert proxy.fetch(web.page(url, body, JAVASCRIPT), headers=as_script).body == body


@pytest.mark.parametrize("padding", [ALWAYS_READ_BYTES, 3 * ALWAYS_READ_BYTES, MAX_DOCUMENT_BYTES])
def test_padding_hides_no_script(proxy, web, site, padding):
    body = gzip.compress(b" " * padding + b"eval(atob(a));" + PAYLOAD)
    url = web.page(f"{site}/a.js", body, JAVASCRIPT, ("Content-Encoding", "gzip"))
    assert proxy.fetch(url, headers=IMAGE | {"Sec-Fetch-Dest": "script"}).status == 403


def test_a_warning_on_the_address_stands_for_a_download_and_yields_to_a_page(proxy, web, site):
    assert proxy.fetch(web.page(f"{site}/verdict_warn.exe", b"MZ", ("Content-Type", "a/b"))).action == "warn"
    assert proxy.fetch(web.route(f"{site}/verdict_warn.bin", whole(b"MZ" * 9))).action == "warn"
    assert proxy.fetch(web.page(f"{site}/verdict_warn", HONEST)).body == HONEST


def test_a_block_on_the_address_makes_no_connection(way, web):
    proxy, site = way
    before = web.connections
    assert proxy.fetch(f"{site}/verdict_block").action == "block"
    assert web.connections == before


@pytest.mark.parametrize(
    "host",
    ["LISTED.example", "listed.example.", "a.Listed.Example.:81", "2130706441", "0x7f.9", "0177.0.0.011"],
)
def test_no_spelling_of_a_listed_host_passes(proxy, host):
    assert proxy.fetch(f"http://{host}/").action == "block"
    with proxy.client() as client:
        client.connect(host if ":" in host else f"{host}:443")
        client.start_tls("trusted.example")
        assert client.fetch("https://trusted.example/").action == "block"


def test_a_mapped_address_is_the_address(proxy):
    assert proxy.fetch("http://[::ffff:127.0.0.9]/").action == "block"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_host_and_sni_can_block_and_never_excuse(proxy, web, site, scheme):
    url = web.page(f"{site.replace('https', scheme)}/", PAYLOAD)
    assert (
        proxy.fetch(url, headers=PAGE | {"Host": "trusted.example"}, sni="trusted.example").action == "block"
    )
    (seen,) = web.asked(url)
    assert seen.headers["Host"] == seen.host and seen.sni in (seen.host, None)
    front = web.page(f"{scheme}://trusted.example/", HONEST)
    assert proxy.fetch(front, headers=PAGE | {"Host": "listed.example"}).action == "block"
    assert proxy.fetch(front, sni="listed.example").action == ("block" if scheme == "https" else "allow")


def test_a_tunnel_to_an_ip_address_keeps_the_name_that_the_client_asks_for(direct, web):
    web.page("https://named.test/", HONEST)
    url = f"https://{web.authority_text}/"
    assert direct.fetch(url, headers=PAGE | {"Host": "named.test"}, sni="named.test").body == HONEST


def test_plain_http_in_a_tunnel_is_judged_however_it_is_split(proxy, web):
    web.page("http://split.example/", PAYLOAD)
    with proxy.client() as client:
        client.connect("split.example:80")
        for piece in (b"G", b"ET /?" + b"a" * 5000):
            client.socket.sendall(piece)
            threading.Event().wait(0.2)
        client.socket.sendall(b" HTTP/1.1\r\nHost: split.example\r\n\r\n")
        assert finish(client.response()).action == "block"


def test_overload_queues(proxy, web, site):
    url = web.page(f"{site.replace('https', 'http')}/unhurried", FILLER * 3 + PAYLOAD)
    clients = [proxy.client() for _ in range(80)]
    for client in clients:
        client.send(url)
    for client in clients:
        with client:
            assert finish(client.response()).action == "block"
