"""Logistic regression on the hashed n-grams of each view, by AdaGrad."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from features.url.grams import SLOT_BITS, grams_of
from model.url_inputs import GRAM_STEP, risks

FOLDS = 4

_BATCH = 256
_EPOCHS = 2
_RATE = 0.7
# Added to each slot's history, so that an n-gram seen once or twice gets only a small weight.
_DAMPING = 0.5


def fit_view(
    texts: Sequence[bytes],
    malicious: NDArray[np.bool_],
    weights: NDArray[np.float32],
    folds: NDArray[np.intp],
) -> NDArray[np.float32]:
    """A row of slot weights for each fold, fitted without that fold's rows."""
    slots = np.zeros((FOLDS, 1 << SLOT_BITS), np.float32)
    history = np.full_like(slots, _DAMPING)
    random = np.random.default_rng(0)
    for fold in range(FOLDS):
        rows = np.flatnonzero((folds != fold) & (weights > 0))
        order = np.concatenate([random.permutation(rows) for _ in range(_EPOCHS)])
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            _step(
                slots[fold],
                history[fold],
                [texts[row] for row in batch.tolist()],
                malicious[batch],
                weights[batch],
            )
    return slots


def quantise(slots: NDArray[np.float32]) -> NDArray[np.int8]:
    return np.rint(slots / GRAM_STEP).clip(-127, 127).astype(np.int8)


def _step(
    slots: NDArray[np.float32],
    history: NDArray[np.float32],
    texts: list[bytes],
    malicious: NDArray[np.bool_],
    weights: NDArray[np.float32],
) -> None:
    grams = grams_of(texts)
    margins = risks(slots.take(grams.slots).sum(axis=0), grams)
    errors = (0.5 + 0.5 * np.tanh(margins / 2) - malicious) * weights / np.sqrt(grams.lengths)
    touched = grams.slots.ravel()
    gradient = np.tile(errors.astype(np.float32).repeat(grams.lengths), len(grams.slots))
    np.add.at(history, touched, gradient * gradient)
    np.add.at(slots, touched, -_RATE * gradient / np.sqrt(history.take(touched)))
