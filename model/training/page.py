"""Training the page part of a bundle."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from model.assessment import Action, Sensitivity
from model.booster import Booster, Matrix, Scores, probability
from model.bundle import Part, Reference, write_part
from model.corpus import Corpus, CorpusError
from model.learning.cases import REFERENCE_SCORES, rulings_for
from model.page_inputs import ADDRESS_FEATURES, BEARINGS, WEIGHED_FEATURES
from model.page_model import PART
from model.page_wording import Wording
from model.samples.hosts import HostPool
from model.samples.pages import Side, honest_pages
from model.training.page_table import PageTable, folds_of, kits_of, mended, table_of
from model.training.page_thresholds import summary, thresholds_for
from model.training.page_wording import fit_wording
from model.training.progress import Report
from model.url_model import UrlModel

FOLDS = 5
_FEWEST_KITS = 12
_EACH_TEMPLATE = 80
_WRITTEN_WEIGHT, _WRITTEN_TENANT_WEIGHT = 3.6, 5.4
_MOVED_ATTACK_WEIGHT = 0.3
_TREES = 200
_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.075,
    "num_leaves": 8,
    "min_data_in_leaf": 10,
    "lambda_l2": 3.0,
    "feature_fraction": 0.5,
    "monotone_constraints": [int(bearing) for bearing in BEARINGS.values()],
    "monotone_constraints_method": "intermediate",
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
}


def train_page(corpus: Corpus, folder: Path, report: Report) -> None:
    """Adds the page part to the bundle in `folder`, which must hold its URL part."""
    url_model = UrlModel.load(folder)
    report("Reading the pages")
    table = table_of(chain(corpus.pages("train"), corpus.pages("valid")), url_model)
    if not len(table):
        report("The corpus has no pages to train a page model on")
        return
    kits = kits_of(table)
    if min(len(set(kits[table.malicious])), len(set(kits[~table.malicious]))) < _FEWEST_KITS:
        raise CorpusError(f"a page model needs benign and malicious pages of {_FEWEST_KITS} sites each")
    report("Writing honest pages of the kinds that the corpus lacks")
    try:
        # The URL model was fitted on the hosts of urls/train, and would think too well of them.
        hosts = HostPool.from_corpus(corpus, "valid")
    except CorpusError as error:
        report(f"Going on without them, so thin honest pages may be flagged: in urls/valid, {error}")
    else:
        table = table.plus(table_of(honest_pages(Side.TRAIN, hosts, _EACH_TEMPLATE), url_model))
    report(f"Scoring {len(table):,} pages out of fold")
    table = worded(table)
    folds, whole = folds_of(table, FOLDS), mended(table)
    boosters = [fit(table.take(folds != fold)) for fold in range(FOLDS)]
    scores = probability(_out_of_fold(boosters, table, folds))
    thresholds = {level: thresholds_for(table, scores, level) for level in Sensitivity}
    for level, chosen in thresholds.items():
        report(f"Pages, {level}: {summary(table, scores, chosen)}")
    report("Fitting the page model")
    # One page for each kit or site, or the copies would make any fresh sample look like drift.
    firsts = np.unique(kits_of(table), return_index=True)[1]
    rows = firsts[~table.written[firsts]]
    reference = whole.take(rows)
    rulings = rulings_for(reference.floors != Action.ALLOW, reference.vouched)
    unseen = np.column_stack([_out_of_fold(boosters, reference, folds[rows]), rulings]).astype(np.float32)
    sources = Counter(np.where(table.written, "model-labelled pages", table.sources).tolist())
    tables: dict[str, NDArray[Any]] = {"wording": _wording(table).table, REFERENCE_SCORES: unseen}
    part = Part(PART, WEIGHED_FEATURES, fit(table), thresholds, sources, tables)
    write_part(folder, part, Reference(_inputs(reference), reference.malicious))


def worded(table: PageTable) -> PageTable:
    """With each page's `wording` from weights that saw nothing of its fold."""
    table, folds = table.take(np.arange(len(table))), folds_of(table, FOLDS)
    for fold in range(FOLDS):
        wording = _wording(table.take(folds != fold))
        risks = [wording.risk(terms) for terms in table.terms[folds == fold]]
        table.matrix[folds == fold, table.names.index("wording")] = risks
    return table


def _out_of_fold(boosters: Sequence[Booster], table: PageTable, folds: NDArray[np.int_]) -> Scores:
    """Each page's log-odds from the booster that saw nothing of its fold."""
    margins = np.zeros(len(table))
    for fold, booster in enumerate(boosters):
        margins[folds == fold] = booster.margins(_inputs(table)[folds == fold])
    return margins


def fit(table: PageTable) -> Booster:
    table = mended(table)
    own, moved = table.take(~table.vouched), _moved(table)
    both = own.plus(moved)
    data = lightgbm.Dataset(
        _inputs(both),
        both.malicious,
        weight=np.concatenate(
            [_weights(own), _weights(moved) * np.where(moved.malicious, _MOVED_ATTACK_WEIGHT, 1)]
        ),
        feature_name=list(WEIGHED_FEATURES),
    )
    return Booster(lightgbm.train(_SETTINGS, data, _TREES).model_to_string())


def _inputs(table: PageTable) -> Matrix:
    return table.matrix[:, table.columns(WEIGHED_FEATURES)]


def _wording(table: PageTable) -> Wording:
    return fit_wording(table.terms.tolist(), table.malicious, kits_of(table), _weights(table))


def _weights(table: PageTable) -> Scores:
    """A kit or a site that the corpus holds a hundred times counts ten times."""
    kits = kits_of(table)
    written = np.where(table.has("on_platform"), _WRITTEN_TENANT_WEIGHT, _WRITTEN_WEIGHT)
    weights: Scores = np.bincount(kits)[kits] ** -0.5 * np.where(table.written, written, 1)
    return weights


def _moved(table: PageTable) -> PageTable:
    """The corpus's pages again, as they would score on honest little-known hosts and free hosting.

    Most honest pages are on well-known sites, and most kits on glaring addresses, so the address alone would
    decide. An attack that asks for no secret is left out: often nothing but its address tells it apart.
    """
    hosts = np.flatnonzero(table.written & ~table.vouched)
    moved = table.take((~table.malicious | table.has("asks_secret")) & ~table.written & bool(len(hosts)))
    columns = table.columns(ADDRESS_FEATURES)
    moved.matrix[:, columns] = table.matrix[np.random.default_rng(0).choice(hosts, len(moved))][:, columns]
    return moved
