"""The one parse of a document, with every layer that is wrapped inside it laid open."""

import binascii
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from turbohtml import Element, Namespace, Text

from features.content import Content
from features.page.drawn import drawn_by
from features.page.parser import Parser
from features.script.analysis import ScriptFacts, facts_of
from features.script.escapes import unquote
from features.script.layers import Layers

MAX_DEPTH = 3
"""Frames within frames, and scripts within those."""
MAX_LAYERS = 32
"""At each depth. Those that hold a field or code go first."""

# Looking at every attribute costs as much as the parse, so a large tree is searched for the usual handlers.
_SMALL_TREE = 250
_ANY_HANDLER = "//*[@*[starts-with(name(), 'on')]]"
_USUAL_HANDLER = "[onload],[onerror],[onclick],[oncontextmenu],[onsubmit],body"
_FRAMES = ("iframe", "frame", "embed", "object")
_DATA_URL = re.compile(r"\s*data:([^,]{0,100}),", re.I)
_ACTIVE = re.compile(r"<(?:input|script|iframe|form)", re.I)


def open_document(content: Content) -> tuple[Element, ScriptFacts]:
    """The tree, with the pages of inline frames and those unwrapped from scripts added at its end."""
    parser, layers = Parser(), Layers()
    root = parser.document(content)
    scripts = _scripts_in(root, parser, MAX_DEPTH)
    unread, seen = scripts, set[str]()
    for _ in range(MAX_DEPTH):
        layers.open(unread)
        if not (unwrapped := layers.markup):
            break
        unread = []
        for markup in _foremost(text for text in unwrapped if text not in seen):
            layer = parser.layer(markup)
            unread += _open_frames(layer, layer.iter_elements(_FRAMES), parser, MAX_DEPTH)
            root.append(layer)
        seen.update(unwrapped)
        if not unread:
            break
        scripts += unread
    for drawn in drawn_by(scripts):
        root.append(parser.layer(drawn))
    layers.is_cut |= parser.is_cut
    return root, facts_of(layers)


def _open_frames(root: Element, frames: Iterable[Element], parser: Parser, depth: int) -> list[str]:
    """Adds the documents that `frames` carry in their attributes to `root`, and returns their scripts."""
    scripts: list[str] = []
    inline = [f.attr("srcdoc") or _data_in(f.attr("src") or f.attr("data") or "", "ml") for f in frames]
    for markup in _foremost(inline):
        layer = parser.layer(markup)
        scripts += _scripts_in(layer, parser, depth - 1)
        root.append(layer)
    return scripts


def _foremost(layers: Iterable[str]) -> list[str]:
    distinct = [markup for markup in dict.fromkeys(layers) if markup]
    if len(distinct) > MAX_LAYERS:
        distinct.sort(key=lambda markup: (_ACTIVE.search(markup) is not None, len(markup)), reverse=True)
    return distinct[:MAX_LAYERS]


def _scripts_in(root: Element, parser: Parser, depth: int) -> list[str]:
    """Its own, then those of its inline frames, which are opened to `depth`."""
    scripts, frames = [], []
    for element in root.iter_elements(("script", *_FRAMES)):
        if element.tag != "script":
            frames.append(element)
        elif not (kind := element.attr("type")) or _is_code(kind[:80]):
            scripts.append(_code_of(element))
    is_small = next(islice(root.iter_elements(), _SMALL_TREE, None), None) is None
    handled = root.xpath_iter(_ANY_HANDLER) if is_small else root.select(_USUAL_HANDLER)
    for element in (node for node in handled if isinstance(node, Element)):
        scripts += [f"{name}={element.attr(name)}" for name in element.attrs if name.startswith("on")]
    links = {link.attr("href") or "" for link in root.select('a[href^="javascript:" i]')}
    links |= {frame.attr("src") or "" for frame in frames if frame.tag == "iframe"}
    addressed = [url[11:] for url in sorted(links) if url[:11].lower() == "javascript:"]
    scripts += [unquote(code).decode(errors="replace") for code in addressed]
    own = [script for script in dict.fromkeys(scripts) if script]
    return own + _open_frames(root, frames, parser, depth) if frames and depth else own


def _code_of(script: Element) -> str:
    if (source := script.attr("src") or script.attr("href")) and (code := _data_in(source)):
        return code
    if script.namespace is Namespace.HTML:
        return script.text
    # In SVG a script may hold elements, whose text is no part of it.
    return "".join([child.data for child in script if isinstance(child, Text)])


def _is_code(kind: str) -> bool:
    return kind.strip().lower() in ("", "module") or "script" in kind.lower()


def _data_in(url: str, kind: str = "") -> str:
    """The text of a data: URL whose type holds `kind`. The types in which scripts run all end in "ml"."""
    header = _DATA_URL.match(url)
    if header is None or kind not in header[1].lower():
        return ""
    data = unquote(url[header.end() :])
    if header[1].rstrip().lower().endswith("base64"):
        with suppress(binascii.Error):
            data = binascii.a2b_base64(data + b"==")
    return data.decode(errors="replace")
