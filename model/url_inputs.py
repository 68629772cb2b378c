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

BATCH = 256
"""Rows for one call of `input_matrix`. More fall out of the processor's cache."""

GRAM_STEP = 1 / 64
"""The log-odds that one unit of a stored n-gram weight stands for."""

GRAM_FEATURES = tuple(f"{view}_{measure}" for measure in ("risk", "peak") for view in Views._fields)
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
    count, view_count = len(subjects), len(Views._fields)
    views: list[Views] = []
    plain: list[float] = []
    for address, site, standing, lookalike in subjects:
        name = name_of(address, site)
        views.append(views_of(address, site, name))
        plain += host_marks(address, site, name)
        plain += path_marks(address)
        plain += standing
        plain.append(1 + lookalike.strong if lookalike else 0)
    grams = grams_of([*chain.from_iterable(zip(*views, strict=True))])
    offsets = (np.arange(view_count) << SLOT_BITS).repeat(count).repeat(grams.lengths)
    by_position = (
        weights.take(np.add(grams.slots, offsets, out=grams.slots)).sum(axis=0, dtype=np.int16) * GRAM_STEP
    )
    columns = (
        np.fromiter(plain, np.float32, len(plain)).reshape(count, -1).T,
        entropies([view.label for view in views] + [view.path for view in views]).reshape(2, count),
        risks(by_position, grams).reshape(view_count, count),
        np.maximum.reduceat(by_position, grams.starts).reshape(view_count, count),
    )
    return np.concatenate(columns, dtype=np.float32).T


def risks(by_position: NDArray[np.floating], grams: Grams) -> NDArray[np.floating]:
    """Each text's log-odds, scaled so that length alone does not make a text decisive."""
    scaled: NDArray[np.floating] = np.add.reduceat(by_position, grams.starts) / np.sqrt(grams.lengths)
    return scaled
