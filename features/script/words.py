"""Looking for many fixed words in one pass."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

_PIECE, _OVERLAP = 1 << 18, 256


def pieces_of(data: bytes) -> Iterable[bytes]:
    """To search one at a time, so that a text of nothing but matches does not fill the memory with them."""
    if len(data) <= _PIECE:
        return (data,)
    return (data[start : start + _PIECE + _OVERLAP] for start in range(0, len(data), _PIECE))


class Words:
    """Of words that overlap in a text, only the first and longest is found."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = tuple(words)

    def found_in(self, text: str) -> Iterator[str]:
        for piece in pieces_of(text.encode(errors="replace")):
            for index, _, _ in self._automaton.find_matches_as_indexes(piece):
                yield self._words[index]

    @cached_property
    def _automaton(self) -> BytesAhoCorasick:
        # With this kind of match, the library looks for a few dozen words with vector instructions.
        return BytesAhoCorasick(
            [word.encode() for word in self._words], MatchKind.LeftmostLongest, Implementation.DFA
        )
