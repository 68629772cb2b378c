from addon.store import triage
from addon.store.filters import Filters
from tests.addon.logbook import event, following, write


def test_repeats_fold_into_one_line_with_what_followed(each_store):
    first, second = event("https://a.example/1"), event("https://www.a.example/2", user="user1")
    write(each_store, first, event("https://b.example/"), second, following(first, "submit"))
    page = triage.triage_page(each_store.shared, Filters(), None, fold=True)
    a, b = page.lines
    assert (a.record.event, a.count, a.people, a.follow_ups) == (second, 2, 2, {"submit"})
    assert a.unsettled == (first.id, second.id)
    assert (b.count, b.follow_ups, page.before) == (1, set(), None)


def test_pages_leave_out_nothing_and_repeat_nothing(each_store, monkeypatch):
    monkeypatch.setattr(triage, "PAGE_LINES", 3)
    monkeypatch.setattr(triage, "MAX_FOLDED", 5)
    write(each_store, *(event(f"https://{site}.example/") for site in "aaaaaaabcdefabcdeeeg"))
    for fold in (True, False):
        before, counts = 99, []
        while before:
            page = triage.triage_page(each_store.shared, Filters(), before, fold)
            assert len(page.lines) <= 3
            before, counts = page.before, counts + [line.count for line in page.lines]
        assert (sum(counts), max(counts) > 1) == (20, fold)


def test_who_sent_a_form_comes_first_however_long_ago(each_store, monkeypatch):
    monkeypatch.setattr(triage, "RECENT_AT_SITE", 2)
    stop = event(user="user1")
    elsewhere = event("https://other.example/", user="cy")
    write(
        each_store, stop, following(stop, "continue"), following(stop, "submit"), event(), event(), elsewhere
    )
    with each_store.shared.connect() as connection:
        found = triage.visitors(connection, "shop.example")
    assert [(each.user, each.continued, each.sent_form) for each in found] == [("user1", 1, 1), (None, 0, 0)]
    assert found[1].stopped == 2
