"""Products that people run themselves. Their sign-in page bears the maker's name, on the owner's address."""

import re

from features.address import Address
from features.identity.brands import Brand
from features.identity.provider import is_providers, is_vendors
from features.identity.site import Site
from features.page.fields import SECRETS, Ask
from features.page.markup import Markup

# Routers, printers and consoles, which are at home on private addresses only.
EQUIPMENT = frozenset(
    {
        "AT&T", "BT", "Bell Canada", "Bouygues Telecom", "CenturyLink", "Cox Communications",
        "Deutsche Telekom", "EE", "Etisalat", "Free Mobile", "Huawei", "KPN", "Kaspersky", "McAfee",
        "Movistar", "O2", "Optus", "Orange", "Proximus", "Rogers", "SFR", "Samsung", "Singtel", "Spectrum",
        "Swisscom", "T-Mobile", "TELUS", "TalkTalk", "Telcel", "Telecom Italia", "Telenet", "Telenor",
        "Telia", "Telstra", "Three UK", "Turkcell", "Verizon", "Vidéotron", "Virgin Media", "Vodafone",
        "Xfinity", "Xiaomi", "Ziggo",
    }
)  # fmt: skip
SERVERS = frozenset({"Atlassian", "GitLab"})

# Their name is on the sign-in pages that companies run, or rent, under their own domain.
VENDORS = frozenset({"Duo Security", "Microsoft", "Okta", "OneLogin", "Salesforce", "ShareFile", "Zoho"})

_GATEWAY_HOST = re.compile(
    r"(?:adfs|auth|autodiscover|citrix|exchange|extranet|fs|gateway|idp?|intranet|mail|okta|owa|portal|rds?"
    r"|rdweb|remote|sharepoint|sso|sts|vpn|webmail)\d*(?:\.|$)"
)
_MICROSOFT_PATH = re.compile(r"/(?:owa/|ecp/|adfs/|rdweb/|cookieauth\.dll|_forms/|_layouts/)", re.I)
# Where Shibboleth, SimpleSAMLphp, CAS, Keycloak, AD FS and PingFederate ask for the password.
_PROVIDER_PATH = re.compile(
    r"(?:/[\w-]+)?/(?:idp/(?:profile/|authn/|[\w/]*\w\.(?:ping|saml2)$)|module\.php/core/loginuserpass|cas/login$"
    r"|realms/[^/]+/(?:protocol|login-actions)/|adfs/(?:ls|oauth2)\b)",
    re.I,
)
_KITS_SCRIPT = re.compile(r"(?!/|(?:index|login|redirect)\.php).*\.php")
_WEBMAIL_PORTS = (2095, 2096)
_MAIL_HOST = re.compile(r"(?:web|e|own)?(?:mail|correo|posta|poczta)\d*(?:\.|$)")
_PRODUCTS = r"(?:webmail|mail|roundcube(?:mail)?|squirrelmail|horde|sogo|zimbra|rainloop|snappymail)"
_PAGE = r"/(?:(?:src/)?(?:index|login)\.\w{3,4}|login/?)?"
_WEBMAIL_PATH = re.compile(f"/{_PRODUCTS}{_PAGE}", re.I)
_MAIL_HOST_PATH = re.compile(f"(?:/{_PRODUCTS})?{_PAGE}|/owa/auth/logon\\.aspx", re.I)


def is_installation(brand: Brand, markup: Markup, address: Address, site: Site) -> bool:
    """Whether this may well be the brand's own product, and not a copy of its page."""
    if brand.name == "Microsoft":
        is_at_home = _MICROSOFT_PATH.match(address.path) is not None
    elif brand.name == "GitHub":
        is_at_home = site.subdomain.startswith("git") or site.is_private
    else:
        is_at_home = brand.name in SERVERS or (brand.name in EQUIPMENT and site.is_private)
    is_gateway = brand.name in VENDORS and _GATEWAY_HOST.match(site.subdomain) is not None
    return (is_at_home or (is_gateway and address.path.count("/") <= 4)) and _keeps_secrets(
        markup, address, site
    )


def speaks_for_clients(markup: Markup, address: Address) -> bool:
    """Whether this is a payment or bot check, or a rented sign-in, which shows the name of whoever pays."""
    if is_vendors(address):
        return _posts_home(markup, address)
    return is_providers(address)


def is_identity_provider(markup: Markup, address: Address, site: Site) -> bool:
    """Whether this is an organisation's single sign-on, which names the service that is being entered."""
    return _PROVIDER_PATH.match(address.path) is not None and _keeps_secrets(markup, address, site)


def is_own_webmail(markup: Markup, address: Address, site: Site) -> bool:
    """Whether this is where a domain's webmail belongs. Kits copy those pages to the letter."""
    is_mail_host = address.port in _WEBMAIL_PORTS or _MAIL_HOST.match(site.subdomain) is not None
    is_at_home = (_MAIL_HOST_PATH if is_mail_host else _WEBMAIL_PATH).fullmatch(address.path) is not None
    has_form = any(field.kind == "password" and field.action is not None for field in markup.fields)
    return is_at_home and has_form and _keeps_secrets(markup, address, site)


def _keeps_secrets(markup: Markup, address: Address, site: Site) -> bool:
    """A copy has to send what is typed to a script of its own, or to another site."""
    return not site.hosts_user_content and _posts_home(markup, address)


def _posts_home(markup: Markup, address: Address) -> bool:
    secrets = [field for field in markup.fields if field.ask in SECRETS]
    if any(field.ask is Ask.CARD for field in secrets):
        return False
    paths = {
        (field.action or "").partition("?")[0].removeprefix(f"https://{address.host}") for field in secrets
    }
    return not any("//" in path or _KITS_SCRIPT.fullmatch(path) for path in paths)
