"""An index of brands' names, for finding them in running text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import add

from features.identity.brand import Brand
from features.identity.letters import fold, outline

# Latin, Greek and Cyrillic names are found as whole words. Other scripts join words to their particles.
_WORD = re.compile("[a-z0-9\u00df-\u02af\u0370-\u052f]+")
_JOINING = re.compile("[\u0590-\u1dff\u3040-\ud7ff]")
_SPACE_IN_JOINING = re.compile(f" (?:(?={_JOINING.pattern})|(?<={_JOINING.pattern} ))")
_INSIDE_A_WORD = re.compile("[a-z]{2}|[\u30a1-\u30fa\u30fc]{2}")
_MIN_DISGUISED = 5
"""A shorter name must be spelled exactly: `LNG` is not ING, nor Swedish `att` AT&T."""


@dataclass(frozen=True, slots=True)
class _Name:
    brand: Brand
    words: list[str]
    is_word: bool


type _Mention = tuple[int, int, Brand, bool]
"""Start, end, brand, and whether these may be just ordinary words."""


class NameIndex:
    def __init__(self, brands: Iterable[Brand]) -> None:
        self._spaced: dict[str, _Name] = {}
        self._joining: dict[str, _Name] = {}
        for brand in brands:
            # Of two spellings with one outline, the one in more words also matches the other.
            for name in sorted(brand.names, key=lambda name: len(_WORD.findall(name.lower()))):
                folded = _readable(name)
                entry = _Name(brand, _WORD.findall(folded), name in brand.word_names)
                if _JOINING.search(folded):
                    self._joining[folded] = entry
                elif entry.words:
                    self._spaced[outline("".join(entry.words))] = entry
                    # Text is outlined word by word, so an r and an n that meet at a break are no m.
                    self._spaced["".join(map(outline, entry.words))] = entry
        self._beginnings = {key[:end] for key in self._spaced for end in range(1, len(key) + 1)}

    def find(self, text: str) -> list[Brand]:
        """Each brand once, in order of first mention. Of names that overlap, the longest counts."""
        folded = _readable(text)
        mentions = [*self._spaced_in(folded), *self._joining_in(folded)]
        if not mentions:
            return []
        only_words: dict[Brand, bool] = {}
        reached = 0
        for start, end, brand, is_word in sorted(mentions, key=lambda mention: (mention[0], -mention[1])):
            if start >= reached:
                only_words[brand] = is_word and only_words.get(brand, True)
                reached = end
        return [
            brand if brand.is_word == is_word else replace(brand, is_word=is_word)
            for brand, is_word in only_words.items()
        ]

    def _spaced_in(self, folded: str) -> Iterator[_Mention]:
        words = _WORD.findall(folded)
        outlines = outline(" ".join(words)).split()
        pairs = map(add, outlines, outlines[1:])
        if self._spaced.keys().isdisjoint(outlines) and self._beginnings.isdisjoint(pairs):
            return
        places: list[re.Match[str]] = []
        for first, key in enumerate(outlines):
            last = first
            while key in self._beginnings:
                if name := self._spaced.get(key):
                    is_word = _how_named(name, words[first : last + 1])
                    if is_word is not None:
                        places = places or list(_WORD.finditer(folded))
                        yield places[first].start(), places[last].end(), name.brand, is_word
                last += 1
                if last == len(outlines):
                    break
                key += outlines[last]

    def _joining_in(self, folded: str) -> Iterator[_Mention]:
        if folded.isascii() or not _JOINING.search(folded):
            return
        for found in self._joining_pattern.finditer(folded):
            if not (found.start() and _INSIDE_A_WORD.match(folded, found.start() - 1)):
                name = self._joining[found[0]]
                yield found.start(), found.end(), name.brand, name.is_word

    @cached_property
    def _joining_pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self._joining, key=len, reverse=True))))


def _readable(text: str) -> str:
    folded = fold(text)
    return folded if folded.isascii() else _SPACE_IN_JOINING.sub("", " ".join(folded.split()))


def _how_named(name: _Name, words: list[str]) -> bool | None:
    """Whether `words`, which have the outline of `name`, may be ordinary words. None if they are not it."""
    if words == name.words:
        return name.is_word
    length = sum(map(len, words))
    is_spelled_out = length == len(words)
    if sum(map(len, name.words)) < _MIN_DISGUISED:
        return True if is_spelled_out and length > 2 and "".join(words) == "".join(name.words) else None
    if is_spelled_out or len(words) <= len(name.words):
        return name.is_word
    # "Pay Pal", but also "we transfer" and "linked in".
    return True if name.brand.is_famous else None
