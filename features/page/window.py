"""A browser window that a page draws for itself, to show an address that is not its own."""

import re
from collections.abc import Iterable

from turbohtml import Element

from features.identity.brands import owner_at
from features.page.text import ends

_MAX_ELEMENTS = 100
_MAX_TEXTS = 4 * _MAX_ELEMENTS
_ADDRESS = re.compile(
    r"\W{0,4}(?:Secure\W{0,4})?(?:https://)?((?:[a-z0-9-]{1,63}\.){1,5}[a-z]{2,12})(?:/\S*)?"
)
_SIGN_IN = re.compile(r"https://\S{0,100}(?:log[io]n|sign-?in|accounts?\.|auth|openid)")
_QUOTED = r'(?:value="|href="|<(?:code|kbd|pre)[^<>]{0,200}>\s*)'
_PADLOCKED = r'🔒\s*(?:</\w+>\s*)?<input[^<>]{0,200}value="'
_TRIMMINGS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?:url|address)[-_]?bar|omnibox",
        r"title-?bar|(?:browser|fake|popup)[-_]?window",
        r"🔒|🔐|padlock|\bssl\b|\block\b",
        r"[✕✖×╳🗙]|\b(?:close|exit)\b",
        r"minimi[sz]e|maximi[sz]e|[□▢☐🗖🗕─]|traffic-?light|#ff5f5[67]|#ffbd2e|#febc2e|\bdots?\b|●",
    )
)


def drawn_address(targets: Iterable[Element]) -> str:
    """The brand's host that is shown, among a window's trimmings, around one of these frames or fields."""
    for window in dict.fromkeys(map(_surroundings, targets)):
        shown = [
            *ends(list(window.stripped_strings), _MAX_TEXTS),
            *(bar.attr("value") or "" for bar in window.iter_elements("input")),
        ]
        for text in shown:
            if "." in text and (address := _ADDRESS.fullmatch(text[:300])) and owner_at(address[1]):
                html = window.html[:20_000].lower()
                # A settings form shows such an address too, but in a field, as a link or as code.
                start = re.escape(text.lower()[:40])
                is_bare = _SIGN_IN.search(text) and (
                    not re.search(rf"{_QUOTED}{start}", html) or re.search(rf"{_PADLOCKED}{start}", html)
                )
                if _has_trimmings(html, 1 if is_bare else 3):
                    return address[1]
                break
    return ""


def _has_trimmings(html: str, needed: int) -> bool:
    """The patterns are slow, so it stops as soon as too few are left."""
    for left, trimming in zip(range(len(_TRIMMINGS), 0, -1), _TRIMMINGS, strict=True):
        if not 0 < needed <= left:
            break
        needed -= trimming.search(html) is not None
    return needed == 0


def _surroundings(element: Element) -> Element:
    """The widest of its nearest ancestors that is still as small as a window."""
    for _ in range(5):
        parent = element.parent
        if not isinstance(parent, Element) or len(parent.find_all(limit=_MAX_ELEMENTS)) == _MAX_ELEMENTS:
            break
        element = parent
    return element
