"""The least that the rules give a page or a script, whatever the model makes of it."""

from dataclasses import dataclass

from features.reason import Reason
from model.assessment import Action

_SEVERITY = list(Action)


@dataclass(frozen=True, slots=True)
class Floor:
    action: Action = Action.ALLOW
    reasons: tuple[Reason, ...] = ()


def gravest(*actions: Action) -> Action:
    return max(actions, key=_SEVERITY.index)
