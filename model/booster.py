"""A trained LightGBM model, scored through LightGBM's C library.

The Python package is not imported: it loads scikit-learn and SciPy where they are installed, which takes
seconds, and it spends longer on checking one row than the library takes to score it.
"""

import ctypes
import math
from ctypes import byref
from functools import cache, cached_property
from importlib.machinery import PathFinder
from pathlib import Path
from runpy import run_path
from weakref import finalize

import numpy as np
from numpy.typing import NDArray

type Matrix = NDArray[np.float32]
type Scores = NDArray[np.float64]

_FLOAT32, _RAW_SCORE, _LEAF_INDEX = 0, 1, 2
_FEW_ROWS = 2
# More threads would also hang a process that forked after the model was loaded.
_ONE_THREAD = b"num_threads=1"


class BoosterError(ValueError):
    """LightGBM refused the model or its input."""


@cache
def _library() -> ctypes.CDLL:
    package = PathFinder.find_spec("lightgbm")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("lightgbm is not installed")
    # This one file of the package knows where each platform keeps the library, and imports nothing else.
    library: ctypes.CDLL = run_path(str(Path(package.origin).with_name("libpath.py")))["_LIB"]
    library.LGBM_GetLastError.restype = ctypes.c_char_p
    return library


def _check(status: int) -> None:
    if status:
        raise BoosterError(_library().LGBM_GetLastError().decode(errors="replace"))


def probability(margin: Scores | float) -> Scores:
    """Log-odds as a score from 0 to 1."""
    return 1 / (1 + np.exp(-np.asarray(margin, np.float64)))


def probability_of(margin: float) -> float:
    """For one number, on which numpy takes a hundred times as long."""
    return 1 / (1 + math.exp(-margin))


def margin_of(score: float) -> float:
    """A score between 0 and 1 as log-odds."""
    return math.log(score / (1 - score))


class Booster:
    """A binary classifier in LightGBM's text format. Thread-safe."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._handle = ctypes.c_void_p()
        library, trees, width = _library(), ctypes.c_int(), ctypes.c_int()
        _check(library.LGBM_BoosterLoadModelFromString(text.encode(), byref(trees), byref(self._handle)))
        finalize(self, library.LGBM_BoosterFree, self._handle)
        _check(library.LGBM_BoosterGetNumFeature(self._handle, byref(width)))
        self._trees, self._width = trees.value, width.value
        # The general call takes longer to read its settings than to walk the trees for one row.
        self._for_one_row = {kind: ctypes.c_void_p() for kind in (_RAW_SCORE, _LEAF_INDEX)}
        for kind, call in self._for_one_row.items():
            _check(
                library.LGBM_BoosterPredictForMatSingleRowFastInit(
                    self._handle, kind, 0, -1, _FLOAT32, width, _ONE_THREAD, byref(call)
                )
            )
            finalize(self, library.LGBM_FastConfigFree, call)

    def margins(self, matrix: Matrix) -> Scores:
        """The log-odds of each row. NaN is a missing value."""
        return self._predict(matrix, _RAW_SCORE, 1)[:, 0]

    def contributions(self, matrix: Matrix) -> Scores:
        """What each feature added to each row's log-odds, over those of an average training row.

        Each split on a row's path is credited with the change that it made to the expected score (Saabas's
        method). That is a hundred times faster than LightGBM's own SHAP values.
        """
        first_leaves, credits = self._credits
        leaves = self._predict(matrix, _LEAF_INDEX, self._trees).astype(np.intp) + first_leaves
        return np.array([credits.take(row, axis=0).sum(axis=0) for row in leaves], np.float64).reshape(
            matrix.shape
        )

    def _predict(self, matrix: Matrix, kind: int, width: int) -> Scores:
        rows = np.ascontiguousarray(matrix, np.float32)
        written = byref(ctypes.c_int64())
        if len(rows) <= _FEW_ROWS and rows.shape[1] == self._width:
            call, predict = self._for_one_row[kind], _library().LGBM_BoosterPredictForMatSingleRowFast
            few = (ctypes.c_double * (len(rows) * width))()
            for place, row in enumerate(rows):
                _check(predict(call, row.tobytes(), written, byref(few, place * width * 8)))
            return np.frombuffer(few).reshape(len(rows), width)
        answer = np.empty((len(rows), width))
        _check(
            _library().LGBM_BoosterPredictForMat(
                self._handle, ctypes.c_void_p(rows.ctypes.data), _FLOAT32, *rows.shape, True, kind, 0, -1,
                _ONE_THREAD, written, ctypes.c_void_p(answer.ctypes.data),
            )
        )  # fmt: skip
        return answer

    @cached_property
    def _credits(self) -> tuple[NDArray[np.intp], Matrix]:
        """Where each tree's leaves start, and for every leaf the credit of each feature on the way to it."""
        header, *trees = map(_fields, self.text.partition("\nend of trees")[0].split("\nTree="))
        tables = [_leaf_credits(tree, int(header["max_feature_idx"]) + 1) for tree in trees]
        return np.cumsum([0, *map(len, tables[:-1])]), np.concatenate(tables)


def _fields(section: str) -> dict[str, str]:
    return dict(line.split("=", 1) for line in section.split("\n") if "=" in line)


def _leaf_credits(tree: dict[str, str], width: int) -> Matrix:
    features, left, right = (
        [*map(int, tree[key].split())] for key in ("split_feature", "left_child", "right_child")
    )
    # A child below zero is the leaf ~child, so with the leaves reversed at the end one index serves both.
    values = [*map(float, tree["internal_value"].split() + tree["leaf_value"].split()[::-1])]
    credits = np.zeros((len(values), width), np.float32)
    for node, feature in enumerate(features):
        for child in (left[node], right[node]):
            credits[child] = credits[node]
            credits[child, feature] += values[child] - values[node]
    return credits[len(features) :][::-1]
