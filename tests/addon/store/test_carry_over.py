from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from sqlalchemy import select

from addon.home import Home
from addon.learning.catalogue import Catalogue
from addon.lists.compiler import catch_up, compile_recent
from addon.operations.delivery import deliver
from addon.settings.schema import Settings
from addon.store.database import Store
from addon.store.pause import pause_filter
from addon.store.tables import audit, labels
from tests.addon.console.conftest import console, serve  # noqa: F401
from tests.addon.logbook import event, write
from tests.rig.bundle import wary


def test_a_lone_gateways_decisions_follow_it_into_a_database_in_use(console, postgres_url, tmp_path):  # noqa: F811
    home, store, settings = Home.find(), console.store, Settings(database={"url": postgres_url})
    with closing(Store(Home(tmp_path / "other"), settings)) as other, other.shared.begin() as connection:
        pause_filter(connection, "other", 0)
    settled, waiting = write(store, event(), event("https://b.example/"))
    console.post("/decisions", events=[settled.id], review="false_alarm")
    console.post("/lists/block", entry="listed.example")
    secret = console.post("/tokens", name="auditor")["secret"]
    catalogue = Catalogue(home, store)
    catalogue.promote(version := catalogue.install(wary(tmp_path / "own")), "owner")

    store.apply(settings)
    with ThreadPoolExecutor(3) as racers:
        list(racers.map(lambda _: store.shared, range(3)))
    deliver(store, [])
    compile_recent(home, store)
    console.runtime.lists.refresh()
    assert console.action("listed.example") == "block"
    catch_up(home, store)
    console.runtime.lists.refresh()

    assert (console.action("listed.example"), console.action(settled.url)) == ("block", "allow")
    assert console.ask("GET", "/log", secret).status_code == 200
    reviews = [(each["id"], each["review"]) for each in console.get("/events")["events"]]
    assert reviews == [(waiting.id, None), (settled.id, "false_alarm")]
    with closing(Store(joiner := Home(tmp_path / "other"), settings)) as other:
        Catalogue(joiner, other).follow()
        assert joiner.active_model().name == version

    console.post("/pause", minutes=0)
    line = console.get(f"/events/{settled.id}")["decision"]
    with store.shared.connect() as connection:
        deeds = connection.scalars(select(audit.c.deed).order_by(audit.c.id)).all()
        assert connection.scalars(select(labels.c.decision)).all() == [line]
    assert deeds == ["resumed", "false_alarm", "listed", "token_added", "promoted", "resumed"]
    console.post("/undo", lines=[line])
    assert console.action(settled.url) is None
    assert len(console.get("/events?state=open")["events"]) == 2
