"""One event: why it happened, what led there, who else met the site, and the evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from fastapi import HTTPException, Path, Request, Response
from starlette.responses import HTMLResponse

from addon.console.desk import AtDesk
from addon.console.reach import Scope, entry_for
from addon.console.rendering import page
from addon.console.section import Section
from addon.evidence.evidence import Evidence, find_evidence
from addon.store.export import ExportedEvent
from addon.store.log import find_record
from addon.store.search import searching
from addon.store.triage import Visitor, follow_ups, visitors
from features.address import parse_address
from features.host import HostFacts

section = Section()

EventId = Annotated[str, Path(pattern=r"^\w{1,40}$")]

# A second lock: the snapshot itself holds nothing that could run or load.
_SNAPSHOT_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'; "
    "frame-ancestors 'self'"
)


@dataclass(frozen=True, slots=True)
class Reach:
    """The list entries that a false alarm and a confirmation would make."""

    scope: Scope
    allows: str | None
    blocks: str | None


@dataclass(frozen=True, slots=True)
class Dossier:
    event: ExportedEvent
    decision: int | None
    """The line of the audit trail that settled it."""
    reaches: list[Reach]
    follow_ups: list[ExportedEvent]
    visitors: list[Visitor]
    evidence: Evidence | None
    vector: Mapping[str, float]


@section.api.get("/events/{event_id}")
def get_event(desk: AtDesk, event_id: EventId) -> Dossier:
    """All that is known of an event. A continue, submit or report gives the event that it follows."""
    with searching(desk.database) as connection:
        record = find_record(connection, event_id.lower())
        if record is None:
            raise HTTPException(404, "There is no such event. It may have been erased, or grown too old.")
        if record.event.follows:
            record = find_record(connection, record.event.follows) or record
        event, address = record.event, parse_address(record.event.url)
        is_popular = desk.runtime.judge.detector.is_familiar(address)
        return Dossier(
            ExportedEvent.of(record),
            record.decision,
            [Reach(s, entry_for(address, s, False), entry_for(address, s, is_popular)) for s in Scope],
            [ExportedEvent.of(later) for later in follow_ups(connection, event.id)],
            visitors(connection, event.site),
            find_evidence(connection, event.id),
            event.vector,
        )


@section.views.get("/events/{event_id}")
def event_view(request: Request, desk: AtDesk, event_id: EventId) -> Response:
    dossier = get_event(desk, event_id)
    event = dossier.event
    host_facts = HostFacts.from_json(event.host).lines() if event.host else []
    return page(request, "event", dossier=dossier, address=parse_address(event.url), host_facts=host_facts)


@section.views.get("/events/{event_id}/snapshot")
def snapshot_view(request: Request, desk: AtDesk, event_id: EventId) -> Response:
    with desk.database.connect() as connection:
        evidence = find_evidence(connection, event_id)
    if evidence is None:
        raise HTTPException(404, "No copy of this page is kept.")
    return HTMLResponse(evidence.snapshot, headers={"Content-Security-Policy": _SNAPSHOT_POLICY})
