"""Everything that is learned from the scripts of a page, or from one script file."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from features.reason import Indicator, Reason
from features.script.calls import count_calls
from features.script.drops import sends_secret
from features.script.findings import REDIRECT, SWELLS, findings_in
from features.script.layers import Layer, Layers, Wrapping
from features.script.measures import HEX_NAME, LOGO_SERVICES, MEASURES
from features.script.source import Source
from features.script.words import Words

FEATURES: Mapping[str, Indicator] = {measure.name: measure.indicator for measure in MEASURES}
"""The names in the vector, each with the reason to give when it raises a score."""

_MEASURE_OF = {name: measure.name for measure in MEASURES for name in measure.calls}
_ENTROPY_SAMPLE = 2000
_LONGEST_TAG = 400
_FEW_LINES = 600
_QUOTED_ADDRESS = re.compile(r"""["'](https?://[^"'\s]+)""")
_AT_SIGN = re.compile(r"""@(?<=["']@)["']""")
# The menu is refused outright, or a key that opens the source is watched for. A menu of one's own is neither.
# Each pattern is looked for only in code that holds its word.
_NO_INSPECTION = {
    "contextmenu": re.compile(
        r"""contextmenu(?:["']?\s*+[=,]\s*+(?:function\s*+\w*+\s*+)?(?:\(\s*+\w*+\s*+\)|\w++(?=\s*+=>))?"""
        r"""[\s=>{("]*+(?:return\s*+(?:false|!1)|false|!1|\w++\.preventDefault\(\)[\s;]*+(?:[}),]|return|\Z))"""
        r"""|\s*+=\s*+new Function|\s*+=\s*+(?i:no|dis|block|prevent))"""
    ),
    "keyCode": re.compile(r"keyCode\s*+===?\s*+123\b"),
    "which": re.compile(r"which\s*+===?\s*+123\b"),
    "F12": re.compile(r"""key\s*+===?\s*+["']F12"""),
    "ctrlKey": re.compile(r"ctrlKey[^;{]{0,50}?\b85\b"),
}
_WORDS = Words([*_MEASURE_OF, *_NO_INSPECTION, "location", HEX_NAME])


class ScriptFacts(NamedTuple):
    vector: Mapping[str, float]
    findings: tuple[Reason, ...] = ()
    markup: tuple[str, ...] = ()
    """HTML that was wrapped in an encoding, unwrapped. Its own scripts are already analysed."""
    redirects: tuple[str, ...] = ()
    """The literal addresses to which the code sends the browser."""
    sends_secret: bool = False
    """The code that names a chat bot or form relay also reads a password or the like."""


def analyse_scripts(scripts: Iterable[str]) -> ScriptFacts:
    layers = Layers()
    layers.open(scripts)
    return facts_of(layers)


def facts_of(opened: Layers) -> ScriptFacts:
    vector = dict.fromkeys(FEATURES, 0.0)
    layers, cut = opened.found, (SWELLS.reason(),) if opened.is_cut else ()
    if not layers:
        return ScriptFacts(vector, cut)
    sources = [layer.source for layer in layers if layer.source]
    text = "\n".join(layer.text for layer in layers)
    code = ";\n".join(source.code for source in sources)
    for word in set(_WORDS.found_in(code)):
        if word in _MEASURE_OF:
            vector[_MEASURE_OF[word]] += count_calls(code, word)
        elif word in _NO_INSPECTION:
            vector["js_no_inspection"] += len(_NO_INSPECTION[word].findall(code))
        elif word == "location":
            vector["js_redirects"] = len(REDIRECT.findall(code))
        elif word == HEX_NAME:
            vector["js_hex_names"] = code.count(HEX_NAME)
    vector["js_fetches_logo"] = _fetches_logo(text)
    vector["js_wrap_depth"] = max((layer.depth for layer in layers if _is_wrapped(layer)), default=0)
    vector["js_longest_string"], vector["js_string_entropy"] = _longest_string(sources)
    findings = (*findings_in(layers, text, code), *cut)
    return ScriptFacts(
        vector,
        findings,
        opened.markup,
        _destinations(text) if vector["js_redirects"] else (),
        bool(findings) and sends_secret(text),
    )


def _destinations(text: str) -> tuple[str, ...]:
    found = [*filter(None, REDIRECT.findall(text))]
    # A script of a few lines has an address only for the variable to which it sends the browser.
    if not found and len(text) < _FEW_LINES:
        found = _QUOTED_ADDRESS.findall(text)
    return tuple(dict.fromkeys(found))


def _fetches_logo(text: str) -> bool:
    """It takes an e-mail address apart, and names a service that has the logo of any domain."""
    return _AT_SIGN.search(text) is not None and any(service in text for service in LOGO_SERVICES)


def _is_wrapped(layer: Layer) -> bool:
    """Packed code is not, and nor is the tag that a visit counter writes with `unescape`."""
    if layer.wrapping is Wrapping.SCRAMBLED:
        return layer.is_markup or layer.source is not None
    return layer.is_markup and len(layer.text) > _LONGEST_TAG


def _longest_string(sources: Iterable[Source]) -> tuple[int, float]:
    """Its length, and its entropy in bits a character."""
    longest = max((max(source.strings, key=len, default="") for source in sources), key=len)
    sample = longest[:_ENTROPY_SAMPLE]
    shares = [count / len(sample) for count in Counter(sample).values()]
    return len(longest), sum(-share * math.log2(share) for share in shares)
