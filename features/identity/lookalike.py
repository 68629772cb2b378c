"""Hosts that are named to pass for a well-known site."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import ada_url

from features.address import Address
from features.identity.brand import Brand, all_brands, brand_of
from features.identity.brands import owner_of
from features.identity.company import company_of, stands_apart
from features.identity.letters import fold, outline
from features.identity.likeness import (
    is_baited,
    is_bare_prefix,
    is_disguise,
    is_long,
    is_long_slip,
    is_split_anew,
    is_telling,
)
from features.identity.provider import is_vendors
from features.identity.site import MAX_HOST_LENGTH, Site, is_within
from features.identity.slips import Kind
from features.identity.tables import well_known
from features.identity.tables.ordinary import ORDINARY
from features.identity.tables.words import NAMED_FOR_BRANDS, REWRITERS, VETTED_LABELS
from features.identity.targets import Target, TargetIndex
from features.organisation import Organisation

__all__ = ["Kind", "Lookalike", "lookalike_of"]

_SEPARATOR = re.compile(r"[-_.]+")
_DIGITS = "0123456789"


class Lookalike(NamedTuple):
    kind: Kind
    name: str
    real_host: str
    strong: bool
    """Precise enough to warn on by itself, for a host that is not popular."""
    strong_if_unknown: bool = False
    """The same, for a site that no ranking lists. Those that are listed have such names by chance."""


type _Match = tuple[Target, Kind, bool]


def lookalike_of(address: Address, site: Site, organisation: Organisation | None = None) -> Lookalike | None:
    if address.decoy and (feigned := _feigned(address, organisation)):
        return Lookalike(Kind.SUBDOMAIN, feigned.name, feigned.home, strong=True)
    if not site.label or site.is_private or _is_vetted(site.suffix):
        return None
    matches = _matches(site, _targets())
    if organisation:
        matches = _matches(site, _own_targets(organisation)) + matches
    if not matches or owner_of(address, organisation) or is_within(address.host, REWRITERS):
        return None
    target, kind, strong = max(matches, key=lambda match: (match[2], match[0].is_brand))
    # A platform's own host, such as docs.google.com, imitates nobody; only its tenants' names can.
    if site.platform is None and is_within(address.host, target.brand.domains):
        return None
    # Nobody mistypes their way to a path, and the address bar shows the platform.
    strong = strong and not site.is_path_tenant
    if is_vendors(address) or site.platform in NAMED_FOR_BRANDS:
        return Lookalike(kind, target.brand.name, target.brand.home, False) if target.is_brand else None
    if_unknown = is_bare_prefix(target, site) if kind is Kind.SUBDOMAIN else is_long_slip(target, kind, site)
    if not (target.is_brand or strong or if_unknown):
        return None
    return Lookalike(kind, target.brand.name, target.brand.home, strong, if_unknown)


def _feigned(address: Address, organisation: Organisation | None) -> Brand | None:
    brand = owner_of(address._replace(host=address.decoy, path="/"), organisation)
    return None if owner_of(address, organisation) else brand


def _matches(site: Site, index: TargetIndex) -> list[_Match]:
    """Every way in which the site's name recalls a target, the most telling first."""
    # Each match is weighed against the whole label, so the time would grow by the square of its length.
    label = _readable(site.label)[:MAX_HOST_LENGTH]
    matches = [*_as_a_whole(label, site, index), *_as_a_part(label, index, in_label=True)]
    if site.subdomain not in ("", "www"):
        subdomain = _readable(site.subdomain[:MAX_HOST_LENGTH])
        matches += _as_a_part(subdomain, index, in_label=False, following=label)
    return matches


