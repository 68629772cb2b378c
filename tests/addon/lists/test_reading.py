import bz2
import gzip
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from addon.errors import UserError
from addon.lists.archive import open_list
from addon.lists.entry import Kind
from addon.lists.formats import read_records
from addon.lists.reading import read_list

BOTH = {"a.example/x", "b.example/y?z=1,2"}
HOSTS = {"a.example", "b.example"}

OPENPHISH = "https://a.example/x\nhttp://b.example/y?z=1,2\n"
PHISHTANK_CSV = """phish_id,url,phish_detail_url,submission_time,verified,verification_time,online,target
1,https://a.example/x,http://tank.example/?1,2026-01-02T03:04:05+00:00,yes,,yes,Bank
2,"http://b.example/y?z=1,2",http://tank.example/?2,2026-01-02T03:04:05+00:00,yes,,yes,Other
"""
PHISHTANK_JSON = r"""[{"phish_id":1,"phish_detail_url":"http:\/\/tank.example\/1",
"url":"https:\/\/a.example\/x",
"details":[{"ip_address":"203.0.113.9"}],"target":"Bank"},{"url":"http:\/\/b.example\/y?z=1,2"}]"""
PHISHTANK_XML = """<?xml version="1.0" encoding="utf-8"?>
<output><meta><total_entries>2</total_entries></meta><entries>
<entry><url><![CDATA[https://a.example/x]]></url><phish_detail_url>http://tank.example/1</phish_detail_url>
<details><detail><ip_address>203.0.113.9</ip_address></detail></details><target>Bank</target></entry>
<entry><url>http://b.example/y?z=1,2</url></entry></entries></output>"""
URLHAUS_CSV = """################
# A dump, of "recent URLs #
#
# id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter
"1","2026-01-02 03:04:05","https://a.example/x","online","","malware","a,b","https://h.example/1/","r"
"2","2026-01-02 03:04:05","http://b.example/y?z=1,2","offline","","malware","","https://h.example/2/","r"
"""
URLHAUS_JSON = """{"1": [{"urlhaus_link": "https://h.example/1/", "url": "https://a.example/x"}],
"2": [{"url_status": "offline", "url": "http://b.example/y?z=1,2"}]}"""


def zipped(*members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, member in enumerate(members):
            archive.writestr(f"{number}.txt", member)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, kind=Kind.BLOCK):
        (path := tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        with open_list(path, megabytes=2) as stream:
            return read_list(stream, "list", kind)

    return read


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: gzip.compress(bz2.compress(text.encode())),
        zipped,
    ],
)
@pytest.mark.parametrize(
    "text", [OPENPHISH, PHISHTANK_CSV, PHISHTANK_JSON, PHISHTANK_XML, URLHAUS_CSV, URLHAUS_JSON], ids=range(6)
)
def test_published_formats(read, text, save):
    reading = read(save(text))
    assert (reading.entries, reading.skipped) == (BOTH, ())


@pytest.mark.parametrize("text", [PHISHTANK_CSV, PHISHTANK_JSON, PHISHTANK_XML], ids=range(3))
def test_records_keep_the_address_as_written_and_the_other_fields(text):
    first = next(read_records(io.StringIO(text), "dump"))
    assert (first.text, first.fields["target"]) == ("https://a.example/x", "Bank")


