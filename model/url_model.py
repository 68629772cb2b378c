"""The verdict on an address alone: the booster's score, held within the rules, and explained."""

from collections.abc import Iterator, Sequence
from itertools import batched, repeat
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from features.address import Address
from features.identity.site import site_of
from features.organisation import Organisation
from model.assessment import Action, Assessment, Stance
from model.booster import Matrix, Scores, probability_of
from model.bundle import Part, read_part
from model.popularity import Popularity
from model.url_inputs import BATCH, URL_FEATURES, Subject, input_matrix, subject_of
from model.url_reasons import explained
from model.url_rules import UrlRules

PART = "url"


class Scored(NamedTuple):
    subjects: list[Subject]
    matrix: Matrix
    margins: Scores


class UrlModel:
    def __init__(self, part: Part) -> None:
        self.part = part
        self.popularity = Popularity(part.tables["popularity"])
        self.rules = UrlRules(self.popularity)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_part(folder, PART, URL_FEATURES))

    def matrix(self, addresses: Sequence[Address]) -> Matrix:
        """The booster's input, a row of URL_FEATURES for each address."""
        blocks = [scored.matrix for scored in self._batches(addresses)]
        return np.concatenate([np.empty((0, len(URL_FEATURES)), np.float32), *blocks])

    def margins(self, addresses: Sequence[Address]) -> Scores:
        """The log-odds of each address, before a strong look-alike is raised to a warning."""
        return np.concatenate([np.empty(0), *(scored.margins for scored in self._batches(addresses))])

    def judge(self, addresses: Sequence[Address], stance: Stance, explain: bool = False) -> list[Assessment]:
        batches = self._batches(addresses, stance.organisation)
        return [verdict for scored in batches for verdict in self.verdicts(scored, stance, explain)]

    def subjects(self, addresses: Sequence[Address], organisation: Organisation | None) -> list[Subject]:
        sites = [*map(site_of, addresses)]
        standings = [*map(self.popularity.standing, addresses, sites)]
        return [*map(subject_of, addresses, sites, standings, repeat(organisation))]

    def score(self, subjects: list[Subject], organisation: Organisation | None) -> Scored:
        matrix = input_matrix(subjects, self.part.tables["grams"])
        cases = zip(subjects, matrix, self.part.booster.margins(matrix).tolist(), strict=True)
        return Scored(subjects, matrix, np.array([self.rules.bounded(*case, organisation) for case in cases]))

    def verdicts(self, scored: Scored, stance: Stance, explain: bool) -> list[Assessment]:
        """What is flagged has its reasons, and with `explain` so has the rest."""
        subjects, matrix, margins = scored
        thresholds = self.part.thresholds[stance.sensitivity]
        scores = [*map(probability_of, margins.tolist())]
        verdicts = [
            self.rules.verdict(*case, thresholds) for case in zip(subjects, matrix, scores, strict=True)
        ]
        rows = [row for row, verdict in enumerate(verdicts) if explain or verdict.action is not Action.ALLOW]
        if rows:
            inputs = matrix[rows]
            cases = [(verdicts[row], subjects[row], scores[row]) for row in rows]
            for row, verdict in zip(
                rows, explained(cases, inputs, self.part.booster.contributions(inputs)), strict=True
            ):
                verdicts[row] = verdict
        return verdicts

    def _batches(
        self, addresses: Sequence[Address], organisation: Organisation | None = None
    ) -> Iterator[Scored]:
        for batch in batched(addresses, BATCH):
            yield self.score(self.subjects(batch, organisation), organisation)
