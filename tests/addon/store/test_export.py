import csv
import io
import json

import pytest

from addon.store.export import Format, export
from addon.store.filters import Filters
from tests.addon.logbook import event, write


def exported(store, format):
    return b"".join(export(store.shared, Filters(), format)).decode()


def test_json_lines_hold_the_event(each_store):
    (logged,) = write(each_store, event(time=86_400.5, note="line\none"))
    (line,) = map(json.loads, exported(each_store, Format.JSONL).splitlines())
    assert line["reasons"][0]["code"] == "asks_password"
    assert [line[key] for key in ("id", "time", "client", "url", "action", "score", "model", "note")] == [
        *(logged.id, "1970-01-02T00:00:00.500Z", "192.0.2.1", logged.url, "block", 0.9, "1", "line\none")
    ]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" \t=1", "' \t'=1"),
        ("＝1", "'＝1"),
        ("a;=1", "a;'=1"),
        ("a\r\n=1", "a\r'\n'=1"),
        ('a-b, "c"; d=e', 'a-b, "c"; d=e'),
    ],
)
def test_no_cell_becomes_a_formula(store, text, cell):
    write(store, event(note=text, user=text))
    (row,) = csv.DictReader(io.StringIO(exported(store, Format.CSV), newline=""))
    assert (row["note"], row["user"], row["score"]) == (cell, cell, "0.9")
