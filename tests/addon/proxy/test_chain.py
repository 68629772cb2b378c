"""Sites that leave out an intermediate certificate."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID, ExtendedKeyUsageOID

from certs.authority import new_key
from tests.rig.filter import Filter
from tests.rig.scripted import SCRIPTED

BODY = b"<p>Hello"
FETCH = "proxy.fetch_intermediates = true\n"
SETTINGS = FETCH + '[[groups]]\nname = "all"\nnetworks = ["127.0.0.0/8"]\nblock = ["listed.example.com"]\n'
BINARY = ("Content-Type", "application/octet-stream")


def issue(issuer=None, host=None, use=ExtendedKeyUsageOID.SERVER_AUTH, days=1, like=None):
    """A site's certificate if `host` is given, else an authority's. It names its issuer's `url`."""
    key, title, now = new_key(), secrets.token_hex(4), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={title}")
    made = SimpleNamespace(key=key, name=name, url=f"http://pki.example.com/{title}")
    if like:
        made.name, made.url = like.name, like.url
    signer = issuer or made
    start, end = now - timedelta(9), now + timedelta(days)
    draft = x509.CertificateBuilder(signer.name, made.name, key.public_key(), 1, start, end)
    draft = draft.add_extension(x509.BasicConstraints(not host, None), True)
    draft = draft.add_extension(x509.KeyUsage(True, *[False] * 4, not host, *[False] * 3), True)
    where = x509.UniformResourceIdentifier(signer.url)
    access = [x509.AccessDescription(AuthorityInformationAccessOID.CA_ISSUERS, where)]
    extensions = [x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.key.public_key())]
    extensions += [x509.AuthorityInformationAccess(access), x509.ExtendedKeyUsage([use])] if issuer else []
    extensions += [x509.SubjectAlternativeName([x509.DNSName(host)])] if host else []
    for extension in extensions:
        draft = draft.add_extension(extension, False)
    made.certificate = draft.sign(signer.key, hashes.SHA256())
    return made


ROOT = issue()


def running(web, folder, settings):
    (roots := folder / "root.pem").write_bytes(ROOT.certificate.public_bytes(Encoding.PEM))
    arguments = ("--upstream", web.url, "--upstream-ca", str(roots))
    return Filter(folder / "home", *arguments, settings=settings, program=SCRIPTED)


@pytest.fixture(scope="module")
def fetching(web, tmp_path_factory):
    with running(web, tmp_path_factory.mktemp("chain"), SETTINGS) as proxy:
        yield proxy


def serve(web, site, issuer, *sent, name=None, **options):
    host = site.removeprefix("https://")
    leaf = issue(issuer, name or host, **options)
    web.present_chain(host, leaf.key, [link.certificate for link in (leaf, *sent)])
    return web.page(f"{site}/", BODY)


def publish(web, authority, encode=lambda certificate: certificate.public_bytes(Encoding.DER)):
    web.page(authority.url, encode(authority.certificate), BINARY)
    return authority


def test_by_default_nothing_is_fetched_but_one_that_another_site_sent_is_used(web, site, tmp_path):
    middle = publish(web, issue(ROOT))
    with running(web, tmp_path, "") as proxy:
        answer = proxy.fetch(url := serve(web, site, middle))
        assert answer.status == 502 and "fetch_intermediates = true" in answer.text
        assert proxy.fetch(serve(web, "https://complete.example", middle, middle)).body == BODY
        assert proxy.fetch(url).body == BODY
        forger = SimpleNamespace(key=new_key(), name=middle.name, url=middle.url)
        assert proxy.fetch(serve(web, site, forger)).status == 502
    assert not web.asked(middle.url)


def test_a_fetched_one_outlasts_a_restart(web, site, tmp_path):
    middle = publish(web, issue(ROOT))
    url = serve(web, site, middle)
    for settings in (FETCH, ""):
        with running(web, tmp_path, settings) as proxy:
            assert proxy.fetch(url).body == BODY
    (request,) = web.asked(middle.url)
    assert site.removeprefix("https://") not in str(request.headers)


def test_a_kept_one_does_not_hide_its_successor_of_the_same_name(fetching, web, site):
    old = issue(ROOT)
    assert fetching.fetch(serve(web, site, old, old)).body == BODY
    assert fetching.fetch(serve(web, site, publish(web, issue(ROOT, like=old)))).body == BODY


@pytest.mark.parametrize(("is_published", "status"), [(True, 200), (False, 502)])
def test_many_connections_share_one_download_also_one_that_fails(fetching, web, site, is_published, status):
    middle = publish(web, issue(ROOT)) if is_published else issue(ROOT)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(fetching.fetch, [serve(web, site, middle)] * 12))
    assert {answer.status for answer in answers} == {status}
    assert len(web.asked(middle.url)) == 1


@pytest.mark.parametrize("is_redirected", [False, True])
@pytest.mark.parametrize("host", ["{own}", "pki.internal", "listed.example.com", "odd.example.com:8080"])
def test_no_private_listed_or_odd_address_is_asked(fetching, web, site, host, is_redirected):
    middle = issue(ROOT)
    public, middle.url = (
        middle.url,
        middle.url.replace("pki.example.com", host.format(own=web.authority_text)),
    )
    forbidden = publish(web, middle).url
    if is_redirected:
        middle.url = web.page(public, "", ("Location", forbidden), status=302)
    assert fetching.fetch(serve(web, site, middle)).status == 502
    assert not web.asked(forbidden) and len(web.asked(public)) == is_redirected


def test_nothing_is_fetched_for_a_request_that_is_blocked(fetching, web, site):
    middle = publish(web, issue(ROOT))
    assert fetching.fetch(f"{serve(web, site, middle)}verdict_block").action == "block"
    assert not web.asked(middle.url)


@pytest.mark.parametrize(
    "encode",
    [
        lambda certificate: certificate.public_bytes(Encoding.DER),
        lambda certificate: certificate.public_bytes(Encoding.PEM),
        lambda certificate: pkcs7.serialize_certificates([certificate], Encoding.DER),
    ],
)
def test_missing_ones_are_fetched_once_and_the_upload_goes_through(fetching, web, site, encode):
    middle = publish(web, issue(publish(web, issue(ROOT))), encode)
    url = serve(web, site, middle)
    assert [fetching.fetch(url, "POST", body=b"a=1").body for _ in range(2)] == [BODY, BODY]
    assert len(web.asked(middle.url)) == 1 and len(web.asked(url)) == 2


@pytest.mark.parametrize(
    ("authority", "options"),
    [
        (lambda web: publish(web, issue()), {}),
        (lambda web: publish(web, issue(publish(web, issue()))), {}),
        (lambda web: publish(web, issue(ROOT, use=ExtendedKeyUsageOID.EMAIL_PROTECTION)), {}),
        (lambda web: publish(web, issue(ROOT, "a-site.example")), {}),
        (lambda web: publish(web, issue(ROOT, days=-1)), {}),
        (lambda web: publish(web, issue(ROOT), lambda _: b"<p>No such file"), {}),
        (lambda web: publish(web, issue(ROOT)), {"name": "other.example"}),
        (lambda web: publish(web, issue(ROOT)), {"days": -1}),
    ],
)
def test_what_is_fetched_excuses_no_other_fault(fetching, web, site, authority, options):
    answer = fetching.fetch(url := serve(web, site, authority(web), **options))
    assert answer.status == 502 and "accepted_certificates" in answer.text
    assert not web.asked(url)
