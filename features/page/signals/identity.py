"""Signals of a page that passes itself off as someone else's."""

from collections.abc import Callable

from features.host import HOST_SIGNALS, HostSignal
from features.identity.site import site_of_host
from features.page.claim import Place
from features.page.mention import is_about_signing_in
from features.page.page import Page
from features.page.signals.signal import Reads, Signal
from features.page.text import squeeze
from features.reason import Group, Indicator

NAMES_BRAND = Indicator(
    "brand_named", Group.IDENTITY, "It uses the name of {brand}, but this is not one of {brand}'s sites."
)
DISGUISED_NAME = Indicator(
    "brand_in_disguised_letters",
    Group.CONTENT,
    "It spells {brand} with look-alike letters, to slip past filters.",
)
ODD_LETTERS = Indicator(
    "title_in_disguised_letters", Group.CONTENT, "Its title is written in symbols that imitate letters."
)
BORROWED_LOOK = Indicator(
    "brand_artwork", Group.CONTENT, "It takes its icon, pictures or links from {brand}'s real site."
)
COPIED = Indicator("copied_page", Group.CONTENT, "It looks like a copy of a page from another site.")
TENANT = Indicator(
    "free_hosting", Group.IDENTITY, "It is on a hosting service where anyone can put up a page in minutes."
)
SIGN_IN = Indicator("sign_in_title", Group.CONTENT, "It is titled as a place to sign in or be verified.")

# A site builder or code host signs the pages that are made with it, and serves their icon and pictures.
_MAKERS = frozenset(
    b"blogger carrd framer gitbook github gitlab jimdo squarespace strikingly tilda webflow webnode weebly "
    b"wix wordpress".split()
)
_ORNATE = range(0x1D400, 0x1D800)


def _strength(page: Page) -> float:
    return max(page.claim.strength, 0) if page.claim else 0


def _in(*places: Place) -> Callable[[Page], float]:
    return lambda page: len(page.claim.places.intersection(places)) if page.claim else 0


def _named_source(page: Page) -> float:
    """In how many ways it leans on one other site whose name it bears. This needs no table of brands."""
    if page.names_own_site or page.is_own_webmail:
        return 0
    head, borrowed = page.markup.head, page.borrowings
    name = squeeze(" ".join([*head.titles, *head.site_names, *page.markup.notices]))
    domains = [
        *borrowed.icons.foreign,
        *list(borrowed.artwork.foreign)[:2],
        *list(borrowed.links.foreign)[:1],
    ]
    labels = [label for label in map(_label, domains) if len(label) > 2 and label not in _MAKERS]
    named = [label for label in labels if label in name]
    return max(map(named.count, named), default=0)


def _label(domain: str) -> bytes:
    return b"" if domain[-1].isdigit() else squeeze(site_of_host(domain).label)


def _ornate_letters(page: Page) -> float:
    title = "".join(page.markup.head.titles)
    return not title.isascii() and any(ord(letter) in _ORNATE for letter in title)


def _of_host(signal: HostSignal) -> Signal:
    return Signal(signal.name, lambda page: signal.measure(page.document.content.host), signal.indicator)


SIGNALS = (
    *map(_of_host, HOST_SIGNALS),
    Signal("brand_strength", _strength, NAMES_BRAND),
    Signal("brand_presented", lambda page: bool(page.claim and page.claim.presents), NAMES_BRAND),
    Signal("brand_in_title", _in(Place.TITLE, Place.TITLE_ALONE, Place.SITE_NAME), NAMES_BRAND),
    Signal("brand_in_body", _in(Place.HEADING_ALONE, Place.LOGO, Place.NOTICE, Place.FIELD), NAMES_BRAND),
    Signal("brand_in_address", _in(Place.ADDRESS), NAMES_BRAND),
    Signal(
        "brand_borrowed", _in(Place.ICON, Place.ARTWORK, Place.LINKS), BORROWED_LOOK, reads=Reads.RESOURCES
    ),
    Signal("brand_disguised", lambda page: bool(page.claim and page.claim.is_disguised), DISGUISED_NAME),
    Signal("title_ornate", _ornate_letters, ODD_LETTERS),
    Signal("title_sign_in", lambda page: any(map(is_about_signing_in, page.markup.head.titles)), SIGN_IN),
    Signal("named_source", _named_source, COPIED),
    # It may also lower a score: the address's own has counted the platform already, and harshly.
    Signal("on_platform", lambda page: page.site.hosts_user_content, TENANT, assures=True),
    Signal("names_own_site", lambda page: page.names_own_site, assures=True),
)
