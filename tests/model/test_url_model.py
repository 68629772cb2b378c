import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from features.address import parse_address
from features.organisation import Organisation
from model.assessment import Action, Sensitivity, Stance
from model.bundle import SHIPPED, Thresholds
from model.url_inputs import URL_FEATURES
from model.url_model import UrlModel
from model.url_reading import Reading
from model.url_rules import PRIVATE_MARGIN

MODEL = UrlModel.load(SHIPPED)
LURE = "paypal-login.secure-verify-4821.top/signin/update.php"
PLATFORMS = ("webflow.io", "vercel.app", "github.io", "pages.dev", "netlify.app", "weebly.com", "duckdns.org")
URLS = st.from_regex(
    r"([a-z0-9ü-]{1,12}\.){0,3}[a-z]{1,12}\.(com|top|github\.io|local)(:81)?/[ -~]{0,60}", fullmatch=True
).filter(lambda url: "--" not in url)


def judge(url, explain=False, **stance):
    return MODEL.judge([parse_address(url)], Stance(**stance), explain)[0]


@pytest.mark.parametrize("url", [LURE, "xkqzvbtw8271.cfd/jp/login.php", "45.33.21.7:41233/bin.sh"])
def test_a_plain_attack_is_blocked_with_reasons_and_its_vector(url):
    verdict = judge(url)
    assert verdict.action is Action.BLOCK
    assert verdict.reasons
    assert tuple(verdict.vector) == URL_FEATURES


@pytest.mark.parametrize(
    ("host", "brand"),
    [
        ("www.ammazon.com", "Amazon"),
        ("www.twittter.com", "Twitter"),
        ("www.linstagram.com", "Instagram"),
        ("www.youtobe.com", "YouTube"),
        ("pаypal.com", "PayPal"),
        ("www.mercadolbre.com.ar", "Mercado Libre"),
        ("www.santandar.com", "Santander"),
        ("www.kickstartr.com", "kickstarter.com"),
        ("reutters.com", "reuters.com"),
        ("https://www.chase.com@orchardtools.org/", "Chase"),
        ("https://www.paypal.com:443@45.33.21.7/", "PayPal"),
        ("paypal.harrowgate-joinery.com", "PayPal"),
        ("www.netflix.thistledownquilts.com", "Netflix"),
    ],
)
@pytest.mark.parametrize("sensitivity", Sensitivity)
def test_a_lookalike_is_flagged_and_offers_the_real_site(host, brand, sensitivity):
    verdict = judge(host, sensitivity=sensitivity)
    assert verdict.action is not Action.ALLOW
    assert (verdict.brand, verdict.reasons[0].code) == (brand, "lookalike_host")
    assert verdict.real_host in verdict.reasons[0].text


@pytest.mark.parametrize(
    "url",
    [
        "accounts.google.com/v3/signin/identifier?continue=https://mail.google.com/&flowName=GlifWebSignIn",
        "secure-login-verify.paypal.com/signin/update.php",
        "docs.google.com/forms/d/e/1FAIpQLSd4kT9zXw2Qb7mVn0pLr8YcHs3GfJuE6aNiKoB5tWxZyD1ReA/viewform",
        "bit.ly/3xKq9Zb",
        "sso.harrowgate-joinery.com/as/authorization.oauth2?client_id=hr&redirect_uri=https%3A%2F%2Fhr.a.com",
        "login.fernhillschool.org/saml/login?SAMLRequest=" + "fZJNb9swDIb%2Fiq" * 40,
        "www.thistledownquilts.com/wp-login.php",
        "mail.oakridgelegal.com/owa/auth/logon.aspx?replaceCurrent=1",
        "www.orchardtools.org/downloads/pruner-2.1-setup.exe",
        "https://anna.berg@orchardtools.org/",
        "www.swissport.com",
        "forbes-joinery.com",
        "codeload.github.com/harlowe/pruner/zip/refs/heads/main",
        "uc1a2b3c4d5e6f.dl.dropboxusercontent.com/cd/0/get/Ab3dE5fG7hI9jK1lM3nO/file?dl=1",
        "cdn.discordapp.com/attachments/123456789012345678/987654321098765432/notes.zip?ex=65a1",
        "3f9a1c7e-22b4-4d0a-9c11-8e7d5b6a4f20.filesusr.com/ugd/a1b2c3_9f8e7d6c5b4a39281706.pdf",
        "harlowe.sharepoint.com/:b:/s/Finance/EaB7kQ2xLm9NpR4tVw8YzCcB1dF5gH6jK3lM0nP?e=Xy12Ab",
        "gardenplanner-4f2a1.firebaseapp.com/__/auth/handler?apiKey=AIzaSy&authType=signInViaPopup",
        "u1234567.ct.sendgrid.net/ls/click?upn=u001.Ab3dE5fG7hI9jK1lM3nO5pQ7rS9tU",
        "github.harrowgate-joinery.com",
        "apple.orchardtools.org",
        "netflix.fandom.com/wiki/Main_Page",
        "paypal.docs.orchardtools.org",
        "bäckerei-müller.de",
        "пекарня-хлеб.рф",
    ],
)
def test_an_honest_address_is_allowed(url):
    assert judge(url).action is Action.ALLOW


