"""Queries that may have to read every event."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice

from sqlalchemy import Connection, Engine, RowMapping, Select, func, select

from addon.store.filters import Filters
from addon.store.tables import events

MAPPED_BYTES = 2**34
STRETCHES = 16
LEAST_STRETCH = 50_000
READERS = 2

type _Query = Select[*tuple[object, ...]]


@contextmanager
def searching(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection:
        if engine.dialect.name == "postgresql":
            # It takes any searched word for rare, and would read and sort the whole table for the commonest.
            for setting in ("enable_seqscan = off", "jit = off", "plan_cache_mode = force_custom_plan"):
                connection.exec_driver_sql(f"SET LOCAL {setting}")
            yield connection
            return
        # SQLite reads a mapped file faster. The map is dropped after, as it counts as memory.
        connection.exec_driver_sql(f"PRAGMA mmap_size={MAPPED_BYTES}").close()
        try:
            yield connection
        finally:
            connection.exec_driver_sql("PRAGMA mmap_size=0").close()


def newest_rows(
    engine: Engine, columns: _Query, filters: Filters, limit: int, before: int | None
) -> Generator[RowMapping]:
    """No index finds a part of an address. A common one is met at once, and a rare one takes two cores."""
    query = columns.where(*filters.conditions())
    if before is not None:
        query = query.where(events.c.seq < before)
    older = _older_stretches(engine, before) if filters.reads_addresses else range(0)
    latest = query.where(events.c.seq > older.start) if older else query
    with searching(engine) as connection, connection.execute(_newest(latest, limit)) as rows:
        for row in rows.mappings():
            yield row
            limit -= 1
    if limit and older:
        yield from _read_side_by_side(engine, query, older, limit)


def _newest(query: _Query, limit: int) -> _Query:
    return query.order_by(events.c.seq.desc()).limit(limit)


def _older_stretches(engine: Engine, before: int | None) -> range:
    """The highest `seq` of each but the newest, going back."""
    with engine.connect() as connection:
        first, last = (connection.scalar(select(end(events.c.seq))) or 0 for end in (func.min, func.max))
    last = last if before is None else min(last, before)
    size = max(LEAST_STRETCH, (last - first) // STRETCHES + 1)
    return range(last - size, first - 1, -size)


def _read_side_by_side(engine: Engine, query: _Query, stretches: range, limit: int) -> Iterator[RowMapping]:
    def read(end: int) -> Sequence[RowMapping]:
        within = query.where(events.c.seq > end + stretches.step, events.c.seq <= end)
        with searching(engine) as connection:
            return connection.execute(_newest(within, limit)).mappings().all()

    readers = ThreadPoolExecutor(READERS, "search")
    try:
        yield from islice(chain.from_iterable(readers.map(read, stretches)), limit)
    finally:
        readers.shutdown(cancel_futures=True)
