import pytest
from sqlalchemy import select

from addon.home import Home
from addon.learning import sample as module
from addon.learning.sample import MAX_PAGE_BYTES, Sample
from addon.store.tables import samples
from features.address import parse_address
from features.content import Content
from model.assessment import Action, Assessment, Stage
from model.bundle import SHIPPED
from model.detector import Detector
from model.learning.drift import measure_drift
from model.learning.lessons import Lesson
from tests.rig import campaign

DETECTOR = Detector.load()


@pytest.fixture
def sample(store):
    return Sample(Home.find(), store)


def see(sample, url, action=Action.ALLOW, body=None, stage=None):
    stage = stage or (Stage.URL if body is None else Stage.PAGE)
    sample.offer(Assessment(action, 0, stage), parse_address(url), body and Content(body))
    sample.keep(DETECTOR)


def classes(sample, reviewed=()):
    return {name: part.malicious.tolist() for name, part in sample.window(DETECTOR, reviewed).items()}


def test_it_keeps_the_models_input_and_no_text(sample, store):
    see(sample, "https://alderbrook.org/private-letter?token=hunter2")
    see(sample, "https://alderbrook.org/", Action.BLOCK, b"<title>private-letter</title>")
    assert classes(sample) == {"url": [False], "page": [True]}
    wanted = DETECTOR.url.matrix([parse_address("https://alderbrook.org/private-letter?token=hunter2")])
    assert (sample.window(DETECTOR, [])["url"].matrix == wanted).all()
    with store.local.connect() as connection:
        kept = repr(connection.execute(select(samples)).all())
    assert not any(word in kept for word in ("alderbrook", "private-letter", "hunter2"))


@pytest.mark.parametrize(
    ("url", "details"),
    [
        ("http://192.168.1.1/", {}),
        ("https://alderbrook.org/", {"stage": Stage.POLICY}),
        ("https://alderbrook.org/a.js", {"stage": Stage.SCRIPT, "body": b"eval(a)"}),
        ("https://alderbrook.org/", {"body": b" " * (MAX_PAGE_BYTES + 1)}),
    ],
)
def test_what_is_left_out(sample, url, details):
    see(sample, url, **details)
    assert classes(sample) == {"url": [], "page": []}


def test_it_is_bounded_and_a_site_counts_once(sample, store, monkeypatch):
    for worker in (sample, Sample(Home.find(), store)):
        for number in range(3):
            see(worker, f"https://www{number}.alderbrook.org/{number}")
    assert classes(sample)["url"] == [False]
    sample.forget(everything=True)
    monkeypatch.setattr(module, "SLOTS", 4)
    for url in campaign.URLS[:100]:
        see(sample, url, Action.WARN)
    assert classes(sample)["url"] == [True] * 4


def test_a_reviewers_label_outranks_the_verdict(sample):
    see(sample, url := campaign.URLS[0], Action.BLOCK)
    address = parse_address(url)
    assert classes(sample, [Lesson(address.host, False, address)])["url"] == [False]


def test_what_a_rule_flagged_is_not_taken_for_an_attack_that_slipped_through(sample):
    for url in campaign.HONEST[:20]:
        see(sample, url, Action.WARN)
    (attacks,) = measure_drift(SHIPPED, DETECTOR, sample.window(DETECTOR, [])).classes
    assert attacks.flagged == 1


def test_old_vectors_and_those_of_another_model_do_not_count(sample, store, monkeypatch):
    see(sample, campaign.URLS[0])
    assert not len(sample.window(Detector("other", DETECTOR.url, DETECTOR.page), [])["url"].matrix)
    sample.forget(everything=False)
    assert classes(sample)["url"] == [False]
    today = module._today()
    monkeypatch.setattr(module, "_today", lambda: today + module.KEEP_DAYS)
    assert classes(sample)["url"] == []
    sample.forget(everything=False)
    with store.local.connect() as connection:
        assert connection.execute(select(samples)).all() == []
