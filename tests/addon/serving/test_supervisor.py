import os
import resource
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.rig.client import finish
from tests.rig.filter import TIMEOUT, Filter, eventually, is_listening
from tests.rig.scripted import PAYLOAD, SCRIPTED
from tests.rig.web import Web, head


@pytest.fixture(scope="module")
def web():
    with Web() as web:
        web.page("http://bad.example/", PAYLOAD)
        web.page("http://good.example/", b"<p>Hello")
        yield web


def filters(proxy):
    return [proxy.fetch(f"http://{name}.example/").action for name in ("good", "bad")] == ["allow", "block"]


def is_gone(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    return True


def test_workers_share_the_port_are_replaced_and_end_with_their_supervisor(web, tmp_path):
    with Filter(tmp_path / "home", "--workers", "2", parent=web, program=SCRIPTED) as proxy:
        first, second = proxy.workers
        proxy.printed("Console")
        for stopped in (first, second):
            os.kill(stopped, signal.SIGSTOP)
            assert filters(proxy)
            os.kill(stopped, signal.SIGCONT)
        proxy.configure('[[groups]]\nname = "a"\nnetworks = ["127.0.0.1"]\nblock = ["late.example"]')
        proxy.printed("New settings are in force")
        # Only once it has replaced a worker is the supervisor known to have kept these for successors.
        os.kill(first, signal.SIGKILL)
        proxy.printed("is being replaced")
        doomed = eventually(lambda: len(workers := proxy.workers) == 2 and workers)
        proxy.configure("not settings")
        for worker in doomed:
            os.kill(worker, signal.SIGKILL)
        eventually(lambda: all(map(is_gone, doomed)))
        assert filters(proxy) and proxy.fetch("http://late.example/").action == "block"
        eventually(lambda: len(proxy.workers) == 2)
        successors = proxy.workers
        proxy.printed("last good settings stay in force")
        proxy.process.kill()
        eventually(lambda: all(map(is_gone, successors)))
        assert [proxy.output.count(news) for news in ("New settings", "last good settings")] == [1, 1]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_every_process_lets_a_download_finish(web, tmp_path, number):
    go_on = threading.Event()

    def download(_):
        yield head(200, ("Content-Type", "video/mp4"), ("Content-Length", 3_000_001)) + b"a"
        go_on.wait()
        yield bytes(3_000_000)

    with Filter(tmp_path / "home", parent=web, program=SCRIPTED) as proxy, proxy.client() as idle:
        assert idle.fetch("https://lurewall.internal/test").action == "block"
        with proxy.client() as client:
            client.send(web.route("https://files.example/", download))
            response = client.response()
            os.killpg(proxy.process.pid, number)
            eventually(lambda: not is_listening(proxy.port))
            go_on.set()
            assert len(finish(response).body) == 3_000_001
        assert proxy.process.wait(TIMEOUT) == 0
        assert len(proxy.events()) == 1


def test_after_kill_9_the_log_has_every_page_shown_and_a_spoilt_cache_is_rebuilt(web, tmp_path):
    shown = []

    def browse():
        with suppress(OSError), proxy.client() as client:
            while True:
                shown.append(client.fetch("http://bad.example/").headers["X-Lurewall-Event"])

    with Filter(tmp_path / "home", parent=web, program=SCRIPTED) as proxy, ThreadPoolExecutor() as pool:
        for _ in range(4):
            pool.submit(browse)
        eventually(lambda: len(shown) > 100)
        os.killpg(proxy.process.pid, signal.SIGKILL)
    assert set(shown) <= {event["id"] for event in proxy.events()}
    certificate = proxy.home.certificate.read_bytes()
    spoilt = [path for path in proxy.home.cache.rglob("*") if path.is_file()]
    assert spoilt
    for path in spoilt:
        path.write_bytes(b"rubbish" * 2000)
    with Filter(tmp_path / "home", parent=web, program=SCRIPTED) as proxy:
        assert filters(proxy) and "being rebuilt" in proxy.output
        assert proxy.home.certificate.read_bytes() == certificate


def test_a_locked_database_or_a_full_disk_stops_nothing_and_loses_nothing(web, tmp_path):
    with Filter(tmp_path / "home", parent=web, program=SCRIPTED) as proxy:
        with closing(sqlite3.connect(proxy.home.database, timeout=TIMEOUT)) as database:
            database.execute("BEGIN EXCLUSIVE")
            assert filters(proxy) and filters(proxy)
            proxy.printed(r"Cannot write the log \(database is locked")
        proxy.printed("being written again")
        # No file can be written past this size, which to SQLite is a disk with no room.
        (worker,) = proxy.workers
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (4000, resource.RLIM_INFINITY))
        assert filters(proxy) and filters(proxy)
        proxy.printed(r"Cannot write the log \(.*disk")
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        proxy.stop()
        assert len(proxy.events()) == 4


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["--listen", "127.0.0.1:{busy}"], "", "the port is in use"),
        (["--listen", "192.0.2.1:0"], "", "set `allowed_networks`"),
        (["--upstream-ca", "missing.pem"], "", "cannot read certificates"),
        ([], 'htpasswd = "missing"', "proxy.htpasswd: cannot read"),
        ([], 'authority = "lurewall.toml"', "must hold a private key"),
    ],
)
def test_a_start_that_cannot_work_says_why(web, home_folder, arguments, settings, message):
    home_folder.mkdir()
    (home_folder / "lurewall.toml").write_text(f'[proxy]\nlisten = "127.0.0.1:0"\n{settings}')
    command = [sys.executable, "-m", "addon", "run", *(word.format(busy=web.port) for word in arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr


def test_a_console_that_cannot_start_does_not_stop_the_filter(web, tmp_path):
    with Filter(tmp_path / "home", "--console", web.authority_text, parent=web, program=SCRIPTED) as proxy:
        proxy.printed("Cannot serve the console")
        assert filters(proxy)
