import re
import sys

import orjson
import pytest

from model.study.contenders import CONTENDERS

PAGES = {"benign": "<p>Garden news", "phishing": "<p>Verify now<form><input type=password></form>"}
COMMANDS = [("model", "rules"), ("model", "compare"), ("data", "profile")]


def write(name, rows):
    name.parent.mkdir(parents=True, exist_ok=True)
    name.write_bytes(b"\n".join(map(orjson.dumps, rows)))


def pages(count):
    return [
        {"url": f"https://{label[0]}garden{n}.org/", "label": label, "html": f"<title>{n}</title>{html}"}
        for n in range(count)
        for label, html in PAGES.items()
    ]


@pytest.fixture
def lurewall(lurewall, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for part in ("pages", "urls"):
        write(tmp_path / part / "test.jsonl", ["Reading the test split would fail on this."])

    def run(*arguments):
        status, output = lurewall(*arguments, "--corpus", tmp_path)
        return status, re.sub(" +", " ", output)

    return run


def test_rules_are_printed_with_their_held_out_accuracy(lurewall, tmp_path):
    # Every private address has the same score, so only the pages tell the classes apart.
    rows = [row | {"url": f"http://10.0.0.{n}/"} for n, row in enumerate(pages(30))]
    write(tmp_path / "pages/train.jsonl", rows)
    status, said = lurewall("model", "rules")
    assert status == 0
    assert "| phishing | 50.0% | 100.0% | 100.0% (6/6) |" in said
    assert "| phishing | 100.0% (12/12) |" in said


def test_one_site_cannot_give_a_rule_its_support(lurewall, tmp_path):
    copy = {
        "label": "phishing",
        "site": "copies.org",
        "html": "<p>Claim your prize<iframe hidden src=//a.test>",
    }
    copies = [copy | {"url": f"https://copies.org/{n}"} for n in range(200)]
    said = []
    for count in (2, 200):
        write(tmp_path / "pages/train.jsonl", pages(30) + copies[:count])
        said.append(lurewall("model", "rules"))
    assert said[0] == said[1] and said[0][0] == 0


def test_every_model_is_compared(lurewall, tmp_path):
    write(tmp_path / "pages/train.jsonl", pages(10))
    status, said = lurewall("model", "compare")
    report = (tmp_path / "lurewall-comparison.html").read_text()
    assert status == 0
    assert all(f"| {name} |" in said for name in CONTENDERS)
    assert report.count('<img src="data:') == 3
    assert "Youden" in report


def test_the_profile_counts_faults_and_keeps_text_as_text(lurewall, tmp_path):
    row = {"url": "https://a.org/", "label": "benign", "site": "a.org", "source": "<script>"}
    write(tmp_path / "urls/train.jsonl", [row, row, row | {"url": "https://["}])
    write(tmp_path / "urls/valid.jsonl", [row | {"label": "phishing"}])
    write(tmp_path / "pages/train.jsonl", pages(2))
    status, said = lurewall("data", "profile")
    assert status == 0
    for finding in ("read | 1", "an address | 2", "Addresses under both labels | 1", "and valid | 1"):
        assert finding in said
    assert "&lt;script&gt;" in (tmp_path / "lurewall-profile.html").read_text()


def test_one_row_can_be_profiled(lurewall, tmp_path):
    write(tmp_path / "pages/train.jsonl", pages(1)[:1])
    assert lurewall("data", "profile")[0] == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_an_empty_corpus_is_refused(lurewall, command):
    status, said = lurewall(*command)
    assert status == 2
    assert "`lurewall data" in said


def test_pages_of_one_label_are_refused(lurewall, tmp_path):
    write(tmp_path / "pages/train.jsonl", pages(20)[::2])
    assert "needs benign and malicious pages" in lurewall("model", "rules")[1]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_missing_extra_is_named(lurewall, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    assert "pip install '.[train]'" in lurewall(*command)[1]


def test_a_report_that_cannot_be_written_is_refused_first(lurewall):
    assert "Give --report" in lurewall("model", "compare", "--report", "absent/report.html")[1]
