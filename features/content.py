"""What a site sent, once its content coding is removed."""

from dataclasses import dataclass
from enum import StrEnum

from features.host import HostFacts

MAX_DOCUMENT_BYTES = 16 * 1024 * 1024


class Media(StrEnum):
    HTML = "html"
    XML = "xml"
    """XHTML, SVG and other XML, in which a browser also runs scripts."""
    SCRIPT = "script"


@dataclass(frozen=True, slots=True)
class Content:
    body: bytes
    media: Media = Media.HTML
    charset: str | None = None
    """The label in the Content-Type header, if any. The parser applies the browser's rules to it."""
    host: HostFacts | None = None
    """What is known of the host that sent it."""
    is_framed: bool = False
    """The browser asked for it as a part of another page."""
