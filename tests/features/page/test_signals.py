"""Each signal that is weighed, with a page that raises it and an honest twin that does not."""

import pytest

from features.address import parse_address
from features.content import Content
from features.host import HOST_SIGNALS
from features.page.page import read_page
from features.page.signals import SIGNALS
from features.page.signals.signal import reason_for

URL = "https://www.harbour.org/"
PASSWORD = "<input type=password>"
BY_NAME = {signal.name: signal for signal in SIGNALS}


def form(action):
    return f"<form action='{action}'>{PASSWORD}</form>"


# A page is HTML, or an address and HTML.
CASES = {
    "brand_strength": ("<title>PayPal</title>", "<title>Pay with PayPal</title>"),
    "brand_presented": ("<title>PayPal</title>", "<title>Why I left PayPal</title>"),
    "brand_in_title": ("<meta property=og:site_name content=Netflix>", "<h1>Netflix</h1>"),
    "brand_in_body": ("<input placeholder='Apple ID'>", "<input type=search placeholder='Apple ID'>"),
    "brand_in_address": (
        (f"{URL}paypal/", "<title>PayPal</title>"),
        (f"{URL}paypal/", "<title>Fees</title>"),
    ),
    "brand_borrowed": (
        "<title>PayPal</title><img src=//www.paypalobjects.com/a.png>",
        "<title>Donate</title><img src=//www.paypalobjects.com/a.png>",
    ),
    "brand_disguised": ("<title>Çoinbase</title>", "<title>Coinbase à Paris</title>"),
    "title_ornate": ("<title>𝗟𝗼𝗴𝗶𝗻</title>", "<title>Café ☕</title>"),
    "title_sign_in": ("<title>会員ログイン</title>", "<title>Design in wood</title>"),
    "named_source": (
        "<title>Smallbank</title><link rel=icon href=https://smallbank.org/a.ico>",
        "<title>Harbour and Smallbank</title><link rel=icon href=https://smallbank.org/a.ico>",
    ),
    "on_platform": (("https://harbour.netlify.app/", ""), ("https://www.netlify.com/", "")),
    "names_own_site": (
        "<title>Harbour | Sign in</title>",
        ("https://harbour.github.io/", "<title>Harbour</title>"),
    ),
    "asks_secret": (PASSWORD, "<input type=email>"),
    "asks_card": ("<input name=cardNumber>", "<input name=orderNumber>"),
    "asks_phrase": (
        f"<p>Enter your recovery phrase</p>{'<input>' * 12}",
        "<p>Never enter your recovery phrase</p><textarea name=comment></textarea>",
    ),
    "asks_user": ("<input name=username>", "<input name=quantity>"),
    "more_secret_kinds": (f"{PASSWORD}<input name=ssn>", PASSWORD * 2),
    "password_unmasked": ("<input placeholder=Password>", f"<input placeholder=Password>{PASSWORD}"),
    "caption_disguised": ("<input placeholder=Pass*word>", "<input placeholder='Password *'>"),
    "address_prefilled": ("<input value=kim@firm.org>", "<input placeholder=kim@firm.org>"),
    "secret_to_foreign": (form("//other.net/a"), form("https://id.harbour.org/a")),
    "secret_to_loose_script": (form("next.php"), form("/account/session.php")),
    "form_token": ("<input type=hidden name=csrf_token>", "<input type=hidden name=next>"),
    "lure_threat": ("<p>Your account has been <b>sus</b>pended", "<p>Service is suspended on Sundays"),
    "lure_verify": ("<p>Verify your identity", "<p>Scammers will ask you to verify your identity"),
    "lure_retry": ("<p hidden>Please enter your correct password", "<p>Please enter your password"),
    "lure_document": ("<p>Sign in to view the document", "<p>Read the documentation"),
    "lure_mailbox": (
        f"<title>Webmail</title>{form('/login/')}",
        ("https://webmail.harbour.org/", f"<title>Webmail</title>{form('/login/')}"),
    ),
    "lure_appeal": ("<p>Submit an appeal", "<p>Our winter appeal"),
    "lure_parcel": ("<p>Pay the redelivery fee", "<p>Delivery is free"),
    "lure_prize": ("<p>Claim your prize", "<p>A prize-winning cheese"),
    "lure_wallet": ("<p>Validate your wallet", "<p>A leather wallet"),
    "lure_scare": ("<p>Your computer is infected", "<p>Is your computer infected?"),
    "lure_phrases": ("<p>Claim your prize", "<a>Forgot your password?</a>"),
    "lure_sign_in": ("<a>Forgot your password?</a>", "<p>We forgot the time"),
    "warns_of_fraud": ("<title>A new phishing mail</title>", "<h1 hidden>A new phishing mail</h1>"),
    "dead_links": ("<a href=#>Help</a>", "<a href=#help>Help</a>"),
    "foreign_icon": (
        "<link rel=canonical href=https://smallbank.org/>",
        ("https://harbour.webflow.io/", "<link rel=icon href=https://cdn.website-files.com/a.ico>"),
    ),
    "hidden_frames": ("<iframe width=0 src=//other.net/></iframe>", "<iframe src=//other.net/></iframe>"),
    "meta_refresh_elsewhere": (
        "<meta http-equiv=Refresh content='0; URL=https://other.net/'>",
        "<meta http-equiv=refresh content='0; url=/home'>",
    ),
    "script_redirect_elsewhere": (
        "<script>location.href = 'https://other.net/'</script>",
        "<script>location.href = '/home'</script>",
    ),
    "no_index": ("<meta name=robots content=NOINDEX>", "<meta name=robots content=index>"),
    "embedded_pictures": ("<img src='data:image/png;base64,AA'>", "<img src='data:image/gif;base64,AA'>"),
}


def page_of(case):
    url, html = (URL, case) if isinstance(case, str) else case
    return read_page(parse_address(url), Content(html.encode()))


@pytest.mark.parametrize("name", CASES)
def test_a_signal_fires_and_its_twin_does_not(name):
    hit, twin = map(page_of, CASES[name])
    assert BY_NAME[name].measure(hit) > 0
    assert BY_NAME[name].measure(twin) == 0


def test_every_weighed_signal_has_a_case():
    weighed = {signal.name for signal in SIGNALS if signal.bearing is not None}
    assert weighed - {signal.name for signal in HOST_SIGNALS} == set(CASES)


def test_every_reason_can_be_worded():
    page = page_of(f"<title>PayPal</title>{form('//other.net/')}")
    texts = {signal.name: reason_for(signal.indicator, page).text for signal in SIGNALS if signal.indicator}
    assert texts["secret_to_foreign"] == "It sends your password to other.net."
    assert "PayPal" in texts["brand_strength"]


def test_a_site_builders_signature_is_no_sign_of_a_copy():
    html = b"<link rel=icon href=https://www.wix.com/favicon.ico><p>Copyright Quay. Created with Wix.com"
    assert BY_NAME["named_source"].measure(read_page(parse_address(URL), Content(html))) == 0


@pytest.mark.parametrize(
    ("labels", "count"),
    [
        ("<p>Your email password", 1),
        ("<p>Your email<p>Password", 0),
        ("<p>邮箱登录", 1),
        ("<p>邮箱<p>登录", 0),
    ],
)
def test_two_labels_of_a_form_make_no_lure(labels, count):
    assert BY_NAME["lure_mailbox"].measure(page_of(labels + PASSWORD)) == count