def _as_a_whole(label: str, site: Site, index: TargetIndex) -> Iterator[_Match]:
    text = label.replace("-", "")
    if target := index.exact.get(text):
        if "xn--" in site.label:
            yield target, Kind.HOMOGRAPH, is_disguise(site, target)
        elif text != label and is_split_anew(label, target):
            yield target, Kind.ADDED, target.brand.is_famous and not target.is_word and not site.platform
        else:
            yield target, Kind.OTHER_SUFFIX, False
    elif text not in ORDINARY:
        if target := index.outlined.get(outline(text)):
            yield target, Kind.HOMOGRAPH, len(text) >= (5 if target.brand.is_famous else 7)
        if target := index.reordered.get(text):
            yield target, Kind.SWAPPED_WORDS, target.brand.is_famous and len(text) >= 8 and not target.is_word
        for target, kind in index.near(text):
            is_disguised = "xn--" in site.label and text.isascii()
            # Hyphens and a slip together make other words: wall-art, red-dot.
            is_evident = is_telling(target, kind, text, site) and (text == label or len(text) > 8)
            yield target, kind, is_evident or (is_disguised and is_long(target))


def _as_a_part(name: str, index: TargetIndex, in_label: bool, following: str = "") -> Iterator[_Match]:
    if name.isalnum():
        pieces, shapes = [name], [shape := outline(name)]
    else:
        pieces = _SEPARATOR.split(name)
        shape = "".join(shapes := outline(" ".join(pieces)).split(" "))
    after = following and outline(following.replace("-", " "))
    for target, start, end in index.within(shape):
        if in_label and end - start == len(shape):
            continue
        left, right = _parted(shapes, start, end)
        if (target.is_word or len(target.text) < 6) and not stands_apart(left, right):
            continue
        company = company_of(left, right, after)
        if company.stands_apart and _spells_a_domain(target, f"{right} {after}") and not in_label:
            yield target, Kind.SUBDOMAIN, not company.is_relay
        elif in_label:
            kind = Kind.BAIT if company.has_bait or company.is_all_bait else Kind.EMBEDDED
            if kind is Kind.BAIT or not target.is_word:
                is_domain = company.is_all_bait and _spells_a_domain(target, right) and not target.is_word
                yield target, kind, is_baited(target, company) or (is_domain and target.brand.is_famous)
        elif not target.is_word or company.has_bait:
            yield target, Kind.SUBDOMAIN, is_baited(target, company)
    if len(pieces) > 1 or not in_label:
        for at, piece in enumerate(pieces):
            piece = piece.rstrip(_DIGITS)
            if len(piece) >= 5 and piece not in ORDINARY and piece not in index.exact:
                for target, kind in index.near(piece):
                    if target.is_brand and not target.is_word and len(target.text) > 5:
                        left, right = " ".join([*shapes[:at], ""]), " ".join(["", *shapes[at + 1 :]])
                        company = company_of(left, right, after)
                        is_domain = _spells_a_domain(target, f"{right} {after}") and target.brand.is_famous
                        yield target, kind, is_long(target) and (is_baited(target, company) or is_domain)


def _parted(shapes: list[str], start: int, end: int) -> tuple[str, str]:
    """What comes before and after a stretch of the joined pieces, with spaces where they were joined."""
    if len(shapes) == 1:
        return shapes[0][:start], shapes[0][end:]
    spaced = " ".join(shapes)
    places = [at for at, letter in enumerate(spaced) if letter != " "]
    return spaced[: places[start]], spaced[places[end - 1] + 1 :]


def _spells_a_domain(target: Target, right: str) -> bool:
    """Whether what follows the name makes it one of the brand's domains, as in `paypal.com.x.test`."""
    following = f"{' '.join(right.split())} "
    if not following.startswith(("com ", "co ", "org ", "net ", "ne ", "gov ", "lo ")):
        return False
    return any(
        f"{outline(target.text)} {following}".startswith(
            f"{outline(domain.replace('-', '').replace('.', ' '))} "
        )
        for domain in target.brand.domains
    )


def _readable(name: str) -> str:
    return fold(ada_url.idna_to_unicode(name)) if "xn--" in name else name


@lru_cache(maxsize=4096)
def _is_vetted(suffix: str) -> bool:
    *_, second, last = f".{suffix}".split(".")
    return last in ("gov", "edu", "mil", "bank") or (len(last) == 2 and second in VETTED_LABELS)


@cache
def _targets() -> TargetIndex:
    return TargetIndex(all_brands(), well_known.HOSTS)


@lru_cache(maxsize=4)
def _own_targets(organisation: Organisation) -> TargetIndex:
    return TargetIndex([brand_of(organisation)])
