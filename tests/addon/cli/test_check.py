import gzip
import json
import subprocess
import sys
from email.message import EmailMessage

import pytest

from features.content import MAX_DOCUMENT_BYTES

SIGN_IN = (
    "<title>PayPal: Log in to your account</title><h1>Log in to PayPal</h1>"
    "<form method=post action=//collector.example/><input name=email><input type=password name=p></form>"
)


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_an_allowed_address_exits_0_and_nothing_is_stored(lurewall, home_folder):
    status, output = lurewall("check", "--json", "https://www.wikipedia.org/")
    (line,) = lines(output)
    assert (status, list(line), line["action"]) == (0, ["url", "action", "score", "reasons"], "allow")
    assert 0 < line["score"] < 0.5
    assert not home_folder.exists()


def test_the_same_page_is_flagged_off_the_brand_and_allowed_on_it(lurewall, tmp_path):
    (tmp_path / "page.html").write_text(SIGN_IN)
    urls = ["https://garden.example/", "https://www.paypal.com/signin"]
    status, output = lurewall("check", "--json", "--html", tmp_path / "page.html", *urls)
    copy, real = lines(output)
    assert (status, real["action"]) == (1, "allow")
    assert "brand_off_domain" in [reason["code"] for reason in copy["reasons"]]


def test_a_page_saved_as_a_single_file_gets_the_verdict_of_its_html(lurewall, tmp_path):
    page = f"{SIGN_IN}<p>Vérifiez votre compte</p>"
    archive = EmailMessage()
    archive.add_related(page, subtype="html", charset="iso-8859-1", cte="quoted-printable")
    archive.add_related("<p>A frame</p>", subtype="html")
    (tmp_path / "page.mhtml").write_bytes(bytes(archive))
    (tmp_path / "page.html").write_text(f"{page}\n", "utf-8-sig")
    archived, plain = (
        lurewall("check", "--json", "https://garden.example/", "--html", tmp_path / name)
        for name in ("page.mhtml", "page.html")
    )
    assert archived == plain and "brand_off_domain" in plain[1]


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("page.html", b"", "is empty"),
        ("page.html", gzip.compress(SIGN_IN.encode(), mtime=0), "is packed with gzip"),
        ("page.pdf", b"%PDF-1.7", "is a PDF"),
        ("page.mht", SIGN_IN.encode(), "holds no HTML page"),
    ],
    ids=["empty", "gzip", "pdf", "no archive"],
)
def test_a_file_that_is_no_page_gets_no_verdict(lurewall, tmp_path, name, body, message):
    (tmp_path / name).write_bytes(body)
    status, output = lurewall("check", "https://garden.example/", "--html", tmp_path / name)
    assert (status, message in output) == (2, True)


@pytest.mark.parametrize("text", ["", "id,url\n"])
def test_an_input_without_rows_says_so(lurewall, tmp_path, text):
    (path := tmp_path / "urls.csv").write_text(text)
    note = f"{path} holds no address, so nothing was checked.\n"
    assert lurewall("check", "--json", "--input", path) == (0, note)


def test_each_input_gets_one_line_in_order_and_a_bad_one_exits_2(lurewall, tmp_path):
    rows = [{"url": f"https://www.wikipedia.org/{number}"} for number in range(2100)]
    rows[5:7] = [{"url": "two words"}, {"url": "https://garden.example/", "html": SIGN_IN}]
    (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)), encoding="utf-16")
    status, output = lurewall("check", "--json", "--input", tmp_path / "rows")
    found = lines(output)
    assert (status, [line["url"] for line in found]) == (2, [row["url"] for row in rows])
    assert found[5] == {"url": "two words", "error": "not a valid URL"}
    assert [index for index, line in enumerate(found) if line.get("action") != "allow"] == [5, 6]


def test_lists_apply_and_the_table_cannot_drive_the_terminal(lurewall):
    lurewall("list", "add", "block", "www.wikipedia.org")
    status, output = lurewall("check", "https://www.wikipedia.org/\x1b[2J")
    assert (status, "\x1b" in output) == (1, False)
    assert "is on a block list" in output


def test_a_page_past_the_limit_gets_a_warning_that_says_so(lurewall, tmp_path):
    (tmp_path / "page.html").write_bytes(b" " * (MAX_DOCUMENT_BYTES + 1))
    status, output = lurewall("check", "https://garden.example/", "--html", tmp_path / "page.html")
    assert (status, "larger than 16 MiB" in output) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Nothing to check"),
        (["--html", "page.html"], "needs the URL"),
        (["--input", "missing.txt"], "missing.txt: No such file"),
        (["a.example", "--group", "sales"], "no group named 'sales'"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(lurewall, arguments, message):
    status, output = lurewall("check", *arguments)
    assert (status, message in output) == (2, True)


def test_checking_imports_no_server_or_training_library():
    command = [sys.executable, "-X", "importtime", "-m", "addon", "check", "a.example"]
    timings = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in timings}
    assert "model.detector" in imported
    assert not imported & {"sklearn", "scipy", "sqlalchemy", "mitmproxy", "fastapi", "bs4"}
