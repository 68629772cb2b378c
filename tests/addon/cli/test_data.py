import bz2
import csv
import gzip
import json
import signal
import subprocess
import threading
import time
import zipfile
from collections import defaultdict
from datetime import date

import pyarrow
import pyarrow.parquet
import pytest

from addon.desktop.service import LUREWALL
from addon.home import Home
from model.corpus import Corpus
from tests.addon.loopback import Answer, Registry, Site, redirect

SPLITS = ("train", "valid", "test")
PHISHTANK = (
    "phish_id,url,phish_detail_url,submission_time,verified,verification_time,online,target\n"
    "1,http://a.example/x,http://tank.example/1,2026-03-04T05:06:07+00:00,yes,2026-03-05T00:00:00+00:00,yes,PayPal\n"
    "2,http://b.example/x,http://tank.example/2,2026-03-04T05:06:07+00:00,no,,yes,Other\n"
)
URLHAUS = (
    "#####\r\n# URLhaus Database Dump #\r\n#\r\n"
    "# id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter\r\n"
    '"1","2026-03-04 05:06:07","http://a.example/x","online","","malware_download","js,html,zip","https://haus.example/1","r"\r\n'
)
PAGE = '<style>\n#box { content: "é," }\n</style><p>Hello'


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "corpus"


@pytest.fixture
def data(lurewall, tmp_path, folder):
    def run(verb, content, *options, name="rows.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return lurewall("data", verb, tmp_path / name, "--corpus", folder, *options)

    return run


def rows(folder, part="urls"):
    return sorted(
        (row for split in SPLITS for row in getattr(Corpus(folder), part)(split)), key=lambda row: row.url
    )


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("URL;Label\r\nhxxp://A.example/x#top; Phish \r\n", (), ("phishing", "", "")),
        ("url\ttype\nhttp://a.example/x\tlegitimate\n".encode("utf-16"), (), ("benign", "", "")),
        ("url,label\nhttp://a.example/x,1.0\n", ("--labels", "1=benign,0=phishing"), ("benign", "", "")),
        ("url,is_phishing\nhttp://a.example/x,TRUE\n", (), ("phishing", "", "")),
        ("url,is_phishing\nhttp://a.example/x,0\n", ("--label", "phishing"), ("benign", "", "")),
        ("url,status\nhttp://a.example/x,online\n", ("--label", "malware"), ("malware", "", "")),
        ("url,label,date\nhttp://a.example/x,bad,2026/3/4\n", (), ("phishing", "2026-03-04", "")),
        ('# mine\n{"url": "http://a.example/x", "label": "benign"}\n', (), ("benign", "", "")),
        ("http://a.example/x\n", ("--label", "phishing"), ("phishing", "", "")),
        (bz2.compress(PHISHTANK.encode()), (), ("phishing", "2026-03-04", "PayPal")),
        (json.dumps(list(csv.DictReader(PHISHTANK.splitlines()))), (), ("phishing", "2026-03-04", "PayPal")),
        (gzip.compress(URLHAUS.encode()), (), ("malware", "2026-03-04", "")),
        (
            '{"1": [{"url": "http://a.example/x", "threat": "malware_download", "tags": ["html"]}]}',
            (),
            ("malware", "", ""),
        ),
    ],
)
def test_each_format_gives_its_row(data, folder, content, options, expected):
    assert data("import", content, *options)[0] == 0
    [row] = rows(folder)
    assert (row.url, row.site, row.source) == ("http://a.example/x", "a.example", "rows")
    assert (row.label, row.date, row.brand) == expected


@pytest.mark.parametrize("name", ["pages.csv", "pages.jsonl", "pages.parquet"])
def test_pages_arrive_unchanged(data, folder, tmp_path, name):
    record = {
        "sha256": "00",
        "url": "http://a.example/",
        "label": "phish",
        "target": "paypal",
        "date": date(2025, 1, 2),
        "html": PAGE,
    }
    if name.endswith("parquet"):
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist([record]), tmp_path / name)
    elif name.endswith("csv"):
        with (tmp_path / name).open("w", newline="") as stream:
            csv.writer(stream).writerows([record, record.values()])
    else:
        (tmp_path / name).write_text(json.dumps(record, default=str))
    assert data("import", None, name=name)[0] == 0
    [page], [url] = rows(folder, "pages"), rows(folder)
    assert (page.html, page.label, page.brand, page.date, url.html) == (
        PAGE,
        "phishing",
        "paypal",
        "2025-01-02",
        None,
    )


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("url,label\nhttp://a.example/,benign\nhttp://b.example/,1\n", "a.csv", "row 3: the label '1' means"),
        ("http://a.example/\n", "a.txt", "--label gives one"),
        ("", "a.csv", "no row to use"),
        ("<!doctype html><title>Sign in</title>", "a.csv", "HTML"),
        ("PAR1 cut short", "a.parquet", "not a whole Parquet file"),
        (None, "absent.csv", "No such file"),
    ],
)
def test_a_file_that_cannot_be_understood_adds_nothing(data, folder, content, name, message):
    status, output = data("import", content, name=name)
    assert status == 2 and message in output
    assert not any(path.is_file() for path in folder.rglob("*"))


