import asyncio
import re
import time
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from addon.gate.gate import Gate
from addon.gate.journal import masked
from addon.gate.origin import OwnOrigin
from addon.gate.visit import OWN_ORIGIN, Visit
from addon.home import Home
from addon.lists.decisions import Decision, Decisions
from addon.lists.entry import Kind
from addon.runtime import Runtime
from addon.store.overview import Period, overview
from features.address import parse_address
from features.content import Content, Media
from features.reason import Group, Indicator, Reason
from model.assessment import Action, Assessment, Stage
from tests.addon import logbook
from tests.rig.filter import eventually, rewrite

MARKUP = '<img src=x onerror="alert(1)">'


class Scripted:
    """A detector that does what the address or the content tells it, so that only the gate is under test."""

    version = "scripted"

    def assess_urls(self, addresses, stance, explain=False):
        return [self._answer(address.path, Stage.URL) for address in addresses]

    def assess_content(self, address, content, stance, explain=False):
        return self._answer(content.body.decode(), Stage.PAGE)

    def is_familiar(self, address):
        return address.host == "popular.example"

    def _answer(self, text, stage):
        if "raise" in text:
            raise RuntimeError("a fault")
        action = next((action for action in Action if action in text), Action.ALLOW)
        return Assessment(action, 0.9, stage, (Reason("scripted", Group.SOCIAL, MARKUP),))


class Rig:
    def __init__(self, settings):
        home = Home.find().create()
        home.settings.write_text(settings)
        self.runtime = Runtime(home)
        self.runtime.judge = replace(self.runtime.judge, detector=Scripted())
        self.gate = Gate(self.runtime)

    def fetch(self, url, body=None, media=Media.HTML, client="127.0.0.1", released=False, **details):
        async def carry():
            passage = await self.gate.admit(Visit(parse_address(url), client, **details))
            if passage.is_settled:
                return passage.reply
            if body is None:
                return await self.gate.wave(passage)
            return await self.gate.inspect(passage, Content(body.encode(), media), is_released=released)

        return asyncio.run(carry())

    def own(self, url, form=None, client="127.0.0.1", initiator=OWN_ORIGIN):
        visit = Visit(parse_address(url), client, method="POST" if form else "GET", initiator=initiator)
        return asyncio.run(OwnOrigin(self.gate).serve(visit, urlencode(form or {}).encode()))

    def form(self, page, wish="continue", **details):
        link = BeautifulSoup(page.body, "html.parser").find("a", href=re.compile(f"/{wish}"))["href"]
        inputs = BeautifulSoup(self.own(link, **details).body, "html.parser")("input")
        return {field["name"]: field["value"] for field in inputs}

    def log(self):
        return logbook.logged(self.runtime.store)


@pytest.fixture
def rig():
    rigs = []

    def make(settings=""):
        rigs.append(Rig(settings))
        return rigs[-1]

    yield make
    for made in rigs:
        made.runtime.close()


def action(reply):
    return reply and dict(reply.headers)["X-Lurewall-Action"]


@pytest.mark.parametrize(
    ("url", "body", "expected", "logged"),
    [
        ("a.example/", "fine", None, []),
        ("a.example/block", "fine", "block", ["block"]),
        ("a.example/warn", "fine", None, []),
        ("a.example/warn", None, "warn", ["warn"]),
        ("a.example/", "block", "block", ["block"]),
        ("a.example/", "raise", "warn", ["warn"]),
        ("a.example/raise", None, "warn", ["warn"]),
        ("popular.example/", "raise", None, ["allow"]),
        ("sso.acme.example/block", "block", None, []),
    ],
)
def test_what_is_stopped_and_logged(rig, url, body, expected, logged):
    gate = rig('company.domains = ["acme.example"]')
    assert action(gate.fetch(url, body)) == expected
    assert [event.action for event in gate.log()] == logged


def test_only_navigations_are_scored_by_address_and_a_script_gets_no_page(rig):
    gate = rig()
    assert gate.fetch("a.example/block", is_navigation=False) is None
    reply = gate.fetch("a.example/a.js", "block", Media.SCRIPT, is_navigation=False)
    assert (reply.status, reply.body) == (403, b"")


def test_a_stream_that_is_cut_is_logged_as_a_block(rig):
    gate = rig()
    assert gate.fetch("a.example/", "warn", released=True)
    assert [event.action for event in gate.log()] == ["block"]


def test_the_page_names_the_event_and_the_real_host_and_keeps_text_as_text(rig):
    gate = rig("""company = {name = '<b>Acme', contact = 'https://help.example/"><script>'}""")
    reply = gate.fetch("https://bücher.example/block")
    page, headers = BeautifulSoup(reply.body, "html.parser"), dict(reply.headers)
    assert (reply.status, headers["Cache-Control"], headers["X-Lurewall-Event"]) == (
        403,
        "no-store",
        gate.log()[0].id,
    )
    for text in (MARKUP, "<b>Acme", "bücher.example", "xn--bcher-kva.example", gate.log()[0].id):
        assert text in page.get_text()
    assert [tag.name for tag in page(["img", "b", "script"])] == ["script"]


