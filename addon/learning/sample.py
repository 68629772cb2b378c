"""A bounded sample of the vectors that the models have lately seen."""

import hmac
import time
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
from sqlalchemy import delete, select

from addon.home import Home
from addon.store.database import Store, upsert
from addon.store.tables import samples
from features.address import Address
from features.content import Content
from features.identity.site import site_of
from model.assessment import Action, Assessment, Sensitivity, Stage, Stance
from model.detector import Detector
from model.learning.cases import Cases
from model.learning.lessons import Lesson, matrix_of, parts_of, rulings_behind, window_of

KEEP_DAYS = 14
SLOTS = 4096
"""For each class of each part. A site always takes the same slot, and shares it with countless others."""
ROUND_SECONDS = 2.0
MAX_PAGE_BYTES = 256 * 1024
"""The parser keeps the interpreter until it is done, so a larger page would hold up requests."""

_DAY = 86_400
_IN_A_ROUND = {Stage.URL: 8, Stage.PAGE: 1}


class Sample:
    """A request is only noted here. A thread makes vectors of the newest few, and drops the rest."""

    def __init__(self, home: Home, store: Store) -> None:
        self._secret, self._store = home.key("sample"), store
        self._offered: dict[tuple[Stage, bool], deque[tuple[Address, Content | None]]] = {
            (stage, is_flagged): deque(maxlen=most)
            for stage, most in _IN_A_ROUND.items()
            for is_flagged in (False, True)
        }
        self._period = (0, "")
        self._filled: set[tuple[Stage, bool, int]] = set()

    def offer(self, verdict: Assessment, address: Address, content: Content | None = None) -> None:
        queue = self._offered.get((verdict.stage, verdict.action is not Action.ALLOW))
        if queue is not None and (content is None or len(content.body) <= MAX_PAGE_BYTES):
            queue.append((address, content))

    def keep(self, detector: Detector) -> None:
        """One round."""
        if (period := (_today(), detector.version)) != self._period:
            self._period, self._filled = period, set()
        rows = [
            {"part": stage, "is_flagged": is_flagged, "slot": slot, "vector": vector}
            | {"day": period[0], "model": detector.version}
            for stage, is_flagged in self._offered
            for slot, vector in self._vectors(stage, is_flagged, detector)
        ]
        if rows:
            with self._store.local.begin() as connection:
                insert = upsert(connection, samples)
                newer = {name: insert.excluded[name] for name in ("day", "model", "vector")}
                connection.execute(insert.on_conflict_do_update(samples.primary_key, set_=newer), rows)

    def forget(self, everything: bool) -> None:
        with self._store.local.begin() as connection:
            last = _today() - (0 if everything else KEEP_DAYS)
            connection.execute(delete(samples).where(samples.c.day <= last))

    def window(self, detector: Detector, reviewed: Sequence[Lesson]) -> dict[str, Cases]:
        """A reviewed site takes its slot with the reviewer's class. The rest have their verdict's."""
        query = select(samples).where(samples.c.model == detector.version)
        with self._store.local.connect() as connection:
            rows = connection.execute(query.where(samples.c.day > _today() - KEEP_DAYS)).all()
        taken, window = {self._slot(lesson.site) for lesson in reviewed}, window_of(reviewed, detector)
        for name, part in parts_of(detector).items():
            own = [row for row in rows if row.part == name and row.slot not in taken]
            vectors = np.frombuffer(b"".join(row.vector for row in own), np.float32)
            matrix, flagged = vectors.reshape(-1, len(part.features)), [row.is_flagged for row in own]
            rulings = rulings_behind(flagged, matrix, part, Sensitivity.NORMAL)
            window[name] = Cases.joined([window[name], Cases.of(part, matrix, flagged, rulings)])
        return window

    def _vectors(self, stage: Stage, is_flagged: bool, detector: Detector) -> Iterator[tuple[int, bytes]]:
        queue, part = self._offered[stage, is_flagged], parts_of(detector).get(stage)
        for address, content in [queue.pop() for _ in range(len(queue))]:
            site = site_of(address)
            key = stage, is_flagged, (slot := self._slot(site.name))
            if part is None or site.is_private or key in self._filled:
                continue
            self._filled.add(key)
            if content is None:
                matrix = detector.url.matrix([address])
            else:
                verdict = detector.assess_content(address, content, Stance(), explain=True)
                matrix = matrix_of([verdict.vector], part)
            yield slot, matrix.tobytes()

    def _slot(self, site: str) -> int:
        return int.from_bytes(hmac.digest(self._secret, site.encode(), "sha256")[:4]) % SLOTS


def _today() -> int:
    return int(time.time() // _DAY)
