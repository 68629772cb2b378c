"""The corpus's test pages, from a parent proxy on loopback to a client that runs no scripts."""

import json
from collections import Counter

import pytest

from features.address import parse_address
from model.corpus import Corpus
from tests.rig.filter import Filter
from tests.rig.web import Web, whole


@pytest.mark.timeout(900)
def test_the_proxy_acts_as_check_does_and_changes_no_byte(corpus, tmp_path):
    inputs = tmp_path / "pages.jsonl"
    with inputs.open("w") as file:
        file.writelines(
            json.dumps({"url": row.url, "html": row.html}) + "\n" for row in Corpus(corpus).pages("test")
        )
    with Web() as web, Filter(tmp_path / "home", parent=web) as proxy:
        verdicts = map(json.loads, proxy.command("check", "--input", str(inputs), "--json").splitlines())
        actions = Counter()
        for row, verdict in zip(Corpus(corpus).pages("test"), verdicts, strict=True):
            url, body = parse_address(row.url).url, row.html.encode(errors="replace")
            web.route(url, whole(body, ("Content-Type", "text/html; charset=utf-8")))
            answer = proxy.fetch(url)
            web.route(url, None)
            assert answer.action == verdict["action"], url
            assert (answer.status, answer.body == body) == (
                (200, True) if answer.action == "allow" else (403, False)
            )
            actions[answer.action] += 1
        assert actions["allow"] > 1000 and actions["block"] > 100
        assert len(proxy.events()) == actions["warn"] + actions["block"]
