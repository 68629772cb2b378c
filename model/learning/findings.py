"""What a check for drift finds, and what a candidate's trial finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

FEWEST_TO_TELL = 10
"""Of a class. Among fewer sites, evasion too often goes unseen."""
LABELS = ("benign", "malicious")
NOUNS = {"url": "addresses", "page": "pages"}


@dataclass(frozen=True, slots=True)
class Movement:
    feature: str
    share: float
    """Of all the growth in squared distance."""
    reference: float | None
    """The feature's mean, or None if it is never known."""
    window: float | None


@dataclass(frozen=True, slots=True)
class ClassDrift:
    part: str
    label: str
    """`benign` or `malicious`."""
    sites: int
    drift: bool
    distance: float
    """The mean, from each vector to the nearest of its class in the reference."""
    usual: float
    """The same for held-out vectors of the reference."""
    threshold: float
    flagged: float
    """The share that scores a warning or more."""
    usually_flagged: float
    scores_fell: bool
    """Attacks score lower than those of the reference, which is drift at any distance."""
    moved: tuple[Movement, ...]

    @property
    def title(self) -> str:
        return f"{self.label} {NOUNS[self.part]}"

    @property
    def is_conclusive(self) -> bool:
        return self.drift or self.sites >= FEWEST_TO_TELL


@dataclass(frozen=True, slots=True)
class Drift:
    drift: bool
    conclusive: bool
    """False if none was found, but the window is empty or has too few sites of some class to tell."""
    model: str
    time: float
    classes: tuple[ClassDrift, ...]
    """Those of which the window has any vector."""

    @classmethod
    def of(cls, model: str, time: float, classes: Sequence[ClassDrift]) -> Self:
        drift, are_enough = any(each.drift for each in classes), all(each.is_conclusive for each in classes)
        return cls(drift, drift or (bool(classes) and are_enough), model, time, tuple(classes))

    @property
    def finding(self) -> str:
        """In a few words."""
        if self.conclusive:
            return "Drift" if self.drift else "No drift"
        clear, few = (
            [each.title for each in self.classes if each.is_conclusive is wanted] for wanted in (True, False)
        )
        if not clear:
            return "Too few sites to tell"
        return f"No drift in {', '.join(clear)}. Too few to tell: {', '.join(few)}"


@dataclass(frozen=True, slots=True)
class Count:
    """Held-out examples of one kind, and how many of them each model flags."""

    part: str
    origin: str
    label: str
    total: int
    active: int
    candidate: int

    @property
    def title(self) -> str:
        return f"{self.origin} {self.label} {NOUNS[self.part]}"


@dataclass(frozen=True, slots=True)
class Trial:
    rival: str
    """The version that was active."""
    parts: tuple[str, ...]
    """Those that were given more trees."""
    counts: tuple[Count, ...]
    mended: int
    """The active model's mistakes on held-out new sites that the candidate does not make."""
    broken: int
    faults: tuple[str, ...]
    """Why it does not qualify."""

    @classmethod
    def joined(cls, trials: Sequence[Self]) -> Self:
        """Those of a candidate's parts, as one."""
        return cls(
            trials[0].rival,
            tuple(part for trial in trials for part in trial.parts),
            tuple(count for trial in trials for count in trial.counts),
            sum(trial.mended for trial in trials),
            sum(trial.broken for trial in trials),
            tuple(fault for trial in trials for fault in trial.faults),
        )
