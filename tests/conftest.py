"""Fixtures for every test: a state folder of its own, and the parts that may not be installed."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def same_in_every_run():
    with pytest.MonkeyPatch.context() as patch:
        # Hypothesis also draws literals from whichever of our modules earlier tests happened to import.
        patch.setattr(providers, "_get_local_constants", providers.Constants)
        for name in ("COLUMNS", "FORCE_COLOR", "GITHUB_ACTIONS", "PY_COLORS", "TTY_COMPATIBLE"):
            patch.delenv(name, raising=False)
        # A shell's background job ignores Ctrl-C, and so would every program that a test interrupts.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        yield


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time of day, and each worker process must arrive at the same test names."""
    return argname if isinstance(val, bytes) or (isinstance(val, str) and len(val) > 200) else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home_folder(tmp_path, monkeypatch):
    folder = tmp_path / "lurewall-home"
    monkeypatch.setenv("LUREWALL_HOME", str(folder))
    return folder


@pytest.fixture
def one_day():
    """For a test that counts days: if midnight in UTC is near, it starts after that."""
    if (left := -time.time() % 86_400) < 60:
        time.sleep(left + 1)


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("LUREWALL_CORPUS")
    if not folder:
        pytest.skip("LUREWALL_CORPUS is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def program():
    """Finds an installed program by name, or skips the test."""

    def find(name):
        search = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
        return shutil.which(name, path=search) or pytest.skip(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server of the tests' own, which listens only on a socket in its `folder`."""
    search = os.pathsep.join([os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))])
    control = shutil.which("pg_ctl", path=search) or pytest.skip("PostgreSQL is not installed")
    # It refuses to run as root.
    user = "postgres" if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*arguments):
            subprocess.run([control, "-s", "-D", folder, *arguments], user=user, cwd=folder, check=True)

        run("init", "-o", "--username=lurewall --auth=trust --encoding=UTF8 --no-locale --no-sync")
        server = SimpleNamespace(
            folder=folder,
            start=lambda: run("start", "-l", f"{folder}/log", "-o", f"-F -h '' -k {folder}"),
            stop=lambda: run("stop", "-m", "immediate"),
        )
        server.start()
        yield server
        server.stop()


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    name = f"test_{secrets.token_hex(8)}"
    with pytest.importorskip("psycopg").connect(
        host=postgres.folder, user="lurewall", dbname="postgres", autocommit=True
    ) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"postgresql://lurewall@/{name}?host={postgres.folder}"


@pytest.fixture
def user_folder(tmp_path, monkeypatch):
    """A scratch HOME, so that no test touches a real browser's profile or a real service."""
    folder = tmp_path / "user"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    return folder
