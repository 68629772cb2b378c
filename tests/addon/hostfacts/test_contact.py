from datetime import date
from pathlib import Path

import certifi
import pytest
from cryptography import x509

from addon.hostfacts.contact import with_certificate
from features.host import HostFacts, Validation
from tests.addon.loopback import certificate, days_ago


@pytest.fixture
def today(one_day):
    return HostFacts(days_ago(0).date())


@pytest.mark.parametrize(
    ("policies", "validation"),
    [
        ([], None),
        (["1.3.6.1.4.1.99999.1"], None),
        (["1.3.6.1.4.1.99999.1", "2.23.140.1.2.1"], Validation.DOMAIN),
        (["2.23.140.1.2.2"], Validation.ORGANISATION),
        (["2.23.140.1.2.3"], Validation.INDIVIDUAL),
        (["2.23.140.1.2.2", "2.23.140.1.1"], Validation.EXTENDED),
    ],
)
def test_validation_comes_from_the_stated_policy(today, policies, validation):
    facts = with_certificate(today, certificate(policies=policies))
    assert (facts.validation, facts.certificate_days, facts.issuer) == (validation, 10, "Test Issuer")


@pytest.mark.parametrize(
    ("name", "issuer"), [("CN=R1", "R1"), ("C=NL", None), ("O=A\\00\\1b[2J\\0aB", "A [2J B")]
)
def test_the_issuer_is_plain_text(today, name, issuer):
    assert with_certificate(today, certificate(name)).issuer == issuer


@pytest.mark.filterwarnings("ignore:Parsed a")
def test_the_public_roots_are_all_read(today):
    roots = x509.load_pem_x509_certificates(Path(certifi.where()).read_bytes())
    facts = [with_certificate(today, root) for root in roots]
    assert all(each.issuer and each.certified < each.certified_until for each in facts)
    assert ("Internet Security Research Group", date(2015, 6, 4)) in [(f.issuer, f.certified) for f in facts]
