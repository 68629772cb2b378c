"""The rows on which one part is retrained and tried: the bundle's own, new sites, and stand-ins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from model.bundle import Part
from model.detector import Detector
from model.learning.cases import FRONT_PAGES, Cases, Rows, Ruling, reference_cases
from model.learning.lessons import Lesson, by_address, by_page, lot_of
from model.learning.stand_ins import honest_addresses, honest_documents

FEWEST_SITES = 15
"""A third are held out, and fewer than five mended mistakes could always be chance."""
HELD_OUT_SHARE = 1 / 3
FOLDS = 3
HELD = -1
"""The fold of a row that is never fitted on, in this retraining or any other."""


class Origin(StrEnum):
    FRONT_PAGE = "little-known"
    REFERENCE = "reference"
    NEW = "new"
    WRITTEN = "written"


class TooFewLessonsError(ValueError):
    def __init__(self, sites: int) -> None:
        super().__init__(
            f"Retraining needs {FEWEST_SITES} labelled sites, neither popular nor private, and found {sites}."
        )


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows are in the order of Origin."""

    part: Part
    cases: Cases
    origins: NDArray[np.str_]
    folds: NDArray[np.int_]

    @property
    def bundled(self) -> Rows:
        return np.isin(self.origins, [Origin.FRONT_PAGE, Origin.REFERENCE])

    @property
    def tried(self) -> Rows:
        """Those for which the active model, too, has a score by trees that never saw them."""
        rows: Rows = self.bundled | (self.folds == HELD)
        return rows

    @property
    def learned(self) -> Rows:
        rows: Rows = (self.origins == Origin.NEW) & (self.folds != HELD)
        return rows

    @property
    def examined(self) -> Rows:
        """The new sites that are held out."""
        rows: Rows = (self.origins == Origin.NEW) & (self.folds == HELD)
        return rows

    def rows(self, origin: Origin, is_malicious: bool) -> Rows:
        rows: Rows = (self.origins == origin) & (self.cases.malicious == is_malicious)
        return rows


def sheets_of(foundation: Path, lessons: Sequence[Lesson]) -> Iterator[Sheet]:
    """One for each part that has enough to learn from."""
    detector = Detector.load(foundation)
    new = [lesson for lesson in lessons if not detector.is_familiar(lesson.address)]
    if len(new) < FEWEST_SITES:
        raise TooFewLessonsError(len(new))
    written = honest_addresses(new)
    both = [*new, *written]
    yield _sheet(foundation, detector.url.part, both, len(new), by_address(both, detector.url))
    if len(new := [lesson for lesson in new if lesson.page]) >= FEWEST_SITES:
        both = [*new, *honest_documents(detector, written)]
        yield _sheet(foundation, detector.page.part, both, len(new), by_page(both, detector.page.part))


def _sheet(foundation: Path, part: Part, lessons: Sequence[Lesson], new: int, cases: Cases) -> Sheet:
    """The first `new` of the lessons are new, and the rest are written."""
    reference = reference_cases(foundation, part)
    fronts = Cases.of(part, part.tables.get(FRONT_PAGES, reference.matrix[:0]), False, Ruling.OPEN)
    lots = np.array([lot_of(lesson.site) for lesson in lessons])
    folds = np.where(lots < HELD_OUT_SHARE, HELD, (lots - HELD_OUT_SHARE) / (1 - HELD_OUT_SHARE) * FOLDS)
    return Sheet(
        part,
        Cases.joined([fronts, reference, cases]),
        np.repeat([each.value for each in Origin], [len(fronts), len(reference), new, len(lessons) - new]),
        np.r_[np.arange(len(fronts) + len(reference)) % FOLDS, folds.astype(int)],
    )
