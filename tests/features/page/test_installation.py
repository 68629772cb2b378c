import pytest

from features.address import MAX_URL_LENGTH, parse_address
from features.content import Content
from features.identity.site import site_of
from features.page.document import Document
from features.page.installation import is_identity_provider


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/idp/startSSO.ping", True),
        ("/idp/a1/resume/as/authorization.ping", True),
        ("/idp/.ping", False),
        ("/idp/" + "p" * (MAX_URL_LENGTH - 100), False),
    ],
    ids=range(4),
)
def test_a_providers_path_is_known_at_any_length(path, expected):
    address = parse_address(f"https://sso.company.example{path}")
    markup = Document(Content(b"<form><input type=password></form>")).markup
    assert is_identity_provider(markup, address, site_of(address)) is expected
