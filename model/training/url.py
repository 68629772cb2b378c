"""Training the URL part of a bundle."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import batched, chain
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from features.url.grams import Views, views_of
from features.url.name import name_of
from model.assessment import Sensitivity
from model.booster import Booster, Matrix, probability
from model.bundle import SHIPPED, Part, Reference, Thresholds, write_part
from model.corpus import Corpus, CorpusError
from model.learning.cases import FRONT_PAGES, REFERENCE_SCORES, reference_scores
from model.popularity import UNKNOWN, Popularity
from model.training.url_examples import Example, balanced, examples_of, share_of
from model.training.url_grams import FOLDS, fit_view, quantise
from model.training.url_stand_ins import popular_sites, stand_ins
from model.url_inputs import BATCH, URL_FEATURES, input_matrix, subject_of
from model.url_model import PART, UrlModel

type Report = Callable[[str], None]

FALSE_ALARMS = {
    Sensitivity.LOW: (0.001, 0.00003),
    Sensitivity.NORMAL: (0.003, 0.0001),
    Sensitivity.HIGH: (0.01, 0.0002),
}
"""The share of held-out benign addresses that may be warned of, and blocked."""

# The n-gram scores are left free: their views overlap, so a tree must be able to set one against another.
_RISING = ("lookalike", "host_bait_words", "suffix_inside_host")
_FALLING = ("host_tier", "site_tier")
PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.15,
    "num_leaves": 64,
    "lambda_l2": 10,
    "feature_fraction": 0.4,
    "max_bin": 127,
    "monotone_constraints": [(name in _RISING) - (name in _FALLING) for name in URL_FEATURES],
    "monotone_constraints_method": "intermediate",
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbose": -1,
}
# Twice as many catch no more, and a tree is paid for on every address.
_TREES = 100
# However few the held-out rows, nothing is flagged at odds lower than these.
_LOWEST = Thresholds(warn=0.5, block=0.99)
_HELD_OUT_SHARE = 0.15
_FEWEST_OF_A_CLASS = 20
# An old or much repeated attack still has n-grams to teach, so the weights are evened out for those.
_GRAM_WEIGHT_POWER = 0.7
_FRONT_PAGES = 8000
_REFERENCE_SIZES = {False: 24_000, True: 8000}


def train_url(corpus: Corpus, folder: Path, report: Report) -> None:
    """Writes the URL part of the bundle in `folder`."""
    report("Finding the sites that have pages")
    # The page model learns from this model's scores, so they must be scores of sites that it never saw.
    paged = _sites(examples_of(chain(corpus.pages("train"), corpus.pages("valid"))))
    train, valid = _splits(corpus, paged, report)
    report("Building the popularity table")
    ranked = list(corpus.popular_hosts())
    if not ranked:
        report("The corpus has no popular-hosts file, so the shipped popularity table is used")
    popularity = Popularity.build(ranked) if ranked else UrlModel.load(SHIPPED).popularity
    report("Adding honest addresses of the kinds that lists lack")
    popular = list(popular_sites([host for host, _ in ranked], paged | _sites(valid)))
    front_pages = _front_pages(popular, _sites(train), popularity)
    reserved = _sites(front_pages)
    train += [example for example in popular if example.site.name not in reserved]
    train += list(stand_ins(train))

    by_fold = _fit_grams(train, report)
    booster = _fit_booster([example for example in train if example.tree_share], by_fold, popularity, report)

    report("Choosing thresholds")
    grams = quantise(by_fold.mean(axis=0))
    tables: dict[str, NDArray[Any]] = {"grams": grams, "popularity": popularity.table}
    sources = Counter(example.source for example in train)
    part = Part(PART, URL_FEATURES, booster, dict.fromkeys(Sensitivity, _LOWEST), sources, tables)
    part = replace(part, thresholds=_thresholds(UrlModel(part), valid, report))
    model, sample = UrlModel(part), _reference_sample(valid)
    addresses = [example.address for example in sample]
    tables[REFERENCE_SCORES] = reference_scores(model, addresses)
    tables[FRONT_PAGES] = _matrix(front_pages, grams, popularity)
    reference = Reference(model.matrix(addresses), np.array([example.malicious for example in sample]))
    write_part(folder, part, reference)


def _sites(examples: Iterable[Example]) -> set[str]:
    return {example.site.name for example in examples}


def _splits(corpus: Corpus, paged: set[str], report: Report) -> tuple[list[Example], list[Example]]:
    report("Reading the addresses")
    train, valid = list(examples_of(corpus.urls("train"))), list(examples_of(corpus.urls("valid")))
    if not valid:
        report(f"The corpus has no urls/valid, so {_HELD_OUT_SHARE:.0%} of the sites are held out")
        valid = [example for example in train if share_of(example.site.name) < _HELD_OUT_SHARE]
        train = [example for example in train if share_of(example.site.name) >= _HELD_OUT_SHARE]
    if _smaller_class(train) < _FEWEST_OF_A_CLASS or not _smaller_class(valid):
        raise CorpusError(
            f"{corpus.folder} has too few addresses: urls/train needs {_FEWEST_OF_A_CLASS} benign and "
            f"{_FEWEST_OF_A_CLASS} malicious ones, and some of each must be held out, as in urls/valid"
        )
    report(f"Weighing {len(train):,} addresses, with {len(valid):,} more held out")
    unpaged = [example for example in train if example.site.name not in paged]
    if _smaller_class(unpaged) < max(_smaller_class(train) / 2, _FEWEST_OF_A_CLASS):
        report("Most sites also have pages, so the page model will trust the address more than it should")
        return balanced(train), valid
    return balanced(unpaged), valid


def _smaller_class(examples: Sequence[Example]) -> int:
    malicious = sum(example.malicious for example in examples)
    return min(malicious, len(examples) - malicious)


def _front_pages(popular: Sequence[Example], listed: set[str], popularity: Popularity) -> list[Example]:
    """Little-known honest sites that nothing is fitted on. Retraining must not come to flag them."""
    spare = (one for one in popular if not one.tree_share and one.site.name not in listed)
    minor = [one for one in spare if not popularity.standing(one.address, one.site).is_popular]
    return sorted(minor, key=lambda one: share_of(one.address.url))[: min(_FRONT_PAGES, len(minor) // 10)]


def _folds(examples: Sequence[Example]) -> NDArray[np.intp]:
    return np.array([int(share_of(one.site.label or one.site.name) * FOLDS) for one in examples])


def _fit_grams(train: Sequence[Example], report: Report) -> NDArray[np.float32]:
    """For each fold, the weights of each view's n-grams, fitted without the names in that fold."""
    malicious, folds = np.array([example.malicious for example in train]), _folds(train)
    weights = np.array([example.weight for example in train], np.float32) ** _GRAM_WEIGHT_POWER
    texts = zip(
        *(views_of(address, site, name_of(address, site)) for address, site, *_ in train), strict=True
    )
    by_view = []
    for name, view in zip(Views._fields, texts, strict=True):
        report(f"Learning n-grams: {name}")
        by_view.append(fit_view(view, malicious, weights, folds))
    return np.stack(by_view, axis=1)


