from concurrent.futures import ThreadPoolExecutor

import lightgbm
import numpy as np
import pytest

from model.booster import Booster, BoosterError

RANDOM = np.random.default_rng(0)
MATRIX = RANDOM.normal(size=(600, 4)).astype(np.float32)
LABELS = MATRIX[:, 0] + MATRIX[:, 2] / 2 > 0
MATRIX[::7, 2] = np.nan


def trained(**parameters):
    settings = {"objective": "binary", "verbose": -1, "num_threads": 1, **parameters}
    return lightgbm.train(settings, lightgbm.Dataset(MATRIX, LABELS), 20)


def test_margins_are_lightgbms_own_from_any_thread():
    reference = trained()
    booster = Booster(reference.model_to_string())
    with ThreadPoolExecutor(4) as pool:
        margins = np.concatenate(list(pool.map(booster.margins, np.split(MATRIX, 200))))
    assert margins.tolist() == reference.predict(MATRIX, raw_score=True).tolist()
    assert len(booster.margins(MATRIX[:0])) == len(booster.contributions(MATRIX[:0])) == 0


@pytest.mark.parametrize("method", ["margins", "contributions"])
def test_one_row_scores_as_it_does_among_others(method):
    score = getattr(Booster(trained().model_to_string()), method)
    rows = np.split(np.asfortranarray(MATRIX, np.float64), len(MATRIX))
    with ThreadPoolExecutor(4) as pool:
        assert np.concatenate(list(pool.map(score, rows))).tolist() == score(MATRIX).tolist()


def test_contributions_add_up_to_the_margin_and_go_to_the_features_that_matter():
    booster = Booster(trained().model_to_string())
    credits = booster.contributions(MATRIX)
    assert np.ptp(booster.margins(MATRIX) - credits.sum(axis=1)) < 1e-4
    assert np.argsort(-np.abs(credits).sum(axis=0))[:2].tolist() == [0, 2]


def test_a_tree_without_a_split_credits_nothing():
    assert not Booster(trained(min_data_in_leaf=600).model_to_string()).contributions(MATRIX).any()


@pytest.mark.parametrize("rows", [1, 600])
def test_a_wrong_width_is_refused(rows):
    with pytest.raises(BoosterError, match="number of features"):
        Booster(trained().model_to_string()).margins(MATRIX[:rows, :3])
