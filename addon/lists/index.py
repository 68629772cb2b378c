"""Looking an address up in the lists, from local files alone."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from addon.home import Home
from addon.lists.entry import Kind, address_of_host, authority, covering_entries, covering_hosts
from addon.lists.pinned import PINNED_HOSTS
from addon.lists.rule import Rule
from addon.lists.table import Probe, Table, probes
from addon.settings.schema import FeedSettings, Settings
from features.address import Address, AddressError

WHOLE = "whole.index"
"""Every decision, as of some revision."""
RECENT = "recent.index"
"""What has changed since, so that one more decision does not rewrite a million."""


@dataclass(frozen=True, slots=True)
class Listing:
    blocks: bool
    entry: str
    source: str


def feed_index(home: Home, feed: FeedSettings) -> Path:
    # With the kind in the name, a block list is never read as an allow list after a change of settings.
    return home.lists / f"{Kind.ALLOW if feed.allows else Kind.BLOCK}-feed-{feed.name}.index"


class Lists:
    def __init__(self, home: Home, settings: Settings | None = None) -> None:
        """Without `settings`, groups have no lists of their own and there are no feeds."""
        self._home = home
        self._open: dict[Path, tuple[tuple[int, int], Table | None]] = {}
        self._own: list[Table] = []
        self._feeds: list[tuple[FeedSettings, Table]] = []
        self.apply(settings)

    def apply(self, settings: Settings | None) -> None:
        rows = [
            (entry, Rule(kind, f"group {group.name}", group.name).encode())
            for group in (settings.groups if settings else ())
            for kind, entries in ((Kind.BLOCK, group.block), (Kind.ALLOW, group.allow))
            for entry in entries
        ]
        self._configured = Table.of(rows)
        self._subscriptions = settings.feeds if settings else ()
        self.refresh()

    def refresh(self) -> None:
        # In this order, `whole` is never older than the one that `recent` was written against.
        recent, whole = self._table(self._home.lists / RECENT), self._table(self._home.lists / WHOLE)
        if recent and whole and not _is_newer(recent, whole):
            recent = None
        self._own = [table for table in (recent, whole, self._configured) if table and table.count]
        feeds = sorted(self._subscriptions, key=lambda feed: feed.allows)
        self._feeds = [
            (feed, table) for feed in feeds if (table := self._table(feed_index(self._home, feed)))
        ]
        self._tables = [*self._own, *(table for _, table in self._feeds)]

    def match(self, address: Address, group: str | None = None) -> Listing | None:
        """The user's own most specific entry for `address`, or else the feeds' most specific."""
        if not (tables := self._tables):
            return None
        server = authority(address).encode()
        has_urls = any(table.may_hold_urls(server) for table in tables)
        entries = covering_entries(address) if has_urls else covering_hosts(address.host)
        wanted = probes(entries)
        if not (listed := {entry for table in tables for entry, _ in table.find(wanted)}):
            return None
        wanted = probes(listed)
        for rules in (self._own_rules, self._feed_rules):
            for entry, rule in rules(wanted, group):
                if rule.kind != Kind.UNINSPECTED and _is_live(rule) and rule.applies(entry, address):
                    return Listing(rule.kind == Kind.BLOCK, entry, rule.source)
        return None

    def is_uninspected(self, host: str, group: str | None = None) -> bool:
        try:
            hosts = covering_hosts(address_of_host(host).host)
        except AddressError:
            return False
        rules = [
            found for found in self._own_rules(probes(hosts), group) if found[1].kind == Kind.UNINSPECTED
        ]
        withdrawn = {entry for entry, rule in rules if not (rule.timed or rule.group)}
        return any(_is_live(rule) for _, rule in rules) or any(
            name in PINNED_HOSTS and name not in withdrawn for name in hosts
        )

    def _own_rules(self, wanted: list[Probe], group: str | None) -> Iterator[tuple[str, Rule]]:
        """The most specific first. On one entry: the group's before everyone's, timed before lasting."""
        current: dict[tuple[int, bool, bool, bool, bool], tuple[str, Rule]] = {}
        configured = self._configured
        for table in self._own:
            for entry, value in table.find(wanted):
                if (rule := Rule.decode(value)).group in ("", group):
                    slot = (
                        not rule.group,
                        table is configured,
                        not rule.timed,
                        rule.kind == Kind.UNINSPECTED,
                    )
                    current.setdefault((-len(entry), *slot), (entry, rule))
        return (current[place] for place in sorted(current))

    def _feed_rules(self, wanted: list[Probe], group: str | None) -> Iterator[tuple[str, Rule]]:
        found = [
            (entry, Rule(Kind.ALLOW if feed.allows else Kind.BLOCK, f"feed {feed.name}"))
            for feed, table in self._feeds
            if not feed.groups or group in feed.groups
            for entry, _ in table.find(wanted)
        ]
        return iter(sorted(found, key=lambda pair: -len(pair[0])))

    def _table(self, path: Path) -> Table | None:
        try:
            status = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        stamp = (status.st_ino, status.st_mtime_ns)
        if path not in self._open or self._open[path][0] != stamp:
            self._open[path] = (stamp, Table.open(path))
        return self._open[path][1]


def _is_live(rule: Rule) -> bool:
    return rule.expires is None or rule.expires > time.time()


def _is_newer(recent: Table, whole: Table) -> bool:
    return (
        recent.version.database == whole.version.database and recent.version.revision > whole.version.revision
    )
