"""The corpus's addresses, weighted so that no one site or campaign is learned by heart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_letters, digits
from typing import NamedTuple
from zlib import crc32

from features.address import Address, AddressError, parse_address
from features.identity.site import Site, site_of
from model.corpus import Label, Row

_MOST_FOR_A_SITE = 8
_CAMPAIGN_WEIGHT = 10
_KINDS = str.maketrans(ascii_letters + digits, "a" * len(ascii_letters) + "0" * len(digits))
_HALF_LIFE_YEARS = 2
_OLDEST_WEIGHT, _NEWEST_WEIGHT = 0.3, 1.7


class Example(NamedTuple):
    address: Address
    site: Site
    malicious: bool
    source: str
    year: float | None = None
    weight: float = 1.0
    as_unknown: bool = False
    """Shown without its popularity, to stand for the honest sites that no list has."""
    tree_share: float = 1.0
    """The part of its weight that counts for the trees. The n-grams get all of it."""


def examples_of(rows: Iterable[Row]) -> Iterator[Example]:
    """The rows that are public web addresses."""
    for row in rows:
        try:
            address = parse_address(row.url)
        except AddressError:
            continue
        if not (site := site_of(address)).is_private:
            yield Example(address, site, row.is_malicious, row.source or "unnamed", _year(row.date))


def honest_examples(urls: Iterable[str], source: str, weight: float) -> Iterator[Example]:
    """Addresses on hosts that are to count as unknown."""
    for example in examples_of(Row(url, Label.BENIGN, source) for url in urls):
        yield example._replace(weight=weight, as_unknown=True)


def share_of(name: str) -> float:
    """A steady pseudo-random number from 0 to 1."""
    return crc32(name.encode()) / 2**32


def balanced(examples: Iterable[Example]) -> list[Example]:
    """A few addresses of each site, which together weigh the root of their number. Old attacks weigh less."""
    by_site: defaultdict[tuple[str, bool], list[Example]] = defaultdict(list)
    newest = 0.0
    for example in examples:
        by_site[example.site.name, example.malicious].append(example)
        if example.malicious and example.year:
            newest = max(newest, example.year)
    kept: list[Example] = []
    for group in by_site.values():
        chosen = sorted(group, key=lambda example: share_of(example.address.url))[:_MOST_FOR_A_SITE]
        kept += (one._replace(weight=_freshness(one, newest) / len(chosen) ** 0.5) for one in chosen)
    return _thinned(kept)


def _thinned(examples: list[Example]) -> list[Example]:
    """Thousands of names from one generator are one lesson: past a point their weight grows by its root."""
    attacks: list[Example] = []
    others: list[Example] = []
    for example in examples:
        # IP addresses all look alike, but no generator made them.
        (attacks if example.malicious and example.site.label else others).append(example)
    campaigns = [
        (site.suffix, address.host.count("."), f"{site.label}{address.path[:12]}".translate(_KINDS))
        for address, site, *_ in attacks
    ]
    totals: defaultdict[object, float] = defaultdict(float)
    for attack, campaign in zip(attacks, campaigns, strict=True):
        totals[campaign] += attack.weight
    return others + [
        attack._replace(weight=attack.weight * min(1, _CAMPAIGN_WEIGHT / totals[campaign]) ** 0.5)
        for attack, campaign in zip(attacks, campaigns, strict=True)
    ]


def _freshness(example: Example, newest: float) -> float:
    if not example.malicious or not newest:
        return 1.0
    left: float = 0.5 ** ((newest - (example.year or 0)) / _HALF_LIFE_YEARS)
    return _OLDEST_WEIGHT + (_NEWEST_WEIGHT - _OLDEST_WEIGHT) * left


def _year(date: str) -> float | None:
    year, month = date[:4], date[5:7]
    return int(year) + (int(month) if month.isdecimal() else 6) / 12 if year.isdecimal() else None
