import pytest

from addon.console.reach import Scope, entry_for
from features.address import parse_address


@pytest.mark.parametrize(
    ("url", "page", "site"),
    [
        ("https://www.shop.example/a/b?id=*", "www.shop.example/a/b", "shop.example"),
        ("http://shop.example:8000/", "shop.example:8000/", "shop.example"),
        ("https://shop.example/app/login;jsessionid=*", "shop.example/app", "shop.example"),
        (f"https://shop.example/app/{'x' * 2000}", "shop.example/app", "shop.example"),
        ("http://[2001:db8::1]/a", "[2001:db8::1]/a", "[2001:db8::1]"),
        ("https://tenant.github.io/x?id=*", "tenant.github.io/x", "tenant.github.io"),
        (
            "https://sites.google.com/view/tenant/home",
            "sites.google.com/view/tenant/home",
            "sites.google.com/view/tenant",
        ),
        # Never a whole platform or popular site.
        ("https://forms.office.com/Pages/ResponsePage.aspx?id=*", None, None),
        ("https://github.io/", None, None),
        ("https://popular.example/url?q=*", None, None),
        ("https://popular.example/", None, None),
        ("https://popular.example/old/page", "popular.example/old/page", "popular.example/old/page"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_the_entry_for_a_logged_address(url, page, site):
    assert [entry_for(parse_address(url), scope, "popular" in url) for scope in Scope] == [page, site]


def test_a_whole_address_singles_out_a_page_on_a_shared_host():
    address = parse_address("https://popular.example/form?id=7")
    assert entry_for(address, Scope.SITE, True, is_masked=False) == "popular.example/form?id=7"