def test_monitor_mode_and_a_pause_only_log(rig):
    gate = rig('[[groups]]\nname = "pilot"\nnetworks = ["10.0.0.0/8"]\nmode = "monitor"')
    assert gate.fetch("a.example/block", client="10.0.0.1") is None
    gate.runtime.paused_until = time.time() + 60
    assert gate.fetch("a.example/block") is None
    assert [(event.group, event.enforced) for event in gate.log()] == [("pilot", False), (None, False)]
    with gate.runtime.store.local.connect() as connection:
        assert overview(connection, Period.DAY).total.not_stopped == 2


def test_continuing_opens_that_site_for_that_client_in_every_worker_until_it_expires(rig, monkeypatch):
    gate, other_worker = rig(), rig()
    url = "https://a.example/?q=1"
    landing = gate.own(f"{OWN_ORIGIN}/continue", gate.form(gate.fetch(url, "warn")))
    assert (landing.status, dict(landing.headers)["Location"]) == (303, url)
    assert other_worker.fetch("https://www.a.example/next", "warn") is None
    for _ in range(2):
        gate.fetch("https://collector.example/", method="POST", initiator="https://a.example")
    warned, *after = gate.log()
    assert [(event.action, event.follows) for event in after] == [
        ("continue", warned.id),
        ("submit", warned.id),
    ]
    assert action(gate.fetch(url, "block")) == "block"
    assert action(gate.fetch("https://b.example/", "warn")) == "warn"
    assert action(gate.fetch(url, "warn", client="127.0.0.2")) == "warn"
    monkeypatch.setattr(time, "time", lambda now=time.time(): now + 3601)  # noqa: B008
    assert action(gate.fetch(url, "warn")) == "warn"


def test_what_the_suspect_can_read_earns_no_pass(rig):
    gate = rig()
    page = gate.fetch("a.example/block")
    form = gate.form(page)
    assert form["proof"].encode() not in page.body
    assert gate.own(f"{OWN_ORIGIN}/continue", {"ticket": form["ticket"]}).status == 403
    assert gate.own(f"{OWN_ORIGIN}/continue", form, initiator="https://a.example").status == 403
    assert gate.own(f"{OWN_ORIGIN}/continue", form, client="127.0.0.2").status == 400
    assert gate.own(f"{OWN_ORIGIN}/continue", form | {"ticket": "é" + form["ticket"]}).status == 400
    assert action(gate.fetch("a.example/block")) == "block"


def test_a_remote_client_can_report_a_block_but_not_continue(rig):
    gate = rig()
    page = gate.fetch("a.example/block", client="10.0.0.1")
    assert b"/continue" not in page.body
    form = gate.form(page, "report", client="10.0.0.1")
    assert gate.own(f"{OWN_ORIGIN}/continue", form, client="10.0.0.1").status == 403
    assert gate.own(f"{OWN_ORIGIN}/report", form | {"note": "Our supplier"}, client="10.0.0.1").status == 200
    blocked, report = gate.log()
    assert (report.action, report.follows, report.note) == ("report", blocked.id, "Our supplier")


def test_the_log_holds_the_redirects_and_no_secret(rig):
    gate = rig("log.hide_clients = true")
    for source, target in [
        ("https://s.example/1?t=secret", "/2"),
        ("https://s.example/2", "//a.example/block?k=secret"),
    ]:
        gate.gate.journal.note_redirect(Visit(parse_address(source), "10.0.0.1", "user1"), target)
    gate.fetch("https://a.example/block?k=secret", client="10.0.0.1", user="user1")
    (event,) = gate.log()
    assert (event.url, event.redirects) == (
        "https://a.example/block?k=*",
        ("https://s.example/1?t=*", "https://s.example/2"),
    )
    assert not re.search(r"secret|user1|10\.0\.0\.1", repr(event))


@given(st.text("ab=&;%/"), st.sampled_from(["?k={}", "?{}", "?{}==", "?a=1&{}=", ";jsessionid={}"]))
def test_no_query_value_survives_masking(prefix, shape):
    address = parse_address("https://a.example/p" + shape.format("SECRET") + ("&" + prefix) * ("?" in shape))
    assert "SECRET" not in masked(address)


def test_settings_apply_live_and_a_bad_file_leaves_the_last_good_one(rig):
    gate = rig()
    gate.runtime.start()
    rewrite(gate.runtime.home.settings, 'policy.mode = "monitor"')
    eventually(lambda: gate.fetch("a.example/block") is None)
    rewrite(gate.runtime.home.settings, 'policy.mod = "enforce"')
    eventually(lambda: "settings" in gate.runtime.failures)
    assert gate.fetch("a.example/block") is None


