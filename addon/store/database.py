"""Opening the databases."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import orjson
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from addon.errors import missing_extra
from addon.home import Home
from addon.settings.schema import Settings
from addon.store.schema import upgrade

LOCK_SECONDS = 2.0


class Store:
    """Both databases, each opened and brought to the current schema when it is first used.

    Using one raises `SQLAlchemyError` while it is out of reach, and a later use tries again.
    """

    def __init__(self, home: Home, settings: Settings) -> None:
        self._home = home
        self.url = settings.database.url
        self._engines: dict[str | None, Engine] = {}
        self._ready: set[Engine] = set()
        self._upgrading = threading.Lock()

    @property
    def is_shared(self) -> bool:
        return self.url is not None

    @property
    def local(self) -> Engine:
        """This machine's SQLite. Events are committed here first."""
        return self._opened(None)

    @property
    def shared(self) -> Engine:
        """Where the whole log and all decisions live: PostgreSQL if one is set, else the same SQLite."""
        return self._opened(self.url)

    def each(self) -> Iterator[Engine]:
        """The local one first, so that it is reached also while the other is down."""
        yield self.local
        if url := self.url:
            yield self._opened(url)

    def apply(self, settings: Settings) -> None:
        earlier, self.url = self.url, settings.database.url
        if earlier not in (None, self.url) and (engine := self._engines.get(earlier)):
            engine.dispose()

    def close(self) -> None:
        self._ready.clear()
        while self._engines:
            self._engines.popitem()[1].dispose()

    def _opened(self, url: str | None) -> Engine:
        if (engine := self._engines.get(url)) is None:
            # Threads that race all take the first.
            made = _postgres(url) if url else _sqlite(self._home.create().database)
            engine = self._engines.setdefault(url, made)
        if engine not in self._ready:
            # Connected outside the lock, so that a server that is down holds up no other thread.
            with engine.connect() as connection, self._upgrading:
                upgrade(connection)
            if url and self._home.database.exists():
                # Before any other use: the lists' index and the model follow this database, also if empty.
                from addon.store.carry_over import carry_over

                carry_over(self._home, self.local, engine)
            self._ready.add(engine)
        return engine


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


def describe(error: SQLAlchemyError) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]


def _engine(url: URL, connect_args: dict[str, object]) -> Engine:
    return create_engine(
        url,
        connect_args=connect_args,
        pool_pre_ping=url.get_backend_name() != "sqlite",
        hide_parameters=True,
        json_serializer=lambda value: orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode(),
        # SQLite turns a JSON number into a number of its own.
        json_deserializer=lambda text: text if isinstance(text, int | float) else orjson.loads(text),
    )


def _sqlite(path: Path) -> Engine:
    engine = _engine(URL.create("sqlite", database=str(path)), {"timeout": LOCK_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        _start_write_ahead_log(connection)
        # With that log, NORMAL loses nothing to a killed process, and does not wait for the disk.
        connection.executescript("PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON; PRAGMA foreign_keys=ON")

    return engine


def _start_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Of two that do this to a new file at once, SQLite refuses one without waiting for the lock."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            # Setting this takes the write lock even if nothing changes, and a reader must not need that.
            if connection.execute("PRAGMA page_count").fetchall() == [(0,)]:
                connection.executescript("PRAGMA auto_vacuum=INCREMENTAL")
            connection.executescript("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _postgres(url: str) -> Engine:
    seconds = int(LOCK_SECONDS)
    try:
        return _engine(
            make_url(url).set(drivername="postgresql+psycopg"),
            {"connect_timeout": seconds, "tcp_user_timeout": 5000 * seconds},
        )
    except ImportError:
        raise missing_extra("PostgreSQL", "postgres") from None