def test_what_is_passed_over_is_counted_with_its_reason(data, folder):
    data("import", "url,label\nhttp://a.example/,benign\nhttp://b.example/,benign\n")
    lines = [
        "a.example/,benign,",
        "b.example/,phishing,",
        "c.example/,defaced,",
        "[,benign,",
        "d.example/,benign,03/04/2026",
    ]
    output = data("import", "url,label,date\n" + "".join(f"http://{line}\n" for line in lines))[1]
    for reason in (
        "already in the corpus (",
        "already in the corpus, with the opposite",
        "a label that",
        "not an http",
    ):
        assert f"1 skipped: {reason}" in output
    assert "1 kept without its date" in output
    assert [(row.site[0], row.label, row.date) for row in rows(folder)] == [
        (site, "benign", "") for site in "abd"
    ]


def test_no_site_is_in_two_splits_and_one_that_is_placed_stays(data, folder):
    (folder / "urls").mkdir(parents=True)
    placed = [json.dumps({"url": f"https://s{number}.example/", "label": "benign"}) for number in range(10)]
    (folder / "urls/test.jsonl").write_text("\n".join(placed))
    for host in ("www", "shop"):
        data(
            "import",
            "\n".join(f"https://{host}.s{number}.example/" for number in range(1000)),
            "--label",
            "benign",
        )
    splits = defaultdict(set)
    for split in SPLITS:
        for row in Corpus(folder).urls(split):
            splits[row.site or row.url.split("/")[2]].add(split)
    assert all(len(found) == 1 for found in splits.values())
    assert all(splits[f"s{number}.example"] == {"test"} for number in range(10))
    assert [list(splits.values()).count({split}) for split in SPLITS] == pytest.approx(
        [800, 100, 100], abs=40
    )


def test_tranco_and_crux_ranks(data, folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "top.zip", "w") as archive:
        archive.writestr("top-1m.csv", "1,a.example\r\n2,B.example\r\n")
    crux = "origin,rank\nhttp://www.c.example,5000\nhttps://www.c.example,1000\nhttps://d.example,\n"
    assert data("import", None, "--ranks", name="top.zip")[0] == 0
    for _ in range(2):
        assert (
            "1 skipped: no rank"
            in data("import", gzip.compress(crux.encode()), "--ranks", name="crux.csv.gz")[1]
        )
    assert sorted(Corpus(folder).popular_hosts()) == [
        ("a.example", 1),
        ("b.example", 2),
        ("www.c.example", 1000),
    ]


@pytest.fixture
def web():
    """The parent proxy, so that every name stays on loopback."""
    with Site() as web:
        Home.find().create().settings.write_text(f'proxy.upstream = "{web.url}"\n')
        yield web


def collect(data, urls, *options):
    return data("collect", "\n".join(urls), "--label", "phishing", "--delay", "0", *options)[1]


def test_a_private_address_is_fetched_only_when_told(data, folder):
    with Site() as site:
        site.answers["/"] = Answer(b'<script src="/a.js"></script><img src="/a.png">')
        assert "1 not stored: the address is private" in collect(data, [site.url])
        assert site.connections == 0
        collect(data, [site.url], "--allow-private")
        assert site.targets == ["/robots.txt", "/"]
    [page] = rows(folder, "pages")
    assert (page.capture, page.host.ip) == ("fetched", "127.0.0.1")


@pytest.mark.parametrize(
    ("body", "charset"),
    [
        ("<p>Привет".encode("koi8-r"), "; charset=koi8-r"),
        ("<meta charset=windows-1251><p>Привет".encode("cp1251"), "; charset=nonsense"),
        ("<p>Привет".encode("utf-16"), ""),
        ("<p>Привет".encode("utf-8-sig"), "; charset=koi8-r"),
    ],
)
def test_a_page_is_stored_as_the_text_that_a_browser_shows(data, folder, web, body, charset):
    web.answers["http://a.example/"] = Answer(body, headers={"Content-Type": f"text/html{charset}"})
    collect(data, ["http://a.example/"])
    assert rows(folder, "pages")[0].html.removeprefix("<meta charset=windows-1251>") == "<p>Привет"


