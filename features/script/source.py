"""A script's text, parted into code and string literals.

esprima cannot do this part: it takes a second for a megabyte, and stops at syntax newer than 2017.
"""

import re
from math import inf
from typing import NamedTuple

from features.script.escapes import ESCAPED_LETTER, unescape

_WORD = r"[\w .#-]{0,15}+"
_STRING = r""""((?:[^"\\\n\r]++|\\\r\n|\\.)*+)"?|'((?:[^'\\\n\r]++|\\\r\n|\\.)*+)'?"""
_COMMENT = r"(?://|<!--)[^\n\r\u2028\u2029]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
# Most strings are a word that can hold neither a call nor a payload. They are passed over with the code.
_PASSED = rf"""|(?:"{_WORD}"|'{_WORD}')(?!\s*+[+/])|<(?!!--)"""
_TOKEN = rf"(?:(?:{_STRING})(?=(\s*+[+/])|)|({_COMMENT})|(.)|\Z)"
_IN_CODE = re.compile(rf"""((?:[^"'`/<]++{_PASSED})*+){_TOKEN}""", re.DOTALL)
_IN_SUBSTITUTION = re.compile(rf"""((?:[^"'`/<{{}}]++{_PASSED})*+){_TOKEN}""", re.DOTALL)
_GAP = r"(?:\s++|/\*[^*]{0,80}+\*/)*+"
_ADDED = re.compile(rf"{_GAP}\+{_GAP}(?:{_STRING})", re.DOTALL)
_IS_WORD = re.compile(_WORD).fullmatch
_MEMBER = re.compile(r"""\[(?<=[\w)\]]\[) ?["']([A-Za-z]\w*+)["'] ?\]""")
_TEMPLATE_TEXT = re.compile(r"((?:[^`\\$]++|\\.|\$(?!\{))*+)(\$\{|`|)", re.DOTALL)
_PATTERN_TEXT = re.compile(r"(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?")
_BEFORE_PATTERN = re.compile(
    r"(?:[(,=:\[!&|?{};*%<>~^]|(?<![+-])[+-]|\b(?:return|typeof|case|in|of|void|else|do|yield|await))\Z"
)


class Source(NamedTuple):
    """In each view, comments are gone, strings that `+` joins are one, and `a["b"]` is `a.b`."""

    text: str
    """With its strings, and escaped letters spelled out."""
    code: str
    """With each string left empty, unless it is a short word."""
    strings: tuple[str, ...]
    """Those that were left empty, as written, without their quotes."""
    steps: int
    """How many strings, comments and marks it took."""


def part(script: str, max_steps: float = inf) -> Source:
    """Whatever comes after `max_steps` is left out."""
    text: list[str] = []
    code: list[str] = []
    strings: list[str] = []
    braces: list[str] = []
    at, last, steps = 0, ";", 0
    while at < len(script) and steps < max_steps:
        steps += 1
        found = (_IN_SUBSTITUTION if braces else _IN_CODE).match(script, at)
        assert found
        before, double, single, may_go_on, comment, mark = found.groups()
        at = found.end()
        string = single if double is None else double
        shown = " " if comment else mark or ""
        if may_go_on:
            pieces = [string]
            while added := _ADDED.match(script, at):
                pieces.append(added[1] or added[2] or "")
                at = added.end()
            string = "".join(pieces)
        elif mark == "`" or (mark == "}" and braces.pop() == "${"):
            piece = _TEMPLATE_TEXT.match(script, at)
            assert piece
            string, at = piece[1], piece.end()
            if piece[2] == "${":
                braces.append("${")
        elif mark == "{":
            braces.append("{")
        elif mark == "/" and _BEFORE_PATTERN.search(before.rstrip()[-8:] or last):
            pattern = _PATTERN_TEXT.match(script, at)
            assert pattern
            at, shown = pattern.end(), "/./"
        if string is None:
            text += before, shown
            code += before, shown
            last = (before.rstrip()[-8:] or last) if comment else shown
            continue
        plain = _spelled_out(string) if "\\" in string else string
        text += before, '"', plain, '"'
        last = '"'
        if _IS_WORD(plain):
            code += before, '"', plain, '"'
        else:
            code += before, '""'
            strings.append(string)
    return Source(_dotted(text), _dotted(code), tuple(strings), steps)


def _spelled_out(string: str) -> str:
    # Data is full of escaped punctuation, and undoing that would take most of a page's time.
    return unescape(string) if ESCAPED_LETTER.search(string) else string.replace("\\/", "/")


def _dotted(pieces: list[str]) -> str:
    joined = "".join(pieces)
    if "\\u" in joined and ESCAPED_LETTER.search(joined):
        joined = unescape(joined)
    return _MEMBER.sub(r".\1", joined)
