"""What a list may name, in one spelling, and the entries that would cover an address.

An entry is a host, `example.com`, or a URL without its scheme, `example.com/a?b`. A URL always has a slash.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from ipaddress import IPv6Address
from itertools import accumulate
from string import ascii_letters, digits

from features.address import Address, AddressError, parse_address, refanged
from features.identity.site import MAX_HOST_LENGTH

MAX_ENTRY_LENGTH = 2000
"""PostgreSQL cannot index a much longer key."""
MAX_FOLDERS = 16
MAX_FIELDS = 6
"""An entry with more folders, or more query fields, matches only its own URL."""
_MAX_SPELLING = 3 * MAX_ENTRY_LENGTH + 3
"""Past this, even a text of nothing but escapes is longer than any entry."""

PLAIN_HOST = re.compile(r"(?:(?!xn--)[a-z0-9_-]{1,63}\.){1,3}[a-z]{2,24}")
"""Most entries are such a host, or a URL as plain, and need no parser to be spelt canonically."""
_PLAIN_URL = re.compile(
    rf"https?://({PLAIN_HOST.pattern})((?:/[\w~-][\w.~@=,-]*)*)/?(?:\?([\w.~@=,/:&-]+))?", re.ASCII
)

_HOST = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\]")
_BARE_IPV6 = re.compile(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*")
_NETWORK = re.compile(r"(?:[\d.]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*)/\d{1,3}")
_VARIABLE = re.compile(r"%[0-9a-fA-F]{2}|[%*\[\]|^'`{}\\]")


class Kind(StrEnum):
    BLOCK = "block"
    ALLOW = "allow"
    UNINSPECTED = "no-inspect"


class EntryError(ValueError):
    """The text cannot be an entry. The message does not repeat it, so that causes can be counted."""


def parse_entry(text: str, kind: Kind = Kind.BLOCK) -> str:
    """The one spelling of a host, IP address or URL, however it was typed."""
    if PLAIN_HOST.fullmatch(text):
        return text
    if kind is not Kind.UNINSPECTED and len(text) < MAX_ENTRY_LENGTH and (url := _PLAIN_URL.fullmatch(text)):
        return _url_entry(url[1], url[2][1:], url[3].split("&") if url[3] else [])
    text = refanged(text.strip()).removeprefix("*.").removeprefix(".")
    if "\ufffd" in text:
        raise EntryError("not in UTF-8")
    if text.startswith(("/", "\\")) and not text.startswith("//"):
        raise EntryError("a path or a pattern, with no host")
    if _NETWORK.fullmatch(text):
        raise EntryError("a range of IP addresses, which lists do not take")
    try:
        address = parse_address(f"[{text}]" if _BARE_IPV6.fullmatch(text) else text)
    except AddressError:
        raise EntryError("not a host, an IP address or an http(s) URL") from None
    host = _unmapped(address.host)
    if "*" in host:
        raise EntryError("a wildcard, which lists do not take")
    if len(host) > MAX_HOST_LENGTH or not _HOST.fullmatch(host):
        raise EntryError("not a valid host name")
    if address.had_userinfo and "/" not in text:
        raise EntryError("an e-mail address")
    if address.is_ip and text.replace(".", "").isdigit() and text.count(".") < 3:
        raise EntryError("a number, not an IP address")
    if kind is Kind.UNINSPECTED:
        if address.path != "/" or address.query:
            raise EntryError("a URL, but only whole hosts can go uninspected")
        return host
    if "/" not in text and address.port is None and not address.query:
        return host
    path = "/".join(_folders(address.path.removesuffix("/*")))
    entry = _url_entry(authority(address), path, query_fields(address.query))
    if len(entry) > MAX_ENTRY_LENGTH:
        raise EntryError(f"longer than {MAX_ENTRY_LENGTH:,} characters")
    return entry


def covering_entries(address: Address) -> list[str]:
    """Every entry that would cover `address`, the most specific first."""
    root = f"{authority(address)}/"
    folders = _folders(address.path)
    urls = [root, *(root + path for path in accumulate(folders[:MAX_FOLDERS], "{}/{}".format))]
    if folders and folders[0].isdigit():
        urls.insert(1, f"{urls[1]}/")
    if len(folders) > MAX_FOLDERS:
        urls.append(root + "/".join(folders))
    if address.query and (fields := query_fields(address.query)):
        # Links gain fields as they are passed on. Every subset would be too many to try.
        first = fields[:MAX_FIELDS]
        runs = ("&".join(sorted(first[:end])) for end in range(2, len(first) + 1))
        page = urls[-1]
        urls += [f"{page}?{query}" for query in dict.fromkeys([*first, *runs, "&".join(sorted(fields))])]
    return urls[::-1] + covering_hosts(address.host)


def address_of_host(host: str) -> Address:
    """An IPv6 address may come with or without its brackets. Raises AddressError."""
    return parse_address(f"[{host.strip('[]')}]" if ":" in host else host)


def covering_hosts(host: str) -> list[str]:
    """`host` and the domains above it."""
    hosts = [host := _unmapped(host)[-MAX_HOST_LENGTH - 1 :]]
    if not host.rpartition(".")[2].isdigit():
        while host := host.partition(".")[2]:
            hosts.append(host)
    return hosts


def _unmapped(host: str) -> str:
    """An IPv4 address that is written as IPv6 reaches the same server."""
    return str(IPv6Address(host[1:-1]).ipv4_mapped or host) if host.startswith("[::ffff:") else host


def _url_entry(server: str, path: str, fields: list[str]) -> str:
    query = "&".join(sorted(filter(None, fields)))
    entry = f"{server}/{path}{query and '?'}{query}"
    # `203.0.113.9/8` would be read back as a range.
    return f"{entry}/" if path.isdigit() and _NETWORK.fullmatch(entry) else entry


def authority(address: Address) -> str:
    """The part of a URL entry before its first slash."""
    host = _unmapped(address.host)
    # The scheme is left out, so neither scheme's own port can tell two entries apart.
    return host if address.port in (None, 80, 443) else f"{host}:{address.port}"


def _folders(path: str) -> list[str]:
    kept = "/".join(filter(None, path.split("/")))[:_MAX_SPELLING]
    return _VARIABLE.sub(_in_path, kept).split("/") if kept else []


def query_fields(query: str) -> list[str]:
    """The `name=value` parts of a query, each in one spelling."""
    respelt = _VARIABLE.sub(_in_query, query[:_MAX_SPELLING].replace("+", "%20"))
    return list(filter(None, respelt.split("&")))


def _respelling(plain: str) -> Callable[[re.Match[str]], str]:
    """Spells letters, digits and the marks in `plain` as themselves, and the rest as escapes."""
    spellings = [
        chr(code) if chr(code) in ascii_letters + digits + plain else f"%{code:02X}" for code in range(256)
    ]
    return lambda match: spellings[int(match[0][1:], 16) if len(match[0]) == 3 else ord(match[0])]


_in_path = _respelling("-._~!$(),:@+=&")
_in_query = _respelling("-._~!$(),:@/?=;")