def test_the_final_page_is_stored_with_its_registration_and_the_rest_is_explained(data, folder, web, one_day):
    with Registry() as registry:
        registry.register("b.example", 3)
        web.answers |= {registry.url + path: answer for path, answer in registry.answers.items()}
        settings = Home.find().settings
        settings.write_text(settings.read_text() + registry.settings)
    web.answers |= {
        "http://a.example/": redirect("http://b.example/in"),
        "http://b.example/in": Answer(b"<form>"),
        "http://cloak.example/": redirect("http://www.wikipedia.org/"),
        "http://www.wikipedia.org/": Answer(b"<p>An encyclopaedia"),
        "http://file.example/": Answer(b"MZ", headers={"Content-Type": "application/octet-stream"}),
    }
    output = collect(data, [f"http://{name}.example/" for name in ("a", "cloak", "file", "gone")])
    [page] = rows(folder, "pages")
    assert (page.url, page.site, page.host.domain_days) == ("http://b.example/in", "b.example", 3)
    for reason in ("it now leads to a well-known site", "not an HTML page", "status 404"):
        assert f"1 not stored: {reason}" in output


def test_robots_txt_is_obeyed_after_a_redirect_too(data, folder, web):
    web.answers |= {
        "http://a.example/robots.txt": Answer(
            b"User-agent: *\nDisallow: /\n\nUser-agent: lurewall\nDisallow: /*.php"
        ),
        "http://a.example/open": Answer(b"<p>open"),
        "http://a.example/shut.php": Answer(b"<p>shut"),
        "http://b.example/": redirect("http://a.example/shut.php"),
    }
    urls = ["http://a.example/open", "http://b.example/"]
    assert "1 not stored: its robots.txt forbids it" in collect(data, urls)
    assert (
        "http://a.example/shut.php" not in web.targets
        and web.targets.count("http://a.example/robots.txt") == 1
    )
    collect(data, urls, "--ignore-robots", "--retry")
    assert len(rows(folder, "pages")) == 2


def test_requests_to_one_site_are_spaced(data, web):
    start = time.monotonic()
    collect(data, [f"http://{name}.a.example/" for name in "xyz"], "--ignore-robots", "--delay", "0.5")
    assert [request.time - start >= 0.5 * turn for turn, request in enumerate(web.requests)] == [True] * 3


def test_a_busy_site_is_left_for_the_next_run_and_nothing_is_fetched_twice(data, folder, web):
    urls = [f"http://a.example/{number}" for number in range(5)]
    web.answers |= {url: Answer(b"<p>page") for url in urls[1:]} | {urls[2]: Answer(status=429)}
    options = ("--ignore-robots", "--workers", "1")
    assert "0 were done before, and 1 are left" in collect(data, urls, *options, "--limit", "4")
    assert web.targets == urls[:3]
    web.answers[urls[2]] = Answer(b"<p>page")
    collect(data, urls, *options)
    assert web.targets == [urls[number] for number in (0, 1, 2, 4, 2, 3)]
    assert sorted(page.url for page in rows(folder, "pages")) == urls[1:]


@pytest.mark.parametrize(("status", "options"), [(429, ()), (404, ("--retry",))])
def test_addresses_that_keep_failing_do_not_use_up_every_runs_limit(data, web, status, options):
    urls = [f"http://{name}.example/" for name in "abc"]
    web.answers |= dict.fromkeys(urls, Answer(status=status))
    for _ in range(4):
        collect(data, urls, "--ignore-robots", "--limit", "1", *options)
    assert web.targets == [*urls, urls[0]]


def test_an_interrupted_run_keeps_its_pages(folder, web, tmp_path):
    urls, released = ["http://a.example/", "http://b.example/"], threading.Event()
    web.answers |= {urls[0]: Answer(b"<p>a"), urls[1]: Answer(b"<p>b", released=released)}
    (tmp_path / "list").write_text("\n".join(urls))
    options = ["--corpus", folder, "--label", "benign", "--workers", "1", "--ignore-robots"]
    with subprocess.Popen(
        [*LUREWALL, "data", "collect", tmp_path / "list", *options], stderr=subprocess.PIPE
    ) as run:
        while len(web.requests) < 2 and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    released.set()
    assert [page.url for page in rows(folder, "pages")] == urls[:1]
