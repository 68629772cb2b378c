"""`lurewall data import` and `data collect`: building a corpus."""

import asyncio
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from addon.cli.terminal import printable
from addon.data.labels import Labelling
from addon.data.sources import labelled_rows, ranked_hosts, source_name
from addon.data.tally import RowError, Tally
from addon.data.writer import SPLITS, CorpusWriter
from addon.errors import UserError
from addon.home import Home
from addon.settings.file import load_settings
from model.corpus import Label

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="- is standard input.", show_default=False)
]
Folder = Annotated[Path, typer.Option("--corpus", metavar="DIR", help="Made if need be.", show_default=False)]
Default = Annotated[
    Label | None, typer.Option("--label", case_sensitive=False, help="For rows that state none.")
]
Meanings = Annotated[
    str | None, typer.Option("--labels", metavar="PAIRS", help="What the labels mean: 1=phishing,0=benign.")
]
Source = Annotated[
    str | None, typer.Option(metavar="NAME", help="Credit the rows to this, not the file's name.")
]


def import_(
    files: Files,
    corpus: Folder,
    label: Default = None,
    labels: Meanings = None,
    source: Source = None,
    ranks: Annotated[
        bool, typer.Option("--ranks", help="The files rank hosts, as Tranco and CrUX do.")
    ] = False,
) -> None:
    """Add labelled addresses and pages to a corpus, from CSV, JSON Lines, Parquet or a feed's dump."""
    labelling, tally, read = Labelling.parse(label, labels), Tally(), 0
    with CorpusWriter(corpus, source or source_name(files[0])) as writer:
        if ranks:
            read = writer.set_ranks(pair for path in files for pair in ranked_hosts(path, tally))
        for path in () if ranks else files:
            for place, row in labelled_rows(path, labelling, source, tally):
                read += 1
                try:
                    writer.add(row)
                except RowError as error:
                    tally.note(f"skipped: {error}", place)
        _require(read, tally)
        writer.commit()
    _report(writer, tally, f"Added the ranks of {read:,} hosts." if ranks else None)


def collect(
    files: Files,
    corpus: Folder,
    label: Default = None,
    labels: Meanings = None,
    source: Source = None,
    limit: Annotated[int, typer.Option(min=1, help="The most addresses to try in this run.")] = 10_000,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Addresses fetched at once.")] = 8,
    delay: Annotated[float, typer.Option(min=0, help="Seconds between requests to one site.")] = 2.0,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds for one request.")] = 20.0,
    retry: Annotated[bool, typer.Option("--retry", help="Try again those that failed before.")] = False,
    robots: Annotated[bool, typer.Option("--robots/--ignore-robots", help="Obey robots.txt.")] = True,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Fetch private addresses too.")
    ] = False,
) -> None:
    """Fetch the pages of labelled addresses, with their host facts. A second run goes on from the first."""
    from addon.data.collector import Collector, Progress
    from addon.data.manners import Manners
    from addon.fetcher import EVERYWHERE, Fetcher
    from addon.hostfacts.inquiry import Inquirer
    from addon.learning.active import active_bundle

    home, labelling, tally = Home.find(), Labelling.parse(label, labels), Tally()
    settings = load_settings(home)
    listed = {row.url: row for path in files for _, row in labelled_rows(path, labelling, source, tally)}
    _require(len(listed), tally)
    fetcher = Fetcher(settings.proxy, EVERYWHERE if allow_private else (), seconds=timeout)
    with CorpusWriter(corpus, "collected") as writer, closing(Inquirer.once(home, settings)) as hosts:
        progress = Progress(corpus)
        waiting = progress.waiting((row for url, row in listed.items() if not writer.has_page(url)), retry)
        rows = waiting[:limit]
        is_familiar = active_bundle(home)[1].is_familiar
        collector = Collector(
            writer, progress, fetcher, Manners(fetcher, delay, robots), hosts, is_familiar, tally
        )
        with typer.progressbar(
            length=len(rows), show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:
            asyncio.run(collector.collect(rows, workers, lambda: bar.update(1)))
    before, left = len(listed) - len(waiting), len(waiting) - len(rows)
    print(f"Tried {len(rows):,} of {len(listed):,}: {before:,} were done before, and {left:,} are left.")
    _report(writer, tally)


def _require(rows: int, tally: Tally) -> None:
    if not rows:
        raise UserError("\n  ".join(["Found no row to use.", *map(printable, tally.lines())]))


def _report(writer: CorpusWriter, tally: Tally, headline: str | None = None) -> None:
    if headline or not writer.added:
        print(headline or "Added nothing.")
    else:
        print(f"{'Added':<16}" + "".join(f"{split:>11}" for split in SPLITS))
    kinds: Counter[tuple[str, Label]] = Counter((part, label) for part, _, label in writer.added)
    for part, label in sorted(kinds):
        print(f"{f'{label} {part}':<16}" + "".join(f"{writer.added[part, s, label]:>11,}" for s in SPLITS))
    for line in tally.lines():
        print(printable(line))
