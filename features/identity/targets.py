"""An index of the labels that are worth imitating, so that a host costs a few look-ups and no search."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ahocorasick_rs import AhoCorasick

from features.identity.brand import Brand
from features.identity.letters import fold, outline
from features.identity.site import site_of_host
from features.identity.slips import Kind, slip_between
from features.identity.tables.ordinary import ORDINARY
from features.identity.tables.words import WEAK_BAIT

_PIECE = re.compile("[a-z0-9]+")
_MIN_LABEL = 3
_MIN_SLIPPED = 5


@dataclass(frozen=True, slots=True)
class Target:
    text: str
    """Letters and digits only."""
    brand: Brand
    is_word: bool
    is_brand: bool = True
    """Otherwise only a site, which nothing short of its whole name, slightly wrong, imitates."""


class TargetIndex:
    def __init__(self, brands: Iterable[Brand], hosts: Iterable[str] = ()) -> None:
        self.exact: dict[str, Target] = {}
        self.reordered: dict[str, Target] = {}
        for brand in brands:
            for pieces, is_word in _spellings(brand):
                text = "".join(pieces)
                if len(text) >= _MIN_LABEL and text not in self.exact:
                    target = self.exact[text] = Target(text, brand, is_word or text in ORDINARY)
                    self.reordered.update(dict.fromkeys(_reorderings(pieces), target))
        self.outlined = {outline(text): target for text, target in self.exact.items()}
        self._shapes = list(self.outlined)
        self._finder = AhoCorasick(self._shapes, store_patterns=False)
        for host in sorted(hosts):
            text = host.partition(".")[0].replace("-", "")
            site = Target(text, Brand(host, host, (host,)), is_word=False, is_brand=False)
            self.outlined.setdefault(outline(text), self.exact.setdefault(text, site))
        self._by_half: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for text in self.exact:
            if len(text) >= _MIN_SLIPPED:
                # One slip leaves one of the halves whole, which is quicker to see than the slip.
                entry = (text, text[: len(text) // 2], text[len(text) // 2 + 1 :])
                for length in (len(text) - 1, len(text), len(text) + 1):
                    for key in _halves(text, length):
                        self._by_half[key].append(entry)

    def near(self, text: str) -> list[tuple[Target, Kind]]:
        """The targets that are one slip from `text`."""
        return [
            (self.exact[real], kind)
            for key in _halves(text, len(text))
            if key in self._by_half
            for real, head, tail in self._by_half[key]
            if (text.startswith(head) or text.endswith(tail)) and (kind := slip_between(text, real))
        ]

    def within(self, shape: str) -> list[tuple[Target, int, int]]:
        """The longest target that starts at each place of an outline, with its start and end."""
        if not (found := self._finder.find_matches_as_indexes(shape, overlapping=True)):
            return []
        # Matches come in the order of their ends, so the last for each start is the longest.
        longest = {start: (self.outlined[self._shapes[index]], start, end) for index, start, end in found}
        return [longest[start] for start in sorted(longest)]


def _halves(text: str, length: int) -> tuple[str, str]:
    """A slip that gives a text of `length` letters leaves one of these two ends whole."""
    return text[: (length - 1) // 2].ljust(length), text[1 - length // 2 :].rjust(length)


def _spellings(brand: Brand) -> Iterator[tuple[list[str], bool]]:
    """The pieces of each Latin name and of each label that goes by it, and whether that is a word."""
    for name in brand.names:
        if (folded := fold(name)).isascii():
            yield _PIECE.findall(folded), name in brand.word_names
    stem = "".join(_PIECE.findall(fold(brand.name)))
    # A brand's other domains, such as live.com or messenger.com, do not call it to mind.
    domains = [domain for domain in brand.domains[1:] if brand.is_organisation or domain.startswith(stem)]
    labels = {domain.partition(".")[0]: domain for domain in (*domains, *brand.domains[:1])}
    for label, domain in labels.items():
        if label != stem:
            chosen = site_of_host(domain).label
            if chosen not in ORDINARY or (brand.is_famous and stem.startswith(chosen)):
                yield _PIECE.findall(chosen), False


def _reorderings(pieces: list[str]) -> Iterator[str]:
    if len(pieces) == 2:
        yield pieces[1] + pieces[0]
    text = "".join(pieces)
    for cut in range(3, min(len(text) - 2, 8)):
        if text[:cut] in WEAK_BAIT:
            yield text[cut:] + text[:cut]
        if text[-cut:] in WEAK_BAIT:
            yield text[-cut:] + text[:-cut]
