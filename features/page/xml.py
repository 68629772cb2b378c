"""XHTML, SVG and other XML, rewritten as the HTML that a browser would treat alike.

The HTML parser cannot be given such a document as it is: `<title/>` would swallow the rest of it, and
`<h:script>`, or a form kept in an entity, would mean nothing. turbohtml's XML parser knows no declared
entities and keeps nothing of a malformed document, of which a browser runs the part before the error.
"""

from enum import Enum, auto
from html import escape
from xml.parsers import expat

from features.content import MAX_DOCUMENT_BYTES

# Any other element becomes a span, so that none changes how the HTML parser reads what follows it.
_KEPT = frozenset(
    "a base button code div embed form h1 h2 h3 iframe img input label link meta object p pre script style "  # noqa: SIM905
    "textarea title".split()
)
_TEXT_ONLY = frozenset({"iframe", "script", "style", "textarea", "title"})


class Extent(Enum):
    """How much of a document the HTML stands for."""

    WHOLE = auto()
    BEFORE_ERROR = auto()
    SWELLS = auto()
    """None of it: what it declares could make it larger than any document that is read."""


class _SwellsError(Exception):
    pass


def xml_as_html(body: bytes) -> tuple[str, Extent]:
    writer, gauge = _Writer(), _Gauge(body)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = writer.start
    parser.EndElementHandler = writer.end
    parser.CharacterDataHandler = writer.text
    parser.EntityDeclHandler = gauge.declare_entity
    parser.AttlistDeclHandler = gauge.declare_attribute
    try:
        parser.Parse(body, True)
    except _SwellsError:
        return "", Extent.SWELLS
    except (expat.ExpatError, LookupError, ValueError):
        return writer.html(), Extent.BEFORE_ERROR
    return writer.html(), Extent.WHOLE


def _local(name: str) -> str:
    return name.rpartition(":")[2]


class _Writer:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._open: list[str] = []
        # In XML a text-only element may have children, which HTML would take for its text. So it is held
        # back, as its start tag and its own pieces of text, and written after them.
        self._held: list[list[str]] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = local if (local := _local(name)) in _KEPT else "span"
        self._open.append(tag)
        pairs = [f' {_local(key)}="{escape(value)}"' for key, value in attributes.items()]
        opening = f"<{tag}{''.join(pairs)}>" if pairs else f"<{tag}>"
        if tag in _TEXT_ONLY:
            self._held.append([opening])
        else:
            self._parts.append(opening)

    def end(self, _name: str = "") -> None:
        tag = self._open.pop()
        if tag in _TEXT_ONLY:
            opening, *pieces = self._held.pop()
            text = "".join(pieces)
            inert = text.replace("</", r"<\/").replace("<!--", "< !--") if tag == "script" else escape(text)
            self._parts += opening, inert
        self._parts.append(f"</{tag}>")

    def text(self, data: str) -> None:
        if self._open[-1] in _TEXT_ONLY:
            self._held[-1].append(data)
        else:
            self._parts.append(escape(data))

    def html(self) -> str:
        while self._held:
            self.end()
        return "".join(self._parts)


class _Gauge:
    """The most that declarations can add to a document. Expat's own guard lets it grow a hundredfold."""

    def __init__(self, body: bytes) -> None:
        self._references, self._tags = body.count(b"&"), body.count(b"<")
        self._longest_entity = 1
        self._defaults = 0

    def declare_entity(self, _name: str, _is_parameter: bool, value: str | None, *_rest: object) -> None:
        size = len(value or "") + (value or "").count("&") * self._longest_entity
        self._longest_entity = max(self._longest_entity, size)
        self._check()

    def declare_attribute(self, _tag: str, name: str, _kind: str, default: str | None, _need: int) -> None:
        self._defaults += len(f' {name}="{default or ""}"')
        self._check()

    def _check(self) -> None:
        expanded = self._longest_entity * self._references
        # Any element may be given every default, and an entity may hold little but elements.
        if expanded + (self._tags + expanded // len("<a/>")) * self._defaults > MAX_DOCUMENT_BYTES:
            raise _SwellsError
