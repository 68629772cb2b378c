"""More trees for a trained booster. Its own trees and tables stay, so what it knew stays."""

from collections.abc import Sequence
from typing import NamedTuple

import lightgbm
import numpy as np

from model.booster import Booster, Scores, probability
from model.learning.cases import Rows, Ruling
from model.learning.sheets import FOLDS, HELD, Origin, Sheet
from model.learning.tuition import Trees

_TREES = 100
_PARAMETERS = {
    "objective": "cross_entropy",
    "learning_rate": 0.1,
    "num_leaves": 24,
    "min_data_in_leaf": 5,
    "lambda_l2": 10.0,
    # Where the booster is sure and wrong, the loss is so flat that Newton's step would be far too long.
    "max_delta_step": 2.0,
    "feature_fraction": 0.6,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
}
_HEAVIEST = 10.0
_FRONT_PAGE_WEIGHT = 2.0


class Recipe(NamedTuple):
    new_weight: float
    """The new sites of a class weigh this much together, however many they are, unless they are very few."""
    honest_weight: float = 1.0
    """That of every other honest row."""
    slack: float = 0.0
    """With any, old honest rows are held in place too, and only what is like the new sites moves."""


_NARROW = (Recipe(4000, 10, slack=1.5), Recipe(4000, slack=1))
_BROAD = (Recipe(1500), Recipe(4000))


def recipes_for(sheet: Sheet) -> Sequence[Recipe]:
    """The most careful first. The narrow ones suit a campaign or a kit.

    The broad ones move every score. Without honest front pages to hold them down, they learn that a
    little-known site is an attack, and the reference's links are too unlike those to show it.
    """
    return (*_NARROW, *_BROAD) if Origin.FRONT_PAGE in sheet.origins else _NARROW


def cross_fitted(sheet: Sheet, recipe: Recipe) -> tuple[Trees, Scores]:
    """The added trees, and each row's lift by trees that never saw it."""
    usable = (sheet.folds != HELD) & (sheet.cases.rulings == Ruling.OPEN)
    trees = _fitted(sheet, recipe, usable)
    lifts = np.empty(len(sheet.cases))
    for fold in (HELD, *range(FOLDS)):
        rows = sheet.folds == fold
        unaware = trees if fold == HELD else _fitted(sheet, recipe, usable & ~rows)
        lifts[rows] = unaware.lifts(sheet.cases.matrix[rows])
    return trees, lifts


def _fitted(sheet: Sheet, recipe: Recipe, rows: Rows) -> Trees:
    cases = sheet.cases
    # An old attack is asked to keep its score, not to raise it. The part was fitted with far more honest
    # rows beside such attacks than there are here, and that would be undone.
    stays = (sheet.origins != Origin.NEW) & (cases.malicious | bool(recipe.slack))
    targets = np.where(stays, probability(cases.margins), cases.malicious)
    data = lightgbm.Dataset(
        cases.matrix[rows],
        targets[rows],
        weight=_weights(sheet, recipe)[rows],
        init_score=cases.margins[rows],
    )
    # A signal that could only accuse must stay so, or adding it would excuse a page.
    directions = lightgbm.Booster(model_str=sheet.part.booster.text).params.get("monotone_constraints")
    parameters = {**_PARAMETERS, "monotone_constraints": directions}
    return Trees(Booster(lightgbm.train(parameters, data, _TREES).model_to_string()), recipe.slack)


def _weights(sheet: Sheet, recipe: Recipe) -> Scores:
    weights = np.where(sheet.origins == Origin.FRONT_PAGE, _FRONT_PAGE_WEIGHT, 1.0)
    weights[~sheet.cases.malicious] *= recipe.honest_weight
    for is_malicious in (False, True):
        rows = sheet.rows(Origin.NEW, is_malicious) & sheet.learned
        weights[rows] = min(_HEAVIEST, recipe.new_weight / max(1, int(rows.sum())))
    return weights
