import asyncio
import os
import threading
import time
from contextlib import closing

import pytest
from mmdb_writer import MMDBWriter
from netaddr import IPSet

from addon.errors import UserError
from addon.gate.gate import Gate
from addon.gate.visit import Visit
from addon.home import Home
from addon.hostfacts.contact import Contact
from addon.hostfacts.inquiry import Inquirer
from addon.runtime import Runtime
from addon.settings.file import load_settings
from features.address import parse_address
from features.content import Content
from tests.addon.logbook import logged
from tests.addon.loopback import Answer, Registry, certificate, rdap, redirect

ARTICLE = b"<title>Tidewater Ropes</title><h1>Tidewater Ropes</h1><p>Mooring line and netting."
SIGN_IN = ARTICLE + b"<form method=post action=/in><input name=user><input type=password name=pass></form>"


@pytest.fixture
def registry(one_day):
    with Registry() as registry:
        yield registry


def home_with(settings):
    home = Home.find().create()
    home.settings.write_text(settings)
    return home


def ages(settings, *hosts):
    """As one worker, newly started, learns them all at once."""
    home = home_with(settings)

    async def gather():
        with closing(Inquirer.once(home, load_settings(home))) as inquirer:
            return await asyncio.gather(*(inquirer.gather(parse_address(host), Contact()) for host in hosts))

    return [facts and facts.domain_days for facts in asyncio.run(gather())]


def test_nothing_is_asked_until_rdap_is_switched_on(registry):
    registry.register("ropes.example", 5)
    assert ages(registry.settings.replace("true", "false"), "ropes.example") == [None]
    assert registry.connections == 0


def test_a_domain_is_asked_for_once_and_the_cache_names_none(registry, home_folder):
    registry.register("ropes.example", 5)
    hosts = ("www.ropes.example/secret?a=1", "shop.ropes.example", "absent.example")
    assert ages(registry.settings, *hosts) == ages(registry.settings, *hosts) == [5, 5, None]
    assert sorted(registry.targets) == ["/dns.json", "/v1/domain/absent.example", "/v1/domain/ropes.example"]
    assert "application/rdap+json" in registry.requests[-1].headers["Accept"]
    assert not any(b"ropes" in path.read_bytes() for path in (home_folder / "cache/rdap").glob("*.db*"))


def test_tenants_private_names_and_addresses_are_never_asked_for(registry):
    registry.answers["/dns.json"] = rdap({"services": [[[""], [f"{registry.url}/v1"]]]})
    hosts = ("ann.github.io", "sites.google.com/view/ann", "nas.local", "wiki", "192.0.2.1", "bücher.example")
    ages(registry.settings, *hosts)
    assert registry.asked == ["xn--bcher-kva.example"]


def test_the_longest_suffix_chooses_the_server_and_its_redirect_is_followed(registry):
    services = [[["uk"], [f"{registry.url}/uk/"]], [["co.uk"], [f"{registry.url}/co/"]]]
    registry.answers["/dns.json"] = rdap({"services": services})
    registry.answers["/co/domain/ropes.co.uk"] = redirect("/v1/domain/ropes.co.uk")
    registry.register("ropes.co.uk", 900)
    assert ages(registry.settings, "ropes.co.uk", "ropes.example") == [900, None]


@pytest.mark.parametrize(
    ("answer", "pause"),
    [
        (rdap({"errorCode": 429}, 429, **{"Retry-After": "900"}), 900),
        (rdap({"errorCode": 429}, 429), 60),
        (Answer(b"<html>Down for work"), 60),
    ],
)
def test_a_server_that_refuses_is_left_alone_by_every_worker_for_that_long(
    registry, monkeypatch, answer, pause
):
    registry.answers["/v1/domain/a.example"] = answer
    registry.register("b.example", 5)
    start = time.time()
    assert ages(registry.settings, "a.example") == [None]
    end = time.time()
    registry.register("a.example", 7)
    monkeypatch.setattr(time, "time", lambda: start + pause - 1)
    assert ages(registry.settings, "b.example") == [None]
    assert registry.asked == ["a.example"]
    monkeypatch.setattr(time, "time", lambda: end + pause + 1)
    assert ages(registry.settings, "a.example", "b.example") == [7, 5]


