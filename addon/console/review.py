"""A reviewer's decision: a list entry, labels for retraining, marks on the events, and a line of audit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import ColumnElement, Connection, and_, or_, select

from addon.console.changes import Outcome, duration, expiry, put_on_list
from addon.console.desk import Desk
from addon.console.reach import Scope, entry_for
from addon.errors import UserError
from addon.gate.journal import masked
from addon.lists.entry import Kind
from addon.lists.rows import REVIEWED, Decision
from addon.store.audit import Deed, add_audit_line
from addon.store.event import WHOLE_EVENTS, Event, Review
from addon.store.filters import Words
from addon.store.labels import Label, Waiting, add_labels, settle
from addon.store.log import read_records
from addon.store.tables import details, events
from addon.verdict.judge import Case, Judge
from features.address import Address, parse_address
from features.identity.site import site_of

Minutes = Annotated[int, Field(ge=1, le=10 * 525_600)]
Note = Annotated[Words, Field(max_length=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Terms(Body):
    scope: Scope = Scope.PAGE
    """`page` is the address's path, with any query, and what lies under it."""
    minutes: Minutes | None = None
    """How long the list entry lasts. Unset: for good."""
    note: Note | None = None


@dataclass(frozen=True, slots=True)
class _Subject:
    """What one line of the audit trail is about."""

    address: Address
    entry: str | None
    labels: Sequence[Label]
    covered: ColumnElement[bool]
    """The events that it settles."""
    groups: Sequence[str | None] = (None,)
    """Of those who were stopped."""

    @property
    def is_malicious(self) -> bool:
        return self.labels[0].is_malicious


def decide(desk: Desk, event_ids: Sequence[str], review: Review, terms: Terms) -> Outcome:
    with desk.changing() as connection:
        alike: defaultdict[tuple[str, str | None, str], list[Event]] = defaultdict(list)
        for event in _unsettled(connection, event_ids):
            entry = _entry(desk, parse_address(event.url), review, terms, is_masked=True)
            alike[event.site, entry, "" if entry else event.url_hash].append(event)
        waiting = Waiting(connection)
        subjects = [_subject_of(same, entry, review, waiting) for (_, entry, _), same in alike.items()]
        lines = [_record(connection, desk.account.name, Deed(review), each, terms) for each in subjects]
    return Outcome(_message(desk, subjects, terms), tuple(lines))


def report_missed(desk: Desk, case: Case, terms: Terms) -> Outcome:
    runtime, address = desk.runtime, case.address
    detector = runtime.judge.detector
    # Without the lists, which would answer before the model had made a vector.
    verdict = Judge(detector).verdicts([case], runtime.policies.default, explain=True)[0]
    site, url = site_of(address).name, masked(address)
    label = Label(None, url, site, True, verdict.stage, detector.version, verdict.vector)
    entry = _entry(desk, address, Review.CONFIRMED, terms, is_masked=False)
    with desk.changing() as connection:
        subject = _Subject(address, entry, [label], Waiting(connection).at_address(site, url))
        line = _record(connection, desk.account.name, Deed.MISSED, subject, terms)
    return Outcome(_message(desk, [subject], terms), (line,))


def _unsettled(connection: Connection, event_ids: Sequence[str]) -> list[Event]:
    """A continue, submit or report stands for the event that it follows."""
    named = connection.execute(select(events.c.id, events.c.follows).where(events.c.id.in_(event_ids)))
    stops = [follows or own for own, follows in named]
    records = read_records(connection, WHOLE_EVENTS.where(events.c.id.in_(stops)).order_by(events.c.seq))
    if not records:
        raise UserError("There is no such event in the log.")
    if not (waiting := [record.event for record in records if record.review is None]):
        raise UserError("That is already settled. Undo the earlier decision first.")
    return waiting


def _entry(desk: Desk, address: Address, review: Review, terms: Terms, is_masked: bool) -> str | None:
    """One bad page on a popular site is no reason to block all of it."""
    spares_site = review is Review.CONFIRMED and desk.runtime.judge.detector.is_familiar(address)
    return entry_for(address, terms.scope, spares_site, is_masked)


def _subject_of(same: Sequence[Event], entry: str | None, review: Review, waiting: Waiting) -> _Subject:
    is_malicious = review is Review.CONFIRMED
    labels = {e.url_hash: Label(e.id, e.url, e.site, is_malicious, e.stage, e.model, e.vector) for e in same}
    address, groups = parse_address(same[0].url), list(dict.fromkeys(event.group for event in same))
    return _Subject(address, entry, list(labels.values()), _covered(same, entry, waiting), groups)


def _covered(same: Sequence[Event], entry: str | None, waiting: Waiting) -> ColumnElement[bool]:
    first = same[0]
    if entry == first.site:
        return events.c.site == entry
    if entry is None:
        hashed = select(details.c.url_hash).where(details.c.event == events.c.id).scalar_subquery()
        repeats = and_(waiting.at_address(first.site, first.url), hashed == first.url_hash)
    else:
        repeats = waiting.at_pages(first.site, [event.url for event in same])
    return or_(events.c.id.in_([event.id for event in same]), repeats)


def _record(connection: Connection, actor: str, deed: Deed, subject: _Subject, terms: Terms) -> int:
    kind, review = (
        (Kind.BLOCK, Review.CONFIRMED) if subject.is_malicious else (Kind.ALLOW, Review.FALSE_ALARM)
    )
    about, site, change, detail = subject.labels[0].url, subject.labels[0].site, None, "no list entry"
    if subject.entry:
        about, detail = subject.entry, f"{kind}ed {duration(terms.minutes)}"
        decision = Decision(kind, about, None, expiry(terms.minutes), actor, terms.note, REVIEWED)
        change = put_on_list(connection, decision)
    line = add_audit_line(connection, actor, deed, about, detail, note=terms.note, site=site, restore=change)
    add_labels(connection, line, subject.labels)
    settle(connection, line, review, subject.covered)
    return line


def _message(desk: Desk, subjects: Sequence[_Subject], terms: Terms) -> str:
    said = []
    if listed := [subject.entry for subject in subjects if subject.entry]:
        what = listed[0] if len(listed) == 1 else f"{len(listed)} entries"
        said.append(
            f"{'Blocked' if subjects[0].is_malicious else 'Allowed'} {what} {duration(terms.minutes)}."
        )
    for subject in subjects:
        if subject.entry is None:
            said.append(
                f"Labelled, but not listed: an entry would cover other pages of {subject.address.host} too. "
                "Add the page's full address under Lists."
            )
            continue
        for group in subject.groups:
            other = desk.runtime.lists.match(subject.address, group)
            if other and other.blocks != subject.is_malicious:
                said.append(
                    f"The entry {other.entry} ({other.source}) outranks this, and still says otherwise."
                )
    return " ".join(list(dict.fromkeys(said))[:3])
