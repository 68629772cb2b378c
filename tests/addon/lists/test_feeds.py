import gzip
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from addon.cli.lists import app
from addon.errors import UserError
from addon.home import Home
from addon.lists import job
from addon.lists.decisions import Decisions
from addon.lists.download import check_redirect
from addon.lists.entry import Kind
from addon.lists.feeds import feed_status, is_due, refresh_feed
from addon.lists.index import Listing, feed_index
from addon.lists.rows import Decision
from addon.lists.upkeep import Upkeep
from addon.lock import locked
from addon.runtime import Runtime
from addon.settings.file import load_settings
from features.address import parse_address
from tests.rig.filter import eventually

GOOD = "".join(f"h{number}.example\n" for number in range(200)).encode()


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        status, headers, body = self.server.answers.pop(0)
        self.server.may_answer.wait(60)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.requests, server.answers, server.may_answer = [], [(200, {}, GOOD)], threading.Event()
        server.may_answer.set()
        server.url = f"http://127.0.0.1:{server.server_port}"
        home.create().lists.mkdir()
        home.settings.write_text(f'[[feeds]]\nname = "f"\nurl = "{server.url}/SECRET"\nmax_megabytes = 1\n')
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def refresh(home, force=False):
    settings = load_settings(home)
    refresh_feed(home, settings.feeds[0], settings.proxy, force)


def status(home):
    return feed_status(home, load_settings(home).feeds[0])


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, {}, b""), "empty"),
        ((200, {}, b"# nothing today\n"), "empty"),
        ((200, {}, b"Rate limit exceeded. Try later."), "empty"),
        ((200, {}, b"<html><body>\nerror.example\n</body></html>"), "HTML"),
        ((200, {"Content-Length": len(GOOD)}, GOOD[:-13]), "cut short"),
        ((200, {}, gzip.compress(GOOD)[:-4]), "cut short"),
        ((200, {}, GOOD[:-4]), "middle of a line"),
        ((200, {}, b"h1.example\n"), "fell from 200 entries to 1"),
        ((200, {}, GOOD * 500), "larger than 1 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(GOOD * 500)), "larger than 1 MB"),
        ((503, {}, GOOD), "status 503"),
        ((304, {}, b""), "status 304"),
    ],
)
def test_a_bad_answer_leaves_the_last_good_copy(home, server, ruling, answer, message):
    server.answers.append(answer)
    refresh(home)
    with pytest.raises(UserError, match=message) as failure:
        refresh(home)
    assert "SECRET" not in str(failure.value)
    assert (status(home).entries, ruling("www.h199.example")) == (200, "block")


def test_a_new_copy_replaces_the_old_and_force_accepts_a_short_one(home, server, ruling):
    server.answers += [(302, {"Location": "/moved"}, b""), (200, {}, b"new.example\n")]
    refresh(home)
    refresh(home, force=True)
    assert (ruling("h1.example"), ruling("new.example")) == (None, "block")


def test_an_unchanged_feed_is_not_sent_again_unless_its_copy_is_lost(home, server):
    server.answers = [(200, {"ETag": '"1"'}, GOOD), (304, {}, b""), (200, {}, GOOD)]
    refresh(home)
    refresh(home)
    feed_index(home, feed := load_settings(home).feeds[0]).unlink()
    assert is_due(home, feed)
    refresh(home)
    assert [headers["If-None-Match"] for _, headers in server.requests] == [None, '"1"', None]


def test_the_users_own_decision_outranks_a_more_specific_feed_entry(home, server, decisions, ruling):
    server.answers = [(200, {}, b"https://a.example/x\n")]
    refresh(home)
    assert ruling("a.example/x") == "block"
    decisions.add(Decision(Kind.ALLOW, "a.example"))
    assert ruling("a.example/x") == "allow"


def test_a_feed_follows_its_settings(home, server, ruling):
    refresh(home)
    text = home.settings.read_text()
    home.settings.write_text(f'{text}groups = ["lab"]\n[[groups]]\nname = "lab"\nusers = ["ann"]')
    assert (ruling("h1.example", "lab"), ruling("h1.example")) == ("block", None)
    for changed in (f"{text}allows = true", ""):
        home.settings.write_text(changed)
        assert ruling("h1.example") is None


def test_the_parent_proxy_is_used_with_its_sign_in(home, server, ruling):
    upstream = server.url.replace("//", "//ann:pw@")
    home.settings.write_text(
        f'proxy.upstream = "{upstream}"\n[[feeds]]\nname = "f"\nurl = "{server.url}/list"'
    )
    refresh(home)
    [(target, headers)] = server.requests
    assert (target, headers["Proxy-Authorization"]) == (f"{server.url}/list", "Basic YW5uOnB3")


@pytest.mark.parametrize(
    ("target", "message"), [("http://a.example/", "https to http"), ("https://nas.lan/", "private network")]
)
def test_redirects_that_are_refused(target, message):
    check_redirect("https://a.example/list", "https://cdn.example/list")
    with pytest.raises(UserError, match=message):
        check_redirect("https://a.example/list", target)


def test_the_schedule_has_one_runner_and_shows_a_failure(home, server, ruling, monkeypatch):
    server.answers.append((200, {}, b""))
    settings = load_settings(home)
    with closing(Upkeep(home)) as upkeep:
        with locked(home, feed_index(home, settings.feeds[0]).name):
            upkeep.tend_feeds(settings)
        assert server.requests == []
        upkeep.tend_feeds(settings)
        upkeep.tend_feeds(settings)
        assert (len(server.requests), status(home).error) == (1, None)
        tomorrow = time.time() + 86_400
        monkeypatch.setattr(time, "time", lambda: tomorrow)
        upkeep.tend_feeds(settings)
        upkeep.tend_feeds(settings)
    assert len(server.requests) == 2
    assert "empty" in status(home).error
    assert ruling("h1.example") == "block"


def test_a_feed_that_stalls_is_given_up(home, server, monkeypatch):
    server.may_answer.clear()
    monkeypatch.setattr(job, "MAX_SECONDS", 1)
    with closing(Upkeep(home)) as upkeep:
        upkeep.tend_feeds(load_settings(home))
    assert "longer than 1 seconds" in status(home).error


def test_shown_settings_hide_a_feeds_key(home, server):
    assert "SECRET" not in load_settings(home).model_dump_json()


def test_a_running_filter_follows_feeds_and_other_gateways(home, server, tmp_path):
    with closing(Runtime(home)) as runtime:
        runtime.start()
        runtime.start_upkeep()
        elsewhere = Decisions(Home(tmp_path / "other"), runtime.store)
        address = parse_address("h1.example")
        eventually(lambda: runtime.lists.match(address) == Listing(True, "h1.example", "feed f"))
        elsewhere.add(Decision(Kind.ALLOW, "h1.example"))
        eventually(lambda: not runtime.lists.match(address).blocks)


def test_the_commands_report_a_failure(home, server):
    server.answers.append((500, {}, b""))
    runner = CliRunner()
    assert "not fetched yet" in runner.invoke(app, ["feeds"]).output
    assert [runner.invoke(app, ["refresh"]).exit_code for _ in range(2)] == [0, 1]
    result = runner.invoke(app, ["feeds"])
    assert result.exit_code == 1
    assert "f: 200 entries" in result.output
    assert "status 500" in result.output
