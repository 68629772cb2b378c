"""The shipped model, through the detector."""

import math
from itertools import islice
from random import Random

import pytest

from features.address import parse_address
from features.content import Content, Media
from features.host import HOST_SIGNALS
from features.identity.brands import all_brands
from features.organisation import Organisation
from model.assessment import Action, Sensitivity, Stage, Stance
from model.corpus import Corpus
from model.detector import Detector
from model.page_inputs import PAGE_FEATURES
from model.samples.disguises import DISGUISES

URL = "https://www.greenfield-joinery.org/files/a/"
KIT = (
    "<title>Log in to your PayPal account</title><p>Your account has been limited. Verify your identity.</p>"
    "<form action=next.php><input type=email><input type=password></form><a href=#>Help</a>"
)
SIGN_IN = (
    "<title>Sign in | Greenfield Joinery</title><link rel=stylesheet href=/site.css>"
    "<form action=/session><input type=hidden name=csrf><input type=email><input type=password></form>"
)


@pytest.fixture(scope="module")
def assess():
    detector = Detector.load()

    def assess(html, url=URL, explain=False, media=Media.HTML, **stance):
        content = Content(html.encode(errors="replace"), media, "utf-8")
        return detector.assess_content(parse_address(url), content, Stance(**stance), explain)

    return assess


def test_a_kit_is_blocked_and_explained(assess):
    found = assess(KIT)
    assert (found.action, found.stage, found.asks_secret) == (Action.BLOCK, Stage.PAGE, True)
    assert (found.brand, found.real_host) == ("PayPal", "www.paypal.com")
    codes, weights = (
        [reason.code for reason in found.reasons],
        [reason.weight for reason in found.reasons[1:]],
    )
    assert codes[0] == "brand_off_domain"
    assert "form_to_loose_script" in codes
    assert len(codes) == len(set(codes))
    assert weights == sorted(weights, reverse=True)
    assert weights[-1] > 0


def test_the_vector_has_every_known_feature(assess):
    vector = assess(KIT).vector
    assert {name for name in PAGE_FEATURES if name not in vector} == {signal.name for signal in HOST_SIGNALS}
    assert not any(map(math.isnan, vector.values()))


def test_an_honest_sign_in_is_allowed_and_explained_only_on_request(assess):
    plain, explained = assess(SIGN_IN), assess(SIGN_IN, explain=True)
    assert (plain.action, plain.reasons, plain.vector, plain.asks_secret) == (Action.ALLOW, (), {}, True)
    assert (explained.score, explained.vector["password_fields"]) == (plain.score, 1)


@pytest.mark.parametrize("url", [URL, "https://recipe-box.netlify.app/", "http://10.0.0.5:8080/"])
@pytest.mark.parametrize("html", ["", "<div id=root></div><script src=main.js></script>"])
def test_an_absence_of_content_is_no_evidence(assess, url, html):
    assert assess(html, url).action is Action.ALLOW


@pytest.mark.parametrize("url", ["http://127.0.0.1:8000/", "http://nas.local/", "http://192.168.1.9/login"])
def test_a_private_address_neither_accuses_nor_excuses(assess, url):
    assert assess(SIGN_IN, url).action is Action.ALLOW
    assert assess(KIT, url).action is Action.BLOCK


def test_a_brand_is_never_flagged_on_its_own_domains(assess):
    flagged = [
        brand.home
        for brand in all_brands()
        if assess(KIT.replace("PayPal", brand.name), f"https://{brand.home}/login").action is not Action.ALLOW
    ]
    assert flagged == []


def test_a_copy_of_the_organisations_page_is_blocked_only_elsewhere(assess):
    organisation = Organisation("Norvale Freight", ("norvale.org",))
    html = SIGN_IN.replace("Greenfield Joinery", "Norvale Freight")
    found = assess(html, organisation=organisation)
    assert (found.action, found.real_host) == (Action.BLOCK, "norvale.org")
    assert assess(html, "https://sso.norvale.org/", organisation=organisation).action is Action.ALLOW
    assert assess(html).action is Action.ALLOW


