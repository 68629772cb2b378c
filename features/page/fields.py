"""What a page asks its visitor to type, and where it goes."""

import re
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from turbohtml import Element

from features.page.phrases import Lexicon
from features.page.text import ends, spaced, squeeze
from features.page.wording import fields as wording

MAX_FIELDS = 120
_TYPED = frozenset({"text", "email", "tel", "number", "password", "search", "url"})
_NOT_TYPED = (
    "hidden", "checkbox", "radio", "submit", "button", "image", "reset", "file", "range", "color", "date",
)  # fmt: skip
_TEXT_FIELDS = f"textarea,input:not({','.join(f'[type={kind}]' for kind in _NOT_TYPED)})"
_NO_LABELS = frozenset({"a", "button", "h1", "h2", "iframe", "noscript", "script", "style", "title"})
# A PIN code is also a postcode, in India.
_HARMLESS = re.compile(rb"pincode|(?:gift|loyalty|library|membership|rewards?)card")
_EMAIL = re.compile(r"[^@\s]{1,64}@[\w-]+\.[\w.-]+")
_DIGITS_AS_LETTERS = bytes.maketrans(b"01345", b"oieas")
_SHORT_NAMES = re.compile(r"[A-Za-z][a-z]+|[A-Z]+(?![a-z])")


class Ask(StrEnum):
    """In order of precedence, where a field's wording fits several."""

    SEARCH = "search"
    PHRASE = "recovery phrase"
    CARD = "card number"
    IDENTITY = "identity number"
    COOKIE = "session cookie"
    CODE = "one-time code"
    PIN = "PIN"
    PASSWORD = "password"
    MESSAGE = "message"
    USER = "user name"
    OTHER = "other"


SECRETS = frozenset({Ask.PHRASE, Ask.CARD, Ask.IDENTITY, Ask.COOKIE, Ask.CODE, Ask.PIN, Ask.PASSWORD})
PRECEDENCE = tuple(Ask)
_LEXICON = Lexicon({Ask[name]: phrases for name, phrases in wording.PHRASES.items()})
_ABBREVIATIONS = {word: Ask[name] for name, words in wording.WORDS.items() for word in words.split()}


class Field(NamedTuple):
    ask: Ask
    kind: str
    """The input's type, or `textarea`."""
    caption: str
    """What the visitor reads: its label and placeholder."""
    name: str
    has_address: bool
    """It comes filled in with an e-mail address."""
    action: str | None
    """That of its form. None outside any form."""


def fields_in(root: Element) -> tuple[Field, ...]:
    elements = root.select(_TEXT_FIELDS)
    if not elements:
        return ()
    if len(elements) > MAX_FIELDS:
        masked = ends(root.select("input[type=password]"), MAX_FIELDS)
        elements = list(dict.fromkeys(ends(elements, MAX_FIELDS) + masked))
    labels = {label.attr("for"): label for label in root.iter_elements("label")}
    labels.pop(None, None)
    return tuple(_read(element, labels.get(element.attr("id"))) for element in elements)


def _read(element: Element, label: Element | None) -> Field:
    kind = (element.attr("type") or "").lower()
    kind = "textarea" if element.tag == "textarea" else kind if kind in _TYPED else "text"
    if "text-security" in (element.attr("style") or ""):
        kind = "password"
    if label is None:
        label = element.closest("label")
    labelled = "" if label is None else " ".join(islice(label.stripped_strings, 12))[:2000]
    caption = spaced(
        f"{labelled} {element.attr('placeholder') or ''} {element.attr('aria-label') or ''}", 120
    )
    name = f"{element.attr('name') or ''} {element.attr('id') or ''}"[:120]
    # A trap for spam robots poses as a one-time code, so that no browser fills it in.
    hint = "" if element.attr("aria-hidden") == "true" else (element.attr("autocomplete") or "")[:40]
    ask = _ask_of(kind, caption, f"{name} {hint}")
    if ask is Ask.OTHER and not caption and (caption := _words_before(element)):
        ask = _ask_of(kind, caption, "")
    form = element.closest("form")
    return Field(
        ask,
        kind,
        caption,
        name,
        _EMAIL.fullmatch((element.attr("value") or "")[:200]) is not None,
        None if form is None else (form.attr("action") or "").strip()[:2000],
    )


def _words_before(element: Element) -> str:
    """The few words that stand just before a field, and serve as its label."""
    for node in islice(element.preceding, 12):
        if isinstance(node, Element):
            if node.tag in ("input", "textarea", "select", "a", "button"):
                break
        elif (parent := node.parent) and getattr(parent, "tag", "") in _NO_LABELS:
            break
        elif text := spaced(node.text[:2000], 41):
            return text if len(text) <= 40 else ""
    return ""


@lru_cache(maxsize=4096)
def _ask_of(kind: str, caption: str, name: str) -> Ask:
    if kind == "search":
        return Ask.SEARCH
    shown, named = squeeze(caption), squeeze(name)
    found = set(_LEXICON.find(b" ".join([shown, shown.translate(_DIGITS_AS_LETTERS), named])))
    words = _SHORT_NAMES.findall(f"{caption} {name}")
    found.update([ask for word in words if (ask := _ABBREVIATIONS.get(word.lower()))])
    if "c_user" in name.split():
        # Facebook's, which false appeal forms have their victims copy out of the browser.
        return Ask.COOKIE
    if kind == "password":
        found = (found & SECRETS) | {Ask.PASSWORD}
    elif _HARMLESS.search(shown + named):
        found -= SECRETS
    elif kind == "textarea":
        found &= {Ask.PHRASE, Ask.MESSAGE}
    elif kind == "email" or (Ask.USER in found and Ask.PASSWORD not in _LEXICON.find(shown)):
        # Such as `forgot_password_email`. A visitor goes by the caption.
        found = (
            (found | {Ask.USER}) - {Ask.PASSWORD, Ask.SEARCH} if kind == "email" else found - {Ask.PASSWORD}
        )
    return min(found, key=PRECEDENCE.index, default=Ask.OTHER)
