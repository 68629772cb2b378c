"""`lurewall model drift`, `retrain`, `list`, `promote` and `rollback`."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import orjson
import typer

from addon.cli.store import ACTOR, open_store
from addon.cli.terminal import printable
from addon.data.tally import Tally
from addon.errors import UserError
from addon.home import Home
from addon.learning.active import active_bundle
from addon.learning.catalogue import SHIPPED_NAME, Catalogue
from addon.learning.learner import Learner, turn
from addon.settings.file import load_settings
from model.learning.findings import ClassDrift, Drift, Trial

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def drift(
    window: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Labelled rows to check, in place of recent traffic.")
    ] = None,
    json: AsJson = False,
) -> None:
    """Say whether recent traffic has moved away from what the model knows."""
    learner, tally = _learner(), Tally()
    found = learner.check_file(window, tally) if window else learner.check()
    _complain(tally)
    if window and not found.classes:
        raise UserError(
            f"Nothing in {window} can be compared: it has only private addresses, or the active model was "
            "trained on too few to have a reference."
        )
    _print(found if json else None, _drift_lines(found))


def retrain(
    data: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[DATA]...", help="Labelled files or corpus folders.", show_default=False),
    ] = None,
    json: AsJson = False,
) -> None:
    """Make a candidate from reviewers' labels, feeds and DATA. Exit status 1: it does not qualify."""
    learner, tally = _learner(), Tally()
    with turn(learner.home):
        record = learner.retrain(ACTOR, data or (), tally)
    _complain(tally)
    if record.trial is None:
        raise UserError(
            f"{record.message} Review events in the console, set `learn = true` on a feed, or name a file."
        )
    lines = [*_trial_lines(record.trial), record.message]
    if record.candidate and learner.home.active_model() != learner.home.models / record.candidate:
        lines.append("`lurewall model promote` makes it active.")
    _print(record if json else None, lines)
    raise typer.Exit(record.candidate is None)


def list_(json: AsJson = False) -> None:
    """Show the models that this installation has."""
    with open_store() as store:
        entries = Catalogue(Home.find(), store).entries()
    lines = []
    for entry in entries:
        added = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time)) if entry.time else ""
        gain = (trial := entry.trial) and f"mends {trial.mended:,}, breaks {trial.broken:,} of {trial.rival}"
        state = "active" * entry.is_active
        lines.append(f"{entry.version}  {state:<6}  {entry.kind:<9}  {added}  {gain or ''}".rstrip())
    _print(entries if json else None, lines)


def promote(
    model: Annotated[
        str | None,
        typer.Argument(
            help=f"A version, `{SHIPPED_NAME}`, or a folder from `model train`. Unset: the newest candidate.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Make a model active. A running filter takes it up within seconds, on every gateway."""
    with open_store() as store:
        catalogue = Catalogue(Home.find(), store)
        names = {SHIPPED_NAME, *(entry.version for entry in catalogue.entries())}
        if model and model not in names and (Path(model).exists() or "/" in model):
            model = catalogue.install(Path(model))
        if not (model := model or catalogue.candidate(active_bundle(Home.find())[1].version)):
            raise UserError("No candidate has beaten the active model. `lurewall model retrain` makes one.")
        print(catalogue.promote(model, ACTOR))


def rollback() -> None:
    """Go back to the model that was active before."""
    with open_store() as store:
        print(Catalogue(Home.find(), store).roll_back(ACTOR))


def _learner() -> Learner:
    return Learner(home := Home.find(), load_settings(home))


def _print(value: object | None, lines: Iterable[str]) -> None:
    print("\n".join(lines) if value is None else orjson.dumps(value).decode())


def _complain(tally: Tally) -> None:
    for line in tally.lines():
        typer.echo(printable(line), err=True)


def _drift_lines(found: Drift) -> Iterable[str]:
    if not found.classes:
        yield f"{found.finding}: model {found.model} has judged no public site lately."
        return
    yield f"{found.finding}, against the reference of model {found.model}."
    yield f"{'':<20}{'sites':>8}{'distance':>10}{'threshold':>11}{'flagged':>9}{'usually':>9}"
    for each in found.classes:
        yield (
            f"{each.title:<20}{each.sites:>8,}{each.distance:>10.3f}{each.threshold:>11.3f}"
            f"{each.flagged:>9.1%}{each.usually_flagged:>9.1%}{_causes(each)}"
        )
    for each in found.classes:
        if each.drift and each.moved:
            yield f"Moved most in {each.title}, with their means:"
            for move in each.moved:
                means = (
                    "unknown" if mean is None else f"{mean:.3g}" for mean in (move.reference, move.window)
                )
                yield f"  {move.share:>4.0%}  {move.feature}: {' to '.join(means)}"


def _causes(each: ClassDrift) -> str:
    signs = {
        "too far": each.distance > each.threshold,
        "scores fell": each.scores_fell,
        "too few to tell": not each.is_conclusive,
    }
    return "".join(f"  {words}" for words, holds in signs.items() if holds)


def _trial_lines(trial: Trial) -> Iterable[str]:
    yield f"{'Flagged, of those held out':<32}{'total':>8}{'active':>8}{'candidate':>11}"
    for count in trial.counts:
        yield f"{count.title:<32}{count.total:>8,}{count.active:>8,}{count.candidate:>11,}"
