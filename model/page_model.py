"""The verdict on a document: the booster's score, raised by rules and held back by who owns the site."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import isnan
from pathlib import Path
from typing import Self

import numpy as np

from features.content import Content
from features.identity.brands import owner_of
from features.page.page import Page, read_page
from features.page.signals.forms import ASKS_SECRET, SENDS_AWAY
from features.page.signals.identity import NAMES_BRAND
from features.page.signals.signal import reason_for
from features.page.terms import terms_of
from features.reason import Indicator, Reason
from model.assessment import Action, Assessment, Sensitivity, Stage, Stance
from model.booster import Matrix, probability_of
from model.bundle import Part, read_part
from model.floor import Floor, gravest
from model.page_bounds import bounds_of, is_only_warned_of, is_widget
from model.page_inputs import ADDRESS_SCORES, INDICATOR_OF, WEIGHED_FEATURES, full_vector, weighed_row
from model.page_rules import (
    BRAND_OFF_DOMAIN,
    ORGANISATION_COPY,
    RECOVERY_PHRASE,
    SECRET_TO_RELAY,
)
from model.page_wording import Wording
from model.url_reading import Reading

PART = "page"

MAX_REASONS = 8
_LEAST_WEIGHT = 0.15
_WORDING = WEIGHED_FEATURES.index("wording")
_SAID_BY = {
    NAMES_BRAND.code: (BRAND_OFF_DOMAIN.code, ORGANISATION_COPY.code),
    ASKS_SECRET.code: (BRAND_OFF_DOMAIN.code, RECOVERY_PHRASE.code, SECRET_TO_RELAY.code),
    SENDS_AWAY.code: (SECRET_TO_RELAY.code,),
}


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
        if is_widget(page):
            reading = reading.muted()
        bounds = bounds_of(page, reading, stance)
        thresholds = self.part.thresholds[stance.sensitivity]
        row = None if bounds.is_vouched else self._row(page, reading)
        if row is None:
            score = 0.0
            action = bounds.floor.action
        else:
            score = probability_of(self.part.booster.margins(row).item())
            if score >= thresholds.block and is_only_warned_of(page):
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
