"""Which large script files are worth the wait.

The rules take so long over a bundle of several megabytes that an honest site would be slow to start. So one
quick pass looks for what they start from, and only a file that holds some of it is read.
"""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation

from features.script.drops import SERVICES
from features.script.words import pieces_of

ALWAYS_READ_BYTES = 1024 * 1024
FILLER_RATIO = 32
"""Code shrinks to a tenth at best. What unpacks to so many times its size is filler."""

_RUNNERS = ("eval(", "Function(", "constructor(", "setTimeout(", "write(", "Blob([")
_DECODERS = ("atob(", "window.atob(", "unescape(", "decodeURI", "String.from", "String[", "new TextDecoder")
_PLAIN = (
    *(runner + decoder for runner in _RUNNERS for decoder in _DECODERS),
    *("eval(function(", "eval((", "eval([", "keyboard.lock("),
    *(quote + start for quote in "\"'`," for start in ("TVqQAA", "TVpQAA", "UEsDB", "UmFyI")),
    # UTF-16, in which no other sign would show.
    *("(\0", "`\0"),
)
_ALSO_ENCODED = (
    *SERVICES,
    "mshta ",
    "powershell -",
    "powershell.exe -",
    "powershell i",
    "msiexec /",
    "| bash",
)
_ONLY_ENCODED = (
    "<iframe",
    "<script",
    "createElement(",
    "location.href",
    "location.replace",
    "window.location",
)
_ESCAPES = ("%{:02x}", "%{:02X}", "%u{:04x}", "\\x{:02x}", "\\x{:02X}", "\\u{:04x}", "\\{:03o}", "{:02x}")
_LISTS = ("{},", "{}, ", "{:#x},")


def is_worth_reading(script: bytes) -> bool:
    if len(script) <= ALWAYS_READ_BYTES:
        return True
    return any(map(_signs().find_matches_as_indexes, pieces_of(script)))


@cache
def _signs() -> BytesAhoCorasick:
    encoded = (form for word in (*_ALSO_ENCODED, *_ONLY_ENCODED) for form in _encodings(word.encode()))
    signs = [*(word.encode() for word in (*_PLAIN, *_ALSO_ENCODED)), *encoded]
    return BytesAhoCorasick(signs, implementation=Implementation.DFA)


def _encodings(word: bytes) -> Iterator[bytes]:
    for start in range(3):
        whole = word[start : start + (len(word) - start) // 3 * 3]
        if len(whole) > 3:
            yield b64encode(whole)
    for form in (*_ESCAPES, *_LISTS):
        yield "".join(map(form.format, word[:12])).encode()
    yield word[::-1]
