"""`lurewall check`: verdicts, with nothing logged, and no network use unless it is asked for."""

import gc
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import orjson
import typer

from addon.cli.inputs import Row, read_rows
from addon.cli.saved_page import read_page
from addon.cli.terminal import printable
from addon.errors import UserError
from addon.home import Home
from addon.textfile import open_text
from features.address import AddressError, parse_address, refanged
from model.assessment import Action, Assessment

BATCH_ROWS = 4096
BATCH_BYTES = 8 * 1024 * 1024

_COLOURS = {Action.ALLOW: "green", Action.WARN: "yellow", Action.BLOCK: "red"}


def check(
    urls: Annotated[list[str] | None, typer.Argument(metavar="[URL]...", show_default=False)] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="The page that the URL served.")] = None,
    input: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="One URL a line, CSV, or JSON Lines. - is standard input."),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each input.")] = False,
    group: Annotated[str | None, typer.Option(metavar="NAME", help="Judge as for this group.")] = None,
    fetch: Annotated[bool, typer.Option("--fetch", help="Contact each site, and judge its page.")] = False,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Fetch private addresses too.")
    ] = False,
) -> None:
    """Judge addresses and pages, offline. Exit status: 0 all allowed, 1 something flagged, 2 an error."""
    # Imports and batches make many objects and next to no cycles, so looking for them often is wasted time.
    gc.set_threshold(100_000)
    from addon.learning.active import load_or_shipped
    from addon.lists.index import Lists
    from addon.settings.file import load_settings
    from addon.verdict.judge import Case, Judge
    from addon.verdict.policy import Policies

    rows = _rows(urls or [], html, input)
    home = Home.find()
    policies = Policies(settings := load_settings(home))
    if (policy := policies.named(group) if group else policies.default) is None:
        raise UserError(f"{home.settings} has no group named {group!r}.")
    judge = Judge(load_or_shipped(home.active_model())[0], Lists(home, settings))
    gc.freeze()
    if fetch:
        from addon.cli.check_fetch import fetched

        rows = fetched(rows, home, settings, judge, policy, allow_private)

    status, batch = 0, None
    if not json:
        typer.secho("ACTION  SCORE  URL", bold=True)
    for batch in _batches(rows):
        cases = []
        for row in batch:
            try:
                if row.error is None:
                    cases.append(Case(parse_address(row.final_url or refanged(row.url)), row.content))
            except AddressError as error:
                row.error = str(error)
        verdicts = judge.verdicts(cases, policy)
        flagged = any(verdict.action is not Action.ALLOW for verdict in verdicts)
        status = max(status, 2 if len(cases) < len(batch) else int(flagged))
        remaining = iter(verdicts)
        results = [(row, row.error or next(remaining)) for row in batch]
        if json:
            sys.stdout.buffer.write(b"".join([_json_line(*result) for result in results]))
            sys.stdout.flush()
        else:
            typer.echo("\n".join([_table_lines(*result) for result in results]))
    if batch is None:
        print(f"{input} holds no address, so nothing was checked.", file=sys.stderr)
    raise typer.Exit(status)


def _rows(urls: list[str], html: Path | None, input: Path | None) -> Iterable[Row]:
    if html and not urls:
        raise UserError("--html needs the URL that served the page: lurewall check URL --html FILE")
    if not (urls or input):
        raise UserError("Nothing to check. Give a URL, or --input FILE.")
    content = read_page(html) if html else None
    # An argument that is not UTF-8 arrives with surrogates, which JSON cannot hold.
    typed = [Row(url.encode(errors="replace").decode(), content) for url in urls]
    return chain(typed, read_rows(open_text(input), str(input))) if input else typed


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += len(row.url) + (len(row.content.body) if row.content else 0)
        if len(batch) == BATCH_ROWS or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _json_line(row: Row, result: Assessment | str) -> bytes:
    if isinstance(result, str):
        return orjson.dumps({"url": row.url, "error": result}, option=orjson.OPT_APPEND_NEWLINE)
    reasons = [{"code": reason.code, "text": reason.text} for reason in result.reasons]
    line = {"url": row.url, "action": result.action, "score": result.score, "reasons": reasons}
    if row.final_url:
        line["final_url"] = row.final_url
    if row.content and row.content.host:
        line["host"] = row.content.host.to_json()
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)


def _table_lines(row: Row, result: Assessment | str) -> str:
    if isinstance(result, str):
        head, notes = typer.style(f"{'error':<13}", fg="magenta"), [result]
    else:
        head = typer.style(f"{result.action:<6}", fg=_COLOURS[result.action]) + f"  {result.score:.3f}"
        notes = [reason.text for reason in result.reasons]
    if row.final_url:
        notes.append(f"Redirects to: {row.final_url}")
    if row.content and row.content.host:
        notes += map(": ".join, row.content.host.lines())
    return "\n".join([f"{head}  {printable(row.url)}", *(f"{'':15}- {printable(note)}" for note in notes)])
