"""How a short text names a brand: as the speaker, as a means, or as a subject."""

import re
from enum import Enum, auto
from functools import lru_cache

from features.identity.brands import Brand
from features.identity.letters import fold, outline
from features.page.text import squeeze, words_of
from features.page.wording import titles

_SEPARATOR = re.compile(r"\s[-–—/.]+\s|[|｜:：·•»«–—,!()\[\]【】]")
_SIGN_IN = frozenset(words_of(f"{titles.SIGN_IN} {titles.UNSPACED_SIGN_IN}"))
_PLAIN = _SIGN_IN | frozenset(words_of(f"{titles.PLAIN} {titles.UNSPACED_PLAIN}"))
_UNSPACED = re.compile("|".join(words_of(f"{titles.UNSPACED_SIGN_IN} {titles.UNSPACED_PLAIN}")))
_BY_MEANS_OF = frozenset(words_of(titles.BY_MEANS_OF))
_ABOUT = frozenset(words_of(titles.ABOUT))
_GUIDE = re.compile(
    r"\b(?:how to|step by step|guide|tutorial|instructions|case study|anleitung|c[oó]mo|comment faire)\b",
    re.I,
)
_SIGN_UP = re.compile(r"sign[- ]up", re.I)
_NAME = "\0"


class Manner(Enum):
    MEANS = auto()
    """As in "Sign in with Google" or "Powered by Stripe"."""
    PASSING = auto()
    """As in "Why I left PayPal"."""
    ALONE = auto()
    """With plain words only, as in "Your PayPal account"."""
    INVITATION = auto()
    """As in "Sign in to access AT&T Mail and Currently.com", and not "How to sign in to AT&T Mail"."""


AS_SPEAKER = frozenset({Manner.ALONE, Manner.INVITATION})


def manners_of(text: str, brand: Brand) -> set[Manner]:
    """One for each part of `text`, between separators, that names `brand`."""
    parts = (_marked(part, brand) for part in _SEPARATOR.split(text))
    return {_manner(words) for words in parts if _NAME in words} or {Manner.PASSING}


def is_plain(text: str) -> bool:
    """Whether it names nobody, as "Sign in to your account" does not."""
    return all(map(_is_plain, _words(text)))


def is_guide(text: str) -> bool:
    return _GUIDE.search(text) is not None


def is_about_signing_in(text: str) -> bool:
    return not _SIGN_IN.isdisjoint(_words(_SIGN_UP.sub("", text)))


def is_disguised(text: str, brand: Brand) -> bool:
    """Whether the name is there only once accents and foreign letters are folded away."""
    if text.isascii() or any(name in text for name in brand.names if not name.isascii()):
        return False
    as_written = squeeze(text.encode("ascii", "replace").decode().replace("?", "0"))
    folded = squeeze(text)
    names = [name for name in squeezed_names(brand) if name.isascii() and name in folded]
    return bool(names) and brand.name.isascii() and not any(name in as_written for name in names)


def squeezed_names(brand: Brand) -> list[bytes]:
    return [name for name in map(squeeze, brand.names) if name]


def _manner(words: list[str]) -> Manner:
    before = words[: words.index(_NAME)]
    if before and before[-1] in _BY_MEANS_OF:
        return Manner.MEANS
    if not all(map(_is_plain, before)) or not _ABOUT.isdisjoint(words):
        return Manner.PASSING
    after = [word for word in words[len(before) :] if word != _NAME]
    if all(map(_is_plain, after)):
        return Manner.ALONE if _SIGN_IN.isdisjoint(words) else Manner.INVITATION
    # In "Sign in to Amazon River Lodges" it only begins another name.
    return Manner.INVITATION if _is_plain(after[0]) and not _SIGN_IN.isdisjoint(before) else Manner.PASSING


def _is_plain(word: str) -> bool:
    return word in _PLAIN or word.isdigit()


def _words(text: str) -> list[str]:
    return words_of(text if text.isascii() else _UNSPACED.sub(r" \g<0> ", fold(text)))


def _marked(text: str, brand: Brand) -> list[str]:
    """The words of `text`, with each run of them that spells one of the brand's names as one mark."""
    names, beginnings = _spellings(brand.names)
    words = _words(text)
    outlines = outline(" ".join(words)).split()
    marked, first = [], 0
    while first < len(words):
        spelled, end = "", None
        for last in range(first, len(words)):
            spelled += outlines[last]
            if spelled not in beginnings:
                break
            end = last if spelled in names else end
        marked.append(words[first] if end is None else _NAME)
        first = (first if end is None else end) + 1
    return marked


@lru_cache(maxsize=1024)
def _spellings(written: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
    names = frozenset(outline("".join(words_of(name))) for name in written)
    return names, frozenset(name[:end] for name in names for end in range(1, len(name) + 1))
