"""Everyday pages with a brand's name or an odd address that is not theirs to choose, each with a twin."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from features.address import AddressError, parse_address
from features.content import Content
from features.identity.site import site_of_host
from features.identity.tables.providers import PROVIDERS
from features.url.copies import original_of
from model.assessment import Action, Stance
from model.detector import Detector

DETECTOR = Detector.load()
CODE = "<title>HDFC Bank</title><h1>HDFC Bank</h1><form><input autocomplete=one-time-code></form>"
SIGN_IN = "<title>Sign in to PayPal</title><form action='{}'><input type=email><input type=password></form>"
OWN, AWAY = SIGN_IN.format("/session"), SIGN_IN.format("https://collector.test/")
SCARE = (
    "<title>Windows Defender Security Warning</title><p>Access to this PC has been blocked. Trojan spyware "
    "alert. Do not close this window. Call Microsoft support: 202 555 0100"
)
GMAIL = "<title>{}</title><input type=email placeholder='Gmail address'>"
ONEDRIVE = "<title>OneDrive</title><img alt=Microsoft src=logo.png><input type=password>"
STUB = "<script>location.replace('https://{}/')</script>"
ODD = "https://xk7q2vbt8w91-login.vercel.app/k3J4h5G6f7D8s9A0/index.html"
SIGNATURE = "X-Amz-Signature=" + "9f8e7d6c" * 8


def action(url, html=None, is_framed=False):
    address = parse_address(url)
    [verdict] = DETECTOR.assess_urls([address], Stance())
    if html is None or verdict.action is Action.BLOCK:
        return verdict.action
    return DETECTOR.assess_content(address, Content(html.encode(), is_framed=is_framed), Stance()).action


@pytest.mark.parametrize(
    ("honest", "hostile"),
    [
        (("secure-acs2ui.wibmo.com/v1/acs/creq", CODE), ("secure-acs2ui.notwibmo.com/v1/acs/creq", CODE)),
        (("geo.captcha-delivery.com/captcha/", OWN), ("geo.captcha-delivery.com.quay.test/captcha/", OWN)),
        (("paypal.taleo.net/login", OWN), ("paypal.taleo.net/login", AWAY)),
        (("paypal.zendesk.com/access", OWN), ("paypal.zendesk.com/access", SIGN_IN.format("next.php"))),
        (("www-paypal-com.translate.goog/signin", OWN), ("paypal--login-test.translate.goog/signin", OWN)),
        (
            ("www-paypal-com.translate.goog/?_x_tr_tl=es", OWN),
            ("www-paypal-com.translate.goog/?_x_tr_%68p=quay", OWN),
        ),
        (
            ("web.archive.org/web/2015/https://www.paypal.com/signin", OWN),
            ("web.archive.org/web/2015/https://www.paypal.com@quay.test/", OWN),
        ),
        (("t.co/2WZk2pXBLp", STUB.format("quay-books.org")), (ODD, STUB.format("quay-books.org"))),
        ((ODD, STUB.format("www.theguardian.com")), (ODD, STUB.format("quay.github.io"))),
        (
            (ODD, STUB.format("www.bbc.co.uk")),
            (ODD, STUB.format("www.bbc.co.uk") + "<script src=a.js></script>"),
        ),
        ((ODD, "<div id=player></div>", True), (ODD, "<div id=player></div>")),
        ((ODD, "<input type=search>", True), (ODD, "<input type=email><input type=password>", True)),
        (("fedex.quay-metrics.net/a", "<p>", True), ("fedex-login.net/a", "<p>", True)),
        (
            ("linktr.ee/rosiesbakery", "<title>Rosie Hale | Instagram, Facebook | Linktree</title>"),
            ("rosiesbakery.weebly.com", "<title>rosiesbakery | Facebook</title><input type=password>"),
        ),
        (
            ("next-auth.js.org/providers/facebook", "<title>Facebook | NextAuth.js</title>"),
            ("facebook-auth.vercel.app", "<title>Facebook | FacebookAuth</title>"),
        ),
        (("google-auth.readthedocs.io",), ("google-auth.vercel.app",)),
        (
            ("form.jotform.com/255447698738471", GMAIL.format("Google Classroom sign-up")),
            ("form.jotform.com/255447698738471", GMAIL.format("Google sign-in")),
        ),
        (
            ("quay-my.sharepoint.com/personal/a/_layouts/15/guestaccess.aspx", ONEDRIVE),
            ("quay.z13.web.core.windows.net/_layouts/15/guestaccess.aspx", ONEDRIVE),
        ),
        (("malwaretips.com/blogs/remove/", SCARE), ("quay-tips.com/blogs/remove/", SCARE)),
        (
            (f"parcel-delivery.s3.amazonaws.com/365bb2f95f247a68.pdf?{SIGNATURE}",),
            (f"parcel-delivery.s3.amazonaws.com/login.html?{SIGNATURE}",),
        ),
        (
            ("steamcdn-a.akamaihd.net/client/installer/Setup.exe",),
            ("steamcdn-b.akamaihd.net/client/Setup.exe",),
        ),
        (
            ("192-168-1-20.708502a34b0c304f072ba47bc3aeb475.plex.direct:32400/web/", "<title>Plex</title>"),
            ("192-168-1-20.708502a34b0c304f072ba47bc3aeb475.plex.direct:32400/web/", AWAY),
        ),
    ],
)
def test_the_honest_one_passes_and_its_twin_does_not(honest, hostile):
    assert action(*honest) is Action.ALLOW
    assert action(*hostile) is not Action.ALLOW


def test_a_translated_hosts_hyphens_are_restored():
    original = original_of(parse_address("www-quay--books-co-uk.translate.goog/a"))
    assert original.url == "https://www.quay-books.co.uk/a"


def test_no_provider_lends_names_to_strangers():
    assert [name for name in PROVIDERS if site_of_host(f"a.{name}").suffix == name] == []


PIECES = st.lists(
    st.sampled_from([*".-_@%[1é", "999", "0x", "xn--", "bbc", "co.uk", "paypal.com"]), max_size=6
)


@given(
    PIECES.map("".join),
    st.sampled_from(["{}.translate.goog", "web.archive.org/web/1/http://{}", "{}@a.test"]),
)
def test_any_host_that_a_page_or_an_address_names_gets_a_verdict(host, form):
    page = STUB.format(host)
    assert action(ODD, f"{page}<img src='//{host}/logo.png'>") in Action
    assert action(ODD, f"<img src='//{host}/logo.png'><input type=password>") in Action
    try:
        parse_address(url := "https://" + form.format(host))
    except AddressError:
        return
    assert action(url, page) in Action


def test_a_stub_that_leads_to_no_address_is_not_excused():
    assert action(ODD, STUB.format("999.1.1.1")) is not Action.ALLOW
