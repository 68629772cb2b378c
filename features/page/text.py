"""Text in a form that spacing, punctuation, tags and look-alike letters cannot change."""

import re
import unicodedata
from functools import lru_cache

from features.identity.letters import fold

_ASCII = bytes(range(128))
_NOT_LETTERS = bytes(point for point in _ASCII if not chr(point).isalnum())
_LOWER = bytes(range(256)).lower()
_WORD = re.compile(r"[^\W_]+")
_PHONE_NUMBER = re.compile(r"\d(?:[ ().\-–]{0,3}\d){8}")
# Up to here, a replacement for each letter is quicker than one translation of the whole.
_FEW_LETTERS = 64


def squeeze(text: str) -> bytes:
    """The folded letters and digits of `text`: "Pass*word" and "p a s s wörd" both give b"password"."""
    squeezed = text.encode(errors="ignore").translate(_LOWER, _NOT_LETTERS)
    if squeezed.isascii():
        return squeezed
    rare = set(squeezed.translate(None, _ASCII).decode())
    changes = {letter: plain for letter in rare if (plain := _plain(letter)) != letter}
    text = squeezed.decode()
    if len(changes) > _FEW_LETTERS:
        return text.translate(str.maketrans(changes)).encode()
    for letter, plain in changes.items():
        text = text.replace(letter, plain)
    return text.encode()


@lru_cache(maxsize=16_384)
def _plain(letter: str) -> str:
    if not letter.isprintable():
        return ""
    return "".join(part for part in fold(letter) if unicodedata.category(part)[0] in "LMN")


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def has_phone_number(text: str) -> bool:
    return _PHONE_NUMBER.search(text) is not None


def spaced(text: str, limit: int) -> str:
    """The start of `text`, with each run of white space as one space."""
    start = " ".join(text[: limit + limit // 4].split())
    if len(start) < limit < len(text):
        start = " ".join(text.split(None, limit // 2)[: limit // 2])
    return start[:limit]


def ends[T](items: list[T], count: int) -> list[T]:
    """At most `count` of `items`. Both ends are kept, so that padding on one side pushes nothing out."""
    return items if len(items) <= count else items[: count // 2] + items[-count // 2 :]
