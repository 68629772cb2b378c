"""The URL booster's input: what is known of each address, as one row of numbers."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from features.address import Address
from features.identity.lookalike import Lookalike, lookalike_of
from features.identity.site import Site
from features.organisation import Organisation
from features.url.grams import SLOT_BITS, Grams, Views, entropies, grams_of, views_of
from features.url.lexical import HostMarks, PathMarks, host_marks, path_marks
from features.url.name import name_of
from model.booster import Matrix
from model.popularity import Standing

BATCH = 4096
"""Rows for one call of `input_matrix`."""
_GRAM_ROWS = 256
"""The n-grams of a row take 10 KB, so those of a batch are made in pieces."""

GRAM_STEP = 1 / 64
"""The log-odds that one unit of a stored n-gram weight stands for."""

GRAM_FEATURES = tuple(f"{view}_{measure}" for measure in ("risk", "peak") for view in Views._fields)
_VIEW_STARTS = np.arange(len(Views._fields)) << SLOT_BITS
_PLAIN_FEATURES = (*HostMarks._fields, *PathMarks._fields, *Standing._fields, "lookalike")
URL_FEATURES = (*_PLAIN_FEATURES, "label_entropy", "path_entropy", *GRAM_FEATURES)


class Subject(NamedTuple):
    """An address, and what has been looked up about it."""

    address: Address
    site: Site
    standing: Standing
    lookalike: Lookalike | None

    @property
    def is_imitation(self) -> bool:
        """A look-alike that is warned of by itself."""
        found = self.lookalike
        return found is not None and (
            found.strong or (found.strong_if_unknown and not self.standing.site_tier)
        )


def subject_of(
    address: Address, site: Site, standing: Standing, organisation: Organisation | None = None
) -> Subject:
    # A much visited host is known by its own name, whatever that resembles.
    lookalike = None if standing.is_popular or site.is_private else lookalike_of(address, site, organisation)
    return Subject(address, site, standing, lookalike)


def input_matrix(subjects: Sequence[Subject], weights: NDArray[np.int8]) -> Matrix:
    """A row of URL_FEATURES for each subject. `weights` has a row of n-gram slots for each view."""
    count = len(subjects)
    addresses, sites, standings, lookalikes = zip(*subjects, strict=True)
    # One step at a time for all the rows, which keeps that step's code in the processor's cache.
    names = [*map(name_of, addresses, sites)]
    views = [*map(views_of, addresses, sites, names)]
    likeness = [(1 + found.strong if found else 0,) for found in lookalikes]
    marks = ([*map(host_marks, addresses, sites, names)], [*map(path_marks, addresses)], standings, likeness)
    plain = chain.from_iterable(chain.from_iterable(zip(*marks, strict=True)))
    matrix = np.empty((count, len(URL_FEATURES)), np.float32)
    width = len(_PLAIN_FEATURES)
    matrix[:, :width] = np.fromiter(plain, np.float32, count * width).reshape(count, width)
    for start in range(0, count, _GRAM_ROWS):
        matrix[start : start + _GRAM_ROWS, width:] = _gram_inputs(
            views[start : start + _GRAM_ROWS], weights
        ).T
    return matrix


def _gram_inputs(views: list[Views], weights: NDArray[np.int8]) -> NDArray[np.floating]:
    """A column for each address."""
    count = len(views)
    grams = grams_of([*chain.from_iterable(zip(*views, strict=True))])
    offsets = _VIEW_STARTS.repeat(grams.lengths.reshape(-1, count).sum(axis=1))
    slots = np.add(grams.slots, offsets, out=grams.slots)
    by_position = weights.take(slots).sum(axis=0, dtype=np.int16) * GRAM_STEP
    rows = (
        entropies([view.label for view in views] + [view.path for view in views]),
        risks(by_position, grams),
        np.maximum.reduceat(by_position, grams.starts),
    )
    return np.concatenate(rows).reshape(-1, count)


def risks(by_position: NDArray[np.floating], grams: Grams) -> NDArray[np.floating]:
    """Each text's log-odds, scaled so that length alone does not make a text decisive."""
    scaled: NDArray[np.floating] = np.add.reduceat(by_position, grams.starts) / np.sqrt(grams.lengths)
    return scaled
