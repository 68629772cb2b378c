"""Finding many phrases at once, in time linear in the text."""

from collections.abc import Mapping
from functools import cached_property

from ahocorasick_rs import BytesAhoCorasick, Implementation

from features.page.text import squeeze
from features.script.words import pieces_of


class Lexicon[Topic]:
    """Phrases by topic, each list separated by commas. `{a|b} c` stands for `a c` and `b c`."""

    def __init__(self, phrases: Mapping[Topic, str]) -> None:
        self._phrases = phrases

    def find(self, squeezed: bytes) -> dict[Topic, int]:
        """How many different phrases of each topic the text holds."""
        automaton, topics = self._automaton
        found: set[int] = set()
        for piece in pieces_of(squeezed):
            found.update([match[0] for match in automaton.find_matches_as_indexes(piece, overlapping=True)])
        counts: dict[Topic, int] = {}
        for index in found:
            counts[topics[index]] = counts.get(topics[index], 0) + 1
        return counts

    def places(self, squeezed: bytes) -> dict[Topic, int]:
        """Where each topic first comes up in a short text."""
        automaton, topics = self._automaton
        matches = automaton.find_matches_as_indexes(squeezed, overlapping=True)
        return {topics[index]: start for index, start, _ in reversed(matches)}

    @cached_property
    def _automaton(self) -> tuple[BytesAhoCorasick, list[Topic]]:
        entries = dict.fromkeys(
            (squeeze(phrase), topic)
            for topic, text in self._phrases.items()
            for entry in text.split(",")
            for phrase in _expand(entry)
            if phrase.strip()
        )
        patterns = [pattern for pattern, _ in entries]
        automaton = BytesAhoCorasick(patterns, implementation=Implementation.ContiguousNFA)
        return automaton, [topic for _, topic in entries]


def _expand(entry: str) -> list[str]:
    head, brace, rest = entry.partition("{")
    if not brace:
        return [entry]
    choices, _, tail = rest.partition("}")
    return [head + choice + ending for choice in choices.split("|") for ending in _expand(tail)]
