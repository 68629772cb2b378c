"""Text as the eye reads it, whichever letters it is written in."""

import re
import unicodedata

# Capitals are listed apart because the likeness is in the shape: Greek Η passes for H, and its η for n.
_LOOKS_LIKE = {
    "a": "аАαΑɑᴀᎪꓮ", "b": "ВьЬΒƄƅɓʙƀвᏴꓐ", "c": "сСϲϹᴄƈȼᏟꓚ", "d": "ԁđĐðÐɗɖᴅᎠꓓ", "e": "еЕΕεєҽᴇɇɛᎬꓰ",
    "f": "ƒϜꜰꓝ", "g": "ɡɢǥԌցᏀꓖ", "h": "һҺНнΗħĦʜհᎻꓧ", "i": "іІιΙıɩɪɨӀꓲ", "j": "јЈϳͿȷᴊᎫꓙ",
    "k": "кКκΚĸᴋƙᏦꓗ", "l": "ӏłŁʟƚɫǀᏞꓡ", "m": "МмΜᴍᎷꓟ", "n": "пηΝɴŋոƞꓠ", "o": "оОοΟσøØᴏօꓳ",
    "p": "рРρΡᴘƥᏢꓑ", "q": "ԛԚզ", "r": "гʀɍɾᎡꓣ", "s": "ѕЅꜱʂՏᏚꓢ", "t": "ТтΤτᴛŧƫᎢꓔ", "u": "υᴜսՍʋꓴ",
    "v": "νѵѴᴠᏙꓦ", "w": "ԝԜѡωᴡᎳꓪ", "x": "хХχΧꓫ", "y": "уУүҮγΥʏƴꓬ", "z": "ΖᴢƶȥᏃꓜ",
    "ae": "æÆ", "oe": "œŒ", "'": "’‘ʼ", "-": "‐‑–—−",
    # Fillers that Unicode counts as letters or symbols, and that draw nothing.
    "": "\u115f\u1160\u3164\uffa0\u2800",
}  # fmt: skip
_LATIN = {letter: latin for latin, letters in _LOOKS_LIKE.items() for letter in letters}
# Accents and variation selectors. The marks of kana, Thai and Indic scripts are part of the spelling.
_ORNAMENTS = ((0x300, 0x36F), (0x1AB0, 0x1AFF), (0x1DC0, 0x1DFF), (0x20D0, 0x20FF), (0xFE00, 0xFE2F),
              (0xE0100, 0xE01EF))  # fmt: skip
# Black circled and squared capitals have no decomposition.
_BOXED_ALPHABETS = (0x1F150, 0x1F170)
_MAX_REMEMBERED = 50_000
# Translating is slow, so long stretches of ASCII are passed over.
_FOREIGN = re.compile(r"([^\0-\x7f](?:[\0-\x7f]{0,8}+[^\0-\x7f])*+)")


def _plain(letter: str) -> str:
    point = ord(letter)
    if letter in _LATIN:
        return _LATIN[letter]
    if unicodedata.category(letter) == "Cf" or any(low <= point <= high for low, high in _ORNAMENTS):
        return ""
    for start in _BOXED_ALPHABETS:
        if start <= point < start + 26:
            return chr(ord("a") + point - start)
    # A sign such as ™ must not become letters that join the word before it.
    if letter in "™℠":
        return " "
    simpler = unicodedata.normalize("NFKD", letter)
    if simpler == letter:
        simpler = letter.casefold()
    return letter if simpler == letter else "".join(map(_plain, simpler))


class _Skeletons(dict[int, str]):
    """A table for `str.translate` that works out each letter when it first meets it."""

    def __missing__(self, point: int) -> str:
        if len(self) >= _MAX_REMEMBERED:
            self.clear()
        plain = self[point] = unicodedata.normalize("NFC", _plain(chr(point)))
        return plain


_SKELETONS = _Skeletons()


def fold(text: str) -> str:
    """Lower-case `text`, without accents or invisible characters, and with Latin for what looks Latin.

    The result is for comparing with other folded text: Russian and Greek come out in mixed letters.
    """
    if text.isascii():
        return text.lower()
    parts = _FOREIGN.split(text)
    parts[::2] = map(str.lower, parts[::2])
    parts[1::2] = [part.translate(_SKELETONS) for part in parts[1::2]]
    # Composing joins a half-width kana to its voicing mark.
    return unicodedata.normalize("NFC", "".join(parts))


def outline(folded: str) -> str:
    """One spelling for the Latin letters and digits that pass for each other, as in `paypa1` or `arnazon`."""
    # On short texts a chain of replacements is quicker than `translate`.
    plain = folded.replace("i", "l").replace("1", "l").replace("0", "o").replace("3", "e").replace("5", "s")
    return plain.replace("rn", "m").replace("vv", "w")
