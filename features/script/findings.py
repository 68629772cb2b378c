"""Things that a script does which honest pages have next to no use for."""

import re
from collections.abc import Iterator, Sequence

from features.reason import Group, Indicator, Reason
from features.script.clipboard import COPY_WORDS, copies_command
from features.script.drops import SERVICES, drop_in
from features.script.layers import Layer, Wrapping
from features.script.smuggling import UNASKED_SAVES, smuggled_ending
from features.script.words import Words

HIDDEN_FRAME = Indicator(
    "obfuscated_hidden_frame", Group.SCRIPTS, "Scrambled code adds an invisible frame to the page."
)
HIDDEN_REDIRECT = Indicator(
    "obfuscated_redirect", Group.SCRIPTS, "Scrambled code sends you on to an address that it keeps hidden."
)
CLIPBOARD_COMMAND = Indicator(
    "clipboard_command",
    Group.SOCIAL,
    "It copies a hidden command for you to run, as if to check you are human.",
)
SMUGGLED_FILE = Indicator(
    "smuggled_file", Group.SCRIPTS, "It builds a .{ending} file that was hidden in the page, and saves it."
)
BROWSER_LOCK = Indicator(
    "browser_lock", Group.SOCIAL, "It takes over the screen and keyboard to show an alarming message."
)
SWELLS = Indicator(
    "content_swells", Group.SCRIPTS, "It is built to be too large or tangled to check in full."
)

REDIRECT = re.compile(
    r"location(?<![\w$]location)(?:(?:\.href)?\s*+=(?![=>])|\.(?:replace|assign)\s*+\()"
    r"""\s*+(?:["']([^"'\s]{1,2000}))?"""
)
_ADDRESS = re.compile(r"""(?:https?:|["'=])//(?!www\.w3\.org|www\.googletagmanager\.com)[\w\[]""")
_REFRESH = re.compile(r"""http-equiv\W{1,3}refresh[^>]{0,60}?url\W{1,3}(?:https?:)?//""", re.IGNORECASE)
_OPENS_IN_PLACE = re.compile(r"""open\(\s*+["'](?:https?:)?//[^"']{1,500}+["'],\s*+["']_(?:self|top)""")
_FRAMES = (
    re.compile(r"<(?:div\b[^<>]{0,200}+>\s*+<)?iframe\b[^>]{0,1000}+"),
    re.compile(r"createelement\(\W{1,2}iframe.{0,600}", re.DOTALL),
)
_INVISIBLE = re.compile(
    r"""(?<![a-z-])(?:width|height|opacity)["'\\]*+\s*+[=:,][\s"'\\]*+[0-2](?![\d.%])|-\d{3,5}px"""
    r"""|display\W{1,5}none|visibility\W{1,5}hidden|[ .]hidden(?:\s*+=|\s|$)"""
)
_SOLE_PURPOSE = 400
"""Code up to this long is too short to gain by packing, and does nothing else."""
_ALARMS = ("virus", "infected", "trojan", "has been blocked", "has been locked", "call support", "toll free")
_ALARM_REACH = 3000
_LOCK = "keyboard.lock("
_MEANS = Words([*SERVICES, *COPY_WORDS, *UNASKED_SAVES, _LOCK])


def findings_in(layers: Sequence[Layer], text: str, code: str) -> Iterator[Reason]:
    """`text` is that of all the layers, and `code` is that of those that run, without strings."""
    concealed = [layer for layer in layers if _is_concealed(layer)]
    if any(_adds_hidden_frame(layer.text.lower()) for layer in concealed):
        yield HIDDEN_FRAME.reason()
    if any(map(_redirects, concealed)):
        yield HIDDEN_REDIRECT.reason()
    means = set(_MEANS.found_in(text))
    if not means.isdisjoint(SERVICES) and (drop := drop_in(text)):
        yield drop
    if not means.isdisjoint(COPY_WORDS) and copies_command(text, code):
        yield CLIPBOARD_COMMAND.reason()
    if not means.isdisjoint(UNASKED_SAVES) and (ending := smuggled_ending(text)):
        yield SMUGGLED_FILE.reason(ending=ending)
    if _LOCK in means and _LOCK in code:
        at = text.find(_LOCK)
        beside = text[max(at - _ALARM_REACH, 0) : at + _ALARM_REACH].lower()
        if any(alarm in beside for alarm in _ALARMS):
            yield BROWSER_LOCK.reason()


def _is_concealed(layer: Layer) -> bool:
    if layer.source is None:
        return layer.is_markup and layer.wrapping is Wrapping.SCRAMBLED
    return layer.wrapping is Wrapping.SCRAMBLED or (
        layer.wrapping is Wrapping.LIGHT and len(layer.text) <= _SOLE_PURPOSE
    )


def _adds_hidden_frame(lower: str) -> bool:
    """Upload widgets and old menus hide frames too, but load no other site in them."""
    return "iframe" in lower and any(
        _INVISIBLE.search(frame[0])
        and _ADDRESS.search(frame[0] if frame[0][0] == "<" and "//" in frame[0] else _around(frame))
        for pattern in _FRAMES
        for frame in pattern.finditer(lower)
    )


def _redirects(layer: Layer) -> bool:
    if layer.source is None:
        return len(layer.text) <= _SOLE_PURPOSE and bool(_REFRESH.search(layer.text))
    if _OPENS_IN_PLACE.search(layer.text):
        return True
    return bool(REDIRECT.search(layer.source.code)) and any(
        "//" in found[1] if found[1] else _ADDRESS.search(_around(found))
        for found in REDIRECT.finditer(layer.text)
    )


def _around(found: re.Match[str]) -> str:
    """Where the address is likely to be when it is kept in a variable."""
    return found.string[max(found.start() - 150, 0) : found.end() + 20]
