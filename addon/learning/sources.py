"""What an installation learns from. Its own verdicts and its users' clicks are not among them."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from sqlalchemy import Engine, select

from addon.data.labels import Labelling
from addon.data.sources import labelled_rows
from addon.data.tally import Tally
from addon.errors import UserError
from addon.home import Home
from addon.lists.index import feed_index
from addon.lists.table import Table
from addon.settings.schema import Settings
from addon.store.tables import labels
from features.address import AddressError, parse_address
from features.identity.site import site_of
from model.assessment import Sensitivity, Stage
from model.bundle import FORMAT, Part
from model.corpus import Corpus, Label, Row, read_rows
from model.detector import Detector
from model.learning.cases import Ruling
from model.learning.lessons import Lesson, Sighting, lessons_of, lot_of, matrix_of, rulings_behind

MOST_OF_A_FEED = 50_000


def all_lessons(
    home: Home, settings: Settings, database: Engine, detector: Detector, paths: Sequence[Path], tally: Tally
) -> list[Lesson]:
    """Where a reviewer has labelled a site, no list is heard on it."""
    reviewed = reviewed_lessons(database, detector, settings.policy.sensitivity)
    files = (rows_in(path, tally) for path in (*paths, *settings.learning.data))
    listed = lessons_of(chain(*files, _feed_rows(home, settings)), detector)
    settled = {lesson.site for lesson in reviewed}
    return reviewed + [lesson for lesson in listed if lesson.site not in settled]


def reviewed_lessons(
    database: Engine, detector: Detector, level: Sensitivity, since: float = 0
) -> list[Lesson]:
    """The last label of each public site."""
    query = select(labels).where(labels.c.time >= since).order_by(labels.c.seq)
    lessons = {}
    with database.connect() as connection:
        for label in connection.execute(query):
            with suppress(AddressError):
                if not (site := site_of(address := parse_address(label.url))).is_private:
                    # In another format, a feature of the same name may mean something else.
                    vector = label.vector if label.model.startswith(f"{FORMAT}-") else None
                    page = None
                    if vector and label.stage == Stage.PAGE:
                        page = _logged_page(vector, detector.page.part, level, label.event is not None)
                    lessons[site.name] = Lesson(site.name, label.is_malicious, address, page, vector)
    return list(lessons.values())


def _logged_page(vector: Mapping[str, float], part: Part, level: Sensitivity, is_event: bool) -> Sighting:
    """An event's page was flagged. Any other was reported as missed."""
    matrix = matrix_of([vector], part)
    ruling = Ruling(rulings_behind(True, matrix, part, level)[0]) if is_event else Ruling.OPEN
    return Sighting(matrix[0], ruling)


def rows_in(path: Path, tally: Tally) -> Iterator[Row]:
    """Of any file that `data import` takes, or a corpus's file, or a corpus but for its test split."""
    if path.is_dir():
        corpus = Corpus(path)
        rows = chain(*(read(split) for read in (corpus.pages, corpus.urls) for split in ("train", "valid")))
    elif path.suffix == ".zst":
        rows = chain(read_rows(path))
    else:
        rows = chain(row for _, row in labelled_rows(path, Labelling(), None, tally))
    if (first := next(rows, None)) is None:
        hint = "`lurewall data import` gives labels to a file that has none."
        raise UserError("\n  ".join([f"Found no labelled row in {path}. {hint}", *tally.lines()]))
    yield from chain([first], rows)


def _feed_rows(home: Home, settings: Settings) -> Iterator[Row]:
    for feed in settings.feeds:
        if feed.learn and (table := Table.open(feed_index(home, feed))):
            label = Label.BENIGN if feed.allows else Label.PHISHING
            for entry in heapq.nsmallest(MOST_OF_A_FEED, table.entries(), key=lot_of):
                yield Row(f"https://{entry}", label, feed.name)
