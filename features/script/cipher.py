"""Text in which every character was shifted by, or XORed with, one number or a short key."""

import re
from collections.abc import Iterable
from functools import cache

from ahocorasick_rs import BytesAhoCorasick

# The key is found from words that code and markup hold, so it does not matter how the script works it out.
_CRIBS = (b"document.", b"location", b"window.", b"<script", b"<iframe", b"<input", b"<form ", b"<html>",
          b"</div>", b"</form>", b"https://", b"eval(atob", b"unescape(", b"function")  # fmt: skip
_CRIB = re.compile(b"|".join(map(re.escape, _CRIBS)))


def deciphered(data: bytes) -> bytes | None:
    """`data` in the clear, or None if it is so already or no key makes sense of it."""
    automaton, keys = _keyed_cribs()
    found = automaton.find_matches_as_indexes(data)
    if not found or _CRIB.search(data):
        return None
    return data.translate(keys[found[0][0] // len(_CRIBS)])


def unmasked(data: bytes, keys: Iterable[bytes]) -> bytes | None:
    """`data` XORed with the first of `keys` that, repeated, makes sense of it."""
    size, number = len(data), int.from_bytes(data)
    for key in keys:
        plain = (number ^ int.from_bytes((key * (size // len(key) + 1))[:size])).to_bytes(size)
        if _CRIB.search(plain):
            return plain
    return None


@cache
def _keyed_cribs() -> tuple[BytesAhoCorasick, list[bytes]]:
    plain = bytes(range(256))
    ciphers = [plain[key:] + plain[:key] for key in range(1, 256)]
    # XOR with 32 only changes the case of letters.
    ciphers += [bytes(byte ^ key for byte in plain) for key in range(1, 256) if key != 32]
    cribs = [crib.translate(cipher) for cipher in ciphers for crib in _CRIBS]
    return BytesAhoCorasick(cribs), [bytes.maketrans(cipher, plain) for cipher in ciphers]
