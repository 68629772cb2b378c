import time

import pytest
from sqlalchemy import select

from addon.lists.decisions import Decision, Decisions
from addon.lists.entry import Kind
from addon.store.handshakes import Cause, Handshakes
from addon.store.tables import labels
from tests.addon.logbook import event, following, write


def labelled(console):
    with console.store.shared.connect() as connection:
        return connection.execute(select(labels.c["url", "is_malicious", "vector"]).order_by("seq")).all()


def reviews(console):
    return [each["review"] for each in reversed(console.get("/events")["events"])]


def test_a_false_alarm_is_allowed_labelled_audited_and_undone(each_store, serve):
    console, stop = serve(), event("https://shop.example/login?next=*")
    others = event("https://shop.example/login"), event("https://shop.example/login2")
    report, *_ = write(console.store, following(stop, "report"), stop, *others)
    assert console.get("/status")["reported"] == 1

    outcome = console.post("/decisions", events=[report.id], review="false_alarm", note="Our supplier")
    assert outcome["message"] == "Allowed shop.example/login for good."
    assert [console.action(f"shop.example/{path}") for path in ("login?next=7", "login2")] == ["allow", None]
    assert reviews(console) == [None, "false_alarm", "false_alarm", None]
    assert labelled(console) == [(stop.url, False, {"length": 3.0})]
    assert console.get("/status")["reported"] == 0
    assert "already settled" in console.post("/decisions", events=[stop.id], review="confirmed")["error"]

    assert console.post("/undo", lines=outcome["undo"])["message"] == "Undone."
    assert (console.action("shop.example/login"), labelled(console), set(reviews(console))) == (
        None,
        [],
        {None},
    )
    (line,) = console.get("/audit")
    assert (line["actor"], line["note"], line["undone_by"]) == ("owner", "Our supplier", "owner")
    assert "already" in console.post("/undo", lines=outcome["undo"])["error"]


def test_sites_are_confirmed_in_bulk_and_for_a_time(each_store, serve):
    console = serve()
    hosts = ("a.example", "b.example", "www.a.example", "c.example")
    a, b, *_ = write(console.store, *(event(f"https://{host}/x") for host in hosts))
    outcome = console.post("/decisions", events=[a.id, b.id], review="confirmed", scope="site", minutes=120)
    assert outcome["message"] == "Blocked 2 entries for 2 hours."
    assert [console.action(host) for host in hosts] == ["block", "block", "block", None]
    assert reviews(console) == ["confirmed", "confirmed", "confirmed", None]
    expiries = [each["expires"] for each in console.get("/lists/block")["entries"]]
    assert expiries == pytest.approx([time.time() + 7200] * 2, abs=300)


def test_a_page_that_the_log_cannot_single_out_is_only_labelled(console):
    url = "https://forms.office.com/Pages/ResponsePage.aspx?id=*"
    one, _ = write(console.store, event(url, url_hash="1"), event(url, url_hash="2"))
    outcome = console.post("/decisions", events=[one.id], review="confirmed", scope="site")
    assert outcome["message"].startswith("Labelled, but not listed")
    assert (console.get("/lists/block")["entries"], reviews(console)) == ([], ["confirmed", None])


def test_a_narrower_entry_that_still_wins_is_named(console):
    (stop,) = write(console.store, event())
    console.post("/lists/allow", entry="shop.example/login")
    outcome = console.post("/decisions", events=[stop.id], review="confirmed", scope="site")
    assert outcome["message"].count("The entry shop.example/login (local list) outranks this") == 1


def test_undo_restores_what_a_change_replaced_and_keeps_the_order(each_store, serve):
    console = serve()
    first = console.post("/lists/block", entry="https://A.example")["undo"]
    second = console.post("/lists/allow", entry="a.example/")["undo"]
    third = console.ask("DELETE", "/api/v1/lists/allow?entry=a.example/").json()["undo"]
    assert "later change" in console.post("/undo", lines=first)["error"]
    for lines, expected in (([], None), (third, "allow"), (second, "block"), (first, None)):
        console.post("/undo", lines=lines)
        assert console.action("a.example") == expected


def test_undo_leaves_a_later_change_from_the_command_line(console):
    lines = console.post("/lists/allow", entry="a.example")["undo"]
    Decisions(console.runtime.home, console.store).add(Decision(Kind.BLOCK, "a.example"))
    console.post("/undo", lines=lines)
    assert console.action("a.example") == "block"


def test_a_built_in_host_is_removed_and_brought_back(console):
    host = console.get("/lists/no-inspect")["defaults"][0]
    lines = console.ask("DELETE", f"/api/v1/lists/no-inspect?entry={host}").json()["undo"]
    assert not console.runtime.lists.is_uninspected(host)
    console.post("/undo", lines=lines)
    assert console.runtime.lists.is_uninspected(host)


def test_a_missed_page_is_blocked_and_labelled_with_the_models_input(console):
    assert (
        "Blocked"
        in console.post("/missed", url="hxxps://club[.]example/news?id=7", html="<p>News")["message"]
    )
    ((url, is_malicious, vector),) = labelled(console)
    assert (url, is_malicious, len(vector) > 10) == ("https://club.example/news?id=*", True, True)
    assert console.action("club.example/news") == "block"


def test_failed_handshakes_are_suggested_until_they_are_decided(console):
    noted = Handshakes(console.store)
    for host in ("api.app.example", "bad.example", "other.example", "no host"):
        noted.note(host, Cause.REFUSED)
    noted.flush()
    console.post("/lists/no-inspect", entry="app.example")
    console.post("/lists/block", entry="bad.example")
    assert [each["host"] for each in console.get("/lists/no-inspect")["suggestions"]] == ["other.example"]
    assert "other.example" in console.ask("GET", "/lists?kind=no-inspect").text


def test_a_popular_site_can_be_allowed_whole_but_not_blocked_whole(console):
    one, other = write(console.store, *(event(f"https://www.wikipedia.org/{path}") for path in ("a", "b")))
    assert "blocks only" in console.ask("GET", f"/events/{one.id}").text
    for stop, review, message in [
        (one, "confirmed", "Blocked www.wikipedia.org/a for good."),
        (other, "false_alarm", "Allowed wikipedia.org for good."),
    ]:
        assert console.post("/decisions", events=[stop.id], review=review, scope="site")["message"] == message


def test_a_reviewer_is_told_of_a_groups_entry_that_outranks_the_decision(serve):
    console = serve('[[groups]]\nname = "lab"\nusers = ["user1"]\nmode = "monitor"\nblock = ["shop.example"]')
    (stop,) = write(console.store, event(group="lab"))
    outcome = console.post("/decisions", events=[stop.id], review="false_alarm", scope="site")
    assert "shop.example (group lab) outranks this" in outcome["message"]
    assert "Partly enforcing" in console.ask("GET", "/").text
