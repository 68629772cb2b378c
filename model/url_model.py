"""The verdict on an address alone: the booster's score, held within what an address can prove."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from features.address import Address
from features.identity.brands import owner_of
from features.identity.site import site_of, site_of_host
from features.organisation import Organisation
from features.url.words import ISSUED_ID
from model.assessment import Action, Assessment, Stage, Stance
from model.booster import Matrix, Scores, probability, probability_of
from model.bundle import Part, Thresholds, read_part
from model.popularity import Popularity
from model.url_inputs import BATCH, URL_FEATURES, Subject, input_matrix, subject_of
from model.url_reasons import explained

PART = "url"

PRIVATE_MARGIN = -2.0
"""The log-odds of every private address: those of an unremarkable site that nobody knows."""

# The most that a popular host, or a brand's own, can score: about 0.12.
_VOUCHED_MARGIN = -2.0
# The log-odds that a host's spelling must reach by itself before the address is blocked unseen.
_TELLING_NAME = 2.0
_HOST_RISK, _IS_RUNNABLE = URL_FEATURES.index("host_risk"), URL_FEATURES.index("is_runnable")


class _Scored(NamedTuple):
    subjects: list[Subject]
    matrix: Matrix
    margins: Scores


class UrlModel:
    def __init__(self, part: Part) -> None:
        self.part = part
        self.popularity = Popularity(part.tables["popularity"])

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_part(folder, PART, URL_FEATURES))

    def matrix(self, addresses: Sequence[Address]) -> Matrix:
        """The booster's input, a row of URL_FEATURES for each address."""
        blocks = [scored.matrix for scored in self._scored(addresses)]
        return np.concatenate([np.empty((0, len(URL_FEATURES)), np.float32), *blocks])

    def margins(self, addresses: Sequence[Address]) -> Scores:
        """The log-odds of each address, before a strong look-alike is raised to a warning."""
        return np.concatenate([np.empty(0), *(scored.margins for scored in self._scored(addresses))])

    def is_familiar(self, address: Address) -> bool:
        return self.popularity.is_familiar(address)

    def judge(self, addresses: Sequence[Address], stance: Stance, explain: bool = False) -> list[Assessment]:
        batches = self._scored(addresses, stance.organisation)
        return [verdict for scored in batches for verdict in self._judge(scored, stance, explain)]

    def read(self, address: Address, stance: Stance) -> "Reading":
        return Reading(self, self._subject(address, stance.organisation), stance)

    def _subject(self, address: Address, organisation: Organisation | None) -> Subject:
        site = site_of(address)
        return subject_of(address, site, self.popularity.standing(address, site), organisation)

    def _scored(
        self, addresses: Sequence[Address], organisation: Organisation | None = None
    ) -> Iterator[_Scored]:
        for batch in batched(addresses, BATCH):
            yield self._score([self._subject(address, organisation) for address in batch], organisation)

    def _score(self, subjects: list[Subject], organisation: Organisation | None) -> _Scored:
        matrix = input_matrix(subjects, self.part.tables["grams"])
        cases = zip(subjects, matrix, self.part.booster.margins(matrix).tolist(), strict=True)
        return _Scored(subjects, matrix, np.array([self._bounded(*case, organisation) for case in cases]))

    def _bounded(
        self, subject: Subject, inputs: Matrix, margin: float, organisation: Organisation | None
    ) -> float:
        address, site, standing, _ = subject
        if site.is_private:
            return PRIVATE_MARGIN
        if margin <= _VOUCHED_MARGIN:
            return margin
        # The address of a form or a document on a big service looks the same whoever shares it.
        is_issued = self._is_shared_on_popular_host(subject, inputs) and ISSUED_ID.search(
            site.name.rpartition("/")[2]
        )
        return (
            _VOUCHED_MARGIN if standing.is_popular or is_issued or owner_of(address, organisation) else margin
        )

    def _decide(self, subject: Subject, inputs: Matrix, score: float, thresholds: Thresholds) -> Assessment:
        if subject.lookalike and subject.lookalike.strong:
            score = max(score, thresholds.warn)
        action = thresholds.action(score)
        if action is Action.BLOCK and not _is_past_excuse(subject, inputs):
            action = Action.WARN
        # Links to the big services are so many that a name in their path must be glaring to be warned of.
        elif action is Action.WARN and self._is_shared_on_popular_host(subject, inputs):
            action = Action.ALLOW
        return Assessment(action, score, Stage.URL)

    def _is_shared_on_popular_host(self, subject: Subject, inputs: Matrix) -> bool:
        """A tenant by path, and no program."""
        address, site, *_ = subject
        if not site.is_path_tenant or inputs[_IS_RUNNABLE]:
            return False
        return self.popularity.standing(address, site_of_host(address.host)).is_popular

    def _judge(self, scored: _Scored, stance: Stance, explain: bool) -> list[Assessment]:
        subjects, matrix, margins = scored
        thresholds = self.part.thresholds[stance.sensitivity]
        scores = probability(margins).tolist()
        verdicts = [self._decide(*case, thresholds) for case in zip(subjects, matrix, scores, strict=True)]
        rows = [row for row, verdict in enumerate(verdicts) if explain or verdict.action is not Action.ALLOW]
        if rows:
            inputs = matrix[rows]
            cases = [(verdicts[row], subjects[row], scores[row]) for row in rows]
            for row, verdict in zip(
                rows, explained(cases, inputs, self.part.booster.contributions(inputs)), strict=True
            ):
                verdicts[row] = verdict
        return verdicts


@dataclass(frozen=True)
class Reading:
    """The address of a page. It is scored only when that is asked for, which a popular site spares."""

    model: UrlModel
    subject: Subject
    stance: Stance

    @property
    def margin(self) -> float:
        return float(self._scored.margins[0])

    @property
    def host_margin(self) -> float:
        """That of the host's front page. Honest sites have odd paths, and broken-into ones honest names."""
        return float(self._scored.margins[-1])

    @property
    def action(self) -> Action:
        thresholds = self.model.part.thresholds[self.stance.sensitivity]
        return self.model._decide(
            self.subject, self._scored.matrix[0], probability_of(self.margin), thresholds
        ).action

    @cached_property
    def explained(self) -> Assessment:
        _, matrix, margins = self._scored
        return self.model._judge(_Scored([self.subject], matrix[:1], margins[:1]), self.stance, True)[0]

    @cached_property
    def _scored(self) -> _Scored:
        subject, address, site = self.subject, self.subject.address, self.subject.site
        is_front_page = site.is_path_tenant or (address.path == "/" and not address.query)
        subjects = [subject] if is_front_page else [subject, subject._replace(address=_front_page(address))]
        return self.model._score(subjects, self.stance.organisation)


def _front_page(address: Address) -> Address:
    url = address.url[: address.url.index("/", len("https://")) + 1]
    return Address(url, address.scheme, address.host, address.port, "/", "")


def _is_past_excuse(subject: Subject, inputs: Matrix) -> bool:
    """A block on the address is final, so the host itself must be at fault. Otherwise the page decides."""
    if subject.lookalike and subject.lookalike.strong:
        return True
    if subject.address.is_ip:
        return bool(inputs[_IS_RUNNABLE])
    # Honest people pick odd names on free hosting, and honest sites have odd paths.
    return not subject.site.hosts_user_content and bool(inputs[_HOST_RISK] >= _TELLING_NAME)
