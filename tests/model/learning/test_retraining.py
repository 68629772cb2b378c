from dataclasses import replace

import numpy as np
import pytest

from features.address import parse_address
from features.content import Content
from model.assessment import Action, Sensitivity, Stance
from model.bundle import SHIPPED, version_of
from model.corpus import Corpus, Label, Row
from model.detector import Detector
from model.learning import stand_ins
from model.learning.cases import reference_cases
from model.learning.drift import measure_drift
from model.learning.lessons import lessons_of, lot_of, window_of
from model.learning.retraining import retrain
from model.learning.sheets import HELD_OUT_SHARE, TooFewLessonsError
from tests.rig import campaign

SHIPPED_MODEL = Detector.load()
KIT = (
    "<title>Sign in</title><meta name=robots content=noindex><iframe hidden src=//a.test></iframe>"
    + '<a href="#">Help</a>' * 9
    + "<script>x = unescape(atob(y))</script><p>Mill records"
)


@pytest.fixture(autouse=True)
def few_stand_ins(monkeypatch):
    monkeypatch.setattr(stand_ins, "_EACH_TEMPLATE", 3)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """The folder of a candidate that has learned the campaign."""
    trial, _ = taught(folder := tmp_path_factory.mktemp("first"), attacks(campaign.KNOWN))
    assert trial.faults == () and trial.parts == ("url",)
    return folder


def taught(folder, lessons, active=SHIPPED):
    return retrain(SHIPPED, active, lessons, Sensitivity.NORMAL, folder), Detector.load(folder)


def attacks(urls):
    return lessons_of(campaign.rows(urls), SHIPPED_MODEL)


def actions(detector, urls, level=Sensitivity.NORMAL):
    return np.array(
        [each.action for each in detector.assess_urls([*map(parse_address, urls)], Stance(level))]
    )


def flagged(detector, urls):
    return np.mean(actions(detector, urls) != Action.ALLOW)


def on_pages(detector, urls, html):
    return [detector.assess_content(parse_address(url), Content(html.encode()), Stance()) for url in urls]


def test_a_new_campaign_is_warned_of_with_reasons_and_is_no_longer_drift(first):
    candidate = Detector.load(first)
    assert flagged(SHIPPED_MODEL, campaign.UNSEEN) < 0.05 and flagged(candidate, campaign.UNSEEN) > 0.9
    assert flagged(candidate, campaign.HONEST) == 0
    verdicts = candidate.assess_urls([*map(parse_address, campaign.UNSEEN)], Stance())
    assert all(each.action is Action.WARN and each.reasons for each in verdicts if each.action != "allow")
    assert not measure_drift(first, candidate, window_of(attacks(campaign.UNSEEN), candidate)).drift


def test_what_addresses_taught_does_not_disturb_the_page_model(first):
    before, after = (on_pages(each, campaign.UNSEEN, KIT) for each in (SHIPPED_MODEL, Detector.load(first)))
    assert before == after


def test_the_same_lessons_again_change_nothing(first, tmp_path):
    again, candidate = taught(tmp_path, attacks(campaign.KNOWN), active=first)
    assert candidate.version == version_of(first) and "no clear gain" in again.faults[-1]


def test_a_second_campaign_joins_the_first(first, tmp_path):
    second = [f"{url.partition('/archive')[0]}.uk/{'0/' * 14}" for url in campaign.URLS]
    trial, candidate = taught(tmp_path, attacks([*campaign.KNOWN, *second[:90]]), active=first)
    assert trial.faults == () and flagged(Detector.load(first), second[200:]) < 0.5
    assert flagged(candidate, second[200:]) > 0.9 and flagged(candidate, campaign.UNSEEN) > 0.9


def test_held_out_sites_are_never_fitted_on(tmp_path):
    held = [each for each in attacks(campaign.URLS) if lot_of(each.site) < HELD_OUT_SHARE]
    trial, _ = taught(tmp_path, held)
    assert trial.faults and trial.mended < 0.05 * len(held)


def test_honest_sites_that_are_labelled_malicious_do_not_qualify(tmp_path, corpus):
    honest = [row for row in Corpus(corpus).urls("valid") if not row.is_malicious][::12]
    mislabelled = lessons_of((replace(row, label=Label.PHISHING) for row in honest), SHIPPED_MODEL)
    assert taught(tmp_path, mislabelled)[0].faults


def test_later_attacks_are_learned_at_no_cost_in_false_alarms_or_blocks(tmp_path, corpus):
    later = lessons_of(Corpus(corpus).urls("later"), SHIPPED_MODEL)
    trial, candidate = taught(tmp_path, later)
    assert trial.faults == ()
    new = [each.address.url for each in later if lot_of(each.site) < HELD_OUT_SHARE]
    assert flagged(candidate, new) > flagged(SHIPPED_MODEL, new)
    old = reference_cases(SHIPPED, SHIPPED_MODEL.url.part)
    limits = [
        measure_drift(*model, window_of([], candidate) | {"url": old.take(slice(400))}).classes[1].threshold
        for model in ((SHIPPED, SHIPPED_MODEL), (tmp_path, candidate))
    ]
    # Many of the new attacks are near copies, which must not make the old kinds look far away.
    assert limits[1] == pytest.approx(limits[0], rel=0.08)
    honest = [row.url for row in Corpus(corpus).pages("train") if not row.is_malicious]
    for level in Sensitivity:
        before, after = (actions(each, [*honest, *new], level) for each in (SHIPPED_MODEL, candidate))
        assert ((before == Action.BLOCK) == (after == Action.BLOCK)).all()
    # These were neither fitted on nor tried, so a few may come and go.
    assert flagged(candidate, honest) <= flagged(SHIPPED_MODEL, honest) + 3 / len(honest)


def test_reviewed_pages_teach_the_page_model(tmp_path):
    rows = [Row(url, Label.PHISHING, html=KIT) for url in campaign.HONEST[:90]]
    trial, candidate = taught(tmp_path, lessons_of(rows, SHIPPED_MODEL))
    assert trial.faults == () and "page" in trial.parts
    for detector, html, action in [
        (SHIPPED_MODEL, KIT, Action.ALLOW),
        (candidate, KIT, Action.WARN),
        (candidate, "<p>Hi", Action.ALLOW),
    ]:
        assert {verdict.action for verdict in on_pages(detector, campaign.HONEST[90:], html)} == {action}


@pytest.mark.parametrize(
    "urls", [campaign.KNOWN[:14], [f"https://www.{n}.com/" for n in ("google", "apple")]]
)
def test_too_few_sites(tmp_path, urls):
    with pytest.raises(TooFewLessonsError, match="needs 15 labelled sites"):
        taught(tmp_path, attacks(urls))
