"""The log: reading it, exporting it, and settling what is in it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field
from starlette.responses import StreamingResponse

from addon.console.changes import Outcome
from addon.console.desk import AtDesk
from addon.console.rendering import page
from addon.console.review import Terms, decide
from addon.console.section import MenuItem, Section
from addon.store.event import Review
from addon.store.export import ExportedEvent, Format, export
from addon.store.filters import Filters, Words
from addon.store.log import Cursor, newest
from addon.store.triage import MAX_PAGES_OF_SITE, PAGE_LINES, triage_page

section = Section(menu=(MenuItem("Log", "/log", "l"), MenuItem("Reports", "/log?state=reported", "r")))

_MEDIA = {Format.CSV: "text/csv; charset=utf-8", Format.JSONL: "application/jsonl"}


class EventQuery(Filters):
    before: Cursor | None = None
    """From the previous page."""
    limit: int = Field(100, ge=1, le=1000)


class ExportQuery(Filters):
    format: Format = Format.JSONL


class LogQuery(Filters):
    before: Cursor | None = None
    flat: bool = False


class Ruling(Terms):
    events: list[Words] = Field(min_length=1, max_length=PAGE_LINES * MAX_PAGES_OF_SITE)
    """Their ids. Those that are already settled are left as they are."""
    review: Review


@dataclass(frozen=True, slots=True)
class EventPage:
    events: list[ExportedEvent]
    before: int | None
    """Asks for the next page, if there is one."""


@section.api.get("/events")
def list_events(desk: AtDesk, query: Annotated[EventQuery, Query()]) -> EventPage:
    """The matching events, newest first."""
    records = newest(desk.database, query, query.limit + 1, query.before)
    shown = records[: query.limit]
    return EventPage(list(map(ExportedEvent.of, shown)), shown[-1].seq if len(records) > len(shown) else None)


@section.api.get("/export", response_class=StreamingResponse)
def export_events(desk: AtDesk, query: Annotated[ExportQuery, Query()]) -> StreamingResponse:
    """Every matching event, oldest first, as CSV or JSON Lines."""
    headers = {"Content-Disposition": f'attachment; filename="lurewall-log.{query.format}"'}
    return StreamingResponse(export(desk.database, query, query.format), 200, headers, _MEDIA[query.format])


@section.api.post("/decisions")
def add_decision(desk: AtDesk, ruling: Ruling) -> Outcome:
    """Allow events' pages or sites as false alarms, or confirm and block them."""
    return decide(desk, ruling.events, ruling.review, ruling)


@section.views.get("/log")
def log_view(request: Request, desk: AtDesk, query: Annotated[LogQuery, Query()]) -> Response:
    folds = not (query.flat or query.site)
    found = triage_page(desk.database, query, query.before, folds)
    filters = query.model_dump(mode="json", include=set(Filters.model_fields), exclude_none=True)
    return page(request, "log", found=found, query=query, filters=filters, folds=folds)
