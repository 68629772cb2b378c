"""Whether an address belongs to a company that serves pages in its clients' names."""

from features.address import Address
from features.identity.tables.providers import PROVIDERS, VENDORS

_PROVIDERS, _VENDORS = (tuple(f".{name}" for name in table) for table in (PROVIDERS, VENDORS))
_ENDINGS = frozenset(name.split(".")[-2] for name in PROVIDERS | VENDORS)


def is_providers(address: Address) -> bool:
    return _is_among(address.host, _PROVIDERS)


def is_vendors(address: Address) -> bool:
    return _is_among(address.host, _VENDORS)


def _is_among(host: str, domains: tuple[str, ...]) -> bool:
    return f".{host}".rsplit(".", 2)[-2] in _ENDINGS and f".{host}".endswith(domains)