def _matrix(examples: Sequence[Example], grams: NDArray[np.int8], popularity: Popularity) -> Matrix:
    subjects = (
        subject_of(
            one.address, one.site, UNKNOWN if one.as_unknown else popularity.standing(one.address, one.site)
        )
        for one in examples
    )
    blocks = [input_matrix(batch, grams) for batch in batched(subjects, BATCH)]
    return np.concatenate([np.empty((0, len(URL_FEATURES)), np.float32), *blocks])


def _fit_booster(
    train: Sequence[Example], by_fold: NDArray[np.float32], popularity: Popularity, report: Report
) -> Booster:
    def progress(state: lightgbm.callback.CallbackEnv) -> None:
        if state.iteration % 25 == 0:
            report(f"Growing trees: {state.iteration} of {_TREES}")

    matrix, folds = np.empty((len(train), len(URL_FEATURES)), np.float32), _folds(train)
    for fold, slots in enumerate(by_fold):
        report(f"Computing features: part {fold + 1} of {FOLDS}")
        rows = np.flatnonzero(folds == fold)
        matrix[rows] = _matrix([train[row] for row in rows.tolist()], quantise(slots), popularity)
    data = lightgbm.Dataset(
        matrix,
        np.array([example.malicious for example in train]),
        weight=np.array([example.weight * example.tree_share for example in train]),
        feature_name=list(URL_FEATURES),
    )
    parameters = {**PARAMETERS, "min_data_in_leaf": min(100, len(matrix) // 20)}
    return Booster(lightgbm.train(parameters, data, _TREES, callbacks=[progress]).model_to_string())


def _thresholds(model: UrlModel, valid: Sequence[Example], report: Report) -> dict[Sensitivity, Thresholds]:
    scores = probability(model.margins([example.address for example in valid]))
    malicious = np.array([example.malicious for example in valid])
    chosen = {}
    for level, rates in FALSE_ALARMS.items():
        warn, block = np.nextafter(np.quantile(scores[~malicious], 1 - np.array(rates), method="higher"), 1)
        chosen[level] = Thresholds(max(float(warn), _LOWEST.warn), max(float(block), _LOWEST.block))
        caught = np.mean(scores[malicious] >= chosen[level].warn)
        report(f"Sensitivity {level}: {caught:.1%} of held-out malicious addresses score a warning or more")
    return chosen


def _reference_sample(valid: Sequence[Example]) -> list[Example]:
    # One address a site, since near copies would make every fresh sample look far from the reference.
    shuffled = sorted(valid, key=lambda example: share_of(example.address.url))
    sample: list[Example] = []
    for label, most in _REFERENCE_SIZES.items():
        by_site = {example.site.name: example for example in shuffled if example.malicious is label}
        sample += sorted(by_site.values(), key=lambda example: share_of(example.site.name))[:most]
    return sorted(sample, key=lambda example: share_of(example.address.url))
