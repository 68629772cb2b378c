from random import Random

from model.corpus import Label, Row
from model.detector import Detector
from model.learning import lessons
from tests.rig import campaign


def test_of_too_many_sites_the_same_sample_is_drawn_in_any_order(monkeypatch):
    monkeypatch.setattr(lessons, "MAX_SITES", 20)
    detector, paged = Detector.load(), Row(campaign.URLS[7], Label.BENIGN, html="<p>Hello")
    rows = [*campaign.rows([*campaign.URLS, *campaign.HONEST], Label.BENIGN), paged]
    rows += campaign.rows(campaign.URLS[:3])
    drawn = [
        [
            (each.address.url, each.is_malicious, bool(each.page))
            for each in lessons.lessons_of(order, detector)
        ]
        for order in (rows, *(Random(seed).sample(rows, len(rows)) for seed in range(5)))
    ]
    assert all(each == drawn[0] for each in drawn) and (paged.url, False, True) in drawn[0]
    assert [is_malicious for _, is_malicious, _ in drawn[0]] == [False] * 20 + [True] * 3
