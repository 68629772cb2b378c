"""A whole trial on a tiny corpus, with a detector whose every answer can be read off the row."""

import json
from datetime import date

import pytest
from bs4 import BeautifulSoup

from features.content import Content
from features.host import HostFacts
from features.reason import Group, Reason
from model.assessment import Action, Assessment, Sensitivity, Stage
from model.corpus import Corpus, CorpusError, Label, Row
from model.evaluation.outcome import judge
from model.evaluation.report import render_report
from model.evaluation.summary import tables
from model.evaluation.trial import Split, run_trial

MARKUP = "<script>alert(1)</script><a href='https://x.example/'>|"
FIELD = "<input type=password>"
URLS = [
    ("http://a.example/95", "phishing"),
    ("https://b.example/60", "phishing"),
    ("https://c.example/40", "phishing"),
    ("https://d.example/99", "malware"),
    ("https://famous.org/55", "benign"),
    ("https://birch.org/10", "benign"),
    ("https://finch.github.io/20", "benign"),
    ("mailto:nobody", "benign"),
]
PAGES = [
    ("https://e.example/10", "phishing", FIELD),
    ("https://f.example/60", "phishing", f"<p>{'word ' * 41}"),
    ("https://g.example/20", "phishing", f"<title>{'word ' * 41}</title><input type=HIDDEN>"),
    ("https://famous.org/10", "benign", "<p>Hello"),
]
SHIFT = {Sensitivity.LOW: 0.2, Sensitivity.NORMAL: 0, Sensitivity.HIGH: -0.2}


def verdicts(cases, sensitivity):
    def assess(address, content):
        score = int(address.path[1:]) / 100 if address.path[1:].isdigit() and address.scheme == "https" else 0
        if content and FIELD.encode() in content.body:
            score = 0.97
        level = score - SHIFT[sensitivity]
        action = Action.BLOCK if level > 0.9 else Action.WARN if level > 0.5 else Action.ALLOW
        return Assessment(action, score, Stage.URL, (Reason("test", Group.CONTENT, MARKUP),))

    return [assess(*case) for case in cases]


def write_corpus(folder, urls=URLS, pages=PAGES):
    for part, rows in (("urls", urls), ("pages", pages)):
        (folder / part).mkdir()
        records = (dict(zip(("url", "label", "html"), row, strict=False), source=MARKUP) for row in rows)
        (folder / part / "test.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "popular-hosts.jsonl").write_text('{"host": "famous.org", "rank": 100000}')
    return Corpus(folder)


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    captured = [Row("http://127.0.0.1:8000/login", Label.BENIGN, "Wiki", html=FIELD)]
    return run_trial(write_corpus(tmp_path_factory.mktemp("corpus")), Split.TEST, verdicts, captured)


@pytest.mark.parametrize(
    "line",
    [
        "Targets | Phishing URLs caught at 1% false alarms | 66.7% (2/3) | 20.8% to 93.9% | ≥ 87% | missed",
        "Targets | Malware URLs caught at 0.1% false alarms | 100.0% (1/1) | 20.7% to 100.0% | ≥ 90% | met",
        "Targets | Benign pages flagged | 0.00% (0/1) | 0.00% to 79.3% | ≤ 0.5% | met",
        "Targets | Benign rows on the top 100,000 hosts flagged | 50.0% (1/2) | 9.45% to 90.5% | ≤ 0.02%",
        "Targets | Accuracy on pages, classes weighted equally | 83.3% |  | ≥ 97% | missed",
        "Targets | Share of page recall kept under the worst disguise | 50.0% |  | ≥ 95% | missed",
        "Sensitivities | Phishing URLs flagged | 33.3% (1/3) | 66.7% (2/3) | 100.0% (3/3)",
        "Phishing pages by content | with a field or text | 100.0% (2/2) | 50.0% (1/2)",
        "Phishing pages by content | empty | 0.00% (0/1) | 0.00% (0/1)",
        "Disguised phishing pages | base64 wrapping | 33.3% (1/3) | 0.00% (0/3) | 50.0% | 33.3% (1/3)",
        "Captured applications | Wiki | 100.0% (11/11) | 100.0% (11/11)",
        "Captured applications by host | private address | 100.0% (1/1) | 100.0% (1/1)",
    ],
)
def test_figures(trial, line):
    title, name, *cells = line.split(" | ")
    rows = {(table.title, row[0]): row[1:] for table in tables(trial) for row in table.rows}
    assert list(map(str, rows[title, name]))[: len(cells)] == cells


def test_written_pages_stay_out_of_the_public_figures(trial):
    assert len(trial.honest) > 1000
    assert len(trial.pages) == len(PAGES)


def test_the_report_keeps_hostile_text_as_text(trial):
    soup = BeautifulSoup(render_report(trial, tables(trial), "1"), "html.parser")
    assert not soup.select("script, a, [href], [src]")
    assert MARKUP in soup.get_text()
    assert "hxxps://g[.]example/20" in soup.get_text()
    assert len(soup.select("svg polyline")) == 6
    assert [cell.text for cell in soup.caption.parent.select("td[class]")] == ["2", "1", "0", "1"]


@pytest.mark.parametrize(
    ("urls", "pages", "present", "absent"),
    [(URLS[:3], [], "URLs by source", "Along the curve"), ([], PAGES, "Along the curve", "URLs by source")],
)
def test_a_partial_corpus_gives_the_tables_that_it_can(tmp_path, urls, pages, present, absent):
    partial = run_trial(write_corpus(tmp_path, urls, pages), Split.TEST, verdicts)
    report = render_report(partial, tables(partial), "1")
    assert present in report
    assert absent not in report


def test_a_split_without_rows_is_an_error(tmp_path):
    with pytest.raises(CorpusError, match=r"no rows in urls/valid\.jsonl"):
        run_trial(write_corpus(tmp_path), Split.VALID, verdicts)


def test_a_page_is_judged_with_the_facts_of_its_host():
    facts, given = HostFacts(date(2026, 1, 2), registered=date(2026, 1, 1)), []

    def noting(cases, sensitivity):
        given.extend(content for _, content in cases)
        return verdicts(cases, sensitivity)

    judge([Row("https://a.example/", Label.PHISHING, html=FIELD, host=facts)], noting, [Sensitivity.NORMAL])
    assert given == [Content(FIELD.encode(), charset="utf-8", host=facts)]
