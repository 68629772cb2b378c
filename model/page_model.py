"""The verdict on a document: the booster's score, raised by rules and held back by who owns the site."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import isnan
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from features.content import Content
from features.identity.brands import owner_of
from features.identity.federation import is_named_as_member
from features.identity.site import is_shortener
from features.page.mention import squeezed_names
from features.page.page import Page, read_page
from features.page.signals.forms import ASKS_SECRET, SENDS_AWAY
from features.page.signals.identity import NAMES_BRAND
from features.page.signals.signal import reason_for
from features.page.terms import terms_of
from features.page.text import squeeze
from features.reason import Indicator, Reason
from features.url.services import is_service_link
from model.assessment import Action, Assessment, Sensitivity, Stage, Stance
from model.booster import Matrix, probability_of
from model.bundle import Part, read_part
from model.floor import Floor, gravest
from model.page_inputs import ADDRESS_SCORES, INDICATOR_OF, WEIGHED_FEATURES, full_vector, weighed_row
from model.page_rules import (
    BRAND_OFF_DOMAIN,
    ORGANISATION_COPY,
    RECOVERY_PHRASE,
    SECRET_TO_RELAY,
    rule_on_page,
)
from model.page_wording import Wording
from model.url_inputs import Subject
from model.url_reading import Reading

PART = "page"

MAX_REASONS = 8
_LEAST_WEIGHT = 0.15
_WORDING = WEIGHED_FEATURES.index("wording")
_CLONE = re.compile(r"(?<!cy)clon(?:e|ed)?(?![a-z])", re.I)
_SAID_BY = {
    NAMES_BRAND.code: (BRAND_OFF_DOMAIN.code, ORGANISATION_COPY.code),
    ASKS_SECRET.code: (BRAND_OFF_DOMAIN.code, RECOVERY_PHRASE.code, SECRET_TO_RELAY.code),
    SENDS_AWAY.code: (SECRET_TO_RELAY.code,),
}


class Bounds(NamedTuple):
    """What is settled before the booster is asked."""

    floor: Floor
    is_vouched: bool
    """The site is so well known, or the page does so little, that to resemble phishing is not enough."""


def bounds_of(page: Page, reading: Reading, stance: Stance) -> Bounds:
    address, site, standing, _ = reading.subject
    if owner_of(address, stance.organisation) or (standing.site_tier and is_named_as_member(site)):
        return Bounds(Floor(), is_vouched=True)
    floor = rule_on_page(page, standing)
    by_address = Action.ALLOW if standing.is_popular else reading.action
    if by_address is Action.BLOCK or (by_address is Action.WARN and _still_imitates(page, reading.subject)):
        floor = Floor(gravest(floor.action, by_address), (*floor.reasons, *reading.explained.reasons[:1]))
    return Bounds(floor, (standing.is_popular and not site.is_path_tenant) or _only_forwards(page, reading))


def _is_widget(page: Page) -> bool:
    """Players, adverts and sandboxes are framed from hosts that no ranking lists, under made-up names."""
    return page.document.content.is_framed and not page.asks_for_account


def _only_forwards(page: Page, reading: Reading) -> bool:
    """As good as a redirect, whose end is judged when it is reached."""
    if not (sites := page.onward_sites):
        return False
    is_service = is_shortener(page.address.host) or is_service_link(page.address)
    return is_service or all(map(reading.is_listed, sites))


def _still_imitates(page: Page, subject: Subject) -> bool:
    """Any other warning yields to the page. So does a chance likeness that is the site's own name."""
    is_strong = subject.lookalike is not None and subject.lookalike.strong
    return is_strong or (subject.is_imitation and not (page.names_own_site or _is_widget(page)))


def _is_practice_copy(page: Page) -> bool:
    """Learners publish copies of famous sites on free hosting, and say so in the address. So could a kit."""
    name = f"{page.site.label}{page.address.path[:200]}"
    return page.site.hosts_user_content and page.secret is None and _CLONE.search(name) is not None


def _may_be_the_brands(page: Page) -> bool:
    """The brand's exact name under a country's ending. No table has all of those, so it is only warned of."""
    is_national = len(page.site.suffix.rpartition(".")[2]) == 2 and not page.site.hosts_user_content
    return (
        is_national
        and page.claim is not None
        and squeeze(page.site.label) in squeezed_names(page.claim.brand)
    )


