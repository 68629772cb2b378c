import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from addon.store.state import PAUSED_UNTIL, read_state
from tests.addon.logbook import event, write

LUREWALL = str(Path(sys.executable).with_name("lurewall"))


def run(*arguments):
    return subprocess.run([LUREWALL, *arguments], capture_output=True, text=True)


def test_show_prints_text_that_cannot_drive_the_terminal(store):
    write(store, event("https://a.example/"), event("https://b.example/", user="\x1b[2Jana\nbob"))
    shown = run("log", "show", "-n", "1").stdout
    assert "b.example" in shown and "a.example" not in shown
    assert r"\x1b[2Jana\nbob" in shown


def test_export_takes_the_consoles_filters(store):
    wanted, _ = write(store, event(user="user1"), event())
    lines = run(
        "log", "export", "--format", "jsonl", "--user", "user1", "--state", "open"
    ).stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == [wanted.id]


def test_a_bad_filter_is_named():
    result = run("log", "export", "--since", "yesterday")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("lurewall: --since: expected an age")


def test_tail_follows_the_log(store):
    (first,) = write(store, event(user="user1"))
    with subprocess.Popen(
        [LUREWALL, "log", "tail", "--json", "--user", "user1"], stdout=subprocess.PIPE
    ) as tail:
        try:
            assert json.loads(tail.stdout.readline())["id"] == first.id
            _, second = write(store, event(), event(user="user1"))
            assert json.loads(tail.stdout.readline())["id"] == second.id
        finally:
            tail.send_signal(signal.SIGTERM)


def test_pause_and_its_end(store):
    for minutes, left in (("10", 600), ("0", -time.time())):
        assert run("pause", minutes).returncode == 0
        with store.shared.connect() as connection:
            assert read_state(connection, PAUSED_UNTIL) - time.time() == pytest.approx(left, abs=120)
