"""Drift, retraining, and which model is active."""

from dataclasses import dataclass
from functools import partial

from fastapi import Request, Response

from addon.console.changes import Outcome
from addon.console.desk import AtDesk
from addon.console.rendering import page
from addon.console.review import Body
from addon.console.section import MenuItem, Section
from addon.learning.catalogue import Catalogue, Entry
from addon.learning.learner import Learner
from addon.learning.records import Retraining, last, last_drift
from addon.learning.schedule import FOLLOWING, WATCHING, run_apart
from addon.store.filters import Words
from model.learning.findings import Drift

section = Section(menu=(MenuItem("Model", "/model", "m"),))


class Choice(Body):
    version: Words
    """Of a model in the list, or `shipped`."""


@dataclass(frozen=True, slots=True)
class Models:
    models: list[Entry]
    candidate: str | None
    """The newest that has beaten the active one."""
    can_roll_back: bool
    failure: str | None
    """Why this gateway does not use the active model."""
    schedule_failure: str | None
    drift: Drift | None
    retraining: Retraining | None
    """Both are this gateway's last."""


@section.api.get("/model")
def list_models(desk: AtDesk) -> Models:
    """The models, with the last check for drift and the last retraining."""
    runtime, catalogue = desk.runtime, _catalogue(desk)
    return Models(
        catalogue.entries(),
        catalogue.candidate(runtime.judge.detector.version),
        catalogue.can_roll_back(),
        runtime.failures.get("model") or runtime.failures.get(FOLLOWING),
        runtime.failures.get(WATCHING),
        last_drift(runtime.store, runtime.judge.detector.version),
        last(runtime.store, Retraining),
    )


@section.api.post("/model/drift")
def check_drift(desk: AtDesk) -> Outcome:
    """Answers when the check has ended."""
    run_apart(desk.runtime, Learner.check)
    drift = last(desk.runtime.store, Drift)
    return Outcome(f"{drift.finding}." if drift else "The check was stopped.")


@section.api.post("/model/retraining")
def retrain(desk: AtDesk) -> Outcome:
    """Answers when the retraining has ended, which may take minutes."""
    run_apart(desk.runtime, partial(Learner.retrain, actor=desk.account.name))
    record = last(desk.runtime.store, Retraining)
    return Outcome(record.message if record else "The retraining was stopped.")


@section.api.post("/model/promotion")
def promote(desk: AtDesk, choice: Choice) -> Outcome:
    """Make a model active on every gateway."""
    return Outcome(_catalogue(desk).promote(choice.version, desk.account.name))


@section.api.post("/model/rollback")
def roll_back(desk: AtDesk) -> Outcome:
    """Go back to the model that was active before."""
    return Outcome(_catalogue(desk).roll_back(desk.account.name))


@section.views.get("/model")
def model_view(request: Request, desk: AtDesk) -> Response:
    return page(request, "model", state=list_models(desk))


def _catalogue(desk: AtDesk) -> Catalogue:
    return Catalogue(desk.runtime.home, desk.runtime.store)
