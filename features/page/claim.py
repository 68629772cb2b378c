"""Whom a page presents itself as."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from features.address import Address
from features.identity.brands import Brand, brands_in, owner_at, owns
from features.identity.site import Site, is_within
from features.organisation import Organisation
from features.page.fields import SECRETS, Ask
from features.page.installation import is_identity_provider, is_installation, speaks_for_clients
from features.page.markup import Markup
from features.page.mention import (
    AS_SPEAKER,
    Manner,
    is_disguised,
    is_guide,
    is_plain,
    manners_of,
    squeezed_names,
)
from features.page.targets import Targets
from features.page.text import squeeze
from features.url.services import is_service_link

_LEAD_LENGTH = 160
_LENT_LOGO = re.compile(
    r"(?:https?:)?//(?!.*/(?:files|uploads?|attachments|images/I|media|commons)/|.*bannerlogo).*logo", re.I
)


class Place(Enum):
    """Where a brand appears. `_ALONE` is with plain words only."""

    TITLE = auto()
    TITLE_ALONE = auto()
    SITE_NAME = auto()
    HEADING = auto()
    HEADING_ALONE = auto()
    INVITATION = auto()
    """A heading or title invites the visitor to sign in to it."""
    LOGO = auto()
    LOGO_ALONE = auto()
    """The page's first logo, with no other brand's beside it as in a row of badges."""
    NOTICE = auto()
    NOTICE_ALONE = auto()
    FIELD = auto()
    LEAD = auto()
    """The first words on show."""
    UNRIVALLED = auto()
    """The title names nobody."""
    ADDRESS = auto()
    ICON = auto()
    """Its icon, or its own address as the canonical one."""
    ARTWORK = auto()
    LINKS = auto()


# How far each place goes to say "this is our page", as against "this page is about them".
_STRENGTH = {
    Place.TITLE: 1, Place.TITLE_ALONE: 2, Place.SITE_NAME: 2, Place.HEADING: 0.5, Place.HEADING_ALONE: 1,
    Place.INVITATION: 1.5, Place.LOGO: 1, Place.LOGO_ALONE: 1, Place.NOTICE: 1, Place.NOTICE_ALONE: 0.5,
    Place.FIELD: 1.5, Place.LEAD: 0.5, Place.UNRIVALLED: 1, Place.ADDRESS: 1, Place.ICON: 2,
    Place.ARTWORK: 1, Place.LINKS: 1,
}  # fmt: skip
PRESENTS = 3
"""The strength from which a page may be said to present itself as the brand."""
_HEADLINES = frozenset({Place.TITLE_ALONE, Place.HEADING_ALONE, Place.INVITATION})
_IN_ITS_NAME = _HEADLINES | {Place.SITE_NAME, Place.LOGO_ALONE, Place.NOTICE_ALONE, Place.FIELD, Place.ICON}
_ALONE = {
    Place.TITLE: Place.TITLE_ALONE,
    Place.HEADING: Place.HEADING_ALONE,
    Place.NOTICE: Place.NOTICE_ALONE,
}


class Claim(NamedTuple):
    brand: Brand
    places: frozenset[Place]
    strength: float
    is_disguised: bool
    """The name is spelled with look-alike letters."""

    @property
    def presents(self) -> bool:
        """The page speaks as the brand. Many passing mentions are an article about it."""
        return self.strength >= PRESENTS and not self.places.isdisjoint(_IN_ITS_NAME)


class Borrowings(NamedTuple):
    """What the page takes from, or points to on, other sites."""

    icons: Targets
    """Also the canonical address, the base and the address that it was saved from."""
    artwork: Targets
    links: Targets


@dataclass(slots=True)
class _Sightings:
    places: set[Place] = field(default_factory=set)
    is_word: bool = True
    is_means: bool = False
    is_disguised: bool = False


def claim_of(
    markup: Markup, address: Address, site: Site, borrowings: Borrowings, organisation: Organisation | None
) -> Claim | None:
    """The strongest claim to be a brand that does not own `address`."""
    if speaks_for_clients(markup, address):
        return None
    sightings = _sightings(markup, site, organisation)
    asks_password = any(field.ask is Ask.PASSWORD for field in markup.fields)
    if lender := _lender_of(markup.emblem) if asks_password else None:
        sightings[lender].places.add(Place.LOGO)
        sightings[lender].is_word = False
    logos = sum(Place.LOGO in seen.places for seen in sightings.values())
    may_be_kit = asks_password and not is_service_link(address)
    claims = []
    for brand, seen in sightings.items():
        # The logo beside "Sign in with Google" is that of a button.
        places = seen.places - {Place.LOGO, Place.LEAD} if seen.is_means else seen.places
        # A platform puts its name on every tenant's page.
        is_landlord = site.hosts_user_content and not may_be_kit and _runs(brand, address, site)
        if not places or is_landlord or owns(brand, address) or is_installation(brand, markup, address, site):
            continue
        is_guest = not (brand.is_organisation or Place.TITLE_ALONE in places or seen.is_disguised)
        if is_guest and is_identity_provider(markup, address, site):
            continue
        places |= set(_borrowed(brand, address, site, borrowings))
        if Place.TITLE not in places and all(map(is_plain, markup.head.titles)):
            places.add(Place.UNRIVALLED)
            is_only_logo = Place.LOGO in places and logos == 1
            is_emblem = is_only_logo and (brand == lender or manners_of(markup.logos[0], brand) & AS_SPEAKER)
            if is_emblem and (asks_password or Place.ARTWORK in places):
                places.add(Place.LOGO_ALONE)
        strength = sum(_STRENGTH[place] for place in places) - seen.is_word
        claims.append(Claim(brand, frozenset(places), strength, seen.is_disguised))
    return max(claims, key=lambda claim: (claim.presents, claim.strength), default=None)


def names_own_site(markup: Markup, site: Site, claim: Claim | None) -> bool:
    """Whether the page calls itself by its own site's name, where that name is not borrowed from a brand."""
    label = squeeze(site.label)
    # A tenant's name costs nothing, and site builders put it in the title unasked.
    if len(label) < 3 or site.hosts_user_content:
        return False
    # "Discover Quincy" is a name of its own, and "PayPal Support" is not.
    names = squeezed_names(claim.brand) if claim else []
    if label in names or (claim and claim.places & _HEADLINES and any(name in label for name in names)):
        return False
    return label in squeeze(" ".join([*markup.head.titles, *markup.head.site_names, *markup.notices]))


