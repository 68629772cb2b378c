"""Labelled rows of a model's input, with what the trees and the rules make of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from itertools import batched
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from features.address import Address
from model.assessment import Action, Assessment, Sensitivity, Stance
from model.booster import Matrix, Scores, probability
from model.bundle import Part, Thresholds, read_reference
from model.url_inputs import BATCH
from model.url_model import UrlModel

type Rows = NDArray[np.bool_]
type Rulings = NDArray[np.int8]

REFERENCE_SCORES = "reference_scores"
"""A part's table: for each row of its reference, the log-odds by trees that never saw it, and its ruling."""
FRONT_PAGES = "front_pages"
"""A table that the URL part may have: the input for honest sites' front pages, as if nobody knew them."""

_OUT_OF_REACH = Thresholds(1 - 1e-12, 1 - 1e-12)


class Ruling(IntEnum):
    """Whether a row is flagged, whatever the trees say."""

    NEVER = -1
    OPEN = 0
    ALWAYS = 1


@dataclass(frozen=True, slots=True)
class Cases:
    matrix: Matrix
    malicious: Rows
    margins: Scores
    """The log-odds by the part's own trees, without any retraining."""
    rulings: Rulings

    @classmethod
    def of(cls, part: Part, matrix: Matrix, malicious: ArrayLike, rulings: ArrayLike = Ruling.OPEN) -> Self:
        """For rows that the part was not fitted on."""
        rows = len(matrix)
        margins = part.booster.margins(matrix)
        return cls(matrix, np.full(rows, malicious, bool), margins, np.full(rows, rulings, np.int8))

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(each, field.name) for each in pieces]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.matrix)

    def take(self, rows: NDArray[np.intp] | Rows | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def served(self, margins: Scores, warn: float) -> Scores:
        """The score of each row if the trees give `margins`, after the rules have had their say."""
        scores = probability(margins)
        settled = [self.rulings == Ruling.ALWAYS, self.rulings == Ruling.NEVER]
        return np.select(settled, [scores.clip(min=warn), 0.0], scores)


def reference_cases(folder: Path, part: Part) -> Cases:
    reference = read_reference(folder, part.name)
    margins, rulings = part.tables[REFERENCE_SCORES].T
    return Cases(reference.matrix, reference.malicious, margins.astype(np.float64), rulings.astype(np.int8))


def address_cases(model: UrlModel, addresses: Sequence[Address], malicious: ArrayLike) -> Cases:
    ruler, pieces = UrlModel(muted(model.part)), [Cases.of(model.part, model.matrix([]), False)]
    pieces += [_ruled(ruler, model.part, batch) for batch in batched(addresses, BATCH)]
    return replace(Cases.joined(pieces), malicious=np.full(len(addresses), malicious, bool))


def _ruled(ruler: UrlModel, part: Part, addresses: Sequence[Address]) -> Cases:
    """`ruler` is the muted model of `part`."""
    scored = ruler.score(ruler.subjects(addresses, None), None)
    cases = Cases.of(part, scored.matrix, False)
    rulings = rulings_of(ruler.verdicts(scored, Stance(), explain=False), cases.margins)
    # Some tenants by path are flagged only from the threshold of a block, which retraining never crosses.
    eager = replace(part.thresholds[Stance().sensitivity], warn=0)
    for row, (subject, score) in enumerate(zip(scored.subjects, probability(scored.margins), strict=True)):
        if subject.site.is_path_tenant:
            verdict = ruler.rules.verdict(subject, scored.matrix[row], float(score), eager)
            rulings[row] = Ruling.NEVER if verdict.action is Action.ALLOW else rulings[row]
    return replace(cases, rulings=rulings)


def reference_scores(model: UrlModel, addresses: Sequence[Address]) -> Matrix:
    """The table REFERENCE_SCORES, for a reference of these addresses."""
    cases = address_cases(model, addresses, False)
    return np.column_stack([cases.margins, cases.rulings]).astype(np.float32)


def muted(part: Part) -> Part:
    """With thresholds that no score reaches, so that only a rule can flag anything."""
    return replace(part, thresholds=dict.fromkeys(Sensitivity, _OUT_OF_REACH))


def rulings_of(verdicts: Iterable[Assessment], margins: Scores) -> Rulings:
    """From a muted model's verdicts. Asking the code that serves keeps its rules from being written twice."""
    flagged, scores = np.array([(v.action is not Action.ALLOW, v.score) for v in verdicts]).reshape(-1, 2).T
    return rulings_for(flagged > 0, ~np.isclose(scores, probability(margins)))


def rulings_for(flagged: Rows, vouched: Rows) -> Rulings:
    """A rule that flags a row outranks one that vouches for it."""
    return np.select([flagged, vouched], [Ruling.ALWAYS, Ruling.NEVER], Ruling.OPEN).astype(np.int8)
