"""Fitting the weights of words: a logistic regression in which none may fall below zero."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from features.page.terms import common_terms
from model.booster import Scores
from model.page_wording import STEP, Wording

# A term of fewer kits than this would only recognise those kits.
_LEAST_KITS = 3
_PENALTY = 1.0
_ROUNDS = 60
_common_terms = cache(common_terms)


def fit_wording(
    terms: Sequence[frozenset[int]], malicious: NDArray[np.bool_], kits: NDArray[np.int_], weights: Scores
) -> Wording:
    uses = {(term, kits[row]) for row in np.flatnonzero(malicious).tolist() for term in terms[row]}
    counts = Counter(term for term, _ in uses)
    vocabulary = sorted({term for term, count in counts.items() if count >= _LEAST_KITS} - _common_terms())
    column_of = {term: column for column, term in enumerate(vocabulary, 1)}
    # Column 0 is the intercept.
    rows = [[0, *sorted(column_of[term] for term in found if term in column_of)] for found in terms]
    starts = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((np.ones(starts[-1]), np.concatenate(rows), starts), (len(rows), len(vocabulary) + 1))
    penalties = np.r_[0, np.full(len(vocabulary), _PENALTY)]

    def loss(point: Scores) -> tuple[float, Scores]:
        margins = matrix @ point
        value = weights @ (np.logaddexp(0, margins) - malicious * margins) + penalties @ point**2
        return value, matrix.T @ (weights * (expit(margins) - malicious)) + 2 * penalties * point

    bounds = [(None, None), *[(0, None)] * len(vocabulary)]
    found = minimize(
        loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": _ROUNDS}
    )
    table = np.column_stack([vocabulary, np.round(found.x[1:] / STEP)]).astype(np.uint32)
    return Wording(table[table[:, 1] > 0])
