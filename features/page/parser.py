"""Bytes or text to a tree, by the browser's rules, and never to one far larger than they are."""

from itertools import accumulate, islice

import turbohtml
from turbohtml import Element

from features.content import MAX_DOCUMENT_BYTES, Content, Media
from features.page.xml import Extent, xml_as_html

# One of these that is left open is copied, with its attributes, into every paragraph that follows.
_COPIED = ("a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u")
_MAX_GROWTH = 4
_BEARABLE = 8 * MAX_DOCUMENT_BYTES
"""Copies that cannot come to more than this are not measured, which would take as long as the parse."""


class Parser:
    """For one document and the layers inside it."""

    def __init__(self) -> None:
        self.is_cut = False
        """Something was left out because it would swell."""

    def document(self, content: Content) -> Element:
        body = content.body[:MAX_DOCUMENT_BYTES]
        if content.media is not Media.XML:
            root = _parse(body, content.charset)
            copies = islice(root.iter_elements(_COPIED), _BEARABLE // (len(body) + 1), None)
            return root if next(copies, None) is None else self._bounded(root, len(body))
        html, extent = xml_as_html(body)
        self.is_cut |= extent is Extent.SWELLS
        root = self.layer(html)
        if extent is not Extent.WHOLE:
            # A browser reads more encodings than expat does, so the error may be ours.
            root.append(self._bounded(_parse(body, content.charset), len(body)))
        return root

    def layer(self, markup: str) -> Element:
        return self._bounded(_parse(markup), len(markup))

    def _bounded(self, root: Element, length: int) -> Element:
        tags = root.iter_elements(_COPIED)
        sizes = (len(f' {name}="{tag.attr(name)}"') for tag in tags for name in tag.attrs)
        most = _MAX_GROWTH * (length + 1000)
        if any(total > most for total in accumulate(sizes)):
            self.is_cut = True
            root.strip_tags(",".join(_COPIED))
        return root


def _parse(markup: str | bytes, charset: str | None = None) -> Element:
    try:
        # Left as templates, shadow trees stay within reach of selectors.
        document = turbohtml.parse(
            markup, encoding=charset, positions=False, scripting=True, allow_declarative_shadow_roots=False
        )
    except (LookupError, ValueError):
        if charset is None:
            raise
        return _parse(markup)
    return document.root or Element("html")