def test_a_brands_name_under_a_countrys_ending_is_at_most_warned_of(assess):
    html, path = KIT.replace("PayPal", "Barclays").replace("next.php", "/session"), "secure/verify/login.php"
    assert assess(html, f"https://www.barclays.bt/{path}").action is Action.WARN
    assert assess(html, f"https://www.barclays-online.bt/{path}").action is Action.BLOCK


def test_a_brand_and_a_password_alone_are_a_warning(assess):
    assert (
        assess("<title>PayPal</title><input type=password>", "https://www.harbour.org/").action is Action.WARN
    )


def test_a_look_alike_host_is_flagged_whatever_its_page(assess):
    found = assess("<p>Hello", "https://www.twittter.com/")
    assert found.action is not Action.ALLOW
    assert found.reasons[0].code == "lookalike_host"


def test_an_svg_is_judged(assess):
    svg = "<svg><title>PayPal</title><foreignObject><input type='password'/></foreignObject></svg>"
    assert assess(svg, media=Media.XML).action is not Action.ALLOW


def test_each_sensitivity_acts_sooner_than_the_last():
    low, normal, high = (Detector.load().page.part.thresholds[level] for level in Sensitivity)
    assert low.warn > normal.warn > high.warn
    assert low.block > normal.block > high.block


def test_a_rule_lifts_the_score_to_its_action(assess):
    thresholds = Detector.load().page.part.thresholds[Sensitivity.LOW]
    found = assess("<textarea name=seed_phrase></textarea>", sensitivity=Sensitivity.LOW)
    assert found.action is not Action.ALLOW
    assert thresholds.action(found.score) is found.action


@pytest.mark.parametrize("name", DISGUISES)
def test_no_disguise_saves_a_kit(assess, name):
    assert assess(DISGUISES[name](KIT, Random(1))).action is Action.BLOCK


def test_visible_links_and_text_do_not_lower_a_score(assess):
    padding = "<p>We make doors and windows from oak.</p><a href=/doors>Doors</a>" * 300
    assert assess(KIT + padding).score >= assess(KIT).score


@pytest.mark.parametrize("name", ["re-indenting", "renamed resource folder"])
def test_layout_changes_next_to_no_verdict(assess, corpus, name):
    rows = [row for row in islice(Corpus(corpus).pages("valid"), 0, None, 3) if len(row.html) < 60_000]
    changed = [
        row.url
        for row in rows
        if assess(row.html, row.url).action
        is not assess(DISGUISES[name](row.html, Random(1)), row.url).action
    ]
    assert sum(row.is_malicious for row in rows) > 30
    assert len(changed) <= len(rows) // 200


@pytest.mark.parametrize(
    ("url", "field", "action"),
    [
        ("https://learner.github.io/Netflix-Clone/", "email", Action.WARN),
        ("https://learner.github.io/Netflix-Clone/", "password", Action.BLOCK),
        ("https://learner.github.io/netflix-cyclone/", "email", Action.BLOCK),
    ],
)
def test_a_learners_copy_is_only_warned_of_unless_it_asks_for_a_secret(assess, url, field, action):
    html = (
        f"<title>Netflix</title><img src=logo.svg alt=Netflix><h1>Unlimited movies</h1><input type={field}>"
    )
    assert assess(html, url).action is action


@pytest.mark.parametrize(
    "host",
    [
        "52.14.201.9:8080",
        "k3j4h5g6f7d8s9a0q1w2e3r4t5y6u7i8.ui.nabu.casa",
        "main.d1x2k3c4q5e6z7.amplifyapp.com",
    ],
)
def test_a_host_that_nobody_chose_leaves_the_verdict_to_the_page(assess, host):
    assert assess("<title>Garden planner</title><div id=root></div>", host).action is Action.ALLOW
    assert assess(KIT, host).action is Action.BLOCK


@pytest.mark.parametrize(("host", "name"), [("www.gamestoy.com", "Games Toy"), ("netflix.quay.org", "Quay")])
def test_a_chance_likeness_yields_to_a_page_that_bears_its_own_name(assess, host, name):
    assert assess("<title>Welcome</title>", host).action is Action.WARN
    assert assess(f"<title>Welcome to {name}</title>", host).action is Action.ALLOW