def test_a_name_that_the_registry_rejects_pauses_nothing(registry):
    registry.answers["/v1/domain/a_b.example"] = rdap({"errorCode": 400}, 400)
    registry.register("b.example", 5)
    assert ages(registry.settings, "a_b.example") + ages(registry.settings, "b.example") == [None, 5]


def network_file(path, record):
    writer = MMDBWriter(ip_version=4)
    writer.insert_network(IPSet(["192.0.2.0/24"]), record)
    writer.to_db_file(str(path))


@pytest.mark.parametrize(
    "records",
    [
        [
            {"country": {"iso_code": "NL"}},
            {"autonomous_system_number": 64496, "autonomous_system_organization": "Net"},
        ],
        [{"country": "Netherlands", "country_code": "NL", "asn": "AS64496", "as_name": "Net"}],
    ],
)
def test_country_and_network_follow_the_files_and_a_bad_one_leaves_the_last_good(records):
    names = [f"{number}.mmdb" for number in range(len(records))]
    home = home_with(f"host_facts.network_files = {names}")
    for name, record in zip(names, records, strict=True):
        network_file(home.root / name, record)
    inquirer = Inquirer.once(home, load_settings(home))

    def place(ip):
        facts = inquirer.begin(parse_address("a.example")).facts(Contact(ip))
        return facts.country, facts.network

    assert place("198.51.100.1") == place("2001:db8::1") == (None, None)
    (home.root / "0.mmdb").write_bytes(b"cut short")
    os.utime(home.root / "0.mmdb", (1, 1))
    with pytest.raises(UserError, match=r"0\.mmdb .* is not a MaxMind DB file"):
        inquirer.refresh()
    assert place("192.0.2.1") == ("NL", "AS64496 Net")
    network_file(home.root / "0.mmdb", {"registered_country": {"iso_code": "SE"}})
    inquirer.refresh()
    assert place("192.0.2.1")[0] == "SE"


async def visit(gate, url, body):
    passage = await gate.admit(Visit(parse_address(url), "127.0.0.1"))
    passage.contact = Contact("192.0.2.1", certificate())
    reply = await gate.inspect(passage, Content(body))
    return passage, reply and dict(reply.headers)["X-Lurewall-Action"]


@pytest.mark.parametrize(
    ("days", "body", "policy", "action"),
    [
        (29, SIGN_IN, "", "warn"),
        (30, SIGN_IN, "", None),
        (0, ARTICLE, "", None),
        (0, SIGN_IN, "young_domain_days = 0", None),
        (60, SIGN_IN, "young_domain_days = 90", "warn"),
    ],
)
def test_a_sign_in_page_on_a_young_domain_gets_a_warning_with_its_facts(registry, days, body, policy, action):
    registry.register("tidewater-ropes.example", days)
    with closing(
        Runtime(home_with(f"{registry.settings}rdap_wait_ms = 10000\n[policy]\n{policy}"))
    ) as runtime:
        assert asyncio.run(visit(Gate(runtime), "www.tidewater-ropes.example", body))[1] == action
        events = logged(runtime.store)
    facts = [(e.reasons[0].code, e.host.domain_days, e.host.registrar, e.host.issuer) for e in events]
    assert facts == ([("young_domain", days, "Test Registrar", "Test Issuer")] if action else [])


def test_a_slow_registry_holds_no_page_and_its_answer_serves_the_next(registry):
    registry.register("tidewater-ropes.example", 2, released := threading.Event())

    async def browse(gate):
        article, _ = await visit(gate, "www.tidewater-ropes.example", ARTICLE)
        first, action = await visit(gate, "www.tidewater-ropes.example", SIGN_IN)
        assert (article.inquiry.patience, first.inquiry.patience, action) == (0.05, 0, None)
        released.set()
        await first.inquiry.registration
        assert (await visit(gate, "www.tidewater-ropes.example", SIGN_IN))[1] == "warn"
        assert (await visit(gate, "www.wikipedia.org", SIGN_IN))[0].inquiry.registration is None

    with closing(Runtime(home_with(f"{registry.settings}rdap_wait_ms = 50"))) as runtime:
        asyncio.run(browse(Gate(runtime)))
    assert registry.asked == ["tidewater-ropes.example"]
