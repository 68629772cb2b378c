"""What a detector said of labelled rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import batched

from features.address import Address, AddressError, parse_address
from features.content import Content
from model.assessment import Action, Assessment, Sensitivity
from model.corpus import Row
from model.evaluation.measures import Confusion, Curve, Rate

type Verdicts = Callable[[Sequence[tuple[Address, Content | None]], Sensitivity], Sequence[Assessment]]
"""The product's own verdict function: one assessment for each address and its page, if it has one."""

_BATCH = 64


@dataclass(frozen=True, slots=True)
class Outcome:
    """The score and reasons are those of the normal sensitivity."""

    row: Row
    address: Address
    score: float
    reasons: tuple[str, ...]
    actions: Mapping[Sensitivity, Action]

    @property
    def action(self) -> Action:
        return self.actions[Sensitivity.NORMAL]


@dataclass(frozen=True, slots=True)
class Outcomes:
    items: tuple[Outcome, ...] = ()

    def __len__(self) -> int:
        return len(self.items)

    def __add__(self, other: "Outcomes") -> "Outcomes":
        return Outcomes(self.items + other.items)

    def where(self, test: Callable[[Outcome], bool]) -> "Outcomes":
        return Outcomes(tuple(filter(test, self.items)))

    def by(self, key: Callable[[Outcome], str]) -> dict[str, "Outcomes"]:
        groups: dict[str, list[Outcome]] = {}
        for item in self.items:
            groups.setdefault(key(item), []).append(item)
        return {name: Outcomes(tuple(groups[name])) for name in sorted(groups)}

    @property
    def benign(self) -> "Outcomes":
        return self.where(lambda item: not item.row.is_malicious)

    @property
    def malicious(self) -> "Outcomes":
        return self.where(lambda item: item.row.is_malicious)

    def flagged(self, sensitivity: Sensitivity = Sensitivity.NORMAL) -> Rate:
        """Blocked or warned."""
        return Rate.of(item.actions[sensitivity] is not Action.ALLOW for item in self.items)

    def blocked(self, sensitivity: Sensitivity = Sensitivity.NORMAL) -> Rate:
        return Rate.of(item.actions[sensitivity] is Action.BLOCK for item in self.items)

    def confusion(self, *positive: Action) -> Confusion:
        return Confusion.of(self._labels(), [item.action in positive for item in self.items])

    def curve(self) -> Curve:
        return Curve.of(self._labels(), [item.score for item in self.items])

    def _labels(self) -> list[bool]:
        return [item.row.is_malicious for item in self.items]


def judge(
    rows: Iterable[Row], verdicts: Verdicts, sensitivities: Iterable[Sensitivity] = Sensitivity
) -> Outcomes:
    """Judge rows in small batches, and keep no page. A row whose address no browser opens is left out."""
    outcomes = []
    for batch in batched(rows, _BATCH):
        addressed = [(row, address) for row in batch if (address := _address(row))]
        cases = [(address, row.content()) for row, address in addressed]
        said = {sensitivity: verdicts(cases, sensitivity) for sensitivity in sensitivities}
        for place, (row, address) in enumerate(addressed):
            normal = said[Sensitivity.NORMAL][place]
            reasons = tuple(reason.text for reason in normal.reasons)
            actions = {sensitivity: found[place].action for sensitivity, found in said.items()}
            outcomes.append(Outcome(replace(row, html=None), address, normal.score, reasons, actions))
    return Outcomes(tuple(outcomes))


def _address(row: Row) -> Address | None:
    try:
        return parse_address(row.url)
    except AddressError:
        return None