def test_a_deleted_file_leaves_its_settings_in_force_also_in_a_new_worker(rig):
    runtime = rig('policy.mode = "monitor"').runtime
    runtime.start()
    runtime.home.settings.unlink()
    eventually(lambda: "is gone" in runtime.failures.get("settings", ""))
    with closing(Runtime(runtime.home, last_good=runtime.settings)) as successor:
        assert runtime.settings.policy.mode == successor.settings.policy.mode == "monitor"
    rewrite(runtime.home.settings, "")
    eventually(lambda: runtime.settings.policy.mode == "enforce" and "settings" not in runtime.failures)


def test_a_change_that_needs_a_restart_is_named(rig, caplog):
    caplog.set_level("INFO", "addon")
    runtime = rig().runtime
    runtime.start()
    rewrite(runtime.home.settings, "proxy.workers = 2")
    eventually(lambda: "but for proxy.workers: restart" in caplog.text)


def test_monitor_mode_logs_a_listed_page_once_and_not_each_of_its_parts(rig):
    gate = rig('[[groups]]\nname = "a"\nnetworks = ["127.0.0.1"]\nmode = "monitor"\nblock = ["a.example"]')
    gate.fetch("https://a.example/")
    for name, page in [("own", "https://a.example/"), ("lent", "https://b.example/"), ("bare", "null")]:
        assert gate.fetch(f"https://a.example/{name}", is_navigation=False, initiator=page) is None
    assert [event.url.rpartition("/")[2] for event in gate.log()] == ["", "lent", "bare"]


def test_a_form_is_logged_and_counted_once_however_many_workers_see_it(rig):
    workers = rig(), rig()
    workers[0].own(f"{OWN_ORIGIN}/continue", workers[0].form(workers[0].fetch("a.example/", "warn")))
    for worker in workers:
        worker.runtime.passes.refresh()
        worker.fetch("a.example/", method="POST")
    assert [event.action for event in workers[0].log()] == ["warn", "continue", "submit"]
    with workers[0].runtime.store.local.connect() as connection:
        assert overview(connection, Period.DAY).total.sent_form == 1


def test_a_pass_on_a_shared_host_leaves_the_rest_of_its_domain_out(rig):
    gate, url = rig(), "https://forms.office.com/Pages/ResponsePage.aspx?id=1"
    gate.own(f"{OWN_ORIGIN}/continue", gate.form(gate.fetch(url, "warn")))
    assert gate.fetch(url, "warn") is None
    assert action(gate.fetch("https://outlook.office.com/mail", "warn", method="POST")) == "warn"
    assert "submit" not in [event.action for event in gate.log()]


def test_a_pass_gives_no_hidden_identity_away(rig):
    gate, client = rig("log.hide_clients = true"), {"client": "10.7.7.7"}
    gate.own(
        f"{OWN_ORIGIN}/continue", gate.form(gate.fetch("a.example/", "warn", **client), **client), **client
    )
    assert gate.fetch("a.example/", "warn", **client) is None
    assert not any(b"10.7.7.7" in path.read_bytes() for path in gate.runtime.home.root.glob("*.sqlite*"))


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("acme.sharepoint.com/block", None),
        ("mail.google.com/block", None),
        ("stranger.sharepoint.com/block", "block"),
        ("sites.google.com/view/stranger/block", "block"),
    ],
)
def test_a_companys_domain_vouches_for_no_stranger(rig, url, expected):
    assert action(rig('company.domains = ["acme.sharepoint.com", "google.com"]').fetch(url)) == expected


def test_half_a_surrogate_pair_in_a_reason_does_not_stop_the_log(rig, monkeypatch):
    reason = Indicator("scripted", Group.SOCIAL, "It says {text}.").reason(text="\ud83d")
    monkeypatch.setattr(Scripted, "_answer", lambda *_: Assessment(Action.BLOCK, 1.0, Stage.URL, (reason,)))
    gate = rig()
    gate.fetch("a.example/")
    assert [event.reasons[0].text for event in gate.log()] == ["It says ?."]


def test_listing_a_site_stops_whoever_had_continued_past_the_models_block(rig):
    gate, url = rig(), "https://a.example/block"
    gate.own(f"{OWN_ORIGIN}/continue", gate.form(gate.fetch(url)))
    assert gate.fetch(url) is None
    Decisions(gate.runtime.home, gate.runtime.store).add(Decision(Kind.BLOCK, "a.example"))
    gate.runtime.lists.refresh()
    page = gate.fetch(url)
    assert action(page) == "block"
    gate.own(f"{OWN_ORIGIN}/continue", gate.form(page))
    assert gate.fetch(url) is None


def test_an_event_names_the_model_that_judged_though_another_is_in_force_by_then(rig):
    site = rig("")

    async def carry():
        passage = await site.gate.admit(Visit(parse_address("https://a.example/warn"), "127.0.0.1"))
        site.runtime.judge.detector.version = "successor"
        await site.gate.wave(passage)

    asyncio.run(carry())
    assert [event.model for event in site.log()] == ["scripted"]
