"""Holding a body back until it is judged: when to judge, what to release, and when to cut."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from addon.gate.gate import FAULT, Gate, Passage
from addon.gate.visit import Reply
from addon.verdict.judge import TOO_LARGE
from addon.wire.bundles import FILLER_RATIO, is_worth_reading
from addon.wire.coding import Decoder
from addon.wire.media import SNIFF_BYTES, Doubt, Label, sniff
from features.content import MAX_DOCUMENT_BYTES, Content, Media

PATIENCE_SECONDS = 0.9
"""How long after its first byte a document may take to end, before its start is judged and released."""
GATHER_SECONDS = 0.1
"""How long later bytes wait for more."""
# Each judgement reads the document from its start. These bound the sum of what is read.
READS_PER_BYTE = 6
READ_BYTES_PER_SECOND = 256 * 1024
LIGHT_BYTES = 1536 * 1024
UNREADABLE = "its compression is damaged or of an unknown kind"

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Step:
    data: bytes = b""
    """The origin's own bytes that may go to the client now."""
    reply: Reply | None = None
    """Send this in the origin's place. If data has gone before, cut the stream."""
    is_last: bool = False
    """The hold is over. Without a reply, the rest of the body streams through."""


class Hold:
    """`add` each chunk. Call `decide` whenever `wait` has run out, and at the end of the body."""

    def __init__(
        self,
        gate: Gate,
        passage: Passage,
        label: Label,
        content_encoding: str = "",
        *,
        is_attachment: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._gate = gate
        self._passage = passage
        self._media = label.media
        self._charset = label.charset
        self._is_attachment = is_attachment
        self._clock = clock
        self._coding = content_encoding
        self._decoder = Decoder(content_encoding, LIGHT_BYTES)
        self._is_heavy = False
        self._began = clock()
        self._patience: float | None = None
        self._waiting_since: float | None = None
        self._released = self._judged = self._work = 0

    @property
    def wait(self) -> float | None:
        """Seconds until `decide` is due, or None while nothing new has come."""
        if self._waiting_since is None:
            return None
        if self._decoder.is_too_large or isinstance(self._media, Doubt):
            return 0.0
        size = max(len(self._decoder.raw), len(self._decoder.body))
        debt = self._work + size - READS_PER_BYTE * size
        earliest = max(self._patience or PATIENCE_SECONDS, debt / READ_BYTES_PER_SECOND)
        return max(0.0, max(self._began + earliest, self._waiting_since + GATHER_SECONDS) - self._clock())

    def add(self, chunk: bytes) -> None:
        """Not to be called while `decide` runs."""
        if not self._decoder.raw:
            self._began = self._clock()
        self._decoder.raw += chunk
        if self._waiting_since is None:
            self._waiting_since = self._clock()

    async def decide(self, *, is_end: bool = False, is_stalled: bool = False) -> Step:
        """`is_end` also for a body that was cut short, since a browser shows what came.

        `is_stalled` if no more will come until something is released, so that waiting is of no use.
        """
        passage = self._passage
        try:
            async with self._decoded(is_end):
                step = await self._decide(is_end, is_stalled)
        except Exception:
            logger.exception("Failed to read a response from %s", passage.visit.address.host)
            step = await self.give_up(FAULT)
        if passage.is_flagged:
            self._gate.marks.add(passage.visit.address, self._clock() - self._began)
        return step

    async def give_up(self, cause: str) -> Step:
        """Stop reading. A saved file keeps its URL verdict, as does a script that is not mere filler."""
        is_filler = len(self._decoder.body) > max(MAX_DOCUMENT_BYTES, FILLER_RATIO * len(self._decoder.raw))
        if (self._media is Media.SCRIPT and not is_filler) or (self._is_attachment and cause == TOO_LARGE):
            return self._last(await self._gate.wave(self._passage))
        return self._last(await self._gate.give_up(self._passage, cause, is_released=self._released > 0))

    @asynccontextmanager
    async def _decoded(self, is_end: bool) -> AsyncIterator[None]:
        """Heavy bodies queue as they came, so that a crowd of small bombs is not unpacked all at once."""
        if not self._is_heavy:
            await self._decode(is_end)
            if not self._decoder.is_too_large:
                yield
                return
            raw, self._is_heavy = self._decoder.raw, True
            self._decoder = Decoder(self._coding, MAX_DOCUMENT_BYTES)
            self._decoder.raw += raw
        async with self._gate.heavy:
            await self._decode(is_end)
            yield

    async def _decode(self, is_end: bool) -> None:
        if self._decoder.is_coded:
            await asyncio.to_thread(self._decoder.advance, is_end)

    async def _decide(self, is_end: bool, is_stalled: bool) -> Step:
        decoder = self._decoder
        if isinstance(doubt := self._media, Doubt):
            is_plain = not (decoder.is_ambiguous or decoder.is_unreadable)
            self._media = sniff(doubt, bytes(decoder.body[:SNIFF_BYTES])) if is_plain else Media.HTML
            if self._media is doubt and not (is_end or decoder.is_too_large):
                self._waiting_since = None
                return Step()
            if self._media is doubt:
                self._media = Media.HTML
        if not isinstance(self._media, Media):
            return self._last(await self._gate.wave(self._passage))
        if decoder.is_too_large:
            return await self.give_up(TOO_LARGE)
        if not (is_end or is_stalled or self._is_due()):
            return Step()
        if (reply := await self._judge(self._media, is_end)) or self._passage.is_settled:
            return self._last(reply)
        if decoder.is_unreadable:
            return await self.give_up(UNREADABLE)
        return Step(self._release(), is_last=is_end)

    def _is_due(self) -> bool:
        if self._patience is None:
            # A page that was cut gets the time that it took, so that a reload shows the block page.
            self._patience = self._gate.marks.patience(self._passage.visit.address) or PATIENCE_SECONDS
        return not self.wait

    async def _judge(self, media: Media, is_end: bool) -> Reply | None:
        decoder = self._decoder
        readings = (decoder.body, decoder.raw) if decoder.is_ambiguous else (decoder.body,)
        size = sum(map(len, readings))
        if size == self._judged and not (is_end and size):
            return None
        self._judged = size
        self._work += size
        for reading in readings:
            content = Content(bytes(reading), media, self._charset, is_framed=self._passage.visit.is_framed)
            if media is Media.SCRIPT and not is_worth_reading(content.body):
                continue
            reply = await self._gate.inspect(
                self._passage, content, is_whole=is_end, is_released=self._released > 0
            )
            if reply or self._passage.is_settled:
                return reply
        return None

    def _last(self, reply: Reply | None) -> Step:
        return Step(b"" if reply else self._release(), reply, is_last=True)

    def _release(self) -> bytes:
        data = bytes(memoryview(self._decoder.raw)[self._released :])
        self._released += len(data)
        self._waiting_since = None
        return data
