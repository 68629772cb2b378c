"""How often a host is visited, from a hashed table that names no host."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from features.address import Address
from features.identity.provider import is_providers
from features.identity.site import Site, site_of, site_of_host

RANKS = (1_000, 5_000, 10_000, 50_000, 100_000, 500_000, 1_000_000)
"""The buckets. Tier 7 is the first of them, tier 1 the last, and tier 0 is unlisted."""

_FAMILIAR_TIER = len(RANKS) - RANKS.index(100_000)
_HOST_COUNTS = (1, 4, 16)


class Standing(NamedTuple):
    host_tier: int = 0
    site_tier: int = 0
    """That of the site's most visited host."""
    site_breadth: int = 0
    """From 0 to 3, by how many of the site's hosts are listed."""

    @property
    def is_popular(self) -> bool:
        """The host itself is among the 100,000 most visited."""
        return self.host_tier >= _FAMILIAR_TIER


UNKNOWN = Standing()
_OF_A_PROVIDER = Standing(_FAMILIAR_TIER, _FAMILIAR_TIER)


class Popularity:
    """Each entry is 56 bits of a name's hash, then the three fields of its standing in 3, 3 and 2 bits."""

    def __init__(self, table: NDArray[np.uint64]) -> None:
        self.table = table
        self._entries = memoryview(table)
        # Hashes are uniform, so their first bits narrow a search to a few neighbouring entries.
        self._bounds = [*table.searchsorted(np.arange(1 << 14, dtype=np.uint64) << 50).tolist(), len(table)]

    @classmethod
    def build(cls, ranked_hosts: Iterable[tuple[str, int]]) -> Self:
        hosts: dict[str, int] = {}
        sites: dict[str, int] = {}
        breadth: Counter[str] = Counter()
        for host, rank in ranked_hosts:
            tier = len(RANKS) - bisect_left(RANKS, rank)
            name, domain = host.removeprefix("www."), site_of_host(host).domain
            hosts[name] = max(tier, hosts.get(name, 0))
            sites[domain] = max(tier, sites.get(domain, 0))
            breadth[domain] += 1
        entries = [
            _key(name) | hosts.get(name, 0) << 5 | sites.get(name, 0) << 2
            | bisect_left(_HOST_COUNTS, breadth[name])
            for name in hosts.keys() | sites.keys()
        ]  # fmt: skip
        return cls(np.sort(np.array(entries, np.uint64)))

    def standing(self, address: Address, site: Site) -> Standing:
        """A tenant has only the standing that it earned under its own host name."""
        if is_providers(address) and not (site.is_path_tenant or site.is_private):
            return _OF_A_PROVIDER
        return self._ranked(address, site)

    def _ranked(self, address: Address, site: Site) -> Standing:
        if site.is_path_tenant or site.is_private:
            return UNKNOWN
        name = address.host.removeprefix("www.")
        of_site = self._fields(site.domain)
        of_host = of_site if name == site.domain else self._fields(name)
        return Standing(of_host >> 5, of_site >> 2 & 7, of_site & 3) if of_host or of_site else UNKNOWN

    def rank(self, address: Address) -> int | None:
        """The bucket of the site's most visited host."""
        tier = self._ranked(address, site_of(address)).site_tier
        return RANKS[-tier] if tier else None

    def is_familiar(self, address: Address) -> bool:
        site = site_of(address)
        return not site.hosts_user_content and self.standing(address, site).is_popular

    def _fields(self, name: str) -> int:
        key = _key(name)
        start, end = self._bounds[key >> 50], self._bounds[(key >> 50) + 1]
        place = bisect_left(self._entries, key, start, end)
        fields = self._entries[place] - key if place < end else 256
        return fields if fields < 256 else 0


def _key(name: str) -> int:
    # Not a checksum: with one, a name that collides with a popular one could simply be worked out.
    return int.from_bytes(blake2b(name.encode(), digest_size=7).digest()) << 8
