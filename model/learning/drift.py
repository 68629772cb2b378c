"""Whether a window lies further from the reference, or its attacks score lower, than chance allows."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import NormalDist

import numpy as np

from model.assessment import Sensitivity
from model.booster import Matrix, Scores
from model.bundle import Part
from model.detector import Detector
from model.learning.cases import Cases, reference_cases
from model.learning.findings import LABELS, ClassDrift, Drift, Movement
from model.learning.heom import Heom, distances
from model.learning.lessons import parts_of
from model.learning.tuition import Tuition, lifted

FALSE_ALARMS = 0.03
"""Of one check. The parts that a window has share it equally."""

# Of a part's share. Evasion shows in the scores long before it shows in either class's distance.
_FOR_SCORES, _FOR_EACH_DISTANCE = 0.8, 0.1
# In the share that is flagged. In a large window any difference at all is beyond chance.
_LEAST_FALL = 0.02
_MOST_NEIGHBOURS = 10_000
_MOST_HELD_OUT = 4000
_DRAWS = 2000
_MOST_MOVED = 5


class Baseline:
    """One class of one part's reference: how its vectors score, and lie from the rest, when held out.

    The margins of `reference`, and of a window, are those at normal sensitivity.
    """

    def __init__(
        self, part: Part, reference: Cases, is_malicious: bool, chance: float = FALSE_ALARMS
    ) -> None:
        self._part, self._is_malicious, self._chance = part, is_malicious, chance
        self._warn = part.thresholds[Sensitivity.NORMAL].warn
        own = reference.take(reference.malicious == is_malicious)
        self._rows = self._neighbours = np.random.default_rng(0).permutation(own.matrix)[:_MOST_NEIGHBOURS]
        if tuition := Tuition.of(part):
            learned = tuition.learned.matrix[tuition.learned.malicious == is_malicious]
            self._neighbours = np.concatenate([self._rows, learned])
        self._heom = Heom(reference.matrix)
        gaps = self._heom.gaps(self._rows[:_MOST_HELD_OUT], self._neighbours, are_first=True)
        self._usual_gaps, self._usual = gaps.mean(axis=0), distances(gaps)
        self._scores = self.scores(own)

    def scores(self, cases: Cases) -> Scores:
        return cases.served(cases.margins, self._warn)

    def flagged(self, scores: Scores) -> float:
        return float(np.mean(scores >= self._warn))

    def gaps(self, cases: Cases) -> Matrix:
        gaps = self._heom.gaps(cases.matrix, self._neighbours)
        # One freak, such as an address of a megabyte, must not carry the mean.
        lengths, farthest = distances(gaps), self._usual.max()
        gaps[lengths > farthest] *= (farthest / lengths[lengths > farthest, None]) ** 2
        return gaps

    def distance(self, gaps: Matrix) -> float:
        return float(min(distances(gaps).mean(), self._usual.max()))

    def threshold(self, size: int) -> float:
        """The mean distance that held-out windows of this size seldom exceed.

        Each window is set against a reference that is drawn anew, since the reference is only a sample too.
        """
        random, usual = np.random.default_rng(0), self._usual
        # The mean of more draws than this is as good as normal, and its spread falls by the root of the size.
        drawn = min(size, _MOST_HELD_OUT)
        windows = random.choice(usual, (_DRAWS, drawn)).mean(axis=1) - usual.mean()
        references = random.choice(usual, (_DRAWS, len(usual)))
        # Held-out rows pair up and share one distance, which can double the variance of their mean.
        excess = windows * (drawn / size) ** 0.5 - (references.mean(axis=1) - usual.mean()) * 2**0.5
        # A small reference that lacks the rare far rows has both a low mean and a low spread.
        quantile = 1 - _FOR_EACH_DISTANCE * self._chance
        spreads = np.quantile(excess / references.std(axis=1).clip(min=1e-9), quantile)
        return float(min(usual.mean() + spreads * usual.std(), usual.max()))

    def have_fallen(self, scores: Scores) -> bool:
        """Attacks may evade the model by crowding among old ones that it missed, which is no distance."""
        are_missed = self._is_malicious and self.flagged(scores) < self.flagged(self._scores) - _LEAST_FALL
        return are_missed and chance_of_lower(scores, self._scores) < _FOR_SCORES * self._chance

    def compare(self, window: Cases) -> ClassDrift:
        gaps, scores = self.gaps(window), self.scores(window)
        distance, threshold, fallen = (
            self.distance(gaps),
            self.threshold(len(window)),
            self.have_fallen(scores),
        )
        return ClassDrift(
            self._part.name,
            LABELS[self._is_malicious],
            len(window),
            distance > threshold or fallen,
            distance,
            float(self._usual.mean()),
            threshold,
            self.flagged(scores),
            self.flagged(self._scores),
            fallen,
            tuple(self._moved(window.matrix, gaps)),
        )

    def _moved(self, window: Matrix, gaps: Matrix) -> Iterator[Movement]:
        growth = (gaps.mean(axis=0) - self._usual_gaps).clip(min=0)
        for column in np.argsort(-growth)[: min(_MOST_MOVED, np.count_nonzero(growth))]:
            means = _mean(self._rows[:, column]), _mean(window[:, column])
            yield Movement(self._part.features[column], float(growth[column] / growth.sum()), *means)


def chance_of_lower(scores: Scores, others: Scores) -> float:
    """How often `scores` would rank this low if they were like `others`, by van der Waerden's test."""
    _, places, ties = np.unique(np.r_[scores, others], return_inverse=True, return_counts=True)
    if len(ties) == 1:
        return 1.0
    shares = (ties.cumsum() - (ties - 1) / 2) / (len(places) + 1)
    normals = np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), float)[places]
    spread = (normals.var(ddof=1) * len(others) / len(places) / len(scores)) ** 0.5
    return NormalDist(normals.mean(), spread).cdf(normals[: len(scores)].mean())


def measure_drift(folder: Path, detector: Detector, window: Mapping[str, Cases]) -> Drift:
    """`detector` is the bundle in `folder`. The window has one vector for each site, by part."""
    parts, classes = [part for name, part in parts_of(detector).items() if len(window[name])], []
    for part in parts:
        reference, recent = _as_judged(part, reference_cases(folder, part), window[part.name])
        for is_malicious in (False, True):
            rows = recent.take(recent.malicious == is_malicious)
            if len(rows) and np.sum(reference.malicious == is_malicious) > 1:
                classes.append(
                    Baseline(part, reference, is_malicious, FALSE_ALARMS / len(parts)).compare(rows)
                )
    return Drift.of(detector.version, time.time(), classes)


def _as_judged(part: Part, reference: Cases, window: Cases) -> list[Cases]:
    """With what retraining has added, if anything."""
    if (tuition := Tuition.of(part)) is None or Sensitivity.NORMAL not in tuition.shifts:
        return [reference, window]
    thresholds, shift = part.thresholds[Sensitivity.NORMAL], tuition.shifts[Sensitivity.NORMAL]
    lifts = tuition.held_lifts[-len(reference) :], tuition.trees.lifts(window.matrix)
    return [
        replace(cases, margins=lifted(cases.margins, lift - shift, thresholds))
        for cases, lift in zip((reference, window), lifts, strict=True)
    ]


def _mean(values: Matrix) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None
