"""Honest sites of the kinds that the reference lacks, written anew for each retraining.

New attacks are sign-in pages on little-known hosts and free hosting. With nothing honest of that kind beside
them, the kind itself would be learned.
"""

from collections.abc import Iterable
from random import Random

from features.address import parse_address
from features.identity.site import site_of
from model.detector import Detector
from model.learning.lessons import Lesson, PageReader
from model.samples.hosts import HostPool
from model.samples.pages import Side, honest_pages
from model.samples.scene import Dice
from model.training.url_flows import honest_flow

_NAMES = 1500
_EACH_TEMPLATE = 24
_ENDINGS = ("com", "com", "net", "org", "io", "de", "co.uk")
_USUAL_PLATFORMS = ("github.io", "netlify.app", "pages.dev")


def honest_addresses(new: Iterable[Lesson]) -> list[Lesson]:
    """Sign-in and like links on many domains, and as many tenants of the platforms that `new` abuses."""
    random = Random(0)
    names = [random.choice(("", "", "-")).join(Dice(random).word() for _ in range(2)) for _ in range(_NAMES)]
    sites = (site_of(lesson.address) for lesson in new)
    abused = {site.platform for site in sites if site.platform and not site.is_path_tenant}
    platforms = sorted({*_USUAL_PLATFORMS, *abused})
    urls = [honest_flow(f"{name}.{random.choice(_ENDINGS)}", random) for name in names]
    urls += [f"https://{name}.{random.choice(platforms)}/" for name in names]
    return [Lesson(site_of(address).name, False, address) for address in map(parse_address, urls)]


def honest_documents(detector: Detector, homes: Iterable[Lesson]) -> list[Lesson]:
    """A written page has its template for a site, so that its near copies are held out with it."""
    reader, hosts = PageReader(detector), HostPool.of((home.address.url for home in homes), ())
    pages = ((row, parse_address(row.url)) for row in honest_pages(Side.TRAIN, hosts, _EACH_TEMPLATE))
    return [Lesson(row.template, False, address, reader.read(row, address)) for row, address in pages]
