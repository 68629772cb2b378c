"""Services that show another site's page, translated or as it once was, and name that site in the address."""

import re
from urllib.parse import unquote

from features.address import Address, AddressError, parse_address

_TRANSLATOR, _ARCHIVE = ".translate.goog", "web.archive.org"
# These change which host the translator fetches.
_RENAMES = re.compile(r"_x_tr_(?:hp|enc)")
_SNAPSHOT = re.compile(r"/web/\d{1,14}(?:[a-z]{2}_)?/(https?://.*)")


def original_of(address: Address) -> Address | None:
    host, path = address.host, address.path
    if host.endswith(_TRANSLATOR) and host.count(".") == 2 and not _RENAMES.search(unquote(address.query)):
        parts = host.removesuffix(_TRANSLATOR).split("--")
        url = f"https://{'-'.join(part.replace('-', '.') for part in parts)}{path}"
    elif host == _ARCHIVE and (snapshot := _SNAPSHOT.match(path)):
        url = snapshot[1]
    else:
        return None
    try:
        original = parse_address(url)
    except AddressError:
        return None
    return None if original.had_userinfo else original
