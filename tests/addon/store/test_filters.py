import time
from itertools import product

import pytest
from pydantic import ValidationError

from addon.store import log, search
from addon.store.event import Happening, Review
from addon.store.filters import Filters, moment
from addon.store.labels import settle
from addon.store.tables import events
from features.reason import Group, Reason
from model.assessment import Stage
from tests.addon.logbook import event, following, write


def test_each_filter_takes_what_it_names_and_no_more(each_store):
    reported = event("https://www.bank.example/Pay_Now?id=*", user="user1", group="lab", brand="Bank")
    known = {
        "old": event("https://old.example/100%25", time=time.time() - 3 * 86_400, action=Happening.WARN),
        "reported": reported,
        "report": following(reported, "report"),
        "listed": event("https://listed.example/payXnow", stage=Stage.POLICY, client="192.0.2.11"),
        "confirmed": event("https://bad.example/", reasons=(Reason("asks", Group.SOCIAL, "Text."),)),
    }
    write(each_store, *known.values())
    names = {logged.id: name for name, logged in known.items()}
    table = [
        ({"search": " ", "action": ""}, "old reported report listed confirmed"),
        ({"since": "2d"}, "reported report listed confirmed"),
        ({"until": "48H"}, "old"),
        ({"since": "2001-01-01", "until": "2001-01-02T00:00:00+09:00"}, ""),
        ({"action": "warn"}, "old"),
        ({"state": "open"}, "old reported"),
        ({"state": "reported"}, "reported"),
        ({"state": "confirmed"}, "confirmed"),
        ({"state": "false_alarm"}, ""),
        ({"site": "hxxps://WWW.Bank[.]example/other"}, "reported report"),
        ({"site": "ank.example"}, ""),
        ({"client": "192.0.2.11"}, "listed"),
        ({"user": "user1", "action": "block"}, "reported"),
        ({"brand": "Bank"}, "reported report"),
        ({"group": "lab"}, "reported report"),
        ({"reason": "asks"}, "confirmed"),
        ({"reason": "asks%"}, ""),
        ({"search": "pay_now"}, "reported report"),
        ({"search": "%"}, "old"),
        ({"search": "https://www.bank.example/Pay_Now?id=7#top"}, "reported report"),
        ({"search": "192.0.2.11"}, "listed"),
        ({"search": "user1"}, "reported report"),
        ({"search": known["old"].id.upper()}, "old"),
        ({"search": "' OR 1=1 --\\"}, ""),
    ]
    with each_store.shared.begin() as connection:
        settle(connection, 1, Review.CONFIRMED, events.c.site == "bad.example")
    for given, expected in table:
        found = log.newest(each_store.shared, Filters(**given), 10)
        assert [names[record.event.id] for record in reversed(found)] == expected.split(), given


def test_a_search_in_stretches_finds_what_one_pass_does(each_store, monkeypatch):
    monkeypatch.setattr(search, "LEAST_STRETCH", 3)
    assert log.newest(each_store.shared, Filters(search="a"), 5) == []
    sites = "aabccccccccbaaaaccab"
    write(each_store, *(event(f"https://{site}.test/") for site in sites))
    for site, limit, before in product("abd", (1, 4, 99), (None, 0, 2, 13, 20, 21, 2**63 - 1)):
        places = [seq for seq, its in enumerate(sites, 1) if its == site and (before is None or seq < before)]
        found = log.newest(each_store.shared, Filters(search=f"{site}.test"), limit, before)
        assert [record.seq for record in found] == places[::-1][:limit]


def test_batches_give_each_event_once_and_in_order(each_store, monkeypatch):
    monkeypatch.setattr(log, "BATCH_ROWS", 3)
    written = write(each_store, *(event() for _ in range(7)))
    found = list(log.batches(each_store.shared, Filters(), after=0, through=6))
    assert [record.event for batch in found for record in batch] == list(written[:6])


def test_a_time_without_a_zone_is_in_utc():
    assert moment("1970-01-02") == moment("1970-01-02T09:00+09:00") == 86_400


@pytest.mark.parametrize(
    "given",
    [{"since": "yesterday"}, {"action": "x"}, {"user": "a\0"}, {"search": "x" * 3000}, {"sites": "x"}],
)
def test_a_bad_filter_is_refused(given):
    with pytest.raises(ValidationError):
        Filters(**given)
