import json
import socket
import subprocess
from contextlib import closing

from addon.console.app import SECTIONS
from addon.home import Home
from addon.settings.schema import Settings
from addon.store.database import Store
from tests.addon.logbook import event, following, write
from tests.rig.filter import Filter, eventually


def test_events_are_paged_and_exported_under_the_same_filters(console):
    wanted = [each.id for each in write(console.store, event(), *(event(user="user1") for _ in range(5)))[1:]]
    first = console.get("/events?user=user1&limit=3")
    second = console.get(f"/events?user=user1&limit=3&before={first['before']}")
    assert [each["id"] for each in first["events"] + second["events"]] == wanted[::-1]
    assert second["before"] is None
    assert [
        json.loads(line)["id"] for line in console.ask("GET", "/api/v1/export?user=user1").iter_lines()
    ] == wanted


def test_every_view_answers_when_empty_and_when_full(each_store, serve):
    console, stop = serve(), event()
    paths = [item.path for section in SECTIONS for item in section.menu]
    for _ in range(2):
        for path in (
            *paths,
            "/log?flat=1&search=&since=2001-01-01",
            "/lists?kind=no-inspect",
            "/check?url=::",
        ):
            assert console.ask("GET", path).status_code == 200, path
        _, sent, orphan = write(console.store, stop, following(stop, "submit"), following(event(), "report"))
        paths += [f"/events/{sent.id}", f"/events/{orphan.id}"]
    assert console.get(f"/events/{sent.id}")["event"]["id"] == stop.id


def test_bad_input_gets_a_message(each_store, serve):
    console = serve()
    for method, path, body, status, words in [
        ("GET", "/events?since=soon", None, 422, "since: expected an age"),
        ("GET", "/events?usr=user1", None, 422, "usr"),
        ("GET", "/events?search=%00", None, 422, "search"),
        ("GET", f"/events?before={2**64}", None, 422, "before"),
        ("GET", "/events/absent", None, 404, "no such event"),
        ("GET", "/events/%00", None, 422, "event_id"),
        ("POST", "/decisions", {"events": ["absent"], "review": "confirmed"}, 400, "no such event"),
        ("POST", "/decisions", [], 422, "body"),
        ("POST", "/undo", {"lines": [7]}, 400, "cannot be undone"),
        ("POST", "/check", {"url": "ftp://a.example"}, 400, "only http and https"),
        ("POST", "/check", {"url": "a.example/\ud800"}, 400, "not a valid URL"),
        ("POST", "/check", {"url": "a.example", "group": "x"}, 400, "no group"),
        ("POST", "/lists/block", {"entry": "a b"}, 400, "not a host"),
        ("POST", "/lists/block", {"entry": "a.example", "note": "\0"}, 422, "note"),
        ("DELETE", "/lists/block?entry=a.example", None, 400, "not on that list"),
        ("POST", "/pause", {"minutes": -1}, 422, "minutes"),
        ("POST", "/tokens", {"name": "Owner"}, 400, "taken"),
        ("POST", "/erasures", {"identity": " "}, 400, "Name the user"),
    ]:
        kind = {"Content-Type": "application/json"}
        response = console.ask(method, f"/api/v1{path}", content=json.dumps(body), headers=kind)
        assert response.status_code == status, path
        assert words in response.json()["error"], path


def test_the_description_has_every_route_and_the_token(console):
    description = console.get("/openapi.json")
    assert set(description["paths"]) == {route.path for section in SECTIONS for route in section.api.routes}
    assert description["paths"]["/api/v1/events"]["get"]["security"] == [{"HTTPBearer": []}]


def test_a_certificate_puts_the_console_on_https(serve, program, tmp_path):
    pem = tmp_path / "console.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout - -out -"
    pem.write_bytes(subprocess.run([program("openssl"), *request.split()], capture_output=True).stdout)
    console = serve(f"console.certificate = '{pem}'")
    assert console.link.startswith("https://")
    assert "Secure" in console.stranger.get(console.link).headers["set-cookie"]


def test_with_its_port_busy_the_filter_says_so_and_still_prunes_the_log(home_folder):
    with closing(Store(Home.find(), Settings())) as store:
        _, recent = write(store, event(time=0), event())
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        Filter(home_folder, "--console", f"127.0.0.1:{taken.getsockname()[1]}") as filter,
    ):
        filter.printed("the port is in use.*--console")
        eventually(lambda: [each["id"] for each in filter.events()] == [recent.id])