@pytest.mark.parametrize(
    "text",
    [
        "# note\n\n A.Example. \nb[.]example  # why\n",
        "a.example\n\ufeffb.example",
        'Domain\n"a.example"\n"b.example"\n',
        "a.example, b.example",
        "a.example,b.example\n",
        "0.0.0.0 a.example b.example#why\n",
        "127.0.0.1\ta.example\n::1\tb.example\n",
        "[Adblock Plus 2.0]\n! Title: x, url\n||a.example^\n||b.example^$all,important\n",
        "Blocked sites, March\n\nAdded;Domain name;Why\n1.2.2026;a.example;x\n;;\n2.2.2026;b.example;y\n",
        "sep=;\nURL;Note\na.example;see c.example\nb.example;\n",
        "1,a.example\n2,b.example\n",
        "a.example\tfake shop\nb.example\tkit\n",
        'domain,note\na.example,a 5" disk\nb.example,"two\nlines"\n',
        '["a.example", "b.example"]',
        '{"domain": "a.example"}\n{"domain": "b.example"}\n',
    ],
)
def test_files_as_people_save_them(read, text):
    reading = read(text)
    assert (reading.entries, reading.skipped) == (HOSTS, ())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shop.example##.banner", "cosmetic"),
        ("shop.example,other.example#@#.banner", "cosmetic"),
        ("shop.example#$#body { color: red }", "cosmetic"),
        ("shop.example$$script[x]", "cosmetic"),
        ("127.0.0.1 localhost", "own name"),
        ("255.255.255.255 broadcasthost", "own name"),
        ("0.0.0.0 0.0.0.0", "own name"),
        ("192.168.1.5 nas.example", "real address"),
        ("||shop.example^$third-party", "only some requests"),
        ("||shop.example^$document,domain=x.example", "only some requests"),
        ("||ads*.example^", "pattern"),
        ("/banner\\d+.js/", "pattern"),
        ("@@||shop.example^", "exception"),
        ("com", "domain ending"),
        ("||co.uk^", "domain ending"),
        ("https://sites.google.com/", "platform"),
        ("A.example", "repeat"),
        ("not an address", "not a host"),
    ],
)
def test_skipped_lines_are_counted_with_the_reason(read, line, reason):
    reading = read(f"a.example\n{line}\nb.example\n{line}\n")
    [skipped] = reading.skipped
    assert (reading.entries, skipped.count, skipped.first_line) == (HOSTS, 2, 2)
    assert reason in skipped.reason


def test_ip_addresses(read):
    text = (
        "203.0.113.9\nhttp://203.0.113.9/\nhttp://203.0.113.9:81/i\n2001:db8::1\nhttp://[2001:db8::1]:81/\n"
    )
    expected = {"203.0.113.9", "203.0.113.9/", "203.0.113.9:81/i", "[2001:db8::1]", "[2001:db8::1]:81/"}
    assert read(text).entries == expected


def test_an_exception_takes_its_rule_back_and_is_an_entry_of_an_allow_list(read):
    rules = "||a.example^\n||b.example^\n||c.example^\n@@||b.example^\n||c.example^$badfilter\n"
    assert read(rules).entries == {"a.example"}
    assert read("@@||a.example^\n", Kind.ALLOW).entries == {"a.example"}


def test_a_filter_lists_blocking_rules_are_never_allowed_beside_its_exceptions(read):
    assert read("||a.example^\n@@||b.example^\n", Kind.ALLOW).entries == {"b.example"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n<!DOCTYPE html>\n<p>\nerror.example\n", "HTML"),
        (b"\x89PNG\0\0", "not plain text"),
        (zipped("a", "b"), "workbook"),
        (gzip.compress(OPENPHISH.encode())[:-9], "cut short"),
        (zipped(OPENPHISH)[:-9], "cut short"),
        (PHISHTANK_JSON[:-9], "cut short"),
        (PHISHTANK_XML[:-9], "cut short"),
        (URLHAUS_CSV[:-9], "cut short"),
        ("a.example,b.example\nc.example,d.example\n", "several columns"),
        ('a:1:{i:0;s:1:"x";}', "PHP"),
        ("a" * 1_000_001, "line of more than"),
        (gzip.compress(b"\n" * 3_000_000), "larger than 2 MB"),
    ],
)
def test_what_is_no_list(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


@given(
    st.lists(
        st.sampled_from([*'\n\n,;\t"|#$^@{}[] ', "url", "a.example", "0.0.0.0", "[::2]:1", "http://"])
    ).map("".join)
)
def test_any_text_is_read_or_refused_with_a_message(text):
    try:
        reading = read_list(io.StringIO(text), "list", Kind.BLOCK)
    except UserError as error:
        assert str(error).startswith("list")
    else:
        assert all("." in entry or "[" in entry for entry in reading.entries)
