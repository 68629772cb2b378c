"""The log as a reviewer works through it: repeats folded by site, each line with what followed."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Engine, RowMapping, func, select, union_all

from addon.store.event import WHOLE_EVENTS, Happening
from addon.store.filters import Filters, State
from addon.store.log import Record, read_records
from addon.store.search import newest_rows, searching
from addon.store.tables import events

PAGE_LINES = 50
MAX_FOLDED = 2000
"""A page ends after this many events, however few sites they are of."""
MAX_PAGES_OF_SITE = 20
"""How many of a folded line's addresses one decision takes."""
RECENT_AT_SITE = 5000
MAX_VISITORS = 50
MAX_COUNTED = 1000


@dataclass(frozen=True, slots=True)
class Line:
    record: Record
    """The newest event that awaits review, else the newest."""
    count: int
    people: int
    follow_ups: frozenset[Happening]
    unsettled: tuple[str, ...]
    """One event for each address that awaits review."""


@dataclass(frozen=True, slots=True)
class LinePage:
    lines: list[Line]
    before: int | None
    """Where the next page starts, if there is one."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone who was stopped at a site, and how many times they did each thing."""

    client: str
    user: str | None
    last: float
    stopped: int
    continued: int
    sent_form: int
    reported: int


def triage_page(engine: Engine, filters: Filters, before: int | None, fold: bool) -> LinePage:
    most = MAX_FOLDED if fold else PAGE_LINES
    columns = select(*events.c["seq", "id", "site", "url", "client", "user", "follows", "review"])
    groups: defaultdict[str, list[RowMapping]] = defaultdict(list)
    following = None
    with closing(newest_rows(engine, columns, filters, most + 1, before)) as rows:
        for taken, row in enumerate(rows):
            key = row["site"] if fold else row["id"]
            if taken == most or (key not in groups and len(groups) == PAGE_LINES):
                following = row["seq"] + 1
                break
            groups[key].append(row)
    with searching(engine) as connection:
        return LinePage(_lines(connection, list(groups.values())), following)


def _lines(connection: Connection, groups: Sequence[Sequence[RowMapping]]) -> list[Line]:
    leads = [min(rows, key=lambda row: (bool(row["follows"]), bool(row["review"]))) for rows in groups]
    found = read_records(connection, WHOLE_EVENTS.where(events.c.seq.in_([lead["seq"] for lead in leads])))
    records = {record.seq: record for record in found}
    followed: defaultdict[str, set[Happening]] = defaultdict(set)
    ids = [row["id"] for rows in groups for row in rows]
    for follows, action in connection.execute(
        select(events.c.follows, events.c.action).where(
            events.c.follows.is_not(None), events.c.follows.in_(ids)
        )
    ):
        followed[follows].add(Happening(action))
    lines = []
    for lead, rows in zip(leads, groups, strict=True):
        stops = [row for row in rows if not row["follows"]]
        waiting = {row["url"]: row["id"] for row in reversed(stops) if not row["review"]}
        if record := records.get(lead["seq"]):
            lines.append(
                Line(
                    record,
                    count=len(stops or rows),
                    people=len({row["user"] or row["client"] for row in rows}),
                    follow_ups=frozenset().union(*(followed.get(row["id"], ()) for row in stops)),
                    unsettled=tuple(waiting.values())[-MAX_PAGES_OF_SITE:],
                )
            )
    return lines


def follow_ups(connection: Connection, event_id: str) -> list[Record]:
    query = WHOLE_EVENTS.where(events.c.follows == event_id).order_by(events.c.seq).limit(MAX_VISITORS)
    return read_records(connection, query)


def visitors(connection: Connection, site: str) -> list[Visitor]:
    """Those who sent a form first. Stops are counted among the site's newest events, the rest among all."""
    at_site = select(*events.c["client", "user", "time", "action"]).where(events.c.site == site)
    recent = at_site.where(events.c.follows.is_(None)).order_by(events.c.seq.desc()).limit(RECENT_AT_SITE)
    seen = union_all(select(recent.subquery()), at_site.where(events.c.follows.is_not(None))).subquery()

    def times(*actions: Happening) -> Any:
        return func.count().filter(seen.c.action.in_(actions))

    last, stopped = func.max(seen.c.time), times(Happening.WARN, Happening.BLOCK)
    continued, sent, reported = times(Happening.CONTINUE), times(Happening.SUBMIT), times(Happening.REPORT)
    query = select(seen.c.client, seen.c.user, last, stopped, continued, sent, reported)
    query = query.group_by(seen.c.client, seen.c.user).order_by(sent.desc(), continued.desc(), last.desc())
    return [Visitor(*row) for row in connection.execute(query.limit(MAX_VISITORS))]


def count_reported(connection: Connection) -> int:
    """Events that were called a mistake and await review, counted up to `MAX_COUNTED`."""
    waiting = select(events.c.seq).where(*Filters(state=State.REPORTED).conditions()).limit(MAX_COUNTED)
    return connection.scalar(select(func.count()).select_from(waiting.subquery())) or 0
