"""What a request is for, and what must be taken out of it so that its answer can be judged."""

import re

from addon.gate.gate import Gate, Passage
from addon.gate.visit import Visit
from addon.wire.coding import DICTIONARY_CODINGS
from addon.wire.fields import Fields, tokens
from features.address import Address

_FRAMES = frozenset({"iframe", "frame", "fencedframe", "embed", "object"})
_FETCHER = re.compile(r"(?i)^$|^(?:curl|wget2?|aria2|httpie|lynx|w3m|e?links)\b|powershell/|certutil|\bBITS/")
_CONDITIONS = ("if-none-match", "if-modified-since")


def visit_of(address: Address, method: str, fields: Fields, client: str, user: str | None = None) -> Visit:
    initiator = fields.get("origin") or fields.get("referer")
    is_framed = fields.get("sec-fetch-dest") in _FRAMES
    return Visit(address, client, user, method, is_navigation(method, fields), initiator, is_framed)


def is_navigation(method: str, fields: Fields) -> bool:
    """A page, frame or download, or what curl fetches. Not an image, API call or package install."""
    if fields.get("sec-fetch-dest") in ("document", *_FRAMES) or fields.get("sec-fetch-mode") == "navigate":
        return True
    # Plain http carries no Sec-Fetch fields, and a service worker's navigation loses them.
    if "upgrade-insecure-requests" in fields:
        return True
    # `curl --http2` offers h2c with an ordinary download.
    if "sec-fetch-mode" in fields or fields.get("upgrade", "h2c") != "h2c":
        return False
    accept, agent = fields.get("accept", "*/*"), fields.get("user-agent", "")
    if accept.startswith("text/html"):
        # Java asks for HTML first, whatever it wants.
        return not agent.startswith("Java/")
    return method == "GET" and accept == "*/*" and _FETCHER.search(agent) is not None


def amendments(gate: Gate, passage: Passage, fields: Fields) -> list[tuple[str, str | None]]:
    """The fields to set, or with None to remove, before an admitted request goes to the origin."""
    if passage.is_settled:
        return []
    changes: list[tuple[str, str | None]] = []
    if "available-dictionary" in fields:
        # Only the browser holds the dictionary that would decode the answer.
        codings = [
            name for name in tokens(fields.get("accept-encoding", "")) if name not in DICTIONARY_CODINGS
        ]
        changes += [("available-dictionary", None), ("dictionary-id", None)]
        changes.append(("accept-encoding", ", ".join(codings) or "identity"))
    conditions = [name for name in _CONDITIONS if name in fields]
    if (
        conditions
        and passage.visit.method == "GET"
        and (passage.warning or gate.marks.has(passage.visit.address))
    ):
        # A 304 has no body to judge, and would let the browser show the copy that it kept.
        changes += [(name, None) for name in conditions]
    return changes
