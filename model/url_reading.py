"""What the URL model makes of a page's address, for the page model to build on."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import batched
from math import inf
from typing import Self

from features.address import Address, AddressError, parse_address
from features.identity.provider import is_vendors
from features.identity.site import is_within, site_of
from features.identity.tables.platforms import DRAWN_NAMES
from features.url.services import is_service_link
from features.url.words import BAIT
from model.assessment import Action, Assessment, Stance
from model.booster import probability_of
from model.url_inputs import BATCH, Subject
from model.url_model import Scored, UrlModel

REMEMBERED = 512
"""Addresses whose pages may be on their way at one time."""
_LONGEST_REMEMBERED = 4096
_MOST_FOR_A_DRAWN_HOST = 2.0


class Reading:
    """The address is scored only when that is asked for, which a popular site spares."""

    def __init__(self, model: UrlModel, address: Address, stance: Stance) -> None:
        self._model, self._stance = model, stance
        [self.subject] = model.subjects([address], stance.organisation)
        self._ceiling = inf

    def muted(self) -> Self:
        """The same, for a page that its address is not held against."""
        muted = copy(self)
        muted._ceiling = 0.0
        return muted

    def is_listed(self, host: str) -> bool:
        """Whether some other domain is much visited, and is no platform or tenant of one."""
        try:
            site = site_of(address := parse_address(host))
        except AddressError:
            return False
        return bool(self._model.popularity.standing(address, site).site_tier) and not site.hosts_user_content

    @property
    def margin(self) -> float:
        return min(self.scored.margins.item(0) - self._unearned, self._ceiling)

    @property
    def host_margin(self) -> float:
        """That of the host's front page. Honest sites have odd paths, and broken-into ones honest names."""
        return min(self.scored.margins.item(-1) - self._unearned, self._ceiling)

    @cached_property
    def verdict(self) -> Assessment:
        """Only one that flags has its reasons."""
        plain = self._plain
        return plain if plain.action is Action.ALLOW else self.explained

    @property
    def action(self) -> Action:
        return self._plain.action

    @cached_property
    def explained(self) -> Assessment:
        _, matrix, margins = self.scored
        return self._model.verdicts(Scored([self.subject], matrix[:1], margins[:1]), self._stance, True)[0]

    @cached_property
    def scored(self) -> Scored:
        return self._model.score(self.subjects, self._stance.organisation)

    @property
    def subjects(self) -> list[Subject]:
        """Its own, then that of the front page if that is another."""
        subject, address, site = self.subject, self.subject.address, self.subject.site
        if site.is_path_tenant or (address.path == "/" and not address.query) or is_service_link(address):
            return [subject]
        return [subject, Subject(_front_page(address), *subject[1:])]

    @cached_property
    def _unearned(self) -> float:
        """A number, a name that a platform drew, or a brand's name at its vendor, looks odd and is not."""
        address, site, _, lookalike = self.subject
        excess: float = self.scored.margins.item(-1) - _MOST_FOR_A_DRAWN_HOST
        if excess <= 0:
            return 0.0
        is_drawn = address.is_ip or is_within(address.host, DRAWN_NAMES)
        is_innocent = is_drawn and not (lookalike or BAIT.search(site.label))
        return excess if is_innocent or is_vendors(address) else 0.0

    @cached_property
    def _plain(self) -> Assessment:
        thresholds = self._model.part.thresholds[self._stance.sensitivity]
        inputs, score = self.scored.matrix[0], probability_of(self.scored.margins.item(0))
        return self._model.rules.verdict(self.subject, inputs, score, thresholds)


class Readings:
    """The latest ones, so that an address scored at the request is not scored again with its page."""

    def __init__(self, model: UrlModel) -> None:
        self._model = model
        self._kept: dict[tuple[Address, Stance], Reading] = {}

    def of(self, address: Address, stance: Stance) -> Reading:
        if (reading := self._kept.get((address, stance))) is None:
            reading = Reading(self._model, address, stance)
            if len(self._kept) >= REMEMBERED:
                self._kept = {}
            if len(address.url) <= _LONGEST_REMEMBERED:
                self._kept[address, stance] = reading
        return reading

    def prepare(self, addresses: Sequence[Address], stance: Stance) -> None:
        """Scores them together, which is quicker."""
        readings = {(address, stance): Reading(self._model, address, stance) for address in addresses}
        for batch in batched(readings.values(), BATCH):
            groups, start = [reading.subjects for reading in batch], 0
            _, matrix, margins = self._model.score(
                [s for group in groups for s in group], stance.organisation
            )
            for reading, group in zip(batch, groups, strict=True):
                rows = slice(start, start := start + len(group))
                reading.scored = Scored(group, matrix[rows], margins[rows])
        self._kept = readings


def _front_page(address: Address) -> Address:
    url = address.url[: address.url.index("/", len("https://")) + 1]
    return Address(url, address.scheme, address.host, address.port, "/", "")
