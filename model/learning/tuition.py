"""What retraining adds to a part: trees that move its warnings, and leave its blocks as they are.

A bundle's reference is far too small to show that false blocks, of which there is one in ten thousand,
have not doubled.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf, isnan, nan
from typing import Self

import numpy as np

from model.assessment import Sensitivity
from model.booster import Booster, Matrix, Scores, margin_of, probability
from model.bundle import Part, Reference, Thresholds

_TREES, _SLACK = "retrained_trees", "retrained_slack"
_SHIFTS, _HELD_LIFTS = "retrained_shifts", "retrained_lifts"
_LEARNED, _LEARNED_CLASSES = "retrained_sites", "retrained_classes"
_JUST_UNDER = 1e-6


@dataclass(frozen=True, slots=True)
class Trees:
    booster: Booster
    slack: float
    """What they say up to this size is taken for noise."""

    def lifts(self, matrix: Matrix) -> Scores:
        """What is added to each row's log-odds."""
        margins = self.booster.margins(matrix)
        return margins - margins.clip(-self.slack, self.slack)


@dataclass(frozen=True, slots=True)
class Tuition:
    trees: Trees
    shifts: Mapping[Sensitivity, float]
    """Taken off every lift, to keep false alarms down. At a sensitivity that has none, nothing is added."""
    held_lifts: Scores
    """Those of the part's front pages and then of its reference, each by trees that never saw it."""
    learned: Reference
    """Some of the new sites, so that what is like them no longer counts as far from the reference."""

    @classmethod
    def of(cls, part: Part) -> Self | None:
        if _TREES not in part.tables:
            return None
        trees = Trees(Booster(part.tables[_TREES].tobytes().decode()), part.tables[_SLACK].item())
        stored = zip(Sensitivity, part.tables[_SHIFTS].tolist(), strict=True)
        shifts = {level: shift for level, shift in stored if not isnan(shift)}
        learned = Reference(part.tables[_LEARNED], part.tables[_LEARNED_CLASSES])
        return cls(trees, shifts, part.tables[_HELD_LIFTS], learned)

    def added_to(self, part: Part) -> Part:
        """To be written to a bundle."""
        tables = {
            _TREES: np.frombuffer(self.trees.booster.text.encode(), np.uint8),
            _SLACK: np.array([self.trees.slack], float),
            _SHIFTS: np.array([self.shifts.get(level, nan) for level in Sensitivity]),
            _HELD_LIFTS: self.held_lifts,
            _LEARNED: self.learned.matrix,
            _LEARNED_CLASSES: self.learned.malicious,
        }
        return replace(part, tables={**part.tables, **tables})

    def applied(self, part: Part, level: Sensitivity) -> Part:
        """To judge with, at that sensitivity."""
        return replace(part, booster=_Lifted(part, self, level)) if level in self.shifts else part


def taught(part: Part, level: Sensitivity) -> Part:
    """The part as it judges, whether or not it was retrained."""
    tuition = Tuition.of(part)
    return tuition.applied(part, level) if tuition else part


def lifted(margins: Scores, lifts: Scores | float, thresholds: Thresholds) -> Scores:
    """No row crosses the threshold of a block, in either direction."""
    block = thresholds.block
    ceiling = margin_of(block) - _JUST_UNDER if 0 < block < 1 else inf
    return np.where(probability(margins) >= block, margins, np.minimum(margins + lifts, ceiling))


class _Lifted(Booster):
    def __init__(self, part: Part, tuition: Tuition, level: Sensitivity) -> None:
        self._own, self._thresholds = part.booster, part.thresholds[level]
        self._added, self._shift = tuition.trees, tuition.shifts[level]

    def margins(self, matrix: Matrix) -> Scores:
        return lifted(self._own.margins(matrix), self._added.lifts(matrix) - self._shift, self._thresholds)

    def contributions(self, matrix: Matrix) -> Scores:
        added = self._added.booster.contributions(matrix) * (self._added.lifts(matrix) != 0)[:, None]
        return self._own.contributions(matrix) + added
