"""The data report: what is missing, repeated or misleading in a corpus, before any training."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.stats import entropy, rankdata

from features.address import parse_address
from model.booster import Matrix, Scores
from model.corpus import Corpus, CorpusError, Row
from model.evaluation.measures import percent
from model.evaluation.table import Cell, Figure, Table
from model.study import plots
from model.study.census import Census
from model.study.pages import Flags
from model.study.reading import read_table
from model.study.report import Report, Section
from model.url_inputs import URL_FEATURES
from model.url_model import UrlModel

type Codes = NDArray[np.intp]

_URLS_MEASURED = 50_000
_BINS = 10
_STRONG_CORRELATION = 0.9
_LEAST_TELLING = 0.02
_PLOTTED = 12


@dataclass(frozen=True, slots=True)
class Sheet:
    names: Sequence[str]
    matrix: Matrix
    malicious: Flags
    sources: NDArray[np.str_]


def profile(corpus: Corpus, bundle: Path) -> Report:
    pages, urls, sections = Census(), Census(), []
    if len(table := read_table(pages.counted(corpus.pages), bundle)):
        # The wording is fitted to the labels, so it is no fact of the data.
        names = [name for name in table.names if name != "wording"]
        sheet = Sheet(names, table.matrix[:, table.columns(names)], table.malicious, table.sources)
        sections += _sections("Pages", pages, sheet)
    if rows := _drawn(urls.counted(corpus.urls), _URLS_MEASURED):
        matrix = UrlModel.load(bundle).matrix([parse_address(row.url) for row in rows])
        malicious, sources = np.array([r.is_malicious for r in rows]), np.array([r.source for r in rows])
        sections += _sections("URLs", urls, Sheet(URL_FEATURES, matrix, malicious, sources))
    if not sections:
        raise CorpusError(
            f"{corpus.folder} has no usable train or valid rows. `lurewall data import` adds some."
        )
    lead = f"{pages.total:,} pages and {urls.total:,} URLs in train and valid. The test split is not read."
    return Report("Data profile", lead, sections)


def telling(sheet: Sheet) -> tuple[Scores, Scores]:
    """For each feature, the share of the label's entropy that it removes, and of the source's.

    The source is taken within each label, or every good feature would tell of sources that have one label.
    """
    sources, label = np.unique(sheet.sources, return_inverse=True)[1], sheet.malicious.astype(np.intp)
    columns = [_binned(column) for column in sheet.matrix.T]
    sides = [side for side in (sheet.malicious, ~sheet.malicious) if side.any()]
    return _removed(columns, label, [np.ones(len(label), bool)]), _removed(columns, sources, sides)


def _removed(columns: list[Codes], target: Codes, sides: list[Flags]) -> Scores:
    rng, whole, known = np.random.default_rng(0), 0.0, np.zeros(len(columns))
    for side in sides:
        own, share = target[side], side.mean()
        whole += share * _entropy(own)
        # Measured against a shuffled target, since with few rows even noise seems to tell something.
        shuffled = rng.permutation(own)
        known += [share * (_entropy(shuffled, c[side]) - _entropy(own, c[side])) for c in columns]
    return np.maximum(known / (whole or 1), 0)


def _entropy(codes: Codes, bins: Codes | int = 0) -> float:
    return float(entropy(np.bincount(codes * (_BINS + 1) + bins)))


def _binned(column: Matrix) -> Codes:
    """Up to ten bins of about one size, and one for missing values."""
    values = np.unique(known := column[~np.isnan(column)])
    edges = values if len(values) <= _BINS else np.quantile(known, np.arange(1, _BINS) / _BINS)
    return np.where(np.isnan(column), _BINS, np.searchsorted(edges, column))


def _drawn(rows: Iterable[Row], count: int) -> list[Row]:
    """An even sample, in one pass."""
    rng, kept = Random(0), list[Row]()
    for seen, row in enumerate(rows, 1):
        if seen <= count:
            kept.append(row)
        elif (place := rng.randrange(seen)) < count:
            kept[place] = row
    return kept


def _sections(part: str, census: Census, sheet: Sheet) -> list[Section]:
    label, source = telling(sheet)
    by_source = np.argsort(-source, kind="stable")
    suspects = [at for at in by_source if source[at] > max(label[at], _LEAST_TELLING)]
    named = ", ".join(sheet.names[at] for at in suspects)
    notes = [
        f"Features were measured on {len(sheet.matrix):,} of {census.total:,} rows.",
        f"Features that predict the source better than the label: {named or 'none'}.",
    ]
    faults = Table(f"{part}: duplicates and faults", ("Finding", "Count"), census.faults() + _twins(sheet))
    shown = list(dict.fromkeys([*np.argsort(-label, kind="stable")[:_PLOTTED], *suspects[:_PLOTTED]]))
    bars = plots.label_and_source([sheet.names[at] for at in shown], label[shown], source[shown])
    rows: list[tuple[Cell, ...]] = [
        (name, *_described(column), Figure(label[at]), Figure(source[at]))
        for at, (name, column) in enumerate(zip(sheet.names, sheet.matrix.T, strict=True))
    ]
    columns = ("Feature", "Missing", "Distinct", "Least", "Median", "Most", "Of the label", "Of the source")
    return [
        Section(part, notes, [faults], [bars], is_printed=True),
        Section(f"{part}: sources and fields", [], [census.sources(), census.fields()]),
        _correlations(f"{part}: correlations", sheet),
        Section(f"{part}: features", [], [Table("Values, and what they tell", columns, rows)]),
    ]


def _described(column: Matrix) -> list[str]:
    known = column[~np.isnan(column)]
    spread = (
        [f"{round(value, 2):,.10g}" for value in np.quantile(known, [0, 0.5, 1]).tolist()]
        if len(known)
        else []
    )
    return [percent(1 - len(known) / len(column)), f"{len(np.unique(known)):,}", *(spread or ["n/a"] * 3)]


def _twins(sheet: Sheet) -> list[tuple[Cell, ...]]:
    benign, malicious = (
        {row.tobytes() for row in sheet.matrix[s]} for s in (~sheet.malicious, sheet.malicious)
    )
    return [
        ("Rows that repeat another's features", f"{len(sheet.matrix) - len(benign | malicious):,}"),
        ("Feature vectors under both labels", f"{len(benign & malicious):,}"),
    ]


def _correlations(title: str, sheet: Sheet) -> Section:
    matrix = np.nan_to_num(sheet.matrix)
    varying = np.flatnonzero(np.ptp(matrix, axis=0) > 0).tolist()
    if len(varying) < 2:
        return Section(title, ["Fewer than two features vary."], [])
    names = [sheet.names[at] for at in varying]
    values = np.corrcoef(rankdata(matrix[:, varying], axis=0), rowvar=False)
    pairs = np.argwhere(np.triu(np.abs(values) >= _STRONG_CORRELATION, 1))
    rows: list[tuple[Cell, ...]] = [
        (f"{names[a]} and {names[b]}", f"{values[a, b]:.3f}")
        for a, b in sorted(pairs, key=lambda pair: -abs(values[*pair]))
    ]
    strong = Table(f"Pairs at {_STRONG_CORRELATION} or more", ("Features", "Rank correlation"), rows)
    note = f"Missing values count as 0. Left out, since they never vary: {len(sheet.names) - len(names)}."
    return Section(title, [note], [strong], [plots.correlations(names, values)])
