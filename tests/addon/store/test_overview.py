import time

import pytest
from sqlalchemy import insert

from addon.store import overview
from addon.store.overview import Delay, Period, Rank
from addon.store.tables import counts
from tests.addon.logbook import event, following, write


def test_counts_and_top_lists_keep_to_the_period(each_store):
    hour = int(time.time()) // 3600 * 3600
    counted = [
        *((0, "g", "judged", 10), (0, "h", "judged", 5), (3, "g", "block", 2), (30, "g", "judged", 100)),
        *((0, "g", "delay_ms_le_1", 90), (0, "g", "delay_ms_le_10", 10), (0, "g", "delay_seconds", 0.25)),
    ]
    stop, old = event(brand="Bank", user="user1"), event("https://old.example/", time=hour - 30 * 3600)
    write(each_store, old, stop, following(stop, "continue"), event(), event("https://b.example/"))
    with each_store.shared.begin() as connection:
        connection.execute(insert(counts).values([(hour - 3600 * ago, *rest) for ago, *rest in counted]))
        day, week = (overview.overview(connection, period) for period in (Period.DAY, Period.WEEK))
    assert (day.total.judged, day.total.blocked, week.total.judged) == (15, 2, 115)
    assert [step.start for step in day.steps if step.blocked] == [hour - 3 * 3600]
    assert day.delay == Delay(2.5, 10)
    assert day.sites == [Rank("shop.example", 2), Rank("b.example", 1)]
    assert (day.brands, day.clients) == ([Rank("Bank", 1)], [Rank("192.0.2.1", 2), Rank("user1", 1)])
    assert (len(week.sites), day.is_estimate) == (3, False)


def test_a_large_period_is_estimated_and_says_so(each_store, monkeypatch):
    monkeypatch.setattr(overview, "EXACT_EVENTS", 300)
    monkeypatch.setattr(overview, "SAMPLE_EVENTS", 200)
    write(each_store, *(event(f"https://{'aaab'[n % 4]}.example/") for n in range(800)))
    with each_store.shared.connect() as connection:
        found = overview.overview(connection, Period.DAY)
    assert found.is_estimate
    assert {rank.name: rank.count for rank in found.sites} == pytest.approx(
        {"a.example": 600, "b.example": 200}, abs=60
    )
