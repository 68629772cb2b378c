"""`lurewall log`: the block log, with the console's filters."""

import inspect
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from addon.cli.store import ACTOR, open_store
from addon.cli.terminal import printable
from addon.errors import UserError
from addon.home import Home
from addon.store.erasure import erase_identity
from addon.store.event import Happening
from addon.store.export import Format, export, json_lines
from addon.store.filters import Filters, State
from addon.store.log import Record, batches, last_seq, newest

POLL_SECONDS = 0.3

_COLOURS = {Happening.BLOCK: "red", Happening.WARN: "yellow", Happening.SUBMIT: "magenta"}
_CHOICES = {"action": Happening, "state": State}

app = typer.Typer(help="Read the block log.", no_args_is_help=True)

Limit = Annotated[int, typer.Option("--limit", "-n", min=0, max=100_000, help="How many of the newest.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each event.")]


def _filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Turns a command's first parameter into one option for each field of `Filters`."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            filters = Filters(**{name: options.pop(name) for name in Filters.model_fields})
        except ValidationError as error:
            mistake = error.errors()[0]
            raise UserError(
                f"--{mistake['loc'][0]}: {mistake['msg'].removeprefix('Value error, ')}"
            ) from None
        command(filters, **options)

    parameters = list(inspect.signature(command).parameters.values())[1:]
    for name, field in Filters.model_fields.items():
        kind: Any = Annotated[_CHOICES.get(name, str) | None, typer.Option(help=field.description)]
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        )
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


@app.command()
@_filtered
def show(filters: Filters, limit: Limit = 50, json: AsJson = False) -> None:
    """Print the newest events, oldest first."""
    with open_store() as store:
        records = newest(store.shared, filters, limit)
    if not records:
        print("No events match." if filters.model_fields_set else "The log is empty.", file=sys.stderr)
    _print(records[::-1], json)


@app.command()
@_filtered
def tail(filters: Filters, limit: Limit = 10, json: AsJson = False) -> None:
    """Print the newest events, and then each new one, until Ctrl-C."""
    with open_store() as store, suppress(KeyboardInterrupt):
        with store.shared.connect() as connection:
            seen = last_seq(connection)
        _print(newest(store.shared, filters, limit, before=seen + 1)[::-1], json)
        while True:
            time.sleep(POLL_SECONDS)
            with store.shared.connect() as connection:
                last = last_seq(connection)
            for batch in batches(store.shared, filters, seen, last):
                _print(batch, json)
            seen = max(seen, last)


@app.command("export")
@_filtered
def export_log(
    filters: Filters, format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.JSONL
) -> None:
    """Write every matching event to standard output, oldest first."""
    with open_store() as store:
        sys.stdout.buffer.writelines(export(store.shared, filters, format))
        sys.stdout.flush()


@app.command()
def erase(identity: Annotated[str, typer.Argument(help="A user's name, or a client's address.")]) -> None:
    """Delete the events of one user or client, also those logged under a pseudonym."""
    with open_store() as store:
        print(f"Events erased: {erase_identity(store, Home.find(), ACTOR, identity):,}")


def _print(records: Sequence[Record], as_json: bool) -> None:
    if as_json:
        sys.stdout.buffer.write(json_lines(records))
        sys.stdout.flush()
    elif records:
        typer.echo("\n".join(map(_lines, records)))


def _lines(record: Record) -> str:
    event = record.event
    when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(event.time))
    action = typer.style(f"{event.action:<8}", fg=_COLOURS.get(event.action))
    why = event.reasons[0].text if event.reasons else event.note
    notes = [event.id, event.user or event.client, record.review, not event.enforced and "not stopped", why]
    about = "  ".join(printable(note) for note in notes if isinstance(note, str))
    score = " " * 5 if event.follows else f"{event.score:.3f}"
    return f"{when}  {action}  {score}  {printable(event.url)}\n    {typer.style(about, dim=True)}"
