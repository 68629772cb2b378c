"""Which brands a text names, and which brand an address belongs to."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from features.address import Address, AddressError, parse_address
from features.identity.brand import Brand, all_brands, brand_of
from features.identity.site import MAX_HOST_LENGTH, is_within, site_of
from features.organisation import Organisation

if TYPE_CHECKING:
    from features.identity.mentions import NameIndex

__all__ = ["Brand", "all_brands", "brands_in", "owner_at", "owner_of", "owns"]


def owner_of(address: Address, organisation: Organisation | None = None) -> Brand | None:
    """The brand that speaks at `address`. Nobody does on a tenant's site, or where strangers publish."""
    if organisation and owns(own := brand_of(organisation), address):
        return own
    site = site_of(address)
    if site.hosts_user_content:
        return None
    # No brand's domain is longer, and each label that is dropped copies the rest.
    owners, host = _owners(), address.host[-MAX_HOST_LENGTH:]
    while host not in owners and len(host) > len(site.domain):
        host = host.partition(".")[2]
    # Some brands have a top-level domain to themselves.
    return owners.get(host) or (None if site.is_private else owners.get(site.suffix.rpartition(".")[2]))


def owner_at(text: str) -> Brand | None:
    """The same, for what a page gives as an address, and may be none."""
    try:
        return owner_of(parse_address(text))
    except AddressError:
        return None


def owns(brand: Brand, address: Address) -> bool:
    site = site_of(address)
    if not site.hosts_user_content:
        return is_within(address.host, brand.domains)
    # A company may name its own tenant, such as acme.github.io, but that gives it no other tenant.
    return (
        brand.is_organisation
        and not site.is_path_tenant
        and any(
            is_within(address.host, (domain,)) and is_within(domain, (site.domain,))
            for domain in brand.domains
        )
    )


def brands_in(text: str, organisation: Organisation | None = None) -> list[Brand]:
    """The brands that `text` names, in order of first mention."""
    return _names(organisation).find(text)


@lru_cache(maxsize=4)
def _names(organisation: Organisation | None) -> "NameIndex":
    from features.identity.mentions import NameIndex  # Slow to import, and a bare URL does without it.

    return NameIndex([*all_brands(), brand_of(organisation)] if organisation else all_brands())


@cache
def _owners() -> dict[str, Brand]:
    # Sister brands share domains. The owner is the one whose home it is, else the first in the table.
    brands = all_brands()[::-1]
    owners = {domain: brand for brand in brands for domain in brand.domains}
    return owners | {host: brand for brand in brands for host in (brand.home, brand.domains[0])}
