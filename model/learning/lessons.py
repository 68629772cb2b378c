"""Labelled sites, each by one address or page, as the models see them."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from features.address import Address, AddressError, parse_address
from features.identity.site import site_of
from model.assessment import Sensitivity, Stance
from model.booster import Matrix, probability
from model.bundle import Part
from model.corpus import Row
from model.detector import Detector
from model.learning.cases import Cases, Ruling, Rulings, address_cases, muted, rulings_of
from model.learning.tuition import taught
from model.page_model import PageModel
from model.url_model import UrlModel

type _Rank = tuple[bool, float, float]

MAX_SITES = 50_000
"""Of each class. Of more, a sample is drawn, in which those with a page come first."""


class Sighting(NamedTuple):
    inputs: Matrix
    """The page model's, as one row."""
    ruling: Ruling


class Lesson(NamedTuple):
    site: str
    is_malicious: bool
    address: Address
    page: Sighting | None = None
    recorded: Mapping[str, float] | None = None
    """The URL model's input as it was logged, since a logged address has lost its query's values."""


def lot_of(name: str) -> float:
    """A steady number from 0 to 1, unrelated to those by which a corpus is split."""
    digest = hashlib.blake2b(name.encode(errors="replace"), digest_size=4, person=b"lesson").digest()
    return int.from_bytes(digest) / 2**32


def lessons_of(rows: Iterable[Row], detector: Detector) -> list[Lesson]:
    """One row of each public site and class, with a page if any has one.

    A site's rows are near copies: a thousand of them are no more evidence than one.
    """
    reader, draws = PageReader(detector), (_Draw(), _Draw())
    for row in rows:
        with suppress(AddressError):
            site, draw = site_of(address := parse_address(row.url)), draws[row.is_malicious]
            rank = row.html is None, lot_of(f"draw {site.name}"), lot_of(address.url)
            if not site.is_private and draw.wants(site.name, rank):
                draw.add(rank, Lesson(site.name, row.is_malicious, address, reader.read(row, address)))
    return [lesson for draw in draws for lesson in draw.lessons()]


class _Draw:
    """The MAX_SITES of lowest rank, so that it does not matter where in the input a site stands."""

    def __init__(self) -> None:
        self._chosen: dict[str, tuple[_Rank, Lesson]] = {}
        self._last: _Rank = (True, 1, 1)

    def wants(self, site: str, rank: _Rank) -> bool:
        return rank < (self._chosen[site][0] if site in self._chosen else self._last)

    def add(self, rank: _Rank, lesson: Lesson) -> None:
        self._chosen[lesson.site] = rank, lesson
        if len(self._chosen) > 1.5 * MAX_SITES:
            self._chosen = {lesson.site: self._chosen[lesson.site] for lesson in self.lessons()}
            self._last = self._chosen[next(reversed(self._chosen))][0]

    def lessons(self) -> list[Lesson]:
        return [lesson for _, lesson in sorted(self._chosen.values(), key=itemgetter(0))[:MAX_SITES]]


class PageReader:
    def __init__(self, detector: Detector) -> None:
        self._muted = Detector("", detector.url, PageModel(muted(detector.page.part)))

    def read(self, row: Row, address: Address) -> Sighting | None:
        if (content := row.content()) is None:
            return None
        part = self._muted.page.part
        verdict = self._muted.assess_content(address, content, Stance(), explain=True)
        matrix = matrix_of([verdict.vector], part)
        return Sighting(matrix[0], Ruling(rulings_of([verdict], part.booster.margins(matrix))[0]))


def parts_of(detector: Detector) -> dict[str, Part]:
    return {model.part.name: model.part for model in (detector.url, detector.page)}


def matrix_of(vectors: Sequence[Mapping[str, float]], part: Part) -> Matrix:
    rows = [[vector.get(name, np.nan) for name in part.features] for vector in vectors]
    return np.array(rows, np.float32).reshape(-1, len(part.features))


def rulings_behind(flagged: ArrayLike, matrix: Matrix, part: Part, level: Sensitivity) -> Rulings:
    """For rows of which only the verdict is left. Where the trees say otherwise, a rule gave it."""
    by_trees = probability(taught(part, level).booster.margins(matrix)) >= part.thresholds[level].warn
    return np.asarray(flagged, np.int8) - by_trees.astype(np.int8)


def by_address(lessons: Sequence[Lesson], model: UrlModel) -> Cases:
    part, malicious = model.part, [lesson.is_malicious for lesson in lessons]
    cases = address_cases(model, [lesson.address for lesson in lessons], malicious)
    for row, lesson in enumerate(lessons):
        if lesson.recorded and lesson.recorded.keys() >= {*part.features}:
            cases.matrix[row] = (logged := matrix_of([lesson.recorded], part))[0]
            cases.margins[row] = part.booster.margins(logged)[0]
    return cases


def by_page(lessons: Sequence[Lesson], part: Part) -> Cases:
    """Of those that have one."""
    pages = [lesson.page for lesson in lessons if lesson.page]
    matrix = np.array([page.inputs for page in pages], np.float32).reshape(-1, len(part.features))
    malicious = [lesson.is_malicious for lesson in lessons if lesson.page]
    return Cases.of(part, matrix, malicious, [page.ruling for page in pages])


def window_of(lessons: Sequence[Lesson], detector: Detector) -> dict[str, Cases]:
    """A page is compared with the reference's pages, and a bare address with its addresses."""
    bare = [lesson for lesson in lessons if lesson.page is None]
    return {
        detector.url.part.name: by_address(bare, detector.url),
        detector.page.part.name: by_page(lessons, detector.page.part),
    }
