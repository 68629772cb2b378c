"""Two gateways behind HAProxy, on one PostgreSQL."""

import re
import shutil
import subprocess
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from model.bundle import SHIPPED, version_of
from tests.rig.bundle import wary
from tests.rig.client import Client
from tests.rig.filter import Filter, eventually, is_listening, reserved_port
from tests.rig.scripted import SCRIPTED, SUSPECT
from tests.rig.squid import DEPLOY
from tests.rig.web import Web

PROXY_HEADER = b"PROXY TCP4 10.0.0.9 10.0.0.1 1 2\r\n"


@pytest.fixture
def cluster(program, postgres_url, tmp_path):
    settings = (
        f'database.url = "{postgres_url}"\n'
        'proxy = {balancers = ["127.0.0.1/32"], allowed_networks = ["127.0.0.0/8", "10.0.0.0/8"]}'
    )
    with ExitStack() as stack:
        web = stack.enter_context(Web())
        first = stack.enter_context(
            Filter(tmp_path / "first", parent=web, settings=settings, program=SCRIPTED)
        )
        shutil.copytree(first.home.authority, tmp_path / "second" / "ca")
        second = stack.enter_context(
            Filter(tmp_path / "second", parent=web, settings=settings, program=SCRIPTED)
        )
        port, configuration = stack.enter_context(reserved_port()), (DEPLOY / "haproxy.cfg").read_text()
        for shipped, ours in {"10:3128": port, "11:8080": first.port, "12:8080": second.port}.items():
            configuration = configuration.replace(f"192.0.2.{shipped}", f"127.0.0.1:{ours}")
        (tmp_path / "haproxy.cfg").write_text(configuration)
        balancer = stack.enter_context(
            subprocess.Popen([program("haproxy"), "-db", "-f", tmp_path / "haproxy.cfg"])
        )
        stack.callback(balancer.terminate)
        eventually(lambda: is_listening(port))

        def balanced(url, number):
            with Client(port, first.home.certificate, source=f"127.0.1.{number}") as client:
                return client.fetch(url)

        yield web, first, second, balanced


def direct(gateway, *arguments, **options):
    return gateway.fetch(*arguments, preamble=PROXY_HEADER, **options)


def test_a_decision_on_one_gateway_holds_on_the_other(cluster):
    web, first, second, _ = cluster
    url = web.page("https://listed.example/", "<p>Honest")
    first.command("list", "add", "block", "listed.example")
    eventually(lambda: direct(second, url).action == "block")
    second.command("pause", "5")
    eventually(lambda: direct(first, url).status == 200)
    second.command("pause", "0")
    suspect = web.page("https://suspect.example/", SUSPECT)
    link = eventually(lambda: re.search(r'href="([^"]*/continue[^"]*)', direct(first, suspect).text))[1]
    form = urlencode(re.findall(r'name="(ticket|proof)" value="([^"]*)', direct(second, link).text))
    assert direct(first, "http://lurewall.internal/continue", "POST", body=form.encode()).status == 303
    assert direct(second, suspect).body == SUSPECT


def test_an_outage_stops_no_filtering_and_loses_and_doubles_no_event(cluster, postgres):
    web, first, second, balanced = cluster
    first.command("list", "add", "block", "listed.example")
    eventually(lambda: direct(second, "https://listed.example/").action == "block")
    shown = {}

    def browse(numbers):
        for number in numbers:
            assert balanced(web.page("https://honest.example/", "<p>Honest"), number).status == 200
            answer = balanced("https://listed.example/balanced", number)
            shown[answer.headers["X-Lurewall-Event"]] = f"127.0.1.{number}"

    browse(range(1, 9))
    postgres.stop()
    try:
        browse(range(9, 25))
        first.printed("Cannot keep up with delivery")
    finally:
        postgres.start()

    def delivered():
        events = [event for event in second.events() if event["url"].endswith("/balanced")]
        return len(events) >= len(shown) and events

    events = eventually(delivered)
    assert sorted((event["id"], event["client"]) for event in events) == sorted(shown.items())
    assert len({event["gateway"] for event in events}) == 2
    first.stop()
    browse(range(25, 33))


def test_a_model_that_is_promoted_on_one_gateway_judges_on_the_other(cluster, tmp_path):
    _, first, second, _ = cluster

    def model_of(gateway):
        shown = direct(gateway, "https://lure.example/verdict_block").headers["X-Lurewall-Event"]
        return eventually(lambda: [each["model"] for each in gateway.events() if each["id"] == shown])[0]

    first.command("model", "promote", own := wary(tmp_path / "own"))
    eventually(lambda: model_of(second) == version_of(own))
    second.command("model", "rollback")
    eventually(lambda: model_of(first) == version_of(SHIPPED))
