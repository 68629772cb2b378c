import shutil
from contextlib import closing

import pytest

from addon.home import Home
from addon.lists import compiler, rows
from addon.lists import decisions as decisions_module
from addon.lists.compiler import catch_up, compile_recent
from addon.lists.decisions import Decisions
from addon.lists.entry import Kind
from addon.lists.history import MAX_RECENT
from addon.lists.index import WHOLE
from addon.lists.rows import Decision, Selection
from addon.lists.upkeep import Upkeep
from addon.lock import locked
from addon.settings.file import load_settings
from addon.store.database import Store

BLOCK, ALLOW, _ = Kind
MANY = [f"h{number}.example" for number in range(MAX_RECENT + 1)]
IMPORT = Decision(BLOCK, "", source="big.txt")


@pytest.fixture
def store(each_store, monkeypatch):
    monkeypatch.setattr(decisions_module, "BATCH_ROWS", 3000)
    return each_store


def test_paging_and_searching(on_rows, decisions):
    decisions.add(Decision(BLOCK, "Bücher.example", author="ann", note="100% Fake"))
    decisions.add(Decision(ALLOW, "b.example", "lab"))
    decisions.add(Decision(BLOCK, "c.example"))

    def found(limit=9, offset=0, **selection):
        return [
            decision.entry[0]
            for decision in on_rows(rows.read_selected, Selection(**selection), limit, offset)
        ]

    assert (found(), found(1, 1)) == (["c", "b", "x"], ["b"])
    assert found(search="bücher.example") == found(search="fake") == found(search="%") == ["x"]
    assert found(kind=ALLOW) == found(group="lab") == ["b"]
    assert decisions.count(Selection(group="")) == 2
    assert on_rows(rows.decisions_on, "bücher.example")[0].author == "ann"


def test_a_change_that_is_rolled_back_reaches_no_index(decisions, ruling):
    with pytest.raises(KeyError), decisions.changing() as connection:
        rows.add_entry(connection, Decision(BLOCK, "a.example"))
        raise KeyError
    decisions.add(Decision(BLOCK, "b.example"))
    assert (ruling("a.example"), ruling("b.example")) == (None, "block")


def test_single_decisions_beside_an_import_leave_the_whole_index_alone(on_rows, home, decisions, ruling):
    decisions.add(Decision(ALLOW, "first.example"))
    decisions.add(Decision(ALLOW, "h3.example"))
    decisions.add_all(MANY, IMPORT)
    whole = (home.lists / WHOLE).read_bytes()
    decisions.add(Decision(ALLOW, "h1.example"))
    on_rows(rows.remove_entry, "h2.example")
    assert [ruling(host) for host in MANY[:4]] == ["block", "allow", None, "block"]
    assert (home.lists / WHOLE).read_bytes() == whole

    assert decisions.remove_all(Selection(source="big.txt")) == len(MANY) - 2
    assert [ruling(host) for host in (*MANY[:3], MANY[-1])] == [None, "allow", None, None]
    assert decisions.count() == 2


def test_recent_changes_are_folded_into_the_whole_index(home, decisions, ruling, monkeypatch):
    monkeypatch.setattr(compiler, "MAX_RECENT", 3)
    for host in MANY[:7]:
        decisions.add(Decision(BLOCK, host))
    assert b"h4.example" in (home.lists / WHOLE).read_bytes()
    assert {ruling(host) for host in MANY[:7]} == {"block"}


def test_another_gateway_follows_even_while_it_rewrites_its_whole_index(
    on_rows, tmp_path, store, decisions, ruling
):
    other = Home(tmp_path / "other")
    decisions.add_all(MANY, IMPORT)
    decisions.add(Decision(ALLOW, "h1.example"))
    with locked(other, WHOLE):
        catch_up(other, store)
    assert (ruling("h0.example", on=other), ruling("h1.example", on=other)) == (None, "allow")
    catch_up(other, store)
    on_rows(rows.remove_entry, "h1.example")
    compile_recent(other, store)
    assert (ruling("h0.example", on=other), ruling("h1.example", on=other)) == ("block", None)


def test_a_lost_index_is_written_again_by_a_job(home, store, decisions, ruling):
    decisions.add_all(MANY, IMPORT)
    shutil.rmtree(home.lists)
    with closing(Upkeep(home)) as upkeep:
        upkeep.tend_index(store)
    assert ruling("h0.example") == "block"


def test_the_index_outlives_the_database_and_then_follows_a_new_one(home, ruling):
    for host in ("old.example", "new.example"):
        with closing(Store(home, load_settings(home))) as store:
            Decisions(home, store).add(Decision(BLOCK, host))
        home.database.unlink()
        assert ruling(host) == "block"
    assert ruling("old.example") is None


@pytest.mark.parametrize("count", [5, len(MANY)])
def test_taking_an_import_back_leaves_what_was_listed_by_hand(decisions, on_rows, ruling, count):
    decisions.add(typed := Decision(BLOCK, MANY[0], note="seen in a mail"))
    decisions.add(Decision(BLOCK, MANY[1], source=rows.REVIEWED))
    decisions.add(Decision(ALLOW, MANY[2]))
    decisions.add(Decision(BLOCK, MANY[3]))
    on_rows(rows.remove_entry, MANY[3])
    decisions.add_all(MANY[:count], IMPORT)
    assert [ruling(host) for host in MANY[:5]] == ["block"] * 5
    decisions.remove_all(Selection(source=IMPORT.source))
    assert [ruling(host) for host in MANY[:5]] == ["block", "block", None, None, None]
    assert on_rows(rows.decisions_on, MANY[0]) == [typed]
