"""The user's own entries as rows. Each function works inside its caller's transaction."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace

import orjson
import sqlalchemy as sql
from sqlalchemy import ColumnElement, Connection, and_, func, select, true

from addon.errors import UserError
from addon.lists.entry import EntryError, Kind, parse_entry
from addon.lists.history import next_revision
from addon.lists.pinned import PINNED_HOSTS
from addon.store.database import upsert
from addon.store.tables import NOT_BLOCK, list_entries

MAX_NOTE_LENGTH = 2000
TYPED, REVIEWED = "local list", "decided by a reviewer"
"""The sources of entries that are decided one by one."""

_column = list_entries.c


@dataclass(frozen=True, slots=True)
class Decision:
    kind: Kind
    entry: str
    group: str | None = None
    expires: float | None = None
    """A decision that expires covers a lasting one on its entry, which then applies again."""
    author: str | None = None
    note: str | None = None
    source: str = TYPED
    """Shown on the block page. For an import, the file's name."""
    tenants: bool = False
    """Whether allowing a platform also allows its tenants."""
    added: float = field(default_factory=time.time)


@dataclass(frozen=True, slots=True)
class Selection:
    """Which decisions. A field that is None leaves none out."""

    kind: Kind | None = None
    group: str | None = None
    """The empty name selects the entries that are for everyone."""
    search: str | None = None
    """Part of the entry or the note."""
    source: str | None = None

    def takes(self, decision: Decision) -> bool:
        """For a decision that is not in the database."""
        pairs = (
            (self.kind, decision.kind),
            (self.group, decision.group or ""),
            (self.source, decision.source),
        )
        return (
            all(wanted in (None, has) for wanted, has in pairs)
            and (self.search or "").lower() in decision.entry.lower()
        )


EVERYTHING = Selection()


def canonical(text: str, kind: Kind | None = None) -> str:
    try:
        return parse_entry(text, kind or Kind.BLOCK)
    except EntryError as error:
        raise UserError(f"{text[:200]!r} is {error}.") from None


def add_entry(connection: Connection, decision: Decision) -> Decision:
    """Store `decision` in place of an earlier one on its entry. Returns it in its canonical spelling."""
    decision = replace(decision, entry=canonical(decision.entry, decision.kind))
    add_entries(connection, [decision.entry], decision)
    return decision


def add_entries(connection: Connection, entries: Sequence[str], terms: Decision, bulk: bool = False) -> None:
    """Store each of the distinct, canonical `entries` on the terms of one decision."""
    if terms.note and (len(terms.note) > MAX_NOTE_LENGTH or "\0" in terms.note):
        raise UserError(f"A note must be text of at most {MAX_NOTE_LENGTH:,} characters.")
    revision = next_revision(connection, bulk)
    # The entries travel as one JSON array, which both databases unpack far faster than they take rows.
    array = sql.literal(orjson.dumps(entries).decode(), sql.Text)
    is_sqlite = connection.dialect.name == "sqlite"
    unpacked = func.json_each(array) if is_sqlite else func.json_array_elements_text(array.cast(sql.JSON))
    entry = unpacked.table_valued("value").c.value
    values = asdict(terms) | {
        "group": terms.group or "",
        "inspection": terms.kind is Kind.UNINSPECTED,
        "timed": terms.expires is not None,
        "revision": 0 if bulk else revision,
    }
    del values["entry"]
    slot = and_(_column.group == values["group"], _column.inspection == values["inspection"])
    covering = and_(slot, _column.timed, _live())
    # Mostly there is none, and asking first saves a large import a second pass over its entries.
    if terms.expires is None and connection.scalar(select(sql.exists().where(covering))):
        _end(connection, and_(covering, _column.entry.in_(select(entry))), revision)
    constants = [sql.literal(value, _column[name].type) for name, value in values.items()]
    # Without a WHERE, SQLite reads ON CONFLICT as part of a join.
    rows = select(entry, *constants).where(true())
    insert = upsert(connection, list_entries).from_select(["entry", *values], rows)
    latest = {name: insert.excluded[name] for name in values if not _column[name].primary_key}
    key = list(list_entries.primary_key)
    # An import that took over such an entry would erase its note, and take it along when it is removed.
    stays = and_(_column.source.in_((TYPED, REVIEWED)), _column.kind == terms.kind, _column.expires.is_(None))
    replaced = None if terms.source in (TYPED, REVIEWED) else ~stays
    connection.execute(insert.on_conflict_do_update(index_elements=key, set_=latest, where=replaced))


