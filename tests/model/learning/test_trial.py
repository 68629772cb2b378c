from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.assessment import Sensitivity
from model.booster import probability
from model.bundle import Thresholds
from model.detector import Detector
from model.learning.cases import Cases, Ruling
from model.learning.sheets import HELD, Sheet
from model.learning.trial import Entrant, restrained, trial_of, where_it_forgets_nothing
from model.learning.tuition import lifted

NORMAL = Sensitivity.NORMAL
# Warnings start at log-odds of 0, or at -2.2 if sensitivity is high.
LEVELS = dict.fromkeys(Sensitivity, Thresholds(0.5, 0.9999)) | {Sensitivity.HIGH: Thresholds(0.1, 0.9999)}
PART = replace(Detector.load().url.part, thresholds=LEVELS)
GAIN = [(-1, 1)] * 5


def entrants(ruling=Ruling.OPEN, **moves):
    """Keywords are `origin_label`, and each row is its log-odds before and after."""
    origins, labels = np.array([name.split("_") for name, rows in moves.items() for _ in rows]).T
    before, after = np.concatenate(list(moves.values()), dtype=float).T
    cases = Cases(np.empty((len(before), 0)), labels == "malicious", before, np.full(len(before), ruling))
    sheet = Sheet(PART, cases, origins, np.full(len(before), HELD))
    return Entrant.of(sheet), Entrant(sheet, after - before, dict.fromkeys(Sensitivity, 0.0))


@pytest.mark.parametrize(
    ("kind", "moves", "fault"),
    [
        ("reference_benign", [(-1, 1), (1, -1)], None),
        ("reference_benign", [(-1, 1), (1, 1)], "Of 2 reference benign addresses it flags 2, against 1 now."),
        ("written_benign", [(-1, 1)], "Of 1 written benign addresses it flags 1, against 0 now."),
        ("reference_malicious", [(-1, 1), (1, -1)], None),
        ("reference_malicious", [(1, -1)] + [(1, 1)] * 999, "Of 1,000 reference malicious"),
        ("new_benign", [(-1, 1), (1, -1)], "mends 6 mistakes and makes 1"),
    ],
)
def test_what_qualifies(kind, moves, fault):
    faults = trial_of(*entrants(new_malicious=GAIN, **{kind: moves}), "", NORMAL).faults
    assert len(faults) == bool(fault) and (fault is None or fault in faults[0])


def test_four_mended_mistakes_could_be_chance():
    assert "no clear gain" in trial_of(*entrants(new_malicious=GAIN[1:]), "", NORMAL).faults[0]


@pytest.mark.parametrize("ruling", [Ruling.ALWAYS, Ruling.NEVER])
def test_nothing_is_gained_where_a_rule_decides(ruling):
    assert trial_of(*entrants(ruling, new_malicious=GAIN), "", NORMAL).mended == 0


@pytest.mark.parametrize(
    ("moves", "shift"),
    [
        pytest.param([(-3, -3), (1, 1)], 0, id="nothing moves"),
        pytest.param([(-3, 0.75), (1, -5)], 0.76, id="one for one is no proof"),
        pytest.param([(-3, 0.75), *[(1, -0.51)] * 6], 0.76, id="nor is six for one"),
        pytest.param([(-3, 0.75), *[(1, -0.51)] * 7], -0.5, id="seven for one is"),
    ],
)
def test_false_alarms_must_fall_beyond_chance_or_none_be_added(moves, shift):
    active, candidate = entrants(reference_benign=moves)
    assert restrained(candidate.lifts, active).shifts[NORMAL] == pytest.approx(shift)


def test_no_kind_of_honest_row_pays_for_another():
    active, candidate = entrants(reference_benign=[(1, -5)] * 20, written_benign=[(-1, 0.31)])
    assert restrained(candidate.lifts, active).shifts[NORMAL] == pytest.approx(0.32)


def test_another_sensitivity_keeps_the_foundation_if_it_would_lose_attacks():
    _, candidate = entrants(new_malicious=GAIN, reference_malicious=[(-2, -3)])
    assert set(where_it_forgets_nothing(candidate, NORMAL).shifts) == {Sensitivity.LOW, NORMAL}


@given(st.floats(-30, 30), st.floats(-60, 60), st.floats(0.01, 0.999999))
def test_no_lift_makes_or_unmakes_a_block(margin, lift, block):
    after = lifted(np.array([margin]), lift, Thresholds(0.01, block))
    assert (probability(after)[0] >= block) == (probability(margin) >= block)
