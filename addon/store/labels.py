"""What reviewers decided, on the events and as examples for retraining."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from addon.store.event import Review
from addon.store.tables import events, labels
from model.assessment import Stage

MAX_REPEATS = 10_000


@dataclass(frozen=True, slots=True)
class Label:
    event: str | None
    """None for a page that was missed."""
    url: str
    """With query values masked."""
    site: str
    is_malicious: bool
    stage: Stage
    """Whose input `vector` is."""
    model: str
    vector: Mapping[str, float]


class Waiting:
    """The events that await review, read once for each site, however many of its pages are decided.

    Only a site's newest count, since SQLite can log nothing while a decision is being made.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sites: dict[str, defaultdict[str, list[tuple[int, str]]]] = {}

    def at_address(self, site: str, url: str) -> ColumnElement[bool]:
        return events.c.seq.in_([seq for seq, own in self._by_page(site)[_page_of(url)] if own == url])

    def at_pages(self, site: str, urls: Iterable[str]) -> ColumnElement[bool]:
        """With any query."""
        by_page = self._by_page(site)
        return events.c.seq.in_([seq for page in set(map(_page_of, urls)) for seq, _ in by_page[page]])

    def _by_page(self, site: str) -> defaultdict[str, list[tuple[int, str]]]:
        if site not in self._sites:
            found = self._sites.setdefault(site, defaultdict(list))
            query = select(events.c.seq, events.c.url).where(events.c.site == site, events.c.review.is_(None))
            for seq, url in self._connection.execute(query.order_by(events.c.seq.desc()).limit(MAX_REPEATS)):
                found[_page_of(url)].append((seq, url))
        return self._sites[site]


def _page_of(url: str) -> str:
    return url.partition("?")[0]


def add_labels(connection: Connection, decision: int, new: Sequence[Label]) -> None:
    rows = [asdict(label) | {"decision": decision, "time": time.time()} for label in new]
    connection.execute(insert(labels), rows)


def settle(connection: Connection, decision: int, review: Review, *conditions: ColumnElement[bool]) -> int:
    """Mark the chosen events that await review. Returns how many."""
    waiting = update(events).where(*conditions, events.c.follows.is_(None), events.c.review.is_(None))
    return connection.execute(waiting.values(review=review, decision=decision)).rowcount


def unsettle(connection: Connection, decision: int) -> None:
    """Take back the labels and marks of one decision."""
    connection.execute(delete(labels).where(labels.c.decision == decision))
    settled = update(events).where(events.c.decision == decision)
    connection.execute(settled.values(review=None, decision=None))
