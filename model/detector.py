"""The one door to detection: addresses, documents and scripts in, assessments out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from features.address import Address
from features.content import Content, Media
from features.identity.brands import owner_of
from features.url.copies import original_of
from model.assessment import Assessment, Sensitivity, Stance
from model.bundle import SHIPPED, version_of
from model.learning.tuition import Tuition
from model.page_model import PageModel
from model.script_rules import assess_script
from model.url_model import UrlModel
from model.url_reading import Readings


@dataclass(frozen=True, slots=True)
class Detector:
    """Thread-safe, and safe to load before a fork."""

    version: str
    url: UrlModel
    page: PageModel
    retrained_url: Mapping[Sensitivity, UrlModel] = field(default_factory=dict)
    retrained_page: Mapping[Sensitivity, PageModel] = field(default_factory=dict)
    """Each judges in place of the model above, if that has been retrained."""
    _readings: Readings = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_readings", Readings(self.url))

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Load a bundle, by default the shipped one. Raises BundleError."""
        folder = folder or SHIPPED
        url, page = UrlModel.load(folder), PageModel.load(folder)
        return cls(version_of(folder), url, page, _retrained(url), _retrained(page))

    def assess_urls(
        self, addresses: Sequence[Address], stance: Stance, explain: bool = False
    ) -> list[Assessment]:
        """A block is final. A warning stands for a download or a bare URL, and yields to the page."""
        addresses = [*map(self._as_known, addresses)]
        if len(addresses) == 1 and not self.retrained_url:
            reading = self._readings.of(addresses[0], stance)
            return [reading.explained if explain else reading.verdict]
        return self.retrained_url.get(stance.sensitivity, self.url).judge(addresses, stance, explain)

    def expect_pages(self, addresses: Sequence[Address], stance: Stance) -> None:
        """Speeds up the calls for these addresses that follow. It changes no verdict."""
        self._readings.prepare([*map(self._as_known, addresses)], stance)

    def assess_content(
        self, address: Address, content: Content, stance: Stance, explain: bool = False
    ) -> Assessment:
        """Judge a document, the start of one, or a script file."""
        if content.media is Media.SCRIPT:
            return assess_script(content, explain)
        page = self.retrained_page.get(stance.sensitivity, self.page)
        # The page model was fitted on this model's scores, and would misread those of a retrained one.
        return page.assess(self._readings.of(self._as_known(address), stance), content, stance, explain)

    def is_familiar(self, address: Address) -> bool:
        """Popular, and hosts no user content."""
        return self.url.popularity.is_familiar(address)

    def _as_known(self, address: Address) -> Address:
        """A translation or an archived copy of a well-known site is judged as that site."""
        original = original_of(address)
        return original if original and (owner_of(original) or self.is_familiar(original)) else address


def _retrained[Model: (UrlModel, PageModel)](model: Model) -> dict[Sensitivity, Model]:
    tuition = Tuition.of(model.part)
    return (
        {level: type(model)(tuition.applied(model.part, level)) for level in Sensitivity} if tuition else {}
    )
