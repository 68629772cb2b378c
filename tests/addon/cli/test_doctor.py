import json
import socket

import pytest

from addon.home import Home
from tests.addon.loopback import Answer, Site
from tests.rig.filter import Filter

pytestmark = pytest.mark.usefixtures("user_folder")


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def doctor(lurewall, site):
    """The findings on one subject, with `site` in the filter's place."""

    def run(subject, settings="", port=site.port, console=0, icap=0):
        ports = {"proxy": port, "console": console, "icap": icap}
        places = "".join(f'{name}.listen = "127.0.0.1:{number}"\n' for name, number in ports.items())
        Home.find().create().settings.write_text(places + settings)
        status, output = lurewall("doctor", "--json")
        findings = [json.loads(line) for line in output.splitlines()]
        assert status == any(finding["health"] == "fault" for finding in findings)
        return "\n".join(
            f"{f['health']}: {f['text']} {f['remedy']}" for f in findings if f["subject"] == subject
        )

    return run


def test_a_mistake_in_the_settings_is_named(doctor):
    assert "line 4: policy.mod: no such setting" in doctor("settings", "policy.mod = 1")
    assert "note: Monitor mode" in doctor("settings", 'policy.mode = "monitor"')
    group = '[[groups]]\nname = "pilot"\nusers = ["user1"]\nmode = '
    assert "but for pilot" in doctor("settings", f'policy.mode = "monitor"\n{group}"enforce"')
    assert "note: Monitor mode for pilot" in doctor("settings", f'{group}"monitor"')
    assert "a.mmdb does not exist" in doctor("settings", 'host_facts.network_files = ["a.mmdb"]')
    assert "not a MaxMind" in doctor("settings", 'host_facts.network_files = ["lurewall.toml"]')


def test_a_gateway_beside_squid_needs_no_proxy_and_no_browser(doctor, lurewall, tmp_path):
    lurewall("cert", "path")
    with Filter(tmp_path / "icap", verb="icap") as service:
        assert doctor("port", port=0, icap=service.port).startswith("ok: The ICAP service answers")
        assert doctor("certificate", icap=service.port).count("\n") == 0


def test_what_holds_the_port(doctor, site, lurewall):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        stopped = doctor("port", port=unused.getsockname()[1], console=site.port)
    assert (
        "fault: Nothing listens" in stopped and "lurewall run" in stopped and "console's address" in stopped
    )
    assert "fault: Another program" in doctor("port")
    lurewall("cert", "path")
    served = site.answers["http://lurewall.internal/lurewall-ca.pem"] = Answer(b"-----BEGIN CERTIFICATE-----")
    assert "fault: A Lurewall with another state folder" in doctor("port")
    served.body = Home.find().certificate.read_bytes()
    assert doctor("port").startswith("ok") and lurewall("doctor")[0] == 0


def test_the_ca_and_who_trusts_it(doctor, lurewall, program):
    program("certutil")
    assert "no CA yet" in doctor("certificate")
    lurewall("cert", "path")
    assert "note: Not trusted by Chromium" in doctor("certificate")
    lurewall("cert", "trust")
    assert "ok: Trusted by Chromium" in doctor("certificate")
    next(Home.find().authority.glob("*key*")).write_text("damaged")
    assert doctor("certificate").startswith("fault")


def test_a_promoted_model_that_is_gone(doctor):
    assert doctor("model").startswith("ok")
    Home.find().models.mkdir()
    (Home.find().models / "active").write_text("gone")
    assert doctor("model").startswith("fault") and "shipped model" in doctor("model")


def test_the_database(doctor, lurewall, tmp_path):
    assert "Nothing is logged yet" in doctor("database") and not Home.find().database.exists()
    lurewall("pause")
    assert "is sound" in doctor("database") and "note: The filter is paused" in doctor("database")
    down = doctor("database", f'database.url = "postgresql://ann:hunter2@/log?host={tmp_path}"')
    assert "fault" in down and "hunter2" not in down
    Home.find().database.write_text("damaged" * 100)
    assert "file is not a database" in doctor("database")


def test_feeds(doctor, lurewall, site):
    feed = f'[[feeds]]\nname = "mine"\nurl = "{site.url}/feed"'
    assert "note: mine has not been fetched" in doctor("feeds", feed)
    site.answers["/feed"] = Answer(b"a.example\nb.example\n", headers={})
    lurewall("list", "refresh")
    assert "ok: mine has 2 entries" in doctor("feeds", feed)
    del site.answers["/feed"]
    lurewall("list", "refresh")
    assert "fault: mine has 2 entries. Its last refresh failed" in doctor("feeds", feed)
