"""Making a candidate: a trained bundle, with more trees for what is new since."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from model.assessment import Sensitivity
from model.bundle import Part, Reference, copy_part, read_reference, version_of, write_part
from model.detector import Detector
from model.learning.boosting import cross_fitted, recipes_for
from model.learning.findings import Trial
from model.learning.lessons import Lesson, parts_of
from model.learning.sheets import Sheet, sheets_of
from model.learning.trial import Entrant, restrained, trial_of, where_it_forgets_nothing
from model.learning.tuition import Trees, Tuition

_MOST_NEW_KEPT = 8000


class _Attempt(NamedTuple):
    trial: Trial
    candidate: Entrant
    trees: Trees

    @property
    def merit(self) -> tuple[bool, int]:
        return not self.trial.faults, self.trial.mended - self.trial.broken


def retrain(
    foundation: Path, active: Path, lessons: Sequence[Lesson], level: Sensitivity, folder: Path
) -> Trial:
    """Writes to `folder` the active bundle, with each part replaced that a retrained one has beaten.

    `active` is `foundation`, or was made from it here. Each retraining starts from `foundation` again, so
    trees do not pile up and a withdrawn label leaves no trace in them.
    """
    rivals, version, trials = parts_of(Detector.load(active)), version_of(active), []
    for name in rivals:
        copy_part(active, folder, name)
    for sheet in sheets_of(foundation, lessons):
        rival = Entrant.of(sheet, Tuition.of(rivals[sheet.part.name]))
        trial, candidate, trees = max(_attempts(sheet, rival, version, level), key=lambda each: each.merit)
        if not trial.faults:
            part = _part_of(where_it_forgets_nothing(candidate, level), trees)
            write_part(folder, part, read_reference(foundation, part.name))
        trials.append(trial)
    return Trial.joined([trial for trial in trials if not trial.faults] or trials)


def _attempts(sheet: Sheet, rival: Entrant, version: str, level: Sensitivity) -> Iterator[_Attempt]:
    for recipe in recipes_for(sheet):
        trees, lifts = cross_fitted(sheet, recipe)
        candidate = restrained(lifts, rival)
        yield _Attempt(trial := trial_of(rival, candidate, version, level), candidate, trees)
        if not trial.faults and (candidate.flags(level) == sheet.cases.malicious)[sheet.examined].all():
            return


def _part_of(candidate: Entrant, trees: Trees) -> Part:
    sheet, fitted = candidate.sheet, np.flatnonzero(candidate.sheet.learned)
    kept = sheet.cases.take(np.random.default_rng(0).permutation(fitted)[:_MOST_NEW_KEPT])
    learned = Reference(kept.matrix, kept.malicious)
    part = Tuition(trees, candidate.shifts, candidate.lifts[sheet.bundled], learned).added_to(sheet.part)
    return replace(part, sources={**part.sources, "retraining": len(fitted)})
