"""A choice of events. The console's address, the API and `lurewall log` all take these."""

import re
import time
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator
from sqlalchemy import ColumnElement, and_, func, or_, select

from addon.span import seconds_in
from addon.store.event import Happening, Review
from addon.store.tables import events
from features.address import AddressError, parse_address, refanged
from features.identity.site import site_of
from model.assessment import Stage

_EVENT_ID = re.compile(r"\d[0-9a-hjkmnp-tv-z]{17}")


class State(StrEnum):
    OPEN = "open"
    """Flagged by the detector, and not yet reviewed."""
    REPORTED = "reported"
    """Called a mistake on the block page, and not yet reviewed."""
    FALSE_ALARM = Review.FALSE_ALARM.value
    CONFIRMED = Review.CONFIRMED.value


def moment(text: str) -> float:
    """The Unix time meant by an age such as `24h`, or by an ISO 8601 date or time, in UTC unless it says."""
    if (age := seconds_in(text)) is not None:
        return time.time() - age
    try:
        when = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f"expected an age such as 24h, or a date such as 2027-01-31, not {text!r}") from None
    return when.replace(tzinfo=when.tzinfo or UTC).timestamp()


def _is_moment(text: str) -> str:
    moment(text)
    return text


Words = Annotated[str, Field(max_length=2048, pattern=r"^[^\x00]*$")]
"""Text that both databases can hold."""
Moment = Annotated[Words, AfterValidator(_is_moment)]


class Filters(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, use_attribute_docstrings=True
    )

    search: Words | None = None
    """Part of an address, or a whole event id, client or user."""
    since: Moment | None = None
    """From this age (30m, 24h, 7d) or ISO 8601 date or time, in UTC unless it says."""
    until: Moment | None = None
    """Before this age, date or time."""
    action: Happening | None = None
    """What happened."""
    state: State | None = None
    """How far its review has come."""
    site: Words | None = None
    """A site, or any address on it."""
    client: Words | None = None
    """A client's address, as logged."""
    user: Words | None = None
    """A user's name, as logged."""
    group: Words | None = None
    """A policy group's name."""
    reason: Words | None = None
    """The code of a reason."""
    brand: Words | None = None
    """The imitated brand."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value is not None and str(value).strip()}

    @property
    def reads_addresses(self) -> bool:
        return bool(self.search and not _EVENT_ID.fullmatch(self.search.lower()))

    def conditions(self) -> list[ColumnElement[bool]]:
        # `+ 0` keeps SQLite off the index of times, after which it would sort the whole period.
        when = events.c.time + 0
        chosen = [
            events.c[name] == value
            for name in ("action", "client", "user", "group", "brand")
            if (value := getattr(self, name))
        ]
        if self.search:
            chosen.append(_matching(self.search))
        if self.since:
            chosen.append(when >= moment(self.since))
        if self.until:
            chosen.append(when < moment(self.until))
        if self.site:
            chosen.append(events.c.site == _site_named(self.site))
        if self.state:
            chosen.append(_in_state(self.state))
        if self.reason:
            chosen.append(events.c.codes.contains(f" {self.reason} ", autoescape=True))
        return chosen


def _site_named(text: str) -> str:
    try:
        return site_of(parse_address(refanged(text))).name
    except AddressError:
        return text


def _in_state(state: State) -> ColumnElement[bool]:
    if state is State.REPORTED:
        later = events.alias()
        reported = select(later.c.follows).where(
            later.c.follows.is_not(None), later.c.action == Happening.REPORT
        )
        return and_(events.c.review.is_(None), events.c.id.in_(reported))
    if state is State.OPEN:
        # What a list blocked was decided by whoever made the list.
        by_detector = and_(events.c.action == Happening.BLOCK, events.c.stage != Stage.POLICY)
        return and_(events.c.review.is_(None), or_(events.c.action == Happening.WARN, by_detector))
    return events.c.review == state


def _matching(text: str) -> ColumnElement[bool]:
    if _EVENT_ID.fullmatch(text.lower()):
        return events.c.id == text.lower()
    # A pasted address holds query values, which the log does not.
    part = refanged(text).partition("#")[0].partition("?")[0] or text
    escaped = re.sub(r"[%_^]", r"^\g<0>", part.lower())
    in_url = func.coalesce(events.c.lower_url, events.c.url).like(f"%{escaped}%", "^")
    return or_(in_url, events.c.user == text, events.c.client == text)
