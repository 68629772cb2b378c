"""Labelled pages as a table of numbers, made by the code that serves."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from features.address import AddressError, parse_address
from features.page.page import read_page
from features.page.terms import terms_of
from features.page.text import squeeze
from model.assessment import Stance
from model.booster import Matrix
from model.corpus import WRITTEN, Row
from model.page_bounds import bounds_of
from model.page_inputs import PAGE_FEATURES, RESOURCE_FEATURES, SCRIPT_FEATURES, full_vector
from model.url_model import UrlModel
from model.url_reading import Reading

# The features that each kind of capture cannot show.
_LOST = {
    "saved_links_rewritten": RESOURCE_FEATURES,
    "no_scripts": SCRIPT_FEATURES,
    "fragment": (*SCRIPT_FEATURES, *RESOURCE_FEATURES),
}
_OPENING_BYTES = 48


@dataclass(frozen=True, slots=True)
class PageTable:
    """A row for each page, and a column for each of `names`."""

    matrix: Matrix
    malicious: NDArray[np.bool_]
    sites: NDArray[np.str_]
    templates: NDArray[np.str_]
    openings: NDArray[np.str_]
    """The first letters of its title and text."""
    sources: NDArray[np.str_]
    captures: NDArray[np.str_]
    floors: NDArray[np.str_]
    """The least action that the rules give."""
    vouched: NDArray[np.bool_]
    """On a site so well known that the booster's score is not acted on."""
    terms: NDArray[np.object_]

    names = PAGE_FEATURES

    def __len__(self) -> int:
        return len(self.matrix)

    @property
    def written(self) -> NDArray[np.bool_]:
        """Which rows are model-labelled pages made from templates."""
        return np.isin(self.captures, [WRITTEN])

    def has(self, name: str) -> NDArray[np.bool_]:
        return self.matrix[:, self.names.index(name)] > 0

    def columns(self, names: Iterable[str]) -> list[int]:
        return [self.names.index(name) for name in names]

    def take(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def plus(self, other: Self) -> Self:
        pairs = ((getattr(self, field.name), getattr(other, field.name)) for field in fields(self))
        return type(self)(*map(np.concatenate, pairs))


def table_of(rows: Iterable[Row], url_model: UrlModel) -> PageTable:
    """The pages just as they were captured, with `wording` at 0. Rows that are no web page are left out."""
    stance = Stance()
    vectors, flags, texts, terms = [], [], [], []
    for row in rows:
        try:
            address = parse_address(row.url)
        except AddressError:
            continue
        if (content := row.content()) is None:
            continue
        page = read_page(address, content)
        reading = Reading(url_model, address, stance)
        bounds = bounds_of(page, reading, stance)
        opening = squeeze(" ".join([*page.markup.head.titles, page.markup.lead]))[:_OPENING_BYTES].hex()
        vectors.append(list(full_vector(page, reading, 0.0).values()))
        flags.append((row.is_malicious, bounds.is_vouched))
        site, floor = row.site or page.site.name, bounds.floor.action.value
        texts.append((site, row.template, opening, row.source, row.capture, floor))
        terms.append(frozenset(terms_of(page)))
    malicious, vouched = np.array(flags, bool).reshape(-1, 2).T
    sites, templates, openings, sources, captures, floors = np.array(texts, np.str_).reshape(-1, 6).T
    matrix = np.array(vectors, np.float32).reshape(-1, len(PAGE_FEATURES))
    return PageTable(
        matrix,
        malicious,
        sites,
        templates,
        openings,
        sources,
        captures,
        floors,
        vouched,
        np.array(terms, object),
    )


def mended(table: PageTable) -> PageTable:
    """Each value that a capture lost, taken from a whole page of the same label that is as much a sign-in.

    Left missing or at zero, those values would give the label away: each kind of capture has one label.
    """
    rng = np.random.default_rng(0)
    table = table.take(np.arange(len(table)))
    kinds = 2 * table.malicious + table.has("asks_secret")
    whole = ~np.isin(table.captures, [*_LOST, WRITTEN])
    for capture, lost in _LOST.items():
        columns = table.columns(lost)
        for kind in range(4):
            rows = np.flatnonzero((table.captures == capture) & (kinds == kind))
            if len(donors := np.flatnonzero(whole & (kinds == kind))):
                table.matrix[np.ix_(rows, columns)] = table.matrix[
                    np.ix_(rng.choice(donors, len(rows)), columns)
                ]
    return table


def kits_of(table: PageTable) -> NDArray[np.int_]:
    """A number for each row, shared by the copies of one kit or written template, or else by one site."""
    return _linked(_copies(table), np.where(table.malicious | table.written, "", table.sites))


def folds_of(table: PageTable, count: int) -> NDArray[np.int_]:
    """A fold for each row. No site, kit or written template lies in two."""
    groups = _linked(_copies(table), np.where(table.written, "", table.sites))
    # Dealt out in order of their malicious pages, then of their size, so that every fold gets its share.
    order = np.lexsort((np.bincount(groups), np.bincount(groups, table.malicious)))
    folds: NDArray[np.int_] = np.argsort(order)[groups] % count
    return folds


def _copies(table: PageTable) -> list[NDArray[np.str_]]:
    is_long = np.char.str_len(table.openings) >= _OPENING_BYTES
    return [
        np.where(table.malicious | table.written, table.templates, ""),
        np.where(table.malicious & is_long, table.openings, ""),
    ]


def _linked(keys: list[NDArray[np.str_]], sites: NDArray[np.str_]) -> NDArray[np.int_]:
    """The groups of rows that are joined by sharing any key that is not empty."""
    rows, firsts = np.arange(len(sites)), []
    for key in (*keys, sites):
        _, first, inverse = np.unique(key, return_index=True, return_inverse=True)
        firsts.append(np.where(key == "", rows, first[inverse]))
    ends = np.concatenate(firsts)
    links = coo_matrix((np.ones(len(ends)), (np.tile(rows, len(firsts)), ends)), (len(rows), len(rows)))
    groups: NDArray[np.int_] = connected_components(links, directed=False)[1]
    return groups
