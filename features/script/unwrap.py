"""The text that a script keeps in an encoding.

Every literal that looks encoded is decoded, wherever it flows: renaming variables then hides nothing.
"""

import base64
import re
from collections.abc import Iterator
from typing import NamedTuple

from features.script.cipher import deciphered, unmasked
from features.script.escapes import ESCAPED_LETTER, unescape, unquote
from features.script.source import Source
from features.script.words import Words

_MIN_LENGTH = 16
_MAX_ENCODINGS = 4
_CODE_READERS = ("fromCharCode", "fromCodePoint", "TextDecoder")
_TOOLS = Words([*_CODE_READERS, ".reverse(", ".join(", "+=", "atob("])
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/_-]{16,}+\s*+)++[A-Za-z0-9+/_-]*+={0,2}\s*+")
_HEX = re.compile(r"(?:[0-9a-fA-F]{2})++")
_PERCENT_U = re.compile(r"%(?=u[0-9a-fA-F]{4})")
_DECODES_LITERAL = re.compile(r"""(?:unescape|decodeURI\w{0,20}+)\(\s*+["'`]%(?!25)""")
_NUMBER = re.compile(r"0[xX][0-9a-fA-F]{1,4}|\d{1,7}")
_LISTED_CODES = re.compile(rf"[\[(]\s*+((?:(?:{_NUMBER.pattern})\s*+,\s*+){{15,}}+(?:{_NUMBER.pattern})?)")
_QUOTED_CODES = re.compile(r"\D?(?:\d{1,7}+\D{1,2}+){15,}+\d{0,7}")
_PIECE = r"""(?:"[^"\n]*+"|'[^'\n]*+')"""
_LISTED_PIECES = re.compile(rf"\[\s*+(?:{_PIECE}\s*+,\s*+)++{_PIECE}")
_APPENDED_PIECES = re.compile(rf"=\s*+{_PIECE}(?:[\s;]*+[\w$]{{1,40}}+ ?\+= ?{_PIECE})++")
_PIECES = re.compile(_PIECE)
_ADDED_VARIABLES = re.compile(r"atob\([\w$]++ ?\+")
_ASSIGNED_PIECES = re.compile(rf"=\s*+{_PIECE}(?:[\s;,]++(?:var |let |const )?[\w$]{{1,40}}+ ?= ?{_PIECE})++")
_NEXT_CODE = re.compile(r"\)\s*+\+\s*+String\.fromCharCode\(")
_CLEANED_FIRST = re.compile(r"""atob\((?:""|[\w$]++)\.(?:replace|split)""")
_JUNK = re.compile(r"[^A-Za-z0-9+/=]++")
_REPEATED_KEY = re.compile(r"charCodeAt\([\w$]++ ?% ?[\w$]++\.length")
_KEY = re.compile(r"""[=,(] ?["']([!#-&(-~]{2,64}+)["']""")
_MAX_KEYS = 8
_LEGIBLE = re.compile(r"</|location|document\.|<iframe|eval\(")
_MEANINGFUL = re.compile(r"<[a-zA-Z!/]|[a-z]\(|[a-z\]] ?= ?[\"']|://|^(?:powershell|mshta|cmd)\b")


class _Means(NamedTuple):
    """What a script has to decode with, beyond the usual functions."""

    has_codes: bool
    drops_junk: bool
    keys: tuple[bytes, ...]


def unwrapped(source: Source) -> Iterator[tuple[str, str]]:
    """The markup and code that are hidden in `source`, one level down, each after how it was written."""
    code = source.code
    tools = set(_TOOLS.found_in(code))
    reverses, has_codes = ".reverse(" in tools, not tools.isdisjoint(_CODE_READERS)
    drops_junk = "atob(" in tools and bool(_CLEANED_FIRST.search(code))
    means = _Means(has_codes, drops_junk, _keys_in(source) if has_codes else ())
    strings = [
        text
        for text in dict.fromkeys((*source.strings, *_assembled(source, tools)))
        if len(text) >= _MIN_LENGTH
    ]
    if not (has_codes or reverses or means.drops_junk):
        strings = [text for text in strings if "%" in text or "\\" in text or _BASE64.match(text)]
    for written in strings:
        plain = _decoded(written, means)
        if plain is None and reverses:
            backwards = unescape(written)[::-1]
            plain = backwards if _LEGIBLE.search(backwards) else _decoded(backwards, means)
        if plain:
            yield written, plain
    if has_codes:
        for run in _LISTED_CODES.findall(_NEXT_CODE.sub(",", code)):
            if plain := _meaningful(_from_codes(run, "TextDecoder" in tools)):
                yield run, plain


