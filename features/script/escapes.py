"""Backslash and percent escapes, undone by Python's own codec: a call for each is ten times slower."""

import re

ESCAPED_LETTER = re.compile(r"\\(?:(?:x|u00|u\{0*+)(?:[46][1-9a-fA-F]|[57][0-9aA])|1[0-7]{2})")

_BRACED = r"u\{0*+([0-9a-fA-F]{1,5})\}"
_IDLE_BACKSLASH = re.compile(rf"\\(?![0-7nrtbfv\n]|x[0-9a-fA-F]{{2}}|u[0-9a-fA-F]{{4}}|{_BRACED}|\Z)")
_UNLIKE_PYTHONS = re.compile(rf"\\(?:{_BRACED}|([4-7][0-7])(?=[0-7])|\Z)")
_IDLE_PERCENT = re.compile(rb"%(?![0-9a-fA-F]{2})")


def unescape(text: str) -> str:
    """`text` with JavaScript's backslash escapes replaced by what they stand for."""
    if "\\" not in text:
        return text
    text = _IDLE_BACKSLASH.sub("", text.replace("\\\\", r"\x5c").replace("\\\r", "\\\n"))
    text = _UNLIKE_PYTHONS.sub(_as_pythons, text)
    return text.encode("latin-1", "backslashreplace").decode("unicode_escape")


def unquote(text: str) -> bytes:
    """As `urllib.parse.unquote_to_bytes`."""
    data = text.encode(errors="replace")
    if b"%" not in data:
        return data
    escaped = _IDLE_PERCENT.sub(b"%25", data).replace(b"\\", b"%5c").replace(b"%", rb"\x")
    return escaped.decode("unicode_escape").encode("latin-1")


def _as_pythons(escape: re.Match[str]) -> str:
    braced, octal = escape.groups()
    return rf"\U{int(braced, 16) if braced else int(octal, 8):08x}" if braced or octal else r"\x5c"
