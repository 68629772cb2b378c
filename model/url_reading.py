"""What the URL model makes of a page's address, for the page model to build on."""

from functools import cached_property

from features.address import Address
from model.assessment import Action, Assessment, Stance
from model.booster import probability_of
from model.url_model import Scored, UrlModel


class Reading:
    """The address is scored only when that is asked for, which a popular site spares."""

    def __init__(self, model: UrlModel, address: Address, stance: Stance) -> None:
        self._model, self._stance = model, stance
        self.subject = model.subject(address, stance.organisation)

    @property
    def margin(self) -> float:
        return float(self._scored.margins[0])

    @property
    def host_margin(self) -> float:
        """That of the host's front page. Honest sites have odd paths, and broken-into ones honest names."""
        return float(self._scored.margins[-1])

    @property
    def action(self) -> Action:
        thresholds = self._model.part.thresholds[self._stance.sensitivity]
        inputs, score = self._scored.matrix[0], probability_of(self.margin)
        return self._model.rules.verdict(self.subject, inputs, score, thresholds).action

    @cached_property
    def explained(self) -> Assessment:
        _, matrix, margins = self._scored
        return self._model.verdicts(Scored([self.subject], matrix[:1], margins[:1]), self._stance, True)[0]

    @cached_property
    def _scored(self) -> Scored:
        subject, address, site = self.subject, self.subject.address, self.subject.site
        is_front_page = site.is_path_tenant or (address.path == "/" and not address.query)
        subjects = [subject] if is_front_page else [subject, subject._replace(address=_front_page(address))]
        return self._model.score(subjects, self._stance.organisation)


def _front_page(address: Address) -> Address:
    url = address.url[: address.url.index("/", len("https://")) + 1]
    return Address(url, address.scheme, address.host, address.port, "/", "")
