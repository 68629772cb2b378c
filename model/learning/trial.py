"""A candidate beside the active model, each row scored by trees that were not fitted on it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import bdtr

from model.assessment import Sensitivity
from model.booster import Scores
from model.learning.cases import Rows
from model.learning.findings import LABELS, NOUNS, Count, Trial
from model.learning.sheets import Origin, Sheet
from model.learning.tuition import Tuition, lifted

CHANCE = 0.05
"""How often a candidate that is no better may pass for better."""

_SHIFTS = np.arange(-200, 1001) / 50


@dataclass(frozen=True, slots=True)
class Entrant:
    """One model's answers for the rows of a sheet."""

    sheet: Sheet
    lifts: Scores
    shifts: Mapping[Sensitivity, float]

    @classmethod
    def of(cls, sheet: Sheet, tuition: Tuition | None = None) -> Self:
        """`tuition` was added to the sheet's part by an earlier retraining."""
        if tuition is None:
            return cls(sheet, np.zeros(len(sheet.cases)), {})
        lifts = tuition.trees.lifts(sheet.cases.matrix)
        lifts[sheet.bundled] = tuition.held_lifts
        return cls(sheet, lifts, tuition.shifts)

    def flags(self, level: Sensitivity) -> Rows:
        cases, thresholds = self.sheet.cases, self.sheet.part.thresholds[level]
        lifts = self.lifts - self.shifts[level] if level in self.shifts else 0.0
        margins = lifted(cases.margins, lifts, thresholds)
        return cases.served(margins, thresholds.warn) >= thresholds.warn


def restrained(lifts: Scores, active: Entrant) -> Entrant:
    """The candidate, with the least shift at each sensitivity that leaves false alarms no worse.

    A shift that merely matched their number would do worse on other rows half of the time. So it must show
    fewer than the foundation has, beyond chance, unless it flags no honest row that the foundation does not.
    """
    sheet = active.sheet
    kinds = [sheet.rows(origin, False) & sheet.tried for origin in Origin]
    real = sheet.tried & ~sheet.cases.malicious & (sheet.origins != Origin.WRITTEN)

    def least_shift(level: Sensitivity) -> float:
        at_first, now = Entrant.of(sheet).flags(level)[real], active.flags(level)

        def is_safe(shift: float) -> bool:
            flags = Entrant(sheet, lifts, {level: shift}).flags(level)
            cleared, added = _changes(~at_first, ~flags[real])
            is_shown = _chance(cleared, added) <= CHANCE or (not added and shift >= 0)
            return is_shown and all(flags[rows].sum() <= now[rows].sum() for rows in kinds)

        return float(_SHIFTS[bisect_left(_SHIFTS[:-1].tolist(), True, key=is_safe)])

    return Entrant(sheet, lifts, {level: least_shift(level) for level in Sensitivity})


def trial_of(active: Entrant, candidate: Entrant, rival: str, level: Sensitivity) -> Trial:
    """Of one part, at the sensitivity that is in use."""
    sheet, before, after = active.sheet, active.flags(level), candidate.flags(level)
    counts = [
        Count(
            sheet.part.name,
            origin.value,
            label,
            *(int(np.sum(rows & each)) for each in (rows, before, after)),
        )
        for origin in Origin
        for is_malicious, label in zip((False, True), LABELS, strict=True)
        if (rows := sheet.rows(origin, is_malicious) & sheet.tried).any()
    ]
    mended, broken = _changes(
        *((flags == sheet.cases.malicious)[sheet.examined] for flags in (before, after))
    )
    faults = [fault for count in counts for fault in _faults(count)]
    if _chance(mended, broken) > CHANCE:
        change = (
            f"mends {mended:,} mistakes and makes {broken:,}" if mended or broken else "changes no verdict"
        )
        faults.append(f"On held-out new {NOUNS[sheet.part.name]} it {change}, which is no clear gain.")
    return Trial(rival, (sheet.part.name,), tuple(counts), mended, broken, tuple(faults))


def where_it_forgets_nothing(candidate: Entrant, tried: Sensitivity) -> Entrant:
    """Groups may use other sensitivities. At one where it would flag fewer attacks, the foundation stays."""
    sheet = candidate.sheet
    foundation, kinds = Entrant.of(sheet), [sheet.rows(origin, True) & sheet.tried for origin in Origin]
    shifts = {
        level: shift
        for level, shift in candidate.shifts.items()
        if level is tried
        or all(candidate.flags(level)[rows].sum() >= foundation.flags(level)[rows].sum() for rows in kinds)
    }
    return replace(candidate, shifts=shifts)


def _changes(was_right: Rows, is_right: Rows) -> tuple[int, int]:
    return int(np.sum(is_right & ~was_right)), int(np.sum(was_right & ~is_right))


def _faults(count: Count) -> Iterator[str]:
    if count.candidate > count.active if count.label == LABELS[False] else count.candidate < count.active:
        yield f"Of {count.total:,} {count.title} it flags {count.candidate:,}, against {count.active:,} now."


def _chance(mended: int, broken: int) -> float:
    """The sign test: how often coin tosses would come out this well."""
    return float(bdtr(broken, mended + broken, 0.5)) if mended else 1.0
