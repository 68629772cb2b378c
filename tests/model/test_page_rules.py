"""Each rule, with pages that trip it and honest twins that do not."""

import pytest

from features.address import parse_address
from features.content import Content
from features.organisation import Organisation
from features.page.page import read_page
from model.assessment import Action
from model.page_rules import RULES, rule_on_page
from model.popularity import UNKNOWN, Standing

URL = "https://www.harbour.org/a/"
ORGANISATION = Organisation("Norvale Freight", ("norvale.org",), ("Norvale",))
LISTED, POPULAR = Standing(1, 1, 1), Standing(7, 7, 3)
FORM = "<form><input type=email><input type=password></form>"
STEPS = "<p>I'm not a robot</p><ol><li>Press <kbd>Windows</kbd> + <kbd>R</kbd><li>Press Ctrl + V</ol>"
SCARE = (
    "<h1>Windows Defender security warning</h1><p>Your computer is infected. Do not restart it."
    "<p>Call Microsoft Support: +1 (202) 555-0100"
)
JAPANESE_SCARE = (
    "<h1>Windows Defender</h1><p>このPCへのアクセスはブロックされました。トロイの木馬です。"
    "サポートに電話してください: 0101-202-555-0100"
)
WINDOW = (
    "<div><div class=title-bar><i>□</i><i>✕</i></div><div><img src=lock.svg><span>{}</span></div>"
    "<iframe src=a.html></iframe></div>"
)
GUEST = f"<h1>Sign in to Zoom</h1>{FORM}"
POSTED = "<form action={}><input {}></form>"
PHRASE = "<textarea placeholder='Recovery phrase'></textarea>"


def ruling(html, url=URL, standing=UNKNOWN):
    return rule_on_page(read_page(parse_address(url), Content(html.encode()), ORGANISATION), standing)


HITS = [
    ("brand_off_domain", Action.WARN, f"<title>PayPal</title>{FORM}"),
    ("brand_off_domain", Action.WARN, "<title>USPS</title><input name=cardnumber>"),
    ("brand_off_domain", Action.WARN, "<title>Sign in - Google Accounts</title><input type=email>"),
    ("brand_off_domain", Action.WARN, f"<title>Harbour</title><h1>Log in to PayPal</h1>{FORM}"),
    ("brand_off_domain", Action.WARN, "<title>PayPal</title>" + POSTED.format("//paypal.com/a", "name=pwd")),
    ("brand_off_domain", Action.BLOCK, "<title>PayPal</title>" + POSTED.format("//other.net/", "name=pwd")),
    ("brand_off_domain", Action.BLOCK, "<title>PayPal</title>" + POSTED.format("next.php", "name=pwd")),
    ("brand_off_domain", Action.BLOCK, f"<title>PаyPаl</title>{FORM}"),
    ("organisation_copy", Action.BLOCK, f"<title>Norvale Freight sign in</title>{FORM}"),
    ("organisation_copy", Action.WARN, f"<title>Payslips at Norvale this month</title><p>Norvale</p>{FORM}"),
    ("asks_recovery_phrase", Action.WARN, PHRASE),
    ("asks_recovery_phrase", Action.WARN, "<h1>Import your wallet</h1><input name=mnemonic>"),
    ("asks_recovery_phrase", Action.BLOCK, f"<title>MetaMask</title>{PHRASE}"),
    ("asks_recovery_phrase", Action.WARN, f"<p>Copy them from your recovery sheet{'<input>' * 24}"),
    ("asks_recovery_phrase", Action.WARN, f"<label>{'Please now enter the ' * 3}seed phrase<textarea>"),
    ("secret_to_form_service", Action.BLOCK, POSTED.format("https://formspree.io/f/a", "type=password")),
    ("secret_to_form_service", Action.BLOCK, POSTED.format("mailto:a@collector.invalid", "name=cvv")),
    ("secret_to_form_service", Action.BLOCK, POSTED.format("//api.telegram.org/bot1:a/send", "name=pwd")),
    ("fake_human_check", Action.BLOCK, STEPS),
    ("fake_human_check", Action.BLOCK, f"<div hidden>{STEPS}</div>"),
    ("fake_human_check", Action.BLOCK, "Je ne suis pas un robot. Appuyez sur Windows + R, puis Ctrl + V."),
    ("fake_human_check", Action.BLOCK, "Confirma que no eres un robot. Pulsa Win + R. Pulsa Ctrl + V."),
    ("fake_human_check", Action.BLOCK, "Ik ben geen robot. Druk op Windows + R en dan op Ctrl + V."),
    ("fake_human_check", Action.BLOCK, "Confirm you are human. Open Terminal, then paste and hit Return."),
    ("fake_human_check", Action.BLOCK, "<title>Just a moment</title>Press Win + R, then Ctrl + V."),
    ("fake_human_check", Action.BLOCK, "Not a robot? Open File Explorer, press Ctrl + L and paste."),
    ("support_scare", Action.BLOCK, SCARE),
    ("support_scare", Action.WARN, "<h1>Virus alert</h1>Your Mac is infected. Call support: 202 555 0100"),
    (
        "support_scare",
        Action.WARN,
        "<script>alert('Virus found! Your PC is locked. Call support on 202 555 0100')</script>",
    ),
    ("support_scare", Action.WARN, JAPANESE_SCARE),
    ("drawn_browser_window", Action.BLOCK, WINDOW.format("https://steamcommunity.com/openid/login")),
    ("drawn_browser_window", Action.BLOCK, f"<div>🔒<b>https://accounts.google.com/signin</b>{FORM}</div>"),
    ("drawn_browser_window", Action.BLOCK, WINDOW.format("<input value=accounts.google.com>")),
    (
        "drawn_browser_window",
        Action.BLOCK,
        f"<div><i>🔒</i><input value=https://login.live.com/>{FORM}</div>",
    ),
    ("embedded_program", Action.WARN, "<a download=Invoice.ISO href='DATA:;base64,AAAA' hidden></a>"),
]


