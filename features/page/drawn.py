"""What a page's scripts plainly put on show, as HTML."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape

import orjson

from features.page.text import ends, has_phone_number
from features.script.words import Words

_BUILDER_DATA = '"quill":{"ops":'
_STRING = r'("(?:[^"\\]++|\\.)*+")'
# A run of rich text in Quill's format, or a field of a form.
_PIECE = re.compile(rf'"insert":{_STRING}|"type":"input","label":{_STRING}')
_DIALOG = re.compile(r"""alert\(\s*+(["'`])((?:(?!\1).){20,600}+)""")
_SET_TITLE = re.compile(r"""document\.title\s*=\s*(["'`])([^"'`\\]{1,200})\1""")
_SIGNS = Words([_BUILDER_DATA, "alert(", "document.title"])


def drawn_by(scripts: Sequence[str]) -> list[str]:
    """A layer for the text, and one for each title. None for nearly every page."""
    if not any(_SIGNS.found_in("\n".join(scripts))):
        return []
    titles = ends([found[2] for found in map(_SET_TITLE.search, scripts) if found], 2)
    text = "".join([*_built(scripts), *_dialogs(scripts)])
    return [*filter(None, [text]), *[f"<title>{escape(title)}</title>" for title in titles]]


def _built(scripts: Sequence[str]) -> Iterator[str]:
    """The text and fields of a page that a site builder sends as data."""
    for script in scripts:
        for text, label in _PIECE.findall(script) if _BUILDER_DATA in script else ():
            with suppress(orjson.JSONDecodeError):
                words = escape(orjson.loads(text or label))
                yield f"<p>{words}</p>" if text else f'<input placeholder="{words}">'


def _dialogs(scripts: Sequence[str]) -> Iterator[str]:
    """Those that give a number to call. The others are a form's ordinary complaints."""
    for script in scripts:
        for _, message in _DIALOG.findall(script) if "alert(" in script else ():
            if has_phone_number(message):
                yield f"<p hidden>{escape(message)}</p>"
