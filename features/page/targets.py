"""Where the addresses in a page lead: to its own site, to another, or nowhere."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from features.identity.site import Site, site_of_host

MAX_HOSTS = 24
_COUNT = itemgetter(1)
_HOST = re.compile(
    r"\0[ \t\r\n]*(?:[hH][tT][tT][pP][sS]?:)?[/\\]{2,8}+(?:[^/\\?#@\0]{0,200}+@)?([\w.-]{1,253})"
)
_DEAD = frozenset(
    {"", "#", "#!", "#/", "about:blank"}
    | {f"javascript:{code}{end}" for code in ("", "void(0)", " void(0)", "void 0") for end in ("", ";")}
)


class Targets:
    def __init__(self, addresses: Sequence[str], site: Site) -> None:
        self.addresses, self.site = addresses, site

    @property
    def total(self) -> int:
        return len(self.addresses)

    @property
    def dead(self) -> int:
        return sum(map(_DEAD.__contains__, self.addresses))

    @cached_property
    def foreign(self) -> Mapping[str, int]:
        """How many lead to each other site's domain, the most used first."""
        # One pass of a pattern over them all costs a tenth of resolving each.
        hosts = _HOST.findall("\0" + "\0".join(self.addresses))
        if not hosts:
            return {}
        foreign: dict[str, int] = {}
        for written, count in sorted(Counter(hosts).items(), key=_COUNT, reverse=True)[:MAX_HOSTS]:
            if (domain := _domain_of(written.lower().strip("."))) and domain != self.site.domain:
                foreign[domain] = foreign.get(domain, 0) + count
        return dict(sorted(foreign.items(), key=_COUNT, reverse=True))

    @property
    def foreign_count(self) -> int:
        return sum(self.foreign.values())

    @property
    def own(self) -> int:
        return self.total - self.dead - self.foreign_count

    def share(self, count: int) -> float:
        return count / self.total if self.total else 0.0


def _domain_of(host: str) -> str:
    try:
        return site_of_host(host).domain if host else ""
    except ValueError:
        # It ends in a number and is no canonical IP address.
        return host
