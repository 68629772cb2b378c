import re
import socket
import time

import pytest

from addon.console import link
from addon.console.app import SECTIONS
from addon.console.doorkeeper import MAX_FAILURES
from addon.console.server import ConsoleServer
from addon.errors import UserError
from addon.home import Home
from addon.runtime import Runtime

PAUSE = {"json": {"minutes": 1}}


def routes():
    for section in SECTIONS:
        for route in (*section.api.routes, *section.views.routes):
            if route.path not in section.public:
                for method in route.methods:
                    yield method, re.sub(r"\{.*?\}", "block", route.path), route.path in section.harmless


def test_every_route_needs_a_secret_and_every_change_an_administrator(console):
    reader = console.post("/tokens", name="auditor")["secret"]
    for method, path, is_harmless in (*routes(), ("GET", "/api/v1/openapi.json", False)):
        assert console.stranger.request(method, path).status_code == 401, path
        is_refused = console.ask(method, path, reader).status_code == 403
        assert is_refused == (method != "GET" and not is_harmless), path


def test_the_link_opens_a_session_that_signing_out_ends(console):
    browser = console.stranger
    response = browser.get(console.link)
    assert (response.status_code, response.headers["location"]) == (303, "/")
    assert (
        "HttpOnly" in response.headers["set-cookie"] and console.secret not in response.headers["set-cookie"]
    )
    cookies = dict(browser.cookies)
    policy = browser.get("/").raise_for_status().headers["content-security-policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    browser.post("/sign-out", headers={"Origin": console.origin})
    browser.cookies.update(cookies)
    assert browser.get("/").status_code == 401


def test_removing_a_token_ends_its_session(console):
    secret = console.post("/tokens", name="auditor", role="admin")["secret"]
    assert secret.encode() not in b"".join(
        p.read_bytes() for p in console.runtime.home.root.glob("*.sqlite*")
    )
    for wanted, reached in (("/log?state=open", "/log?state=open"), ("//other.example", "/"), ("/\\x", "/")):
        response = console.stranger.post("/sign-in", data={"token": secret, "next": wanted})
        assert response.headers["location"] == reached
    assert console.stranger.get("/log").status_code == 200
    console.ask("DELETE", "/api/v1/tokens/auditor")
    assert console.stranger.get("/log").status_code == console.ask("GET", "/log", secret).status_code == 401


def test_a_link_expires(monkeypatch):
    home = Home.find()
    secret = link.owner_secret(home)
    assert link.is_owner_secret(home, secret)
    assert not link.is_owner_secret(home, f"9{secret}")
    monkeypatch.setattr(time, "time", lambda now=time.time(): now + link.LINK_SECONDS + 1)  # noqa: B008
    assert not link.is_owner_secret(home, secret)


def test_other_origins_and_names_are_refused(serve):
    console = serve('console.hosts = ["filter.example"]')
    console.stranger.get(console.link)
    for headers, status in [
        ({"Origin": console.origin}, 200),
        ({}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": console.origin, "Sec-Fetch-Site": "same-site"}, 403),
    ]:
        assert console.stranger.post("/api/v1/pause", headers=headers, **PAUSE).status_code == status, headers
    for host, status in [
        *((name, 200) for name in ("localhost:1", "[::1]:1", "filter.example")),
        *(
            (name, 421)
            for name in ("other.example", "127.0.0.1.other.example", "a@localhost", "localhost:x", "[")
        ),
    ]:
        assert console.ask("GET", "/", headers={"Host": host}).status_code == status, host


def test_wrong_guesses_are_limited_and_leave_a_session_alone(console):
    console.stranger.get(console.link)
    assert {console.ask("GET", "/", "wrong").status_code for _ in range(MAX_FAILURES)} == {401}
    assert console.ask("GET", "/").status_code == console.stranger.get(console.link).status_code == 429
    assert console.stranger.get("/").status_code == 200


def test_a_strangers_large_or_endless_body_is_refused(console):
    assert console.stranger.post("/sign-in", content=b"x" * 5000).status_code == 413
    assert console.stranger.post("/sign-in", content=iter([b"x"])).status_code == 411


def test_a_busy_port_and_a_bad_certificate_are_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, message in [
            ({"console.listen": f"127.0.0.1:{taken.getsockname()[1]}"}, "in use.*--console"),
            ({"console.listen": "127.0.0.1:0", "console.certificate": "absent.pem"}, "must be a PEM file"),
        ]:
            runtime = Runtime(Home.find(), flags)
            with pytest.raises(UserError, match=message):
                ConsoleServer(runtime)
            runtime.close()


def test_metrics_are_served_while_the_database_is_down(serve, postgres, postgres_url):
    console = serve(f'database.url = "{postgres_url}"')
    secret = console.post("/tokens", name="prometheus")["secret"]
    assert console.ask("GET", "/metrics", secret).status_code == 200
    postgres.stop()
    try:
        assert [console.ask("GET", "/metrics", each).status_code for each in (secret, "wrong")] == [200, 503]
    finally:
        postgres.start()


def test_a_database_that_cannot_be_used_is_named_to_a_token_too(console):
    with console.store.local.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    console.store.close()
    assert "newer Lurewall" in console.ask("GET", "/api/v1/status", "a-token").json()["error"]
