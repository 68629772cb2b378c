import asyncio

import pytest

from addon.home import Home
from addon.settings.schema import Settings
from addon.verdict import lanes
from addon.verdict.judge import Judge
from addon.verdict.policy import Policies
from features.address import parse_address
from features.content import Content
from model.assessment import Action
from model.detector import Detector


def test_a_page_that_swells_past_the_helpers_memory_ends_only_that_helper(tmp_path, monkeypatch):
    monkeypatch.setattr(lanes, "HELPER_BYTES", 500 * 1024**2)
    unclosed = "".join(f"<b {number}>" for number in range(400)).encode()
    judge, policy = Judge(Detector.load()), Policies(Settings()).default
    lane, address = lanes.Lanes(Home(tmp_path)), parse_address("https://harbour.example/")

    def judged(body):
        return asyncio.run(lane.of_content(judge, None, address, Content(body), policy, is_whole=False))

    try:
        with pytest.raises(EOFError):
            judged(b"<p>" + unclosed + b"<p>x" * 1_000_000)
        assert judged(b"<p>x" * 20_000).action is Action.ALLOW
    finally:
        lane.close()
