"""One named measure of a page."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from features.page.page import Page
from features.page.relays import relay_of
from features.reason import Indicator, Reason


class Bearing(IntEnum):
    """The way in which a larger value may move the score."""

    ASSURES = -1
    EITHER = 0
    ACCUSES = 1


class Reads(Enum):
    """Some crawlers drop a page's scripts, or rewrite the addresses of its resources."""

    MARKUP = auto()
    RESOURCES = auto()
    SCRIPTS = auto()


@dataclass(frozen=True, slots=True)
class Signal:
    name: str
    measure: Callable[[Page], float]
    indicator: Indicator | None = None
    """Given for a signal that accuses."""
    assures: bool = False
    reads: Reads = Reads.MARKUP

    @property
    def bearing(self) -> Bearing | None:
        """None for one that is recorded and never weighed, since padding or thinness would move it."""
        accuses = self.indicator is not None
        return Bearing(accuses - self.assures) if accuses or self.assures else None


def reason_for(indicator: Indicator, page: Page, weight: float = 0.0) -> Reason:
    """The indicator's sentence, with this page's details."""
    return indicator.reason(
        weight,
        brand=page.claim.brand.name if page.claim else "another site",
        secret=page.secret or "account details",
        receiver=relay_of(page) or next(iter(page.secret_targets.foreign), "another site"),
        shown=page.markup.drawn_address,
    )