def decisions_on(
    connection: Connection, entry: str, group: str | None = None, kind: Kind | None = None
) -> list[Decision]:
    """The decisions in force on exactly this entry. Adding them again, in order, undoes a change."""
    return list(_decisions(connection, _query(_named(entry, group, kind)).order_by(_column.timed)))


def remove_entry(
    connection: Connection, entry: str, group: str | None = None, kind: Kind | None = None
) -> list[Decision]:
    """Take `entry` off one list, or off all. Returns what was removed."""
    host = canonical(entry, kind)
    if not group and kind in (None, Kind.UNINSPECTED) and host in default_hosts(connection):
        # A default is withdrawn by a removed row that stands in its place.
        add_entry(connection, Decision(Kind.UNINSPECTED, host, source="default"))
    if removed := decisions_on(connection, entry, group, kind):
        _end(connection, _named(entry, group, kind), next_revision(connection, bulk=False))
    return removed


def remove_selected(connection: Connection, selection: Selection) -> None:
    _end(connection, _selected(selection), next_revision(connection, bulk=False))


def delete_batch(connection: Connection, selection: Selection, after: str, size: int) -> str | None:
    """Delete among the `size` entries that follow `after`. Returns where to go on, or None at the end."""
    next_revision(connection, bulk=True)
    following = _column.entry > after
    last: str | None = connection.scalar(
        select(_column.entry).where(following).order_by(_column.entry).offset(size).limit(1)
    )
    within = _column.entry <= last if last else true()
    connection.execute(sql.delete(list_entries).where(_selected(selection), following, within))
    return last


def read_selected(
    connection: Connection, selection: Selection, limit: int | None = None, offset: int = 0
) -> Iterator[Decision]:
    """The newest first, with large imports last."""
    query = _query(_selected(selection)).order_by(_column.revision.desc(), _column.entry.desc())
    return _decisions(connection, query.limit(limit).offset(offset).execution_options(yield_per=5000))


def count_selected(connection: Connection, selection: Selection) -> int:
    return connection.scalar(select(func.count()).select_from(list_entries).where(_selected(selection))) or 0


def default_hosts(connection: Connection) -> list[str]:
    """The built-in do-not-inspect hosts on which the user has made no lasting decision."""
    lasting = and_(_column.inspection, ~_column.timed, _column.group == "")
    decided = set(connection.scalars(select(_column.entry).where(_column.entry.in_(PINNED_HOSTS), lasting)))
    return [host for host in PINNED_HOSTS if host not in decided]


def _query(wanted: ColumnElement[bool]) -> sql.Select[*tuple[object, ...]]:
    return select(*(_column[each.name] for each in fields(Decision))).where(wanted)


def _decisions(connection: Connection, query: sql.Executable) -> Iterator[Decision]:
    with connection.execute(query) as rows:
        yield from (Decision(Kind(kind), entry, group or None, *rest) for kind, entry, group, *rest in rows)


def _live() -> ColumnElement[bool]:
    return _column.expires.is_(None) | (_column.expires > time.time())


def _named(entry: str, group: str | None, kind: Kind | None) -> ColumnElement[bool]:
    of_kind = _column.kind == kind if kind else true()
    return and_(_column.entry == canonical(entry, kind), _column.group == (group or ""), of_kind, _live())


def _selected(selection: Selection) -> ColumnElement[bool]:
    exact = {_column.kind: selection.kind, _column.group: selection.group, _column.source: selection.source}
    conditions = [column == value for column, value in exact.items() if value is not None]
    if search := (selection.search or "").replace("\0", ""):
        found = [column.icontains(search, autoescape=True) for column in (_column.entry, _column.note)]
        with suppress(EntryError):
            found.append(_column.entry.contains(parse_entry(search).rstrip("/"), autoescape=True))
        conditions.append(sql.or_(*found))
    return and_(_live(), true() if selection.kind in (None, Kind.BLOCK) else NOT_BLOCK, *conditions)


def _end(connection: Connection, wanted: ColumnElement[bool], revision: int) -> None:
    """Remove rows, but for what other gateways need in order to learn of it."""
    ended = {"expires": 0, "revision": revision, "author": None, "note": None}
    connection.execute(sql.update(list_entries).where(wanted).values(ended))
