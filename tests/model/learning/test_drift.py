from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from model.bundle import SHIPPED
from model.corpus import Label, Row
from model.detector import Detector
from model.learning.cases import Ruling, reference_cases
from model.learning.drift import Baseline, chance_of_lower, measure_drift
from model.learning.findings import ClassDrift, Drift
from model.learning.lessons import lessons_of, window_of
from tests.rig import campaign


@pytest.fixture(scope="module")
def detector():
    return Detector.load()


@pytest.fixture(scope="module")
def reference(detector):
    return reference_cases(SHIPPED, detector.url.part)


@pytest.fixture(scope="module")
def attacks(reference):
    return reference.take(reference.malicious)


def cut(detector, attacks, seed, size=600):
    """A baseline from some of the reference's real attacks, and the others."""
    rows = np.random.default_rng(seed).permutation(len(attacks))
    return Baseline(detector.url.part, attacks.take(rows[:size]), True), attacks.take(rows[size:])


@pytest.mark.parametrize("size", [1, 30, 1000])
def test_windows_like_the_reference_seldom_alarm_at_any_size(detector, attacks, size):
    cuts = (cut(detector, attacks, seed, 300) for seed in range(100))
    # A rate of 3% gives more than this once in 300 times.
    assert sum(baseline.compare(rest.take(slice(size))).drift for baseline, rest in cuts) <= 8


@pytest.mark.parametrize(("size", "others"), [(5, 60), (5, 700), (200, 60)])
def test_the_rank_test_keeps_its_rate_with_ties(size, others):
    draws = np.random.default_rng(0).normal(size=(2000, size + others)).clip(min=-1.3).round(1)
    assert 0.015 < np.mean([chance_of_lower(row[:size], row[size:]) < 0.03 for row in draws]) < 0.042


def test_the_rank_test_agrees_with_a_permutation_test():
    def normal_scores(low, _):
        return stats.norm.ppf(low / 41).sum()

    scores, others = np.random.default_rng(1).normal([[-0.6], [0]], size=(2, 20))
    ranks = stats.rankdata(np.r_[scores, others]).reshape(2, -1)
    wanted = stats.permutation_test(ranks, normal_scores, alternative="less", rng=0).pvalue
    assert chance_of_lower(scores, others) == pytest.approx(wanted, abs=0.01)
    assert chance_of_lower(np.ones(3), np.ones(9)) == 1


def test_attacks_that_pass_for_honest_addresses_alarm(detector, reference, attacks):
    found = cut(detector, attacks, 0, 4000)[0].compare(reference.take(~reference.malicious).take(slice(500)))
    assert found.drift and found.scores_fell and found.flagged < 0.05 < 0.5 < found.usually_flagged


def test_five_attacks_that_are_near_but_missed_alarm_unless_a_rule_flags_them(detector, attacks):
    baseline, _ = cut(detector, attacks, 0, len(attacks))
    missed = attacks.take(np.argsort(baseline.scores(attacks))[len(attacks) // 10 :][:5])
    found = baseline.compare(missed)
    assert found.distance < found.threshold and found.scores_fell and found.drift
    ruled = baseline.compare(replace(missed, rulings=np.full(5, Ruling.ALWAYS)))
    assert ruled.flagged == 1 and not ruled.drift


@pytest.mark.parametrize("rows", [[0, 0], [0, 1], [0, 0, 0, 1]])
def test_a_tiny_reference_raises_no_alarm_of_distance(detector, attacks, rows):
    found = Baseline(detector.url.part, attacks.take(rows), True).compare(attacks.take(slice(2, 9)))
    assert 0 <= found.distance <= found.threshold < np.inf


def test_the_threshold_narrows_as_the_window_grows(detector, attacks):
    thresholds = [cut(detector, attacks, 0)[0].threshold(size) for size in (5, 50, 500, 1_000_000)]
    assert thresholds == sorted(set(thresholds), reverse=True)


def test_the_feature_that_moved_is_named_and_one_freak_is_no_drift(detector, attacks):
    baseline, rest = cut(detector, attacks, 0)
    column = detector.url.part.features.index("host_length")
    window, top = rest.take(np.arange(200)), attacks.matrix[:, column].max()
    window.matrix[0, column] = 1e6 * top
    found = baseline.compare(window)
    assert found.distance < found.threshold
    window.matrix[:, column] = 2 * top
    found = baseline.compare(window)
    assert found.distance > found.threshold > found.usual and found.moved[0].feature == "host_length"
    assert found.moved[0].share > 0.8 and found.moved[0].window == pytest.approx(2 * top)


@pytest.mark.parametrize(
    ("benign", "malicious", "drift", "finding"),
    [
        (10, 10, False, "No drift"),
        (9, 9, False, "Too few sites to tell"),
        (500, 9, False, "No drift in benign pages. Too few to tell: malicious pages"),
        (2, 5, True, "Drift"),
    ],
)
def test_a_small_window_says_that_it_cannot_tell(benign, malicious, drift, finding):
    kinds = ("benign", benign, False), ("malicious", malicious, drift)
    found = Drift.of("", 0, [ClassDrift("page", *kind, 0, 0, 0, 0, 0, kind[2], ()) for kind in kinds])
    assert found.finding == finding and found.conclusive is (finding in ("Drift", "No drift"))


def test_a_site_counts_once_and_a_page_is_compared_with_pages(detector):
    rows = campaign.rows(
        [*campaign.KNOWN, *(f"{campaign.KNOWN[0]}{n}" for n in range(50)), "http://10.0.0.1/", ""]
    )
    rows += [Row(url, Label.BENIGN, html=html) for url in campaign.HONEST[:3] for html in (None, "<p>Hello")]
    found = measure_drift(SHIPPED, detector, window_of(lessons_of(rows, detector), detector))
    assert [(each.title, each.sites) for each in found.classes] == [
        ("malicious addresses", 90),
        ("benign pages", 3),
    ]
    assert found.drift and found.classes[0].drift
