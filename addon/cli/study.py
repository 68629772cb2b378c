"""`lurewall model rules`, `model compare` and `data profile`: studies of a corpus."""

import os
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from addon.cli.terminal import printable
from addon.errors import UserError, missing_extra
from addon.home import Home
from model.corpus import Corpus

if TYPE_CHECKING:
    from model.study.report import Report

Folder = Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds urls/ and pages/.")]
ReportFile = Annotated[Path, typer.Option(metavar="FILE", help="Where to write the HTML report.")]


def rules(
    corpus: Folder,
    support: Annotated[
        float, typer.Option(min=0.001, max=1, help="The least share of pages that a rule gets right.")
    ] = 0.003,
    confidence: Annotated[
        float, typer.Option(min=0.5, max=1, help="The least share of its matches that a rule gets right.")
    ] = 0.8,
    length: Annotated[int, typer.Option(min=1, max=4, help="The most conditions in a rule.")] = 3,
) -> None:
    """Mine readable rules over the named indicators, and measure them on held-out pages."""
    labelled = _ready(corpus, "sklearn")
    from model.study.caca import Limits
    from model.study.pages import study_pages
    from model.study.rules import PAGES_OF_A_SITE, rule_tables

    pages = study_pages(labelled, _bundle(), PAGES_OF_A_SITE)
    tables = rule_tables(pages, Limits(support, confidence, length))
    typer.echo("The first rule that matches decides. A suspicious page counts as right if it is malicious.")
    _print(line for table in tables if table.rows for line in ("", *table.markdown()))


def compare(corpus: Folder, report: ReportFile = Path("lurewall-comparison.html")) -> None:
    """Compare LightGBM with other models by cross-validation, rank the features, and write a report."""
    _require_writable(report)
    labelled = _ready(corpus, "sklearn", "matplotlib", "xgboost")
    from model.study import comparison
    from model.study.pages import study_pages

    pages = study_pages(labelled, _bundle())
    _publish(comparison.compare(pages, lambda step: typer.echo(step, err=True)), report)


def profile(corpus: Folder, report: ReportFile = Path("lurewall-profile.html")) -> None:
    """Report what is missing, repeated or misleading in a corpus, with plots."""
    _require_writable(report)
    labelled = _ready(corpus, "sklearn", "matplotlib")
    from model.study import profile

    _publish(profile.profile(labelled, _bundle()), report)


def _ready(corpus: Path, *libraries: str) -> Corpus:
    if not all(map(find_spec, libraries)):
        raise missing_extra("This command", "train")
    labelled = Corpus(corpus)
    typer.echo("Reading the corpus", err=True)
    return labelled


def _bundle() -> Path:
    from addon.learning.active import active_bundle

    return active_bundle(Home.find())[0]


def _require_writable(report: Path) -> None:
    """Found out now, not after minutes of work."""
    if report.is_dir() or not (report.parent.is_dir() and os.access(report.parent, os.W_OK)):
        raise UserError(f"Cannot write to {report}. Give --report a file in a folder that you may write to.")


def _publish(found: "Report", path: Path) -> None:
    path.write_text(found.html(), encoding="utf-8")
    _print(found.lines())
    typer.echo(f"Wrote {path}", err=True)


def _print(lines: Iterable[str]) -> None:
    typer.echo("\n".join(map(printable, lines)))
