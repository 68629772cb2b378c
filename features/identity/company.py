"""The company that a brand's name keeps in a host: the words to its left and right."""

from typing import NamedTuple

from features.identity.letters import outline
from features.identity.tables import words

_BAIT = frozenset(map(outline, words.BAIT))
_KNOWN = _BAIT | frozenset(map(outline, words.WEAK_BAIT))
_COMMENTARY = frozenset(map(outline, words.ABOUT_A_BRAND))
_BEGINNINGS = frozenset(word[:2] for word in _KNOWN)
_LONGEST = max(map(len, _KNOWN))
_RELAYS = ("proxy", "prox ", "llbrary", "webvpn")


class Company(NamedTuple):
    stands_apart: bool
    """The name is not just the middle of some longer word."""
    has_bait: bool
    is_all_bait: bool
    is_commentary: bool
    is_relay: bool


def company_of(left: str, right: str, beyond: str = "") -> Company:
    """Each is an outline, with a space for each hyphen or dot. `beyond` is the label after a sub-domain."""
    text = f"{left} {right} {beyond} ".replace("slgn ln", "slgnln").replace("log ln", "logln")
    pieces = text.split()
    spelled = [_spell(piece) for piece in pieces]
    return Company(
        stands_apart=stands_apart(left, right),
        has_bait=any(spelling and not _BAIT.isdisjoint(spelling) for spelling in spelled),
        is_all_bait=None not in spelled,
        is_commentary=not _COMMENTARY.isdisjoint(pieces),
        is_relay=any(relay in text for relay in _RELAYS),
    )


def stands_apart(left: str, right: str) -> bool:
    return _spell(right.partition(" ")[0]) is not None and _spell(left.rpartition(" ")[2]) is not None


def _spell(piece: str) -> tuple[str, ...] | None:
    """The known words that, with digits, make up all of `piece`."""
    if piece[:2] not in _BEGINNINGS and piece[:1].isalpha():
        return None
    spellings: dict[int, tuple[str, ...]] = {0: ()}
    for start in range(len(piece)):
        if (so_far := spellings.get(start)) is None:
            continue
        if piece[start].isdigit():
            spellings.setdefault(start + 1, so_far)
        for end in range(start + 2, min(start + _LONGEST, len(piece)) + 1):
            if piece[start:end] in _KNOWN:
                spellings.setdefault(end, (*so_far, piece[start:end]))
    return spellings.get(len(piece))