def _sightings(markup: Markup, site: Site, organisation: Organisation | None) -> dict[Brand, _Sightings]:
    sightings: dict[Brand, _Sightings] = defaultdict(_Sightings)
    asks = [field.ask for field in markup.fields]
    # Kits leave their fields unnamed, but one such field alone is a search box.
    takes_details = Ask.USER in asks or not SECRETS.isdisjoint(asks) or asks.count(Ask.OTHER) > 1
    for text, place in _texts(markup):
        for brand in brands_in(text, organisation) if text else ():
            seen, manners = sightings[brand], manners_of(text, brand)
            seen.is_means |= Manner.MEANS in manners
            is_alone = manners & AS_SPEAKER
            if is_alone and not takes_details and _is_only_about(text, brand, site):
                manners, is_alone = {Manner.PASSING}, set()
            if manners == {Manner.MEANS} or (place is Place.FIELD and not is_alone):
                continue
            seen.places.add(place)
            seen.is_word &= brand.is_word
            seen.is_disguised |= is_disguised(text, brand)
            if place in _ALONE and is_alone:
                seen.places.add(_ALONE[place])
            if place in (Place.TITLE, Place.HEADING) and Manner.INVITATION in manners:
                seen.places.add(Place.INVITATION)
    return sightings


def _is_only_about(text: str, brand: Brand, site: Site) -> bool:
    """As in "Gmail login: how to sign in", or beside a tenant's own name in "Rosie | Instagram"."""
    if is_guide(text):
        return True
    # A profile is titled with its owner's name, which need not be the one in its address.
    first = text.partition("|")[0]
    own = squeeze(first if site.is_path_tenant and not is_plain(first) else site.label)
    is_own_name = len(own) > 3 and not any(name in own for name in squeezed_names(brand))
    return site.hosts_user_content and is_own_name and own in squeeze(text)


def _lender_of(emblem: str) -> Brand | None:
    """The brand whose own logo this is, by its server. Brands serve their customers' pictures too."""
    owner = owner_at(emblem) if _LENT_LOGO.match(emblem) else None
    return owner if owner and owner.is_famous else None


def _texts(markup: Markup) -> Iterator[tuple[str, Place]]:
    yield " | ".join(markup.head.titles), Place.TITLE
    yield " | ".join(markup.head.site_names), Place.SITE_NAME
    yield " | ".join(markup.headings), Place.HEADING
    yield " | ".join(markup.logos), Place.LOGO
    yield " | ".join(markup.notices), Place.NOTICE
    yield " | ".join([f.caption for f in markup.fields[:4] if f.ask is not Ask.SEARCH]), Place.FIELD
    yield markup.lead[:_LEAD_LENGTH], Place.LEAD


def _runs(brand: Brand, address: Address, site: Site) -> bool:
    return is_within(address.host, brand.domains) or site.suffix.startswith(f"{brand.name.lower()}.")


def _borrowed(brand: Brand, address: Address, site: Site, borrowings: Borrowings) -> Iterator[Place]:
    domains = frozenset(brand.domains)

    def count(targets: Targets) -> int:
        return sum(number for domain, number in targets.foreign.items() if domain in domains)

    written = squeeze(f"{site.subdomain} {site.label} {address.path[:200]}")
    if any(len(name) > 3 and name in written for name in squeezed_names(brand)):
        yield Place.ADDRESS
    if count(borrowings.icons):
        yield Place.ICON
    if count(borrowings.artwork):
        yield Place.ARTWORK
    if count(borrowings.links) >= 3:
        yield Place.LINKS
