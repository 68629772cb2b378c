"""Whether a name's likeness to a well-known one is more than chance."""

import ada_url

from features.identity.company import Company, company_of
from features.identity.letters import fold, outline
from features.identity.site import MAX_HOST_LENGTH, Site
from features.identity.slips import Kind, slip_between
from features.identity.tables.words import HOME_PAGE_HOSTS
from features.identity.targets import Target


def is_telling(target: Target, kind: Kind, text: str, site: Site) -> bool:
    """Whether so slight a difference from this name is unlikely to be chance."""
    real, brand = target.text, target.brand
    if kind is Kind.DOUBLED and brand.is_famous and len(real) >= 6:
        return True
    if target.is_word or len(real) < 6 or (site.platform and len(real) < 8):
        return False
    if brand.is_organisation:
        return True
    if not brand.is_famous:
        return len(real) >= 8 and kind in (Kind.DOUBLED, Kind.SWAPPED)
    # A new first letter makes a new name (pcloud, lithub), unless the name is long or the letter a sliver.
    if text[0] != real[0] and kind is not Kind.SWAPPED:
        return len(real) >= 8 and kind is not Kind.REPLACED
    if kind is Kind.REPLACED and len(real) < 8:
        return _keeps_ending(target, site)
    return True


def is_long_slip(target: Target, kind: Kind, site: Site) -> bool:
    label, real = site.label, target.text
    if site.platform or not label.isalnum() or slip_between(label, real) is not kind:
        return False
    if (target.is_word and not target.brand.is_famous) or not _keeps_ending(target, site):
        return False
    return len(real) >= (6 if kind is Kind.DOUBLED else 8) and label[0] == real[0]


def is_bare_prefix(target: Target, site: Site) -> bool:
    if target.is_word or not target.brand.is_famous or target.text in HOME_PAGE_HOSTS:
        return False
    labels = site.subdomain[:MAX_HOST_LENGTH].replace("-", "").split(".")
    company = company_of(outline(" ".join(labels)), "", outline(site.label.replace("-", " ")))
    return target.text in labels and not (company.is_commentary or company.is_relay)


def is_baited(target: Target, company: Company) -> bool:
    if not company.has_bait or company.is_commentary or company.is_relay:
        return False
    if target.is_word or len(target.text) < 5:
        return company.is_all_bait and target.brand.is_famous
    return company.stands_apart


def is_long(target: Target) -> bool:
    return len(target.text) >= (6 if target.brand.is_famous else 8)


def is_split_anew(label: str, target: Target) -> bool:
    """Whether the hyphens of `label` fall where neither the brand's names nor its domains have a break."""
    own = [fold(name).replace(" ", "-") for name in target.brand.names]
    return not any(name.startswith(label) for name in (*own, *target.brand.domains))


def is_disguise(site: Site, target: Target) -> bool:
    """Whether an international name that reads as the target has no honest reason for its letters."""
    shown = ada_url.idna_to_unicode(site.label).replace("-", "")
    if any(name.lower().replace(" ", "") == shown for name in target.brand.names):
        return False
    if max(shown) < "\u0250":
        return len(shown) >= 4 and (target.brand.is_famous or not target.is_word)
    # Under a suffix in its own script, a word such as the Russian "сора" is only a word.
    return len(shown) >= 4 and "xn--" not in site.suffix


def _keeps_ending(target: Target, site: Site) -> bool:
    return site.suffix in ("com", "test", "example") or f"{target.text}.{site.suffix}" in target.brand.domains
