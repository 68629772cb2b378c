"""The site that an address belongs to: the part of the web that one party controls."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from ipaddress import ip_address
from typing import NamedTuple

from features.address import Address
from features.identity.suffixes import Suffixes, suffix_rules
from features.identity.tables import paths, platforms

MAX_HOST_LENGTH = 253
"""DNS's own limit. A longer host is still judged, but never remembered."""

_PRIVATE_ENDINGS = (
    ".corp", ".home", ".home.arpa", ".internal", ".intranet", ".lan", ".local", ".localdomain", ".localhost",
    ".private", ".easy.box", ".fritz.box", ".speedport.ip", ".vodafone.box",
)  # fmt: skip
_IPFS_PATH = r"/(?:ipfs/(?=Qm|baf)|ipns/)(\w[\w.-]{3,120})"


class Site(NamedTuple):
    name: str
    """What a verdict, a pass or a log group reaches: `example.com`, `a.github.io`, `telegra.ph/x`."""
    domain: str
    """The registrable domain, or the tenant's host."""
    label: str
    """The part that the owner chose. Empty for an IP address."""
    subdomain: str = ""
    suffix: str = ""
    """What follows the label in the host: `co.uk`, `github.io`. For a tenant by path, the host's suffix."""
    platform: str | None = None
    """Set for a tenant, which inherits neither the platform's popularity nor its brand."""
    hosts_user_content: bool = False
    is_private: bool = False

    @property
    def is_path_tenant(self) -> bool:
        return "/" in self.name


def site_of(address: Address) -> Site:
    host, path = address.host, address.path
    site = site_of_host(host)
    pattern = paths.PATH_TENANTS.get(host.removeprefix("www."))
    if pattern is None and site.hosts_user_content and (is_shortener(host) or _is_object_store(host)):
        pattern = paths.FIRST_FOLDER
    elif path.startswith(("/ipfs/", "/ipns/")) and not site.is_private:
        pattern = _IPFS_PATH
    if pattern is None or not (tenant := _compiled(pattern).match(path)):
        return site
    return site._replace(
        name=host + tenant[0],
        domain=host,
        label=tenant[1].lower(),
        subdomain="",
        platform=host,
        hosts_user_content=True,
    )


def site_of_host(host: str) -> Site:
    """The site of a canonical host, for callers that have no path."""
    return _remembered_site(host) if len(host) <= MAX_HOST_LENGTH else _split(host)


def is_shortener(host: str) -> bool:
    return host.removeprefix("www.") in paths.SHORTENERS


def is_within(host: str, domains: Iterable[str]) -> bool:
    """Whether `host` is one of `domains`, or a sub-domain of one."""
    return f".{host}".endswith(tuple([f".{domain}" for domain in domains]))


def _split(host: str) -> Site:
    labels = host.split(".")
    if host[0] == "[" or labels[-1].isdigit():
        return Site(host, host, "", is_private=_is_private_ip(host))
    if len(labels) == 1 or f".{host}".endswith(_PRIVATE_ENDINGS):
        return Site(host, host, labels[0], suffix=".".join(labels[1:]), is_private=True)
    registries, hosts = _rules()
    length, shared, platform = registries.length_in(labels) or 1, hosts.length_in(labels), None
    if length < shared < len(labels) and not _is_platforms_own(labels, shared):
        length, platform = shared, ".".join(labels[-shared:])
    start = len(labels) - length - 1 if length < len(labels) else 0
    domain = ".".join(labels[start:]) if start else host
    label, _, suffix = domain.partition(".")
    user_content = (
        platform is not None
        or host in paths.USER_CONTENT
        or domain in paths.USER_CONTENT
        or is_shortener(host)
        or _is_object_store(host)
    )
    return Site(domain, domain, label, ".".join(labels[:start]), suffix, platform, user_content)


_remembered_site = lru_cache(maxsize=4096)(_split)
_compiled = cache(re.compile)


@cache
def _rules() -> tuple[Suffixes, Suffixes]:
    """The suffixes under which names are registered, and those under which they are lent to tenants."""
    public, private = suffix_rules()
    lent = (private - platforms.REGISTRIES) | platforms.SUBDOMAIN_TENANTS | platforms.SHARED_WITH_OWNER
    return Suffixes(public | platforms.REGISTRIES), Suffixes(lent)


def _is_platforms_own(labels: list[str], shared: int) -> bool:
    label, platform = labels[-shared - 1], ".".join(labels[-shared:])
    # Where a domain is only for tenants, a stranger may well have claimed `login`.
    if platform in platforms.SHARED_WITH_OWNER:
        return label in platforms.OWNERS_LABELS
    return label == "www" and len(labels) == shared + 1


def _is_object_store(host: str) -> bool:
    return host.endswith(paths.OBJECT_STORE_DOMAINS) and bool(_compiled(paths.OBJECT_STORE).fullmatch(host))


def _is_private_ip(host: str) -> bool:
    ip = ip_address(host.strip("[]"))
    return not (getattr(ip, "ipv4_mapped", None) or ip).is_global
