import numpy as np

from features.address import parse_address
from features.content import Content
from model.assessment import Action, Sensitivity, Stance
from model.corpus import Corpus
from model.detector import Detector
from model.learning.cases import Ruling, address_cases
from model.learning.lessons import by_page, lessons_of

DETECTOR = Detector.load()


def flags(cases, part):
    warn = part.thresholds[Sensitivity.NORMAL].warn
    return (cases.served(cases.margins, warn) >= warn).tolist()


def test_rules_settle_a_look_alike_and_a_brands_own_address():
    lure = "/wp-admin/paypal/login/verify/account.php"
    urls = ["https://xn--pypal-4ve.com/", "https://alderbrook.org/", f"https://www.paypal.com{lure}"]
    cases = address_cases(DETECTOR.url, [*map(parse_address, urls)], False)
    assert cases.rulings[:2].tolist() == [Ruling.ALWAYS, Ruling.OPEN]
    assert flags(cases, DETECTOR.url.part) == [True, False, False]


def test_an_address_counts_as_flagged_just_if_the_filter_flags_it(corpus):
    addresses = [each.address for each in lessons_of(list(Corpus(corpus).urls("later"))[::5], DETECTOR)]
    cases = address_cases(DETECTOR.url, addresses, True)
    served = [verdict.action is not Action.ALLOW for verdict in DETECTOR.assess_urls(addresses, Stance())]
    assert flags(cases, DETECTOR.url.part) == served and np.mean(cases.rulings == Ruling.OPEN) > 0.8


def test_a_page_counts_as_flagged_just_if_the_filter_flags_it(corpus):
    rows = list({row.site: row for row in list(Corpus(corpus).pages("valid"))[::6]}.values())
    html = {parse_address(row.url): row.html.encode(errors="replace") for row in rows}
    lessons = lessons_of(rows, DETECTOR)
    cases = by_page(lessons, DETECTOR.page.part)
    verdicts = (
        DETECTOR.assess_content(each.address, Content(html[each.address], charset="utf-8"), Stance())
        for each in lessons
    )
    assert flags(cases, DETECTOR.page.part) == [verdict.action is not Action.ALLOW for verdict in verdicts]
    assert set(cases.rulings) == set(Ruling)
