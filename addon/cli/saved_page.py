"""The page in a file given to `check --html`."""

import sys
from email import message_from_bytes
from pathlib import Path
from typing import cast

from addon.errors import UserError
from features.content import MAX_DOCUMENT_BYTES, Content, Media

_NO_PAGES = {
    b"%PDF-": "a PDF",
    b"PK\3\4": "a zip archive",
    b"\x1f\x8b": "packed with gzip",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"bplist": "a Safari web archive",
}


def read_page(path: Path) -> Content:
    """What is no page is refused: it would show no sign of phishing, and so pass for an honest one."""
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
        body = stream.read(MAX_DOCUMENT_BYTES + 1)
    if not body:
        raise UserError(f"{path} is empty. To judge the address alone, leave out --html.")
    for start, kind in _NO_PAGES.items():
        if body.startswith(start):
            raise UserError(f"{path} is {kind}. --html needs the page saved as HTML.")
    # By the name, which the user chose. A site could make its HTML look like an archive of something else.
    ending = path.suffix.lower()
    if ending in (".mhtml", ".mht") and len(body) <= MAX_DOCUMENT_BYTES:
        return _archived(body, path)
    return Content(body, Media.XML if ending in (".svg", ".xhtml", ".xml") else Media.HTML)


def _archived(archive: bytes, path: Path) -> Content:
    for part in message_from_bytes(archive).walk():
        if part.get_content_type() == "text/html":
            return Content(cast(bytes, part.get_payload(decode=True)), charset=part.get_content_charset())
    raise UserError(f"{path} holds no HTML page.")
