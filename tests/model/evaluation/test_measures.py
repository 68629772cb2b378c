import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score, roc_auc_score

from model.evaluation.measures import Confusion, Curve, Rate

# Few distinct scores, so that ties are the rule.
rows = st.lists(st.tuples(st.booleans(), st.integers(0, 8)), max_size=60).map(
    lambda drawn: [*drawn, (True, 4), (False, 4)]
)


def test_the_published_check_value():
    matrix = Confusion(tp=100, fn=5, fp=10, tn=50)
    rates = (matrix.accuracy, matrix.precision, matrix.recall, matrix.specificity)
    assert [round(rate.value, 3) for rate in rates] == [0.909, 0.909, 0.952, 0.833]
    assert round(matrix.youden_j, 3) == 0.786
    assert (matrix.error_rate, matrix.false_positive_rate, matrix.false_negative_rate) == (
        Rate(15, 165),
        Rate(10, 60),
        Rate(5, 105),
    )
    assert (round(matrix.f1, 3), round(matrix.balanced_accuracy, 3)) == (0.930, 0.893)


def test_precision_falls_with_prevalence():
    matrix = Confusion(tp=90, fn=10, fp=1, tn=999)
    assert matrix.precision_at(100 / 1100) == pytest.approx(matrix.precision.value)
    assert matrix.precision_at(0.0005) == pytest.approx(0.3105, abs=1e-4)


def test_a_matrix_counts_each_cell():
    assert Confusion.of([1, 1, 1, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0]) == Confusion(1, 2, 1, 3)


@pytest.mark.parametrize(("count", "total"), [(0, 1992), (2, 1992), (250, 278), (7, 7)])
def test_the_interval_is_wilsons(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert Rate(count, total).interval == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize(
    ("rate", "text"),
    [(Rate(250, 278), "89.9% (250/278)"), (Rate(9, 63500), "0.014% (9/63,500)"), (Rate(0, 0), "n/a (0/0)")],
)
def test_a_rate_shows_its_counts(rate, text):
    assert str(rate) == text


@given(rows)
def test_areas_agree_with_scikit_learn(drawn):
    malicious, scores = zip(*drawn, strict=True)
    curve = Curve.of(malicious, scores)
    assert curve.roc_auc == pytest.approx(roc_auc_score(malicious, scores))
    assert curve.average_precision == pytest.approx(average_precision_score(malicious, scores))


@given(rows, st.sampled_from([0, 0.1, 0.5, 1]))
def test_recall_at_a_limit_is_the_best_that_a_threshold_gives(drawn, limit):
    malicious, scores = zip(*drawn, strict=True)
    outcomes = [Confusion.of(malicious, [score >= cut for score in scores]) for cut in range(10)]
    best = max(outcome.tp for outcome in outcomes if outcome.false_positive_rate.value <= limit)
    curve = Curve.of(malicious, scores)
    assert curve.recall_at(limit).count == best
    assert curve.at(limit) in outcomes


def test_no_rows_give_no_figures():
    curve = Curve.of([], [])
    assert all(map(math.isnan, (curve.roc_auc, curve.average_precision, curve.recall_at(0.01).value)))
