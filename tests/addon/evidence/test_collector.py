import asyncio
import threading
from contextlib import closing
from functools import partial

import pytest

from addon.evidence import collector, reading
from addon.evidence.evidence import find_evidence
from addon.gate.gate import Gate
from addon.gate.visit import Visit
from addon.home import Home
from addon.runtime import Runtime
from addon.verdict.judge import Judge
from features.address import parse_address
from features.content import Content
from model.assessment import Action, Assessment, Stage
from tests.rig.filter import eventually


def test_a_burst_waits_for_nobody_and_is_bounded(each_store, monkeypatch):
    go, read = threading.Event(), reading.read_evidence
    monkeypatch.setattr(reading, "read_evidence", lambda *given: go.wait() and read(*given))
    monkeypatch.setattr(collector, "MAX_WAITING", 2)
    background = collector.Collector(each_store)

    def collect(name):
        background.collect(
            name, parse_address("a.example"), Content(f"<title>{name}</title><input>".encode())
        )

    def kept(name):
        with each_store.local.connect() as connection:
            return find_evidence(connection, name)

    for name in "abc":
        collect(name)
    go.set()
    for name in "bd":
        eventually(partial(kept, name))
        collect("d" if name == "b" else "e")
    background.close()
    assert (kept("a").title, kept("a").forms[0].fields[0].kind, kept("c")) == ("a", "text", None)


@pytest.mark.parametrize("is_on", [True, False])
def test_the_gate_collects_evidence_unless_it_is_switched_off(is_on, monkeypatch):
    collected, content = [], Content(b"<p>")
    monkeypatch.setattr(collector.Collector, "collect", lambda _, *given: collected.append(given[-1]))
    monkeypatch.setattr(Judge, "of_content", lambda *_: Assessment(Action.BLOCK, 1.0, Stage.PAGE))

    async def fetch(gate):
        visit = Visit(parse_address("https://www.wikipedia.org/"), "127.0.0.1")
        return await gate.inspect(await gate.admit(visit), content)

    with closing(Runtime(Home.find(), {"evidence.enabled": is_on})) as runtime:
        assert asyncio.run(fetch(Gate(runtime))).status == 403
    assert collected == [content] * is_on
