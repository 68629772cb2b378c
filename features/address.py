"""The canonical form of a web address, by the browser's own rules."""

import re
from typing import NamedTuple

import ada_url

# Chromium's own limit. Anything a browser can open must get a verdict.
MAX_URL_LENGTH = 2 * 1024 * 1024

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:(?!\d+(?:[/?#]|$))")
_DEFANGED_HEAD = re.compile(r"(?:[a-zA-Z]+\[?:\]?//)?[^/?#]*")
_DECOY = re.compile(r"(?:[a-zA-Z0-9-]{1,63}\.){1,4}[a-zA-Z]{2,12}(?=[@:%])")
_PARTS = re.compile(r"(https?)://([^/]*@)?(\[[^\]]*\]|[^/:]*)(?::(\d+))?(/[^?#]*)(?:\?([^#]*))?")


class AddressError(ValueError):
    """The text is not an http or https address."""


class Address(NamedTuple):
    """One spelling for each resource: no fragment, user info, default port or trailing dot."""

    url: str
    scheme: str
    host: str
    """Lower-case ASCII (punycode), or an IP address in its shortest form, IPv6 in brackets."""
    port: int | None
    path: str
    query: str
    had_userinfo: bool = False
    decoy: str = ""
    """User info that reads as a host, as in `https://bank.example@other.test/`."""

    @property
    def is_ip(self) -> bool:
        # By the URL standard a host whose last label is a number is an IPv4 address.
        return self.host[0] == "[" or self.host.rpartition(".")[2].isdigit()

    @property
    def display_host(self) -> str:
        """The host in the letters that a person reads."""
        return ada_url.idna_to_unicode(self.host) if "xn--" in self.host else self.host


def parse_address(text: str) -> Address:
    """Canonicalise `text`. As in an address bar, a missing scheme means https."""
    if len(text) > MAX_URL_LENGTH:
        raise AddressError(f"the address is longer than {MAX_URL_LENGTH:,} characters")
    text = text.strip()
    if not text.startswith(("https://", "http://")) and not _SCHEME.match(text):
        text = "https://" + text.removeprefix("//")
    try:
        parts = _PARTS.match(ada_url.normalize_url(text))
    except ValueError:
        raise AddressError("not a valid URL") from None
    if parts is None:
        raise AddressError("only http and https addresses can be judged")
    scheme, userinfo, host, port, path, query = parts.groups("")
    if host.endswith("."):
        # Parsed again, because `0x7f.1..` becomes an IP address only once its dots are gone.
        host = parse_address(f"{scheme}://{host.rstrip('.')}:{port}/").host
    url = f"{scheme}://{host}{port and ':'}{port}{path}{query and '?'}{query}"
    decoy = found[0].lower() if userinfo and (found := _DECOY.match(userinfo)) else ""
    return Address(url, scheme, host, int(port) if port else None, path, query, bool(userinfo), decoy)


def refanged(text: str) -> str:
    """`text` without the `hxxp` and `[.]` by which reports keep an address from being clicked."""
    if "[" not in text and "(" not in text and text[1:2] not in "xX":
        return text
    head = _DEFANGED_HEAD.match(text := text.strip())
    assert head is not None
    plain = re.sub(r"(?i)[\[(](\.|:|://|dot)[\])]", lambda mark: mark[1].lower().replace("dot", "."), head[0])
    return re.sub(r"(?i)^hxxp(?=s?:)", "http", plain) + text[head.end() :]
