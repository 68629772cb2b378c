"""Choosing the page model's thresholds from the false alarms that each sensitivity may raise."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.assessment import Action, Sensitivity
from model.booster import Scores
from model.bundle import Thresholds
from model.training.page_table import PageTable

type Rows = NDArray[np.bool_]

# With few benign pages, the score that none of them reaches can still be a low one.
_LEAST_THRESHOLD = 0.1


@dataclass(frozen=True, slots=True)
class Allowance:
    """The shares of honest pages that may be flagged or blocked, rules included."""

    flagged: float
    blocked: float


# Of the corpus's benign pages, and of written thin pages, on free hosting and elsewhere alike.
ALLOWANCES: Mapping[Sensitivity, tuple[Allowance, Allowance]] = {
    Sensitivity.LOW: (Allowance(0.0015, 0.0003), Allowance(0.003, 0.0005)),
    Sensitivity.NORMAL: (Allowance(0.004, 0.0007), Allowance(0.008, 0.0015)),
    Sensitivity.HIGH: (Allowance(0.015, 0.003), Allowance(0.03, 0.006)),
}


def thresholds_for(table: PageTable, scores: Scores, level: Sensitivity) -> Thresholds:
    """The lowest at which each kind of honest page stays within its allowance."""
    scores = np.where(table.vouched, 0.0, scores)
    warn = block = _LEAST_THRESHOLD
    benign, written = ALLOWANCES[level]
    for rows, allowance in zip(_honest(table).values(), (benign, written, written), strict=True):
        floors = table.floors[rows]
        warn = max(warn, _lowest(scores[rows], floors != Action.ALLOW, allowance.flagged))
        block = max(block, _lowest(scores[rows], floors == Action.BLOCK, allowance.blocked))
    return Thresholds(warn, max(warn, block))


def _honest(table: PageTable) -> dict[str, Rows]:
    hosted = table.has("on_platform")
    return {
        "benign": ~table.malicious & ~table.written,
        "written on free hosting": table.written & hosted,
        "written elsewhere": table.written & ~hosted,
    }


def _lowest(scores: Scores, ruled: Rows, share: float) -> float:
    """What the rules flag is taken from the allowance, but the booster keeps half of it."""
    allowed = int(len(scores) * share)
    ranked = np.sort(scores[~ruled])[::-1]
    place = max(allowed - int(ruled.sum()), allowed // 2)
    return float(np.nextafter(ranked[place], 1)) if place < len(ranked) else 0.0


def actions_of(table: PageTable, scores: Scores, thresholds: Thresholds) -> tuple[Rows, Rows]:
    """Which pages are flagged, and which are blocked."""
    flagged = (~table.vouched & (scores >= thresholds.warn)) | (table.floors != Action.ALLOW)
    return flagged, (~table.vouched & (scores >= thresholds.block)) | (table.floors == Action.BLOCK)


def summary(table: PageTable, scores: Scores, thresholds: Thresholds) -> str:
    flagged, blocked = actions_of(table, scores, thresholds)
    kinds = {"malicious": table.malicious, **_honest(table)}
    return "; ".join(
        f"{name} {flagged[rows].mean():.2%} flagged, {blocked[rows].mean():.2%} blocked"
        for name, rows in kinds.items()
        if rows.any()
    )
