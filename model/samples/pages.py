"""Pages made from the templates in `templates/SIDE/NATURE/KIND/NAME.html`.

A template renders to the page's address on one line, then the page. The two sides share no template and
no layout, so a figure from `Side.MEASURE` is about pages that the model has not seen. A row's `source`
is its kind. Rows of one `template` are near copies, so they belong in one fold.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random

import jinja2

from features.address import parse_address
from features.identity.site import site_of
from model.corpus import WRITTEN, Label, Row
from model.samples.hosts import HostPool
from model.samples.scene import scene

BRANDS_OWN = "brand_sign_in"
"""The kind whose pages are on the domains of well-known brands."""

_TEMPLATES = Path(__file__).with_name("templates")


class Side(StrEnum):
    TRAIN = "train"
    MEASURE = "measure"


def honest_pages(side: Side, hosts: HostPool, each: int, seed: int = 0) -> Iterator[Row]:
    """`each` pages of every honest template."""
    return _pages(side, Label.BENIGN, hosts, each, seed)


def hostile_pages(side: Side, hosts: HostPool, each: int, seed: int = 0) -> Iterator[Row]:
    """Inert likenesses of hostile pages. They sit on reserved names, so their addresses teach nothing."""
    return _pages(side, Label.PHISHING, hosts, each, seed)


def _pages(side: Side, label: Label, hosts: HostPool, each: int, seed: int) -> Iterator[Row]:
    nature = "honest" if label is Label.BENIGN else "hostile"
    for path in sorted((_TEMPLATES / side / nature).glob("*/*.html")):
        kind = path.parent.name
        name = f"{kind}/{path.stem}"
        template = _environment(side).get_template(f"{nature}/{name}.html")
        for index in range(each):
            # A generator for each page, so that adding a template changes no other page.
            rng = Random(f"{seed}/{side}/{name}/{index}")
            url, _, html = template.render(scene(rng, hosts)).partition("\n")
            site = site_of(parse_address(url)).name
            yield Row(url, label, source=kind, site=site, capture=WRITTEN, template=name, html=html)


@cache
def _environment(side: Side) -> jinja2.Environment:
    # Not escaped: the templates build markup and scripts, and their output is only ever parsed.
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES / side), undefined=jinja2.StrictUndefined
    )
