import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from addon.errors import UserError
from addon.home import Home
from addon.store import database
from addon.store.event import new_id
from addon.store.recorder import Recorder
from addon.store.tables import counts, metadata
from tests.addon.logbook import event, logged, write


def test_an_event_is_committed_whole_when_record_returns(store):
    details = {"url": "https://a.example/'); DROP TABLE events;--", "redirects": ("https://b.example/",)}
    recorder, sent = Recorder(store, "g"), [event(**details) for _ in range(20)]

    async def record(one):
        await recorder.record(one)
        assert one in logged(store)

    async def record_all():
        await asyncio.gather(*map(record, sent))

    asyncio.run(record_all())
    assert logged(store) == sent


def test_a_locked_database_is_reported_and_loses_nothing(store, monkeypatch, caplog):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    recorder, sent = Recorder(store, "g"), [event(), event()]
    assert logged(store) == []
    other = sqlite3.connect(Home.find().database)
    other.execute("BEGIN IMMEDIATE")
    for one in sent:
        asyncio.run(recorder.record(one))
    assert "database is locked" in caplog.text
    other.rollback()
    recorder.flush()
    assert (logged(store), recorder.failure) == (sent, None)
    with store.local.connect() as connection:
        assert dict(connection.execute(select(counts.c.name, counts.c.value)).all()) == {
            "block": 2,
            "log_failures": 1,
        }


def test_the_migrations_give_the_declared_schema(store):
    with store.local.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_left_alone(store):
    with store.local.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    store.close()
    with pytest.raises(UserError, match="newer Lurewall"):
        store.local.connect()


def test_processes_that_start_together_share_one_schema_and_one_secret():
    code = (
        "from addon.home import Home; from addon.settings.schema import Settings;"
        "from addon.store.database import Store;"
        "home = Home.find(); Store(home, Settings()).local; print(home.key('a').hex())"
    )
    racers = [
        subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) for _ in range(3)
    ]
    assert {racer.communicate()[0].strip() for racer in racers} == {Home.find().key("a").hex()}
    assert Home.find().root.stat().st_mode & 0o777 == 0o700


def test_a_new_database_that_another_is_setting_up_is_waited_for(store, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 60)
    with closing(sqlite3.connect(Home.find().create().database, check_same_thread=False)) as other:
        other.executescript("PRAGMA auto_vacuum=INCREMENTAL; BEGIN IMMEDIATE")
        threading.Timer(0.3, other.rollback).start()
        assert logged(store) == []


def test_a_new_reader_does_not_wait_for_a_writer(store):
    sent = write(store, event())
    store.close()
    with closing(sqlite3.connect(Home.find().database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert logged(store) == list(sent)


def test_ids_sort_by_time(monkeypatch):
    ids = []
    for year in (1, 30, 60, 900):
        monkeypatch.setattr("time.time_ns", lambda year=year: year * 365 * 86_400 * 10**9)
        ids.append(new_id())
    assert ids == sorted(ids)
