"""Reading the log."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection, Engine, RowMapping, Select, func, select

from addon.store.event import WHOLE_EVENTS, Event, Review
from addon.store.filters import Filters
from addon.store.search import newest_rows
from addon.store.tables import events

BATCH_ROWS = 1000

Cursor = Annotated[int, Field(ge=0, lt=2**63)]
"""A place in a table, as a client names it."""


@dataclass(frozen=True, slots=True)
class Record:
    """An event, with its place in the log and its review."""

    seq: int
    event: Event
    review: Review | None
    decision: int | None

    @classmethod
    def from_row(cls, row: RowMapping) -> "Record":
        return cls(row["seq"], Event.from_row(row), row["review"] and Review(row["review"]), row["decision"])


def read_records(connection: Connection, query: Select[*tuple[object, ...]]) -> list[Record]:
    """`query` narrows `WHOLE_EVENTS`."""
    return [Record.from_row(row) for row in connection.execute(query).mappings()]


def find_record(connection: Connection, event_id: str) -> Record | None:
    return next(iter(read_records(connection, WHOLE_EVENTS.where(events.c.id == event_id))), None)


def last_seq(connection: Connection) -> int:
    return connection.scalar(select(func.max(events.c.seq))) or 0


def newest(engine: Engine, filters: Filters, limit: int, before: int | None = None) -> list[Record]:
    """Newest first. `before` is the `seq` at which the previous page ended."""
    with closing(newest_rows(engine, WHOLE_EVENTS, filters, limit, before)) as rows:
        return list(map(Record.from_row, rows))


def batches(engine: Engine, filters: Filters, after: int, through: int) -> Iterator[list[Record]]:
    """Oldest first. No transaction stays open while a slow reader takes a batch."""
    query = WHOLE_EVENTS.where(*filters.conditions(), events.c.seq <= through)
    query = query.order_by(events.c.seq).limit(BATCH_ROWS)
    while True:
        with engine.connect() as connection:
            batch = read_records(connection, query.where(events.c.seq > after))
        if batch:
            yield batch
        if len(batch) < BATCH_ROWS:
            return
        after = batch[-1].seq
