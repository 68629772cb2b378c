"""Deciding, from its head, what to do with a response."""

import re

from addon.gate.gate import Gate, Passage
from addon.gate.visit import Reply
from addon.verdict.judge import TOO_LARGE
from addon.wire.fields import Fields
from addon.wire.hold import Hold
from addon.wire.media import Label, label_of
from features.content import MAX_DOCUMENT_BYTES, Media

_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_SCRIPT_USES = frozenset({"script", "worker", "sharedworker", "serviceworker"})
# Browsers follow these for certain. With an empty or exotic Location some show the body.
_FOLLOWED = re.compile(r"(?i)https?://[\w\[]|[\w/.?#][^:]*(?:$|[/?#])")
_SHOWN = re.compile(r"(?i)image/(?:avif|gif|jpeg|png|webp)|video/(?:mp4|webm)|audio/(?:mp4|mpeg|ogg)")
_ATTACHMENT = re.compile(r"(?i)attachment\s*(?:;|$)")


async def screen(
    gate: Gate, passage: Passage, request: Fields, status: int, fields: Fields
) -> Reply | Hold | None:
    """A reply to send in the origin's place, a hold to feed the body to, or None to stream it unread."""
    if status in _REDIRECTS and _FOLLOWED.match(location := fields.get("location", "")):
        if passage.visit.is_navigation:
            gate.journal.note_redirect(passage.visit, location)
        return None
    if passage.is_settled or not has_body(passage.visit.method, status):
        return None
    label = label_of(fields.get("content-type", ""))
    if label.media is None and request.get("sec-fetch-dest") in _SCRIPT_USES:
        # A script element runs nearly any type.
        label = Label(Media.SCRIPT, label.charset)
    if label.media is None or (label.media is Media.SCRIPT and not _reads_script(gate, passage)):
        return None if passage.warning and _is_only_shown(request, fields) else await gate.wave(passage)
    is_attachment = _ATTACHMENT.match(fields.get("content-disposition", "")) is not None
    hold = Hold(gate, passage, label, fields.get("content-encoding", ""), is_attachment=is_attachment)
    length = "" if "transfer-encoding" in fields else fields.get("content-length", "")
    if isinstance(label.media, Media) and length.isdecimal() and float(length) > MAX_DOCUMENT_BYTES:
        return (await hold.give_up(TOO_LARGE)).reply
    return hold


def has_body(method: str, status: int) -> bool:
    return method != "HEAD" and status // 100 != 1 and status not in (204, 304)


def _is_only_shown(request: Fields, fields: Fields) -> bool:
    """A picture, film or sound that a browser plays in a tab, and does not save, is no download."""
    is_inline = fields.get("content-disposition", "inline").partition(";")[0].lower() == "inline"
    is_browser = "upgrade-insecure-requests" in request
    return is_browser and is_inline and _SHOWN.fullmatch(fields.get("content-type", "")) is not None


def _reads_script(gate: Gate, passage: Passage) -> bool:
    # A script that is fetched as a download keeps the warning on its address.
    return passage.warning is None and gate.wants_script(passage)
