"""One line of the block log."""

import hashlib
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, RowMapping, select

from addon.store.database import upsert
from addon.store.tables import details, events
from features.host import HostFacts
from features.reason import Reason
from model.assessment import Stage

WHOLE_EVENTS = select(events, details).join_from(events, details)
"""Its rows are what `Event.from_row` takes."""

_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"


class Happening(StrEnum):
    BLOCK = "block"
    WARN = "warn"
    ALLOW = "allow"
    """A document that could not be judged passed, on a popular site."""
    CONTINUE = "continue"
    SUBMIT = "submit"
    """Someone who had continued then sent a form."""
    REPORT = "report"
    """Someone who was stopped called it a mistake."""


class Review(StrEnum):
    """What a reviewer made of an event."""

    FALSE_ALARM = "false_alarm"
    CONFIRMED = "confirmed"


def new_id() -> str:
    """Eighteen characters that sort by time, and are easy to read out."""
    return _spelt(time.time_ns() // 1_000_000) + _spelt(secrets.randbits(45))


def derived_id(earlier: str, occasion: object) -> str:
    """The same in every process, so that what several of them notice is logged once."""
    return earlier[:9] + _spelt(int.from_bytes(hashlib.sha256(f"{earlier} {occasion}".encode()).digest()))


def _spelt(number: int) -> str:
    return "".join(_DIGITS[number >> shift & 31] for shift in range(40, -1, -5))


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    id: str = field(default_factory=new_id)
    time: float = field(default_factory=time.time)
    action: Happening
    enforced: bool = True
    """False if it was only logged: in monitor mode, or during a pause."""
    client: str
    user: str | None = None
    group: str | None = None
    url: str
    """With query values masked."""
    url_hash: str
    site: str
    score: float
    stage: Stage
    brand: str | None = None
    model: str
    gateway: str
    follows: str | None = None
    """The warning or block that a continue, submit or report answers."""
    note: str | None = None
    reasons: tuple[Reason, ...] = ()
    redirects: tuple[str, ...] = ()
    """The masked addresses that led here, first to last."""
    vector: Mapping[str, float] = field(default_factory=dict)
    host: HostFacts | None = None

    @classmethod
    def from_row(cls, row: RowMapping) -> "Event":
        values: dict[str, Any] = {name: row[name] for name in _COLUMNS}
        values.update(
            action=Happening(row["action"]),
            stage=Stage(row["stage"]),
            reasons=tuple(map(Reason.from_json, row["reasons"])),
            redirects=tuple(row["redirects"]),
            host=row["host"] and HostFacts.from_json(row["host"]),
        )
        return cls(**values)


_COLUMNS = [column.name for column in fields(Event)]


def add_events(connection: Connection, batch: Sequence[Event]) -> list[Event]:
    """Insert and return the events that are not there yet, so a retry doubles nothing."""
    rows = [
        {name: getattr(event, name) for name in _COLUMNS}
        | {"event": event.id, "codes": f" {' '.join(reason.code for reason in event.reasons)} "}
        | {"lower_url": None if event.url.islower() else event.url.lower()}
        for event in batch
    ]
    insert = upsert(connection, events).on_conflict_do_nothing(index_elements=["id"])
    new = set(connection.scalars(insert.returning(events.c.id), rows))
    connection.execute(upsert(connection, details).on_conflict_do_nothing(index_elements=["event"]), rows)
    return [event for event in batch if event.id in new]
