"""The least that the rules give a page or a script, whatever the model makes of it."""

from typing import NamedTuple

from features.reason import Reason
from model.assessment import Action

_SEVERITY = list(Action)


class Floor(NamedTuple):
    action: Action = Action.ALLOW
    reasons: tuple[Reason, ...] = ()


def gravest(*actions: Action) -> Action:
    return max(actions, key=_SEVERITY.index)
