"""A script and all that is wrapped inside it, laid open to a bounded depth."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from features.content import MAX_DOCUMENT_BYTES
from features.script.cues import has_cue
from features.script.escapes import unescape
from features.script.packer import unpacked
from features.script.source import Source, part
from features.script.unwrap import unwrapped
from features.script.words import Words

MAX_DEPTH = 5
MAX_GROWTH = 8.0
"""The layers at one depth are at most about so many times as long as the script that they came from.

Each script has this budget to itself, so that padding in one takes no room from another.
"""
MAX_UNWRAPPED = MAX_DOCUMENT_BYTES
MAX_STEPS = 2_000_000
"""These two bound the time for a whole page. Padding can use them up, so doing that is itself a finding."""
_STEPS_TO_OPEN = 20

_MARKUP = re.compile(r"\s*+<[a-zA-Z!]")
_SCRIPT_ELEMENT = re.compile(r"<script\b[^>]*+>?((?:[^<]++|<(?!/script))*+)", re.IGNORECASE)
_RUNS_TEXT = tuple(
    re.compile(pattern)
    for pattern in (
        r"eval\b",
        r"Function(?<![\w$]Function)\s*+\(",
        r"\.constructor\(",
        r"set(?:Timeout|Interval)\(\s*+(?:[\w.]*?(?:atob|unescape|decodeURI\w{0,20}+|fromCharCode)\(|\"\")",
        r"""createElement\(["']script["']\)[^{}]{0,200}?\.(?:text|textContent|innerHTML|innerText)\s*+=""",
    )
)
_RUNS_VARIABLE = re.compile(
    r"(?<![\w$])([\w$]{1,30}+) ?= ?(?:window\.)?(?:atob|unescape)\([^{}]{0,80}?setTimeout\(\1\b"
)
_SHORT_LITERAL = re.compile(r'"([^"\s]{16,2000}+)(?=")')
_DECODERS = ("atob(", "unescape(", "fromCharCode(")
_DECODER_WORDS = Words(_DECODERS)


class Wrapping(IntEnum):
    NONE = 0
    LIGHT = 1
    """Packed, or with only its punctuation encoded, as honest authors also do."""
    SCRAMBLED = 2


class Layer(NamedTuple):
    text: str
    depth: int = 0
    """How many encodings were taken off."""
    wrapping: Wrapping = Wrapping.NONE
    source: Source | None = None
    """Set for code that runs."""
    is_markup: bool = False


class Layers:
    """Those of the scripts that have been opened so far."""

    def __init__(self) -> None:
        self.found: list[Layer] = []
        self.is_cut = False
        """Something that a browser would run was left unread."""
        self._room, self._steps = MAX_UNWRAPPED, MAX_STEPS

    def open(self, scripts: Iterable[str]) -> None:
        # Each script is parted alone, as a browser does: an open comment in one hides nothing in the next.
        for script in scripts:
            if self._steps > 0 and has_cue(script):
                self._open(script, Layer(""), MAX_DEPTH, MAX_GROWTH)

    @property
    def markup(self) -> tuple[str, ...]:
        return tuple(layer.text for layer in self.found if layer.is_markup)

    def _open(self, script: str, outer: Layer, levels: int, growth: float) -> None:
        if self._steps <= 0:
            return
        source = part(script, self._steps)
        self._steps -= source.steps + _STEPS_TO_OPEN
        self.is_cut |= self._steps <= 0
        hidden = dict(unwrapped(source)) if levels else {}
        text = _with_values(source.text, hidden) if hidden else source.text
        layer = Layer(text, outer.depth, outer.wrapping, source)
        self.found.append(layer)
        inner = list(_inside(script, source, layer, hidden, growth)) if levels else []
        size = sum(len(found.text) for found, _ in inner)
        growth = min(growth, growth * len(script) / (size or 1))
        for found, runs in inner:
            if len(found.text) > self._room:
                self.is_cut = True
                continue
            self._room -= len(found.text)
            if runs and not found.is_markup:
                self._open(found.text, found, levels - 1, growth)
            elif found.depth > layer.depth:
                self.found.append(found)
            for element, wrapping in _scripts_in(found) if found.is_markup else ():
                self._open(element, Layer("", found.depth, wrapping), levels - 1, growth)


def _scripts_in(markup: Layer) -> Iterator[tuple[str, Wrapping]]:
    for script in filter(None, _SCRIPT_ELEMENT.findall(markup.text)):
        # A whole page has honest uses for a redirect; a script that is all there is has none.
        is_alone = len(script) * 2 > len(markup.text) or len(markup.text) < 500
        yield script, markup.wrapping if is_alone else min(markup.wrapping, Wrapping.LIGHT)


def _runs_text(code: str) -> bool:
    if any(pattern.search(code) for pattern in _RUNS_TEXT):
        return True
    # This pattern begins with no fixed word, so it is slow to search for.
    return ("atob(" in code or "unescape(" in code) and bool(_RUNS_VARIABLE.search(code))


def _with_values(text: str, hidden: dict[str, str]) -> str:
    """Puts an encoded address or command where it is used, since rules look at what is beside it."""
    values = {written: plain for written, plain in hidden.items() if not _MARKUP.match(plain)}
    return _SHORT_LITERAL.sub(lambda literal: f'"{values.get(literal[1], literal[1])}', text)


def _inside(
    script: str, source: Source, layer: Layer, hidden: dict[str, str], growth: float
) -> Iterator[tuple[Layer, bool]]:
    """What is one level down, and whether the script has the means to run it."""
    code, depth = source.code, layer.depth + 1
    packed = list(unpacked(script, growth)) if "|" in script and ".split(" in code else []
    for plain in packed:
        # Packing twice saves nothing.
        yield Layer(plain, depth, Wrapping.SCRAMBLED if layer.wrapping else Wrapping.LIGHT), True
    has_decoder = not packed and any(_DECODER_WORDS.found_in("\n".join(source.strings)))
    if not hidden and not has_decoder:
        return
    runs = _runs_text(code)
    for written, plain in hidden.items():
        is_legible = "iframe" in written or "location" in written or "script" in written
        wrapping = max(layer.wrapping, Wrapping.LIGHT if is_legible else Wrapping.SCRAMBLED)
        yield Layer(plain, depth, wrapping, is_markup=bool(_MARKUP.match(plain))), runs
    if has_decoder and (runs or "document.write" in code):
        for written in source.strings:
            if written not in hidden and any(name in written for name in _DECODERS):
                plain = unescape(written)
                yield Layer(plain, layer.depth, layer.wrapping, is_markup=bool(_MARKUP.match(plain))), runs