def _keys_in(source: Source) -> tuple[bytes, ...]:
    """The short strings nearest to where a repeated key is applied."""
    use = _REPEATED_KEY.search(source.text)
    if use is None:
        return ()
    nearest = sorted(_KEY.finditer(source.text), key=lambda key: abs(key.start() - use.start()))
    return tuple(key[1].encode() for key in nearest[:_MAX_KEYS])


def _assembled(source: Source, tools: set[str]) -> Iterator[str]:
    """Strings that are put together from a list, or by appending."""
    runs = _LISTED_PIECES.findall(source.text) if ".join(" in tools else []
    if "+=" in tools:
        runs += _APPENDED_PIECES.findall(source.text)
    if "atob(" in tools and _ADDED_VARIABLES.search(source.code):
        runs += _ASSIGNED_PIECES.findall(source.text)
    for run in runs:
        yield "".join([piece[1:-1] for piece in _PIECES.findall(run)])


def _decoded(written: str, means: _Means) -> str | None:
    """`written` without its encodings, or None if it has none. A few escapes in plain text are none."""
    text, is_encoded, has_codes = written, False, means.has_codes
    if "\\" in written:
        is_encoded = len(ESCAPED_LETTER.findall(written)) * 16 > len(written)
        if is_encoded or has_codes or "%" in written or " " not in written[:64]:
            text = unescape(written)
    for _ in range(_MAX_ENCODINGS):
        # Code that decodes a literal of its own is a layer. Decoded whole, its quotes would no longer pair.
        if text != written and _DECODES_LITERAL.search(text):
            return text
        data = _bytes_in(text, has_codes)
        if data is None and means.drops_junk and not is_encoded:
            data = _bytes_in(_JUNK.sub("", text), has_codes)
        if data is None:
            break
        clear = (unmasked(data, means.keys) or deciphered(data)) if has_codes else None
        text, is_encoded = (clear or data).decode(errors="replace"), True
    if has_codes and not is_encoded and (clear := deciphered(text.encode("latin-1", "replace"))):
        text, is_encoded = clear.decode(errors="replace"), True
    return _meaningful(text) if is_encoded else None


def _bytes_in(text: str, has_codes: bool) -> bytes | None:
    if _HEX.fullmatch(text):
        return bytes.fromhex(text)
    if has_codes and _QUOTED_CODES.fullmatch(text) and "%" not in text:
        return _from_codes(text, is_utf8=False).encode(errors="replace")
    if _BASE64.fullmatch(text):
        letters = "".join(text.split()).rstrip("=")
        return None if len(letters) % 4 == 1 else base64.urlsafe_b64decode(letters + "==")
    if "%" in text and "<" not in text and (text.count("%") * 25 > len(text) or text[:3].lower() == "%3c"):
        whole = unescape(_PERCENT_U.sub(r"\\", text))
        data = whole.encode(errors="replace") if _DECODES_LITERAL.search(whole) else unquote(whole)
        return data if len(data) < len(whole.encode(errors="replace")) or "%u" in text else None
    return None


def _from_codes(run: str, is_utf8: bool) -> str:
    codes = [int(number, 16 if "x" in number else 10) for number in _NUMBER.findall(run.lower())]
    data = bytes([code & 0xFF for code in codes])
    clear = deciphered(data)
    if clear or (is_utf8 and max(codes) < 256):
        return (clear or data).decode(errors="replace")
    return "".join([chr(code & 0xFFFF) for code in codes]).encode(errors="replace").decode()


def _meaningful(text: str) -> str | None:
    return text if text.count("\ufffd") * 8 < len(text) and _MEANINGFUL.search(text) else None
