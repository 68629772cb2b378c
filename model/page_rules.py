"""Deceptions that are plain from what a page does. The corpus has too few of each to teach them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from features.page.claim import PRESENTS, Place
from features.page.fields import Ask
from features.page.mention import is_about_signing_in, squeezed_names
from features.page.page import Page
from features.page.relays import relay_of
from features.page.signals.forms import loose_script
from features.page.signals.signal import reason_for
from features.page.text import has_phone_number, squeeze
from features.page.wording.lures import Lure
from features.reason import Group, Indicator
from model.assessment import Action
from model.floor import Floor, gravest
from model.popularity import Standing
from model.script_rules import rule_on

BRAND_OFF_DOMAIN = Indicator(
    "brand_off_domain",
    Group.IDENTITY,
    "It presents itself as {brand} and asks for your {secret}, but this is not one of {brand}'s sites.",
)
ORGANISATION_COPY = Indicator(
    "organisation_copy",
    Group.IDENTITY,
    "It looks like the sign-in page of {brand}, but it is not on one of your organisation's domains.",
)
RECOVERY_PHRASE = Indicator(
    "asks_recovery_phrase",
    Group.SOCIAL,
    "It asks for a wallet's recovery phrase. Whoever has those words can take everything in the wallet.",
)
SECRET_TO_RELAY = Indicator(
    "secret_to_form_service",
    Group.SECURITY,
    "It does not sign you in: your {secret} is passed through {receiver} to the page's author.",
)
PASTE_COMMAND = Indicator(
    "fake_human_check",
    Group.SOCIAL,
    "It tells you to paste a command into your computer. No real check or repair works that way.",
)
SUPPORT_SCARE = Indicator(
    "support_scare",
    Group.SOCIAL,
    "It claims that your computer is infected or locked and gives a number to call. No site can know that.",
)
DRAWN_WINDOW = Indicator(
    "drawn_browser_window",
    Group.ADDRESS_BAR,
    "It draws a false browser window that shows {shown}. What you type there goes to this site.",
)
EMBEDDED_PROGRAM = Indicator(
    "embedded_program",
    Group.SCRIPTS,
    "It offers a program that is hidden in the page itself, where no check of downloads can see it.",
)


@dataclass(frozen=True, slots=True)
class Rule:
    indicator: Indicator
    action: Callable[[Page, Standing], Action]


def _asks_to_sign_in(page: Page) -> bool:
    """It asks for a secret, or is the first step of a sign-in that will."""
    if page.secret:
        return True
    return Ask.USER in page.document.asks and any(map(is_about_signing_in, page.markup.head.titles))


def _is_established(page: Page, standing: Standing) -> bool:
    return bool(standing.site_tier) and not page.site.hosts_user_content


def _brand_off_domain(page: Page, standing: Standing) -> Action:
    claim = page.claim if (page.secret if standing.is_popular else _asks_to_sign_in(page)) else None
    if claim is None or not claim.presents or claim.brand.is_organisation:
        return Action.ALLOW
    if page.names_own_site and Place.INVITATION not in claim.places:
        return Action.ALLOW
    # No table has all of a brand's domains, but a much visited one that bears its name is its own.
    label = squeeze(page.site.label)
    if _is_established(page, standing) and any(name in label for name in squeezed_names(claim.brand)):
        return Action.ALLOW
    gives_away = any(domain not in claim.brand.domains for domain in page.secret_targets.foreign)
    # And one that has a sub-domain for the brand is its supplier, if the secret stays there.
    is_tenant = squeeze(page.site.subdomain.partition(".")[0]) in squeezed_names(claim.brand)
    if _is_established(page, standing) and not gives_away and not loose_script(page) and is_tenant:
        return Action.ALLOW
    # A popular site may have been broken into, but more often it is the brand's partner.
    if standing.is_popular and not claim.places >= {Place.TITLE_ALONE, Place.INVITATION}:
        return Action.ALLOW
    # On a domain that the table lacks, the brand itself would do none of these.
    is_kit = claim.is_disguised or gives_away or loose_script(page) > 1
    return Action.BLOCK if is_kit and not _is_established(page, standing) else Action.WARN


def _organisation_copy(page: Page, standing: Standing) -> Action:
    claim = page.claim if page.organisation and _asks_to_sign_in(page) else None
    if claim is None or not claim.brand.is_organisation or page.names_own_site:
        return Action.ALLOW
    # The services that a company signs in to show its name too, and so do its own machines.
    if page.site.is_private or _is_established(page, standing):
        return Action.ALLOW
    if claim.presents:
        return Action.BLOCK
    return Action.WARN if claim.strength >= PRESENTS / 2 else Action.ALLOW


def _recovery_phrase(page: Page, standing: Standing) -> Action:
    if Ask.PHRASE not in page.document.asks or _is_established(page, standing):
        return Action.ALLOW
    borrows_name = page.claim is not None and page.claim.presents and not page.names_own_site
    return Action.BLOCK if borrows_name else Action.WARN


def _secret_to_relay(page: Page, standing: Standing) -> Action:
    return Action.BLOCK if not standing.is_popular and relay_of(page) else Action.ALLOW


def _speaks_for_itself(page: Page, standing: Standing) -> bool:
    """Whether the lures on it are meant, and not quoted."""
    return not standing.is_popular and Lure.DISCUSSION not in page.document.lures


def _paste_command(page: Page, standing: Standing) -> Action:
    passages = page.document.passages_with(Lure.OPEN_SHELL, Lure.PASTE)
    # The pretext comes first. A check that follows the steps belongs to the comment form under a guide.
    is_instructed = _speaks_for_itself(page, standing) and any(
        places.get(Lure.HUMAN_CHECK, inf) < places[Lure.OPEN_SHELL]
        or not page.document.headline_lures.keys().isdisjoint((Lure.HUMAN_CHECK, Lure.GATE))
        for places in passages
    )
    return Action.BLOCK if is_instructed else Action.ALLOW


def _support_scare(page: Page, standing: Standing) -> Action:
    if not _speaks_for_itself(page, standing) or Lure.SCARE not in page.document.lures:
        return Action.ALLOW
    # A repair shop says much the same under its own name, and a much read guide quotes it.
    if page.names_own_site or _is_established(page, standing):
        return Action.ALLOW
    document, lures = page.document, page.document.lures
    has_number = has_phone_number(f"{page.markup.text} {page.markup.hidden_text}")
    is_alarming = Lure.ALARM in document.headline_lures
    marks = sum([lures[Lure.SCARE] > 1, Lure.CALL in lures, Lure.STAY in lures, has_number, is_alarming])
    marks += bool(page.claim) - (Lure.SUPPOSITION in lures)
    if marks >= 5:
        return Action.BLOCK
    is_urged = marks == 3 and has_number and any(document.passages_with(Lure.SCARE, Lure.CALL))
    return Action.WARN if marks == 4 or is_urged else Action.ALLOW


def _drawn_window(page: Page, standing: Standing) -> Action:
    return Action.BLOCK if not standing.is_popular and page.markup.drawn_address else Action.ALLOW


def _embedded_program(page: Page, standing: Standing) -> Action:
    return Action.WARN if not standing.is_popular and page.markup.embeds_program else Action.ALLOW


RULES = (
    Rule(ORGANISATION_COPY, _organisation_copy),
    Rule(DRAWN_WINDOW, _drawn_window),
    Rule(RECOVERY_PHRASE, _recovery_phrase),
    Rule(BRAND_OFF_DOMAIN, _brand_off_domain),
    Rule(SECRET_TO_RELAY, _secret_to_relay),
    Rule(PASTE_COMMAND, _paste_command),
    Rule(SUPPORT_SCARE, _support_scare),
    Rule(EMBEDDED_PROGRAM, _embedded_program),
)


def rule_on_page(page: Page, standing: Standing) -> Floor:
    facts = page.document.scripts
    scripts = rule_on(facts.findings, page.secret is not None or facts.sends_secret)
    fired = [(action, rule) for rule in RULES if (action := rule.action(page, standing)) is not Action.ALLOW]
    if not fired:
        return scripts
    reasons = (*(reason_for(rule.indicator, page) for _, rule in fired), *scripts.reasons)
    return Floor(gravest(scripts.action, *(action for action, _ in fired)), reasons)
