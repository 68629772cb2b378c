"""Real browsers, whose every request ends at the demo's web on loopback."""

import os
import subprocess
from contextlib import closing

import pytest

from addon.demo.stage import staged
from addon.demo.tour import INDEX, STOPS
from addon.desktop.browser import Browser
from addon.desktop.service import LUREWALL
from addon.errors import UserError
from addon.settings.schema import Settings
from addon.store.database import Store
from addon.store.tables import events
from tests.addon.loopback import Site
from tests.rig.filter import reserved_port

CHROMIUM = (
    "--headless",
    "--no-sandbox",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--dump-dom",
)
FIREFOX_OFFLINE = """
user_pref("network.dns.forceResolve", "127.0.0.1");
user_pref("network.proxy.allow_bypass", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.trr.mode", 5);
"""


@pytest.fixture(scope="module")
def stage():
    with staged() as stage:
        yield stage


@pytest.fixture
def run(stage, user_folder):
    def run(*command):
        environment = {**os.environ, "LUREWALL_HOME": str(stage.home.root)}
        return subprocess.run(
            command,
            env=environment,
            cwd=user_folder,
            capture_output=True,
            text=True,
            timeout=200,
            check=False,
        )

    return run


def test_chromium_trusts_the_ca_in_its_own_profile_and_elsewhere_only_after_trust(
    run, stage, program, tmp_path
):
    chromium, _ = program("chromium"), program("certutil")
    shown = run(*LUREWALL, "browser", "--browser", "chromium", "--", *CHROMIUM, INDEX).stdout
    assert STOPS[0].summary in shown
    everyday = (
        chromium,
        f"--user-data-dir={tmp_path}/everyday",
        f"--proxy-server={stage.proxy}",
        *CHROMIUM,
        INDEX,
    )
    assert run(*LUREWALL, "cert", "untrust").stdout.startswith("not there")
    assert run(*LUREWALL, "cert", "trust").returncode == 0
    assert STOPS[0].summary in run(*everyday).stdout
    assert run(*LUREWALL, "cert", "untrust").returncode == 0
    refused = run(*everyday)
    assert "ERR_CERT_AUTHORITY_INVALID" in refused.stdout + refused.stderr


def test_firefox_goes_through_the_filter_over_https(run, stage, program, user_folder):
    firefox, _ = program("firefox-esr"), program("certutil")
    profile = stage.home.root / "browsers/firefox-esr"
    profile.mkdir(parents=True)
    (profile / "prefs.js").write_text(FIREFOX_OFFLINE)
    copy = next(stop.url for stop in STOPS if stop.is_continued)
    run(*LUREWALL, "browser", "--browser", firefox, "--", "--headless", "--screenshot", "shot.png", copy)
    with closing(Store(stage.home, Settings())) as store, store.local.connect() as connection:
        assert [event.url for event in connection.execute(events.select())] == [copy]
    assert not list(user_folder.rglob("cert9.db"))


def test_no_browser_is_opened_without_this_filter(run, program):
    command = (*LUREWALL, "browser", "--browser", program("true"), "--proxy")
    with Site() as other, reserved_port() as unused:
        assert "is not the filter" in run(*command, f"127.0.0.1:{other.port}").stderr
        assert "Start `lurewall run`" in run(*command, f"127.0.0.1:{unused}").stderr


def test_a_browser_that_is_not_installed_is_named(tmp_path):
    with pytest.raises(UserError, match=r"Found no .*netscape"):
        Browser.find(str(tmp_path / "netscape"))