@pytest.mark.parametrize(("code", "action", "html"), HITS)
def test_a_deception_is_ruled_on(code, action, html):
    found = ruling(html)
    assert (found.action, found.reasons[0].code) == (action, code)


def test_every_rule_has_a_case():
    assert {code for code, _, _ in HITS} == {rule.indicator.code for rule in RULES}


@pytest.mark.parametrize(
    "html",
    [
        "<title>PayPal</title><p>A page that asks for nothing",
        "<title>PayPal</title><input type=email placeholder=Newsletter>",
        f"<title>PayPal | Harbour</title>{FORM}",
        f"<title>Norvale Freight buys two ships | Harbour</title>{FORM}",
        "<p>Never enter your recovery phrase on a website.</p><input type=search>",
        "<h1>Flash cards</h1><input name=mnemonic>",
        POSTED.format("https://formspree.io/f/a", "type=email") + FORM,
        POSTED.format("https://id.partner.org/login", "type=password"),
        "<h1>How to fix the sound</h1><p>Press Win + R, then paste the command.",
        f"<p>Press Win + R, then paste the command.{'<p>More advice.' * 90}<label>I'm not a robot</label>",
        f"<div><i class=close></i><input value=https://accounts.google.com/o/oauth2/auth>{FORM}</div>",
        f"<div><i class=close></i><code>https://accounts.google.com/o/oauth2/auth</code>{FORM}</div>",
        "<a download=rows.csv href='data:text/csv,a'>Export</a><a download=setup.exe href=setup.exe>Get</a>",
        f"<h1>How this scam works</h1>{STEPS}",
        "<p>Press Windows + R to open the Run dialog, then Ctrl + V.",
        "<label><input type=checkbox> I'm not a robot</label>",
        f"<h1>What scammers show you</h1>{SCARE}",
        f"<title>Harbour computer repairs</title>{SCARE}",
        "<p>If your computer is infected, call (202) 555-0111.",
        "<p>If your computer is infected, do not restart it. Call support on (202) 555-0111.",
        "<p>Press Win + R, then Ctrl + V.<textarea name=comment></textarea><label>I'm not a robot</label>",
        "<p>Complete the captcha, then open a terminal and paste the link.",
        f"<p>Type this week's words{'<input>' * 12}",
        f"<title>Log in</title>{FORM}<footer><img alt=PayPal src=paypal.png></footer>",
        WINDOW.format("https://www.harbour.org/demo"),
        "<div><button class=close>✕</button><p>youtube.com</p><iframe src=a.html></iframe></div>",
    ],
)
def test_an_honest_twin_is_not(html):
    assert ruling(html).action is Action.ALLOW


@pytest.mark.parametrize(
    ("html", "url", "standing", "action"),
    [
        (f"<title>PayPal</title>{FORM}", "http://192.168.1.5/", UNKNOWN, Action.WARN),
        (f"<title>PayPal</title>{FORM}", "https://paypal-help.org/", UNKNOWN, Action.WARN),
        (f"<title>Santander</title>{FORM}", "https://santander-leasing.org/", LISTED, Action.ALLOW),
        (f"<title>Netflix</title>{FORM}", URL, LISTED, Action.WARN),
        (f"<title>Netflix</title>{FORM}", URL, POPULAR, Action.ALLOW),
        (f"<title>Log in to PayPal</title>{FORM}", URL, POPULAR, Action.WARN),
        (f"<title>Norvale sign in</title>{FORM}", "https://norvale.payroll.org/", LISTED, Action.ALLOW),
        (f"<title>Norvale sign in</title>{FORM}", "http://wiki.internal/", UNKNOWN, Action.ALLOW),
        (f"<title>Norvale sign in</title>{FORM}", "https://norvale.pages.dev/", UNKNOWN, Action.BLOCK),
        ("<input placeholder=Password>", "https://harbour.weebly.com/", UNKNOWN, Action.BLOCK),
        ("<input placeholder=Password>", "https://harbour.github.io/", UNKNOWN, Action.ALLOW),
        ("<input type=password>", "https://harbour.weebly.com/", UNKNOWN, Action.ALLOW),
        (GUEST, "https://sso.harbour.org/cas/login?service=a", UNKNOWN, Action.ALLOW),
        (GUEST, "https://id.harbour.org/auth/realms/staff/protocol/saml", UNKNOWN, Action.ALLOW),
        (GUEST, "https://harbour.pages.dev/cas/login", UNKNOWN, Action.WARN),
        (
            GUEST.replace("<form", "<form action=a.php"),
            "https://harbour.org/cas/login",
            UNKNOWN,
            Action.BLOCK,
        ),
        (f"<title>Zoom</title>{GUEST}", "https://sso.harbour.org/cas/login", UNKNOWN, Action.WARN),
        (PHRASE, URL, LISTED, Action.ALLOW),
        (PHRASE, "https://wallet.pages.dev/", LISTED, Action.WARN),
    ],
)
def test_the_host_matters(html, url, standing, action):
    assert ruling(html, url, standing).action is action
