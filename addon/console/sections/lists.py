"""The block, allow and do-not-inspect lists."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Request, Response

from addon.console.changes import Outcome, duration, expiry, put_on_list, take_off_list
from addon.console.desk import AtDesk
from addon.console.rendering import page
from addon.console.review import Body, Minutes, Note
from addon.console.section import MenuItem, Section
from addon.errors import UserError
from addon.lists.entry import Kind, address_of_host
from addon.lists.feeds import feed_status
from addon.lists.index import Lists
from addon.lists.rows import Decision, Selection, default_hosts, read_selected
from addon.lists.rule import leaves_tenants_out
from addon.store.audit import Deed, add_audit_line
from addon.store.filters import Words
from addon.store.handshakes import Failures, failed_handshakes
from features.address import AddressError

PAGE_ENTRIES = 100
MAX_SUGGESTIONS = 20

section = Section(menu=(MenuItem("Lists", "/lists", "i"),))

Search = Annotated[Words, Query(description="Part of an entry or its note.")]
Offset = Annotated[int, Query(ge=0, le=10**9)]


class NewEntry(Body):
    entry: Words
    """A host or a URL."""
    minutes: Minutes | None = None
    """How long it lasts. Unset: for good."""
    group: Words | None = None
    """Unset: for everyone."""
    note: Note | None = None


@dataclass(frozen=True, slots=True)
class Feed:
    name: str
    entries: int
    updated: float | None
    error: str | None


@dataclass(frozen=True, slots=True)
class ListPage:
    entries: list[Decision]
    """A hundred, newest first."""
    has_more: bool
    feeds: list[Feed]
    defaults: list[str]
    """The built-in hosts that go uninspected."""
    suggestions: list[Failures]
    """Hosts that are inspected, and whose clients failed to shake hands with the filter."""


@section.api.get("/lists/{kind}")
def list_entries(desk: AtDesk, kind: Kind, search: Search = "", offset: Offset = 0) -> ListPage:
    """Your own entries, and what else adds to that list."""
    with desk.database.connect() as connection:
        entries = list(
            read_selected(connection, Selection(kind, search=search.strip()), PAGE_ENTRIES + 1, offset)
        )
        defaults = default_hosts(connection) if kind is Kind.UNINSPECTED else []
        failed = failed_handshakes(connection) if kind is Kind.UNINSPECTED else []
    suggestions = [each for each in failed if _is_undecided(desk.runtime.lists, each.host)][:MAX_SUGGESTIONS]
    feeds = [
        Feed(
            feed.name, (status := feed_status(desk.runtime.home, feed)).entries, status.updated, status.error
        )
        for feed in desk.runtime.settings.feeds
        if kind is (Kind.ALLOW if feed.allows else Kind.BLOCK)
    ]
    return ListPage(entries[:PAGE_ENTRIES], len(entries) > PAGE_ENTRIES, feeds, defaults, suggestions)


@section.api.post("/lists/{kind}")
def add_entry(desk: AtDesk, kind: Kind, new: NewEntry) -> Outcome:
    """In place of an earlier decision on the same entry."""
    if new.group and desk.runtime.policies.named(new.group) is None:
        raise UserError(f"There is no group named {new.group!r}.")
    actor, terms = desk.account.name, f"{kind} list, {duration(new.minutes)}"
    decision = Decision(kind, new.entry, new.group, expiry(new.minutes), actor, new.note)
    with desk.changing() as connection:
        change = put_on_list(connection, decision)
        line = add_audit_line(
            connection, actor, Deed.LISTED, change.entry, terms, note=new.note, restore=change
        )
    is_partial = kind is Kind.ALLOW and leaves_tenants_out(change.entry)
    caveat = " What strangers publish there is still judged." if is_partial else ""
    return Outcome(f"Added {change.entry} to the {terms}.{caveat}", (line,))


@section.api.delete("/lists/{kind}")
def remove_entry(desk: AtDesk, kind: Kind, entry: Words, group: Words | None = None) -> Outcome:
    """Take an entry off a list."""
    with desk.changing() as connection:
        change, actor = take_off_list(connection, kind, entry, group), desk.account.name
        line = add_audit_line(connection, actor, Deed.UNLISTED, change.entry, f"{kind} list", restore=change)
    return Outcome(f"Removed {change.entry}.", (line,))


@section.views.get("/lists")
def lists_view(
    request: Request, desk: AtDesk, kind: Kind = Kind.BLOCK, search: Search = "", offset: Offset = 0
) -> Response:
    found = list_entries(desk, kind, search, offset)
    return page(request, "lists", kind=kind, search=search, found=found, following=offset + PAGE_ENTRIES)


def _is_undecided(lists: Lists, host: str) -> bool:
    try:
        listing = lists.match(address_of_host(host))
    except AddressError:
        return False
    return not (lists.is_uninspected(host) or (listing and listing.blocks))
