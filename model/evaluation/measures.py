"""Measures of a classifier whose positive class is "malicious". A measure of no cases is NaN."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

FALSE_ALARM_LIMITS = (0.0001, 0.001, 0.01)
PREVALENCES = (0.0005, 0.01)
_Z_95 = 1.959964


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def percent(share: float) -> str:
    """With enough digits to tell small false-alarm rates apart."""
    return "n/a" if math.isnan(share) else f"{share:.{3 if 0 < share < 0.001 else 2 if share < 0.1 else 1}%}"


@dataclass(frozen=True, slots=True)
class Rate:
    count: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> Self:
        listed = list(outcomes)
        return cls(sum(map(bool, listed)), len(listed))

    @property
    def value(self) -> float:
        return _ratio(self.count, self.total)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which unlike the normal one holds for counts near zero."""
        if not self.total:
            return math.nan, math.nan
        centre = self.count + _Z_95**2 / 2
        spread = _Z_95 * math.sqrt(self.count * (self.total - self.count) / self.total + _Z_95**2 / 4)
        scale = self.total + _Z_95**2
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)

    def __str__(self) -> str:
        return f"{percent(self.value)} ({self.count:,}/{self.total:,})"


@dataclass(frozen=True, slots=True)
class Confusion:
    tp: int
    fn: int
    fp: int
    tn: int

    @classmethod
    def of(cls, malicious: ArrayLike, flagged: ArrayLike) -> Self:
        truth, said = np.asarray(malicious, dtype=bool), np.asarray(flagged, dtype=bool)
        cells = (truth & said, truth & ~said, ~truth & said, ~truth & ~said)
        return cls(*(int(cell.sum()) for cell in cells))

    @property
    def total(self) -> int:
        return self.tp + self.fn + self.fp + self.tn

    @property
    def accuracy(self) -> Rate:
        return Rate(self.tp + self.tn, self.total)

    @property
    def error_rate(self) -> Rate:
        return Rate(self.fp + self.fn, self.total)

    @property
    def precision(self) -> Rate:
        return Rate(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Rate:
        return Rate(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Rate:
        return Rate(self.tn, self.tn + self.fp)

    @property
    def false_positive_rate(self) -> Rate:
        return Rate(self.fp, self.tn + self.fp)

    @property
    def false_negative_rate(self) -> Rate:
        return Rate(self.fn, self.tp + self.fn)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def youden_j(self) -> float:
        return self.recall.value + self.specificity.value - 1

    @property
    def balanced_accuracy(self) -> float:
        return (self.recall.value + self.specificity.value) / 2

    def precision_at(self, prevalence: float) -> float:
        """The precision in traffic of which this share is malicious."""
        caught = prevalence * self.recall.value
        return _ratio(caught, caught + (1 - prevalence) * self.false_positive_rate.value)


@dataclass(frozen=True, slots=True)
class Curve:
    """What is flagged at each distinct score, from the highest down. The first point flags nothing."""

    caught: NDArray[np.int64]
    false_alarms: NDArray[np.int64]

    @classmethod
    def of(cls, malicious: ArrayLike, scores: ArrayLike) -> Self:
        truth = np.asarray(malicious, dtype=bool)
        # Rows of one score are one step, since no threshold can part them.
        negated, step = np.unique(-np.asarray(scores, dtype=np.float64), return_inverse=True)
        caught, false_alarms = (
            np.bincount(step[side] + 1, minlength=len(negated) + 1).cumsum() for side in (truth, ~truth)
        )
        return cls(caught, false_alarms)

    @property
    def positives(self) -> int:
        return int(self.caught[-1])

    @property
    def negatives(self) -> int:
        return int(self.false_alarms[-1])

    @property
    def precisions(self) -> NDArray[np.float64]:
        """One for each point but the first."""
        return self.caught[1:] / (self.caught[1:] + self.false_alarms[1:])

    @property
    def roc_auc(self) -> float:
        return _ratio(float(np.trapezoid(self.caught, self.false_alarms)), self.positives * self.negatives)

    @property
    def average_precision(self) -> float:
        return _ratio(float(np.diff(self.caught) @ self.precisions), self.positives)

    def at(self, limit: float) -> Confusion:
        """The outcome of the lowest threshold that flags at most this share of the benign rows."""
        # Rounded first, because 0.29 * 100 is 28.999...
        allowed = math.floor(round(limit * self.negatives, 6))
        point = int(np.searchsorted(self.false_alarms, allowed, side="right")) - 1
        tp, fp = int(self.caught[point]), int(self.false_alarms[point])
        return Confusion(tp, self.positives - tp, fp, self.negatives - fp)

    def recall_at(self, limit: float) -> Rate:
        return self.at(limit).recall
