"""Fetching the pages of labelled addresses into a corpus, in a way that can be stopped and taken up again."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

import orjson

from addon.data.live import content_of, text_of
from addon.data.manners import LaterError, Manners, owner_of
from addon.data.tally import RowError, Tally
from addon.data.writer import CorpusWriter
from addon.fetcher import Fetcher, FetchError, PrivateAddressError
from addon.hostfacts.inquiry import Inquirer
from features.address import Address, parse_address
from features.content import Media
from features.identity.site import site_of
from model.corpus import Row

SAVE_SECONDS = 30
STORED, PUT_OFF = "stored", "put off"


class Progress:
    """`collected.jsonl`: how each listed address ended. It is written after the pages that it speaks of."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "collected.jsonl"
        self._unsaved: list[bytes] = []
        self._outcomes: dict[str, tuple[int, str]] = {}
        """The last line about each address, after its number."""
        with suppress(FileNotFoundError), self._path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                # The last line of a run that was killed may be cut.
                with suppress(ValueError, LookupError, TypeError):
                    entry = orjson.loads(line)
                    self._outcomes[entry["url"]] = number, entry["outcome"]

    def waiting(self, rows: Iterable[Row], retries: bool) -> list[Row]:
        """Those never tried come first, so that a run with a limit always gets further."""
        turns = [(*self._outcomes.get(row.url, (0, PUT_OFF)), row) for row in in_turns(rows)]
        return [
            row
            for _, outcome, row in sorted(turns, key=lambda turn: turn[0])
            if outcome == PUT_OFF or (retries and outcome != STORED)
        ]

    def note(self, url: str, outcome: str) -> None:
        self._unsaved.append(orjson.dumps({"url": url, "outcome": outcome}))

    def save(self) -> None:
        if self._unsaved:
            with self._path.open("ab") as lines:
                lines.write(b"\n".join([b"", *self._unsaved]))
            self._unsaved.clear()


def in_turns(rows: Iterable[Row]) -> list[Row]:
    """One row of each site, then the next of each, so that no site keeps all the workers waiting."""
    by_owner: defaultdict[str, list[Row]] = defaultdict(list)
    turns = []
    for row in rows:
        earlier = by_owner[owner_of(parse_address(row.url))]
        turns.append((len(earlier), row))
        earlier.append(row)
    return [row for _, row in sorted(turns, key=lambda turn: turn[0])]


@dataclass
class Collector:
    writer: CorpusWriter
    progress: Progress
    fetcher: Fetcher
    manners: Manners
    hosts: Inquirer
    is_familiar: Callable[[Address], bool]
    tally: Tally
    _saved: float = field(default_factory=time.monotonic)

    async def collect(self, rows: Iterable[Row], workers: int, advance: Callable[[], object]) -> None:
        async def work(queue: Iterator[Row]) -> None:
            for row in queue:
                await self._collect(row)
                advance()
                if time.monotonic() > self._saved + SAVE_SECONDS:
                    self._save()

        queue = iter(rows)
        try:
            await asyncio.gather(*(work(queue) for _ in range(workers)))
        finally:
            self._save()

    async def _collect(self, row: Row) -> None:
        try:
            self.writer.add(await self._page(row))
        except (FetchError, RowError) as error:
            self.tally.note(f"not stored: {error}", row.url)
            is_put_off = isinstance(error, LaterError | PrivateAddressError)
            self.progress.note(row.url, PUT_OFF if is_put_off else str(error))
        else:
            self.progress.note(row.url, STORED)

    async def _page(self, row: Row) -> Row:
        response = await self.fetcher.get(parse_address(row.url), self.manners.ask_leave)
        address, site = response.address, site_of(response.address).name
        self.manners.heed(address, response.status)
        if response.status != 200:
            raise RowError(f"status {response.status}")
        # Kits send crawlers to the real brand or a search engine, which must not inherit the label.
        if row.is_malicious and site != row.site and self.is_familiar(address):
            raise RowError("it now leads to a well-known site")
        content = await content_of(response, self.hosts)
        if content is None or content.media is not Media.HTML or not content.body.strip():
            raise RowError("not an HTML page")
        today = datetime.now(UTC).date().isoformat()
        page = replace(row, url=address.url, site=site, date=today, capture="fetched", template="")
        return replace(page, html=text_of(content), host=content.host)

    def _save(self) -> None:
        self.writer.commit()
        self.progress.save()
        self._saved = time.monotonic()
