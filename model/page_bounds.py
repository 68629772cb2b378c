"""What rules, and who owns the site, settle about a page whatever the booster makes of it."""

import re
from typing import NamedTuple

from features.identity.brands import owner_of
from features.identity.federation import is_named_as_member
from features.identity.site import is_shortener
from features.page.mention import squeezed_names
from features.page.page import Page
from features.page.text import squeeze
from features.url.services import is_service_link
from model.assessment import Action, Stance
from model.floor import Floor, gravest
from model.page_rules import rule_on_page
from model.url_inputs import Subject
from model.url_reading import Reading

_CLONE = re.compile(r"(?<!cy)clon(?:e|ed)?(?![a-z])", re.I)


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


def is_widget(page: Page) -> bool:
    """Players, adverts and sandboxes are framed from hosts that no ranking lists, under made-up names."""
    return page.document.content.is_framed and not page.asks_for_account


def is_only_warned_of(page: Page) -> bool:
    """However high the booster scores it."""
    return _may_be_the_brands(page) or _is_practice_copy(page)


def _only_forwards(page: Page, reading: Reading) -> bool:
    """As good as a redirect, whose end is judged when it is reached."""
    if not (sites := page.onward_sites):
        return False
    is_service = is_shortener(page.address.host) or is_service_link(page.address)
    return is_service or all(map(reading.is_listed, sites))


def _still_imitates(page: Page, subject: Subject) -> bool:
    """Any other warning yields to the page. So does a chance likeness that is the site's own name."""
    is_strong = subject.lookalike is not None and subject.lookalike.strong
    return is_strong or (subject.is_imitation and not (page.names_own_site or is_widget(page)))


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
