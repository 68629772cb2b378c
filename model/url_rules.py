"""What an address can prove, whatever the booster makes of it. `inputs` is its row of URL_FEATURES."""

from features.identity.brands import owner_of
from features.identity.provider import is_vendors
from features.identity.site import site_of_host
from features.organisation import Organisation
from features.url.services import is_service_link
from features.url.words import ISSUED_ID
from model.assessment import Action, Assessment, Stage
from model.booster import Matrix
from model.bundle import Thresholds
from model.popularity import Popularity
from model.url_inputs import URL_FEATURES, Subject

PRIVATE_MARGIN = -2.0
"""The log-odds of every private address: those of an unremarkable site that nobody knows."""

# The most that a popular host, or a brand's own, can score: about 0.12.
_VOUCHED_MARGIN = -2.0
# The log-odds that a host's spelling must reach by itself before the address is blocked unseen.
_TELLING_NAME = 2.0
_HOST_RISK, _IS_RUNNABLE = URL_FEATURES.index("host_risk"), URL_FEATURES.index("is_runnable")


class UrlRules:
    def __init__(self, popularity: Popularity) -> None:
        self._popularity = popularity

    def bounded(
        self, subject: Subject, inputs: Matrix, margin: float, organisation: Organisation | None
    ) -> float:
        """The booster's log-odds, held down where the host is private or vouched for."""
        address, site, standing, _ = subject
        if site.is_private:
            return PRIVATE_MARGIN
        if margin <= _VOUCHED_MARGIN:
            return margin
        # The address of a form or a document on a big service looks the same whoever shares it.
        is_issued = self._is_shared_on_popular_host(subject, inputs) and ISSUED_ID.search(
            site.name.rpartition("/")[2]
        )
        if standing.is_popular or is_issued or owner_of(address, organisation):
            return _VOUCHED_MARGIN
        is_telling = inputs[_IS_RUNNABLE] or (subject.lookalike and site.platform and not site.is_path_tenant)
        return _VOUCHED_MARGIN if is_service_link(address) and not is_telling else margin

    def verdict(self, subject: Subject, inputs: Matrix, score: float, thresholds: Thresholds) -> Assessment:
        """Without its reasons."""
        if subject.is_imitation:
            score = max(score, thresholds.warn)
        action = thresholds.action(score)
        if action is Action.BLOCK and not _is_past_excuse(subject, inputs):
            action = Action.WARN
        # Links to the big services are so many that a name in their path must be glaring to be warned of.
        elif action is Action.WARN and self._is_shared_on_popular_host(subject, inputs):
            action = Action.ALLOW
        return Assessment(action, score, Stage.URL)

    def _is_shared_on_popular_host(self, subject: Subject, inputs: Matrix) -> bool:
        """A tenant by path, and no program."""
        address, site, *_ = subject
        if not site.is_path_tenant or inputs[_IS_RUNNABLE]:
            return False
        return self._popularity.standing(address, site_of_host(address.host)).is_popular


def _is_past_excuse(subject: Subject, inputs: Matrix) -> bool:
    """A block on the address is final, so the host itself must be at fault. Otherwise the page decides."""
    if subject.is_imitation:
        return True
    if subject.address.is_ip:
        return bool(inputs[_IS_RUNNABLE])
    # Honest people pick odd names on free hosting, and honest sites have odd paths.
    is_rented = subject.site.hosts_user_content or is_vendors(subject.address)
    return not is_rented and bool(inputs[_HOST_RISK] >= _TELLING_NAME)
