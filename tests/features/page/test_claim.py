import pytest

from features.address import parse_address
from features.content import Content
from features.identity.brands import all_brands
from features.page.installation import EQUIPMENT, SERVERS, VENDORS
from features.page.page import read_page

URL = "https://www.greenfield-joinery.org/a/"
FORM = "<form><input type=email><input type=password></form>"


def presented(html, url=URL):
    claim = read_page(parse_address(url), Content((html + FORM).encode())).claim
    return claim.brand.name if claim and claim.presents else None


@pytest.mark.parametrize(
    ("html", "brand"),
    [
        ("<title>Log in to your PayPal account</title>", "PayPal"),
        ("<title>PayPal | Send money, pay online</title>", "PayPal"),
        ("<title>P a y P a l</title>", "PayPal"),
        ("<title>PayPaI login</title>", "PayPal"),
        ("<title>Çoinbase</title>", "Coinbase"),
        ("<title>𝗠𝗲𝘁𝗮𝗠𝗮𝘀𝗸</title>", "MetaMask"),
        ("<title>Apple ID</title>", "Apple"),
        ("<title>Espace client - Crédit Agricole</title>", "Crédit Agricole"),
        ("<title>Amazonログイン</title>", "Amazon"),
        ("<script>document.title = 'Netflix'</script>", "Netflix"),
        ("<title>Login</title><h1>Pay<i hidden>zq</i>Pal</h1>", "PayPal"),
        ("<title>Login</title><img src=a.png alt='Netflix logo'>", "Netflix"),
        ("<title>Home</title><h2>Sign in to access AT&T Mail and Currently.com</h2>", "AT&T"),
        ("<title>Sign in</title><img src=https://aadcdn.msftauth.net/a/microsoft_logo.svg>", "Microsoft"),
        ("<title>Sign in</title><img src=https://www.paypalobjects.com/logo/pp.png>", "PayPal"),
        ("<title>PayPal login: how to sign in</title>", "PayPal"),
        ("<link rel=icon href=https://www.paypalobjects.com/a.ico><p>© 2026 PayPal, Inc.</p>", "PayPal"),
    ],
)
def test_a_page_that_speaks_as_a_brand(html, brand):
    assert presented(html) == brand


@pytest.mark.parametrize(
    "html",
    [
        "<title>Sign in with Google</title>",
        "<title>Sign in</title><button><img src=https://www.gstatic.com/logo/g.png></button>",
        "<title>Sign in</title><img src=https://cdn.shopify.com/s/files/1/logo.png>",
        "<title>Quay Books</title><img src=https://www.paypalobjects.com/logo/pp.png>",
        "<title>Login</title><img src=g.png alt=Google><a href=/g>Continue with Google</a>",
        "<title>Login</title><a href=https://facebook.com/joinery><img src=f.png alt=Facebook></a>",
        "<title>Payment</title><img src=a.png alt=Mastercard><img src=b.png alt=PayPal>",
        "<title>How to sign in to your PayPal account</title><h1>How to sign in to your PayPal account</h1>",
        "<title>Netflix login not working</title><h1>Netflix login not working</h1>",
        "<title>Sign in to Amazon River Lodges</title><h1>Amazon River Lodges</h1>",
        "<title>Apple Valley Dental</title><h1>Apple Valley Dental</h1><p>© Apple Valley Dental</p>",
        "<title>Sign in - BackupNest for Microsoft 365</title>",
        "<title>Login</title><p>© 2026 Greenfield Joinery</p><a href=/f>Facebook</a>",
    ],
)
def test_a_page_that_only_mentions_one(html):
    assert presented(html) is None


@pytest.mark.parametrize(
    ("title", "at_home", "elsewhere"),
    [
        ("Sign in to Microsoft", "https://login.microsoftonline.com/", "https://a.web.core.windows.net/"),
        ("Sign in - Google", "https://accounts.google.com/", "https://sites.google.com/view/a/"),
        ("Microsoft Outlook", "https://mail.firm.org/owa/auth/logon.aspx", "https://firm.org/files/owa/"),
        ("Sign in to GitLab", "https://code.firm.org/users/sign_in", "https://code.netlify.app/"),
        ("Okta sign in", "https://sso.firm.org/login/", "https://okta-sso.firm.org/"),
        ("Vodafone", "http://192.168.0.1/", "https://firm.org/"),
    ],
)
def test_where_a_brand_or_its_product_is_at_home(title, at_home, elsewhere):
    assert presented(f"<title>{title}</title>", at_home) is None
    assert presented(f"<title>{title}</title>", elsewhere) is not None


@pytest.mark.parametrize("action", ["next.php", "https://collector.invalid/owa/auth.owa"])
def test_a_product_that_gives_the_password_away_is_a_copy(action):
    html = f"<title>Microsoft Outlook</title><form action={action}><input type=password></form>"
    assert presented(html, "https://mail.firm.org/owa/") == "Microsoft"


def test_an_error_page_claims_nothing_unless_it_asks():
    html = "<title>Microsoft Azure | Error 404</title>"
    assert read_page(parse_address(URL), Content(html.encode())).claim is None
    assert read_page(parse_address(URL), Content((html + FORM).encode())).claim is not None


def test_every_product_is_a_known_brand():
    assert {brand.name for brand in all_brands()} >= EQUIPMENT | SERVERS | VENDORS


def test_a_guide_that_takes_no_details_does_not_speak_as_the_brand():
    guide = Content(b"<title>Gmail login: how to sign in</title><h1>Gmail login: how to sign in</h1>")
    assert not read_page(parse_address(URL), guide).claim.presents
