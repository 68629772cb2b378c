"""Whether a script is worth reading. Most of a page's script is data, and one quick pass shows it."""

import re

from features.script.clipboard import COPY_WORDS
from features.script.drops import SERVICES
from features.script.escapes import ESCAPED_LETTER
from features.script.measures import HEX_NAME, LOGO_SERVICES
from features.script.words import Words

_USED = r"""(?:\s*+[()/;,`]|\?\.|\.(?:call|apply|bind)|["'`] ?\]|\s*+\Z)"""
_FUNCTIONS = ("eval", "Function", "escape", "unescape", "atob")
_JOINS = [f"{a}{b}+{c}{d}" for a in "\"'" for b in ("", " ") for c in ("", " ") for d in "\"'"]
_SURE = (
    "fromCharCode", "fromCodePoint", "TextDecoder", "document.write", "window.open", "contextmenu",
    "keyboard.lock", "createObjectURL", "msSave", "saveAs(", ".download", "download:", "'download',",
    '"download",', ".reverse(", "document[", "window[", HEX_NAME, *COPY_WORDS, *SERVICES, *LOGO_SERVICES,
)  # fmt: skip
# Base64 that opens with a tag other than <svg. The code that decodes it may be in a script file.
_ENCODED_TAG = re.compile(r"""["']P(?:CE|G|H(?!N2Z))[A-Za-z0-9+/]{400}""")
# A word, and what the script must then hold as well.
_CUES: dict[str, re.Pattern[str] | None] = {
    **dict.fromkeys((*_SURE, *_JOINS)),
    **{name: re.compile(rf"{name}(?<![\w$]{name}){_USED}") for name in _FUNCTIONS},
    **dict.fromkeys((r"\x6", r"\x7", r"\u006", r"\u007", r"\u{", r"\14", r"\15", r"\16"), ESCAPED_LETTER),
    "location": re.compile(r"location(?:(?:\.href)?\s*+=(?!=)|\.(?:replace|assign)|\[)"),
    "decodeURI": re.compile(r"%3[Cc](?:[a-zA-Z!]|%[46])"),
    **dict.fromkeys((quote + start for quote in "\"'" for start in ("PCE", "PG", "PH")), _ENCODED_TAG),
    "ctrlKey": None,
    **dict.fromkeys(("==123", "== 123", "123==", "123 ==")),
    "F12": re.compile(r"""F12["']"""),
}
_WORDS = Words(_CUES)


def has_cue(script: str) -> bool:
    tried = set()
    for word in _WORDS.found_in(script):
        pattern = _CUES[word]
        if pattern is None or (pattern not in tried and pattern.search(script)):
            return True
        tried.add(pattern)
    return False
