"""Code that was shortened by Dean Edwards's packer, known by its `p,a,c,k,e,d`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase, digits

from features.script.escapes import unescape

_DIGITS = digits + ascii_lowercase + ascii_uppercase
# Known by its arguments, since the names of its parameters are often changed.
_ARGUMENTS = re.compile(
    r"""\}\s*+\)?\(\s*+(?:'((?:[^'\\]++|\\.)*+)'|"((?:[^"\\]++|\\.)*+)")\s*+,\s*+(\d\d?)\s*+,\s*+\d++\s*+,"""
    r"""\s*+["']([^"']*+)["']\s*+\.split\("""
)
_KEY = re.compile(r"\b([0-9a-zA-Z]{1,4})\b", re.ASCII)


def unpacked(script: str, growth: float) -> Iterator[str]:
    """What each packed part of `script` stands for, at most about `growth` times as long as that part."""
    for found in _ARGUMENTS.finditer(script):
        pieces = _KEY.split(unescape(found[1] or found[2] or ""))
        keys = pieces[1::2]
        uses = Counter(keys)
        listed = zip(_keys(int(found[3])), found[4].split("|"), strict=False)
        words = {key: word for key, word in listed if word and key in uses}
        # The words that take most room are written once only, so that filler crowds out no other word.
        room = (growth - 1) * len(found[0])
        once = {}
        for repeats, key in sorted([((uses[key] - 1) * len(word), key) for key, word in words.items()]):
            room -= repeats
            if room < 0:
                once[key] = words.pop(key)
        pieces[1::2] = [words.get(key) or once.pop(key, key) for key in keys]
        yield "".join(pieces)


def _keys(base: int) -> Iterator[str]:
    """The numbers from zero up, as the packer writes them."""
    figures = _DIGITS[:base]
    longer = chain.from_iterable(product(figures[1:], *[figures] * more) for more in (1, 2, 3))
    return chain(figures, map("".join, longer))
