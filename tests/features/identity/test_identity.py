import pytest

from features.address import parse_address
from features.identity.brands import all_brands, brands_in, owner_of, owns
from features.identity.lookalike import lookalike_of
from features.identity.site import MAX_HOST_LENGTH, site_of
from features.organisation import Organisation


def lookalike(host, organisation=None):
    return lookalike_of(address := parse_address(host), site_of(address), organisation)


@pytest.mark.parametrize(
    ("host", "kind"),
    [
        ("www.ammazon.com", "letter_doubled"),
        ("www.twittter.com", "letter_doubled"),
        ("www.linstagram.com", "letter_added"),
        ("www.youtobe.com", "letter_replaced"),
        ("facebok.test", "letter_dropped"),
        ("nteflix.test", "letters_swapped"),
        ("аррӏе.test", "homograph"),
        ("sbionline.test", "swapped_words"),
        ("paypal-login.test", "brand_plus_bait"),
        ("paypal.com.a.example", "brand_as_subdomain"),
        ("northwind-login.test", "brand_plus_bait"),
    ],
)
def test_strong_lookalikes(host, kind):
    found = lookalike(host, Organisation("Northwind", ("northwind.example",)))
    assert (found.kind, found.strong) == (kind, True)


@pytest.mark.parametrize("host", ["finance.test", "münchen.test", "lithub.test", "netflix.github.io"])
def test_honest_names(host):
    found = lookalike(host)
    assert not (found and found.strong)


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("www.amazon.be", "Amazon"),
        ("www.expedia.co.in", "Expedia"),
        ("www.airbnb.com.ua", "Airbnb"),
        ("auth.ticketmaster.dk", "Ticketmaster"),
        ("www.dhl.lv", "DHL"),
        ("www.sparkasse-koelnbonn.de", "Sparkasse"),
        ("www.berliner-volksbank.de", "Volksbank"),
        ("sparkasse-sicherheit.test", None),
    ],
)
def test_owners(host, name):
    owner = owner_of(parse_address(host))
    assert (owner and owner.name) == name


def test_every_name_finds_its_brand():
    assert [name for brand in all_brands() for name in brand.names if brand not in brands_in(name)] == []


def test_every_brand_owns_its_home():
    assert [brand.name for brand in all_brands() if not owns(brand, parse_address(brand.home))] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Çoinbase", [("Coinbase", False)]),
        ("P a y P a l", [("PayPal", False)]),
        ("𝐖𝐞𝐥𝐥𝐬 Far\u200bgo", [("Wells Fargo", False)]),
        ("三井住友カードにログイン", [("SMBC", False)]),
        ("Apple ID", [("Apple", False)]),
        ("apple pie", [("Apple", True)]),
        ("Acorn", []),
    ],
)
def test_mentions(text, expected):
    assert [(brand.name, brand.is_word) for brand in brands_in(text)] == expected


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("a.b.example.co.uk", "example.co.uk"),
        ("a.weebly.com", "a.weebly.com"),
        ("www.weebly.com", "weebly.com"),
        ("sites.google.com/view/x/home", "sites.google.com/view/x"),
        ("linktr.ee/x", "linktr.ee/x"),
        ("linktr.ee/login", "linktr.ee"),
    ],
)
def test_sites(url, name):
    assert site_of(parse_address(url)).name == name


def test_a_label_is_searched_only_as_far_as_dns_allows():
    def found(padding):
        return lookalike(f"{'x' * padding}-paypal-login.test")

    assert (found(200).name, found(MAX_HOST_LENGTH)) == ("PayPal", None)
    assert lookalike(f"{'paypal-paypall-' * 100_000}a.test").name == "PayPal"


def test_the_owner_of_a_host_of_a_million_labels():
    def owner(domain):
        return owner_of(parse_address(f"{'a.' * 1_000_000}{domain}"))

    assert (owner("paypal.com").name, owner("notpaypal.com")) == ("PayPal", None)


@pytest.mark.parametrize(
    ("host", "is_store"),
    [
        ("s3.amazonaws.com", True),
        ("s3-eu-west-1.amazonaws.com", True),
        ("s3.dualstack.eu-west-1.amazonaws.com", True),
        ("s3.a.b.c.wasabisys.com", False),
        pytest.param(f"s3{'-a' * 500_000}.b.c.wasabisys.com", False, id="half a million hyphens"),
    ],
)
def test_the_first_folder_of_an_object_store_is_a_tenant(host, is_store):
    assert site_of(parse_address(f"{host}/quilts/a.html")).is_path_tenant is is_store
