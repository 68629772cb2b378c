"""The pages of a study, and their division into a part to fit on and a part to score."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import inf
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from model.booster import Matrix
from model.corpus import Corpus, CorpusError, Row
from model.page_inputs import WEIGHED_FEATURES
from model.study.reading import read_table
from model.training.page import worded
from model.training.page_table import PageTable, folds_of, mended

type Flags = NDArray[np.bool_]

SPLITS = ("train", "valid")
FOLDS = 10


@dataclass(frozen=True, slots=True)
class Sample:
    matrix: Matrix
    """A column for each of WEIGHED_FEATURES."""
    malicious: Flags


@dataclass(frozen=True, slots=True)
class Fold:
    fitted: Sample
    held: Sample


def study_pages(corpus: Corpus, bundle: Path, most_of_a_site: float = inf) -> PageTable:
    """The train and valid pages as they were captured, with their wording scored out of fold."""
    table = read_table(_thinned(chain.from_iterable(map(corpus.pages, SPLITS)), most_of_a_site), bundle)
    folds = folds_of(table, FOLDS) if len(table) else np.empty(0, int)
    if min(len(set(folds[table.malicious])), len(set(folds[~table.malicious]))) < FOLDS // 2:
        raise CorpusError(
            f"{corpus.folder} has too few pages in train and valid: it needs benign and malicious "
            f"pages of about {FOLDS} unrelated sites each. `lurewall data collect` adds pages."
        )
    return worded(table)


def _thinned(rows: Iterable[Row], most: float) -> Iterator[Row]:
    """The first few of each site and class."""
    seen: Counter[tuple[str, bool]] = Counter()
    for row in rows:
        seen[key := (row.site, row.is_malicious)] += 1
        if not row.site or seen[key] <= most:
            yield row


def split(table: PageTable, count: int) -> Iterator[Fold]:
    """Folds that share no site or kit. Held-out pages are not mended, since mending reads the label."""
    folds = folds_of(table, count)
    for fold in np.unique(folds):
        rows = folds == fold
        yield Fold(sample_of(mended(table.take(~rows))), sample_of(table.take(rows)))


def sample_of(table: PageTable) -> Sample:
    return Sample(table.matrix[:, table.columns(WEIGHED_FEATURES)], table.malicious)
