"""What the findings in a script come to. No corpus page teaches them, so they are rules."""

from collections.abc import Sequence
from dataclasses import replace

from features.content import MAX_DOCUMENT_BYTES, Content
from features.reason import Reason
from features.script.analysis import analyse_scripts
from features.script.drops import CHAT_BOT, FORM_RELAY
from features.script.findings import HIDDEN_REDIRECT, SMUGGLED_FILE, SWELLS
from model.assessment import Action, Assessment, Stage
from model.floor import Floor

# Honest contact forms use bots and relays too.
_ONLY_WITH_SECRET = (CHAT_BOT.code, FORM_RELAY.code)
_DOUBTFUL = (FORM_RELAY.code, HIDDEN_REDIRECT.code, SMUGGLED_FILE.code, SWELLS.code)
_SCORES = {Action.ALLOW: 0.0, Action.WARN: 0.9, Action.BLOCK: 0.99}


def rule_on(findings: Sequence[Reason], asks_secret: bool = False) -> Floor:
    counted = tuple(found for found in findings if asks_secret or found.code not in _ONLY_WITH_SECRET)
    if not counted:
        return Floor()
    is_doubtful = len(counted) == 1 and counted[0].code in _DOUBTFUL
    return Floor(Action.WARN if is_doubtful else Action.BLOCK, counted)


def assess_script(content: Content, explain: bool = False) -> Assessment:
    facts = analyse_scripts([_text_of(content)])
    floor = rule_on(facts.findings, facts.sends_secret)
    vector = facts.vector if explain or floor.reasons else {}
    return Assessment(floor.action, _SCORES[floor.action], Stage.SCRIPT, floor.reasons, vector)


def _text_of(content: Content) -> str:
    import turbohtml.detect  # It registers the browser's codecs, which takes longer than a URL can wait.

    body = content.body[:MAX_DOCUMENT_BYTES]
    try:
        # The parser knows the browser's labels, and that a byte order mark overrules them.
        encoding = turbohtml.parse(body[:3], encoding=content.charset or "utf-8").encoding
    except (LookupError, ValueError):
        return _text_of(replace(content, charset=None))
    return body.decode(f"whatwg-{encoding}", errors="replace").removeprefix("\ufeff")
