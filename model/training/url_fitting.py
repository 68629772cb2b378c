"""Fitting the n-gram weights fold by fold, and the trees on their out-of-fold scores."""

from collections.abc import Sequence
from itertools import batched

import lightgbm
import numpy as np
from numpy.typing import NDArray

from features.url.grams import Views, views_of
from features.url.name import name_of
from model.booster import Booster, Matrix
from model.popularity import UNKNOWN, Popularity
from model.training.progress import Report
from model.training.url_examples import Example, share_of
from model.training.url_grams import FOLDS, fit_view, quantise
from model.url_inputs import BATCH, URL_FEATURES, input_matrix, subject_of

# The n-gram scores are left free: their views overlap, so a tree must be able to set one against another.
_RISING = ("lookalike", "host_bait_words", "suffix_inside_host")
_FALLING = ("host_tier", "site_tier")
_PARAMETERS = {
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
# An old or much repeated attack still has n-grams to teach, so the weights are evened out for those.
_GRAM_WEIGHT_POWER = 0.7


def _folds(examples: Sequence[Example]) -> NDArray[np.intp]:
    return np.array([int(share_of(one.site.label or one.site.name) * FOLDS) for one in examples])


def fit_grams(train: Sequence[Example], report: Report) -> NDArray[np.float32]:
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


def matrix_of(examples: Sequence[Example], grams: NDArray[np.int8], popularity: Popularity) -> Matrix:
    subjects = (
        subject_of(
            one.address, one.site, UNKNOWN if one.as_unknown else popularity.standing(one.address, one.site)
        )
        for one in examples
    )
    blocks = [input_matrix(batch, grams) for batch in batched(subjects, BATCH)]
    return np.concatenate([np.empty((0, len(URL_FEATURES)), np.float32), *blocks])


def fit_booster(
    train: Sequence[Example], by_fold: NDArray[np.float32], popularity: Popularity, report: Report
) -> Booster:
    def progress(state: lightgbm.callback.CallbackEnv) -> None:
        if state.iteration % 25 == 0:
            report(f"Growing trees: {state.iteration} of {_TREES}")

    matrix, folds = np.empty((len(train), len(URL_FEATURES)), np.float32), _folds(train)
    for fold, slots in enumerate(by_fold):
        report(f"Computing features: part {fold + 1} of {FOLDS}")
        rows = np.flatnonzero(folds == fold)
        matrix[rows] = matrix_of([train[row] for row in rows.tolist()], quantise(slots), popularity)
    data = lightgbm.Dataset(
        matrix,
        np.array([example.malicious for example in train]),
        weight=np.array([example.weight * example.tree_share for example in train]),
        feature_name=list(URL_FEATURES),
    )
    parameters = {**_PARAMETERS, "min_data_in_leaf": min(100, len(matrix) // 20)}
    return Booster(lightgbm.train(parameters, data, _TREES, callbacks=[progress]).model_to_string())