@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_platform_is_guilty_as_a_whole(platform):
    for name in ("annas-bakery", "my-portfolio", "peterjones", "riverside-yoga", "recipe-book"):
        assert judge(f"{name}.{platform}").action is Action.ALLOW
    assert judge(f"xk2qzv8btw-7731.{platform}/a1/login.php?id=1").action is not Action.BLOCK


@pytest.mark.parametrize(
    ("url", "front_page"),
    [
        ("www.thistledownquilts.com/wp-includes/paypal/verify.php?a=1", "www.thistledownquilts.com"),
        ("http://quilts.pages.dev:8080/?login", "http://quilts.pages.dev:8080"),
        ("sites.google.com/view/quilts/login", "sites.google.com/view/quilts/login"),
    ],
)
def test_a_reading_also_scores_the_host_without_its_path(url, front_page):
    address = parse_address(url)
    reading = Reading(MODEL, address, Stance())
    assert [reading.margin, reading.host_margin] == MODEL.margins(
        [address, parse_address(front_page)]
    ).tolist()


@pytest.mark.parametrize(
    "url",
    ["www.thistledownquilts.com/wp-includes/js/paypal/signin/verify.php", "45.33.21.7:8443/verify/login.php"],
)
def test_a_bad_path_alone_leaves_the_last_word_to_the_page(url):
    assert judge(url).action is Action.WARN


@pytest.mark.parametrize(
    ("url", "action"),
    [
        ("sites.google.com/view/quilts", Action.ALLOW),
        ("storage.googleapis.com/quilts/setup.exe", Action.WARN),
        ("quilts.pages.dev", Action.WARN),
    ],
)
def test_a_name_in_a_big_services_path_is_warned_of_only_if_glaring(url, action):
    def action_at(block):
        thresholds = dict.fromkeys(Sensitivity, Thresholds(warn=0, block=block))
        model = UrlModel(replace(MODEL.part, thresholds=thresholds))
        return Reading(model, parse_address(url), Stance()).action

    assert (action_at(block=1), action_at(block=0)) == (action, Action.WARN)


@pytest.mark.parametrize("host", ["192.168.1.1:8080", "[fd00::1]", "nas", "paypal-login.local", "localhost"])
def test_a_private_address_is_no_evidence(host):
    address = parse_address(f"http://{host}/verify/bin.sh")
    assert MODEL.margins([address]).tolist() == [PRIVATE_MARGIN]
    verdict = judge(address.url, explain=True, sensitivity=Sensitivity.HIGH)
    assert (verdict.action, verdict.reasons) == (Action.ALLOW, ())


def test_the_organisation_is_protected_and_never_flagged():
    organisation = Organisation("Harrowgate", ("harrowgate.com", "secure-verify-4821.top"))
    assert judge("harrowgatte.com").action is Action.ALLOW
    verdict = judge("harrowgatte.com", organisation=organisation)
    assert (verdict.action, verdict.real_host) == (Action.WARN, "harrowgate.com")
    assert judge(LURE, organisation=organisation).action is Action.ALLOW


@pytest.mark.parametrize(
    ("url", "code", "words"),
    [
        ("45.33.21.7:41233/bin.sh", "ip_host", "45.33.21.7"),
        ("xkqzvbtw8271.cfd", "scam_like_name", "xkqzvbtw8271.cfd"),
        ("gardening.cfd", "abused_suffix", ".cfd"),
        ("thistledownquilts.com/wp-includes/js/paypal/signin/verify.php", "scam_like_path", "resembles"),
    ],
)
def test_a_reason_names_what_moved_the_score(url, code, words):
    assert words in {reason.code: reason.text for reason in judge(url, explain=True).reasons}[code]
    assert code not in {reason.code for reason in judge("thistledownquilts.com", explain=True).reasons}


@given(st.lists(URLS, min_size=1, max_size=5))
def test_a_verdict_is_the_same_alone_or_in_a_batch_and_is_always_explained(urls):
    addresses = list(map(parse_address, urls))
    verdicts = MODEL.judge(addresses, Stance(), explain=True)
    for address, verdict, row in zip(addresses, verdicts, MODEL.matrix(addresses), strict=True):
        reading = Reading(MODEL, address, Stance())
        alone = reading.explained
        assert reading.action is verdict.action
        assert (alone.action, alone.score) == (verdict.action, pytest.approx(verdict.score))
        assert 0 <= verdict.score <= 1
        assert verdict.reasons or verdict.action is Action.ALLOW
        assert list(verdict.vector.values()) == row.tolist()


def test_the_longest_address_and_the_empty_batch():
    assert judge(f"{'login.' * 100_000}a.top/{'verify/' * 100_000}", explain=True).reasons
    assert MODEL.judge([], Stance()) == []
    assert MODEL.matrix([]).shape == (0, len(URL_FEATURES))


def test_serving_imports_no_training_library():
    program = (
        "import sys; from model.detector import Detector; Detector.load();"
        "print([name for name in ('lightgbm', 'sklearn', 'scipy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    "url",
    [
        "cdn.discordapp.com/attachments/123456789012345678/987654321098765432/Invoice.exe",
        "3f9a1c7e-22b4-4d0a-9c11-8e7d5b6a4f20.filesusr.com/html/a1b2c3_9f8e7d6c5b4a39281706.html",
        "paypal-login.firebaseapp.com/__/auth/handler",
    ],
)
def test_a_services_link_excuses_no_program_page_or_lookalike(url):
    assert judge(url).action is not Action.ALLOW