def _merged(ruled: Sequence[Reason], weighed: Sequence[Reason]) -> tuple[Reason, ...]:
    """The rules' reasons go first, and take over the weight of any that would only repeat them."""
    reasons = {reason.code: replace(reason, weight=0.0) for reason in ruled}
    for reason in weighed:
        code = next((code for code in (reason.code, *_SAID_BY.get(reason.code, ())) if code in reasons), None)
        if code is None:
            reasons[reason.code] = reason
        else:
            reasons[code] = replace(reasons[code], weight=reasons[code].weight + reason.weight)
    return tuple(reasons.values())


class PageModel:
    def __init__(self, part: Part) -> None:
        self.part = part
        self.wording = Wording(part.tables["wording"])

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_part(folder, PART, WEIGHED_FEATURES))

    def assess(self, reading: Reading, content: Content, stance: Stance, explain: bool = False) -> Assessment:
        # Nothing in a brand's own page can change its verdict, and those are the web's largest.
        if not explain and owner_of(reading.subject.address, stance.organisation):
            return Assessment(Action.ALLOW, 0.0, Stage.PAGE)
        page = read_page(reading.subject.address, content, stance.organisation)
        if _is_widget(page):
            reading = reading.muted()
        bounds = bounds_of(page, reading, stance)
        thresholds = self.part.thresholds[stance.sensitivity]
        row = None if bounds.is_vouched else self._row(page, reading)
        if row is None:
            score = 0.0
            action = bounds.floor.action
        else:
            score = probability_of(self.part.booster.margins(row).item())
            if score >= thresholds.block and (_may_be_the_brands(page) or _is_practice_copy(page)):
                score = thresholds.warn
            action = gravest(thresholds.action(score), bounds.floor.action)
        if action is not Action.ALLOW:
            # What a rule flags scores alike at every sensitivity, unless the threshold is higher still.
            levels = (thresholds, self.part.thresholds[Sensitivity.NORMAL])
            score = max(score, *(level.block if action is Action.BLOCK else level.warn for level in levels))
        assessment = Assessment(action, score, Stage.PAGE, asks_secret=page.secret is not None)
        if action is Action.ALLOW and not explain:
            return assessment
        return self._explained(assessment, page, reading, bounds.floor, row)

    def _row(self, page: Page, reading: Reading) -> Matrix:
        return np.array([weighed_row(page, reading, self.wording.risk(terms_of(page)))], np.float32)

    def _explained(
        self, assessment: Assessment, page: Page, reading: Reading, floor: Floor, row: Matrix | None
    ) -> Assessment:
        by_address = reading.explained
        reasons = _merged(floor.reasons, [] if row is None else self._weighed_reasons(page, row, by_address))
        brand, real_host = by_address.brand, by_address.real_host
        if page.claim and any(page.claim.brand.name in reason.text for reason in reasons):
            brand, real_host = page.claim.brand.name, page.claim.brand.home or None
        wording = self.wording.risk(terms_of(page)) if row is None else row.item(_WORDING)
        vector = {**by_address.vector, **full_vector(page, reading, wording)}
        return replace(
            assessment,
            reasons=reasons[:MAX_REASONS],
            vector={name: value for name, value in vector.items() if not isnan(value)},
            brand=brand,
            real_host=real_host,
        )

    def _weighed_reasons(self, page: Page, row: Matrix, by_address: Assessment) -> list[Reason]:
        """What raised the score, strongest first. Only what is there counts: an absence is no reason."""
        weights = dict(zip(WEIGHED_FEATURES, self.part.booster.contributions(row)[0].tolist(), strict=True))
        address_weight = sum(weights[name] for name in ADDRESS_SCORES)
        totals: defaultdict[Indicator, float] = defaultdict(float)
        for (name, weight), value in zip(weights.items(), row[0].tolist(), strict=True):
            if value > 0 and weight and name in INDICATOR_OF:
                totals[INDICATOR_OF[name]] += weight
        reasons = [reason_for(indicator, page, weight) for indicator, weight in totals.items()]
        # The address's part of this score is shared out as its own model shared it.
        whole = sum(reason.weight for reason in by_address.reasons) or 1
        reasons += [replace(r, weight=address_weight * r.weight / whole) for r in by_address.reasons[:3]]
        reasons.sort(key=lambda reason: -reason.weight)
        return [reason for reason in reasons if reason.weight >= _LEAST_WEIGHT] or reasons[:1]
