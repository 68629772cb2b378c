"""Downloading the issuer that a site's certificate names, while a client waits for that site."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID

from addon.errors import UserError
from addon.settings.schema import ProxySettings
from features.address import Address, parse_address

MAX_FILE_BYTES = 64 * 1024
FETCH_SECONDS = 10
"""For one file, with its redirects."""
RECENT_SECONDS = 60
"""How long an address is not asked again, whatever came of it."""
MAX_RECENT = 128

UNREADABLE = (
    ValueError,
    UnsupportedAlgorithm,
    x509.InvalidVersion,
    x509.DuplicateExtension,
    x509.UnsupportedGeneralNameType,
)


class Issuers:
    """The address is a stranger's word, since the certificate that holds it is not verified yet."""

    def __init__(self) -> None:
        self._recent: dict[str, asyncio.Task[list[x509.Certificate]]] = {}

    def named_in(self, certificate: x509.Certificate) -> list[x509.Certificate]:
        """What has lately come from the address in `certificate`."""
        download = self._recent.get(_issuer_url(certificate) or "")
        return download.result() if download and download.done() else []

    def untried(self, chain: Iterable[x509.Certificate]) -> str | None:
        """The first address in `chain` that may still bring something."""
        urls = filter(None, map(_issuer_url, chain))
        return next((url for url in urls if not (url in self._recent and self._recent[url].done())), None)

    async def fetch(self, url: str, settings: ProxySettings, is_blocked: Callable[[Address], bool]) -> bool:
        """Whether it held certificates. The connections that a browser opens at once share one download."""
        if url not in self._recent:
            if len(self._recent) >= MAX_RECENT:
                return False
            self._recent[url] = asyncio.create_task(_download(url, settings, is_blocked))
            asyncio.get_running_loop().call_later(RECENT_SECONDS, self._recent.pop, url)
        return bool(await asyncio.shield(self._recent[url]))


async def _download(
    url: str, settings: ProxySettings, is_blocked: Callable[[Address], bool]
) -> list[x509.Certificate]:
    from addon.fetcher import Fetcher, FetchError

    async def check(address: Address) -> None:
        if address.port or is_blocked(address):
            raise FetchError("no authority publishes there")

    fetcher = Fetcher(settings, max_bytes=MAX_FILE_BYTES, accept="*/*")
    with suppress(FetchError, UserError, TimeoutError, *UNREADABLE):
        async with asyncio.timeout(FETCH_SECONDS):
            return _certificates_in((await fetcher.get(parse_address(url), check)).body)
    return []


def _issuer_url(certificate: x509.Certificate) -> str | None:
    with suppress(x509.ExtensionNotFound):
        for entry in certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value:
            url = str(entry.access_location.value)
            if entry.access_method == AuthorityInformationAccessOID.CA_ISSUERS and url.startswith("http"):
                return url
    return None


def _certificates_in(file: bytes) -> list[x509.Certificate]:
    """Authorities publish all three forms. Raises ValueError."""
    if b"-----BEGIN CERTIFICATE-----" in file:
        return x509.load_pem_x509_certificates(file)
    try:
        return [x509.load_der_x509_certificate(file)]
    except ValueError:
        return pkcs7.load_der_pkcs7_certificates(file)
