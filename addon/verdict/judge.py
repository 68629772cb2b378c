"""The one place where verdicts are made. The proxy, `check`, the API, ICAP and evaluation all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from addon.lists.entry import Kind
from addon.lists.index import Lists
from addon.lists.rule import Rule
from addon.verdict import indicators
from addon.verdict.policy import Policy
from features.address import Address
from features.content import MAX_DOCUMENT_BYTES, Content, Media
from features.identity.site import is_within
from model.assessment import Action, Assessment, Stage
from model.detector import Detector

if TYPE_CHECKING:
    from addon.verdict.cache import VerdictCache

TOO_LARGE = f"it is larger than {MAX_DOCUMENT_BYTES // 2**20} MiB"


class Case(NamedTuple):
    address: Address
    content: Content | None = None


@dataclass(frozen=True, slots=True)
class Judge:
    detector: Detector
    lists: Lists | None = None
    cache: "VerdictCache | None" = None

    def verdicts(self, cases: Sequence[Case], policy: Policy, explain: bool = False) -> list[Assessment]:
        """Policy and lists first, then the address, then the content, which may excuse a warning."""
        ruled = [self.ruling(case.address, policy) for case in cases]
        unruled = [case for case, ruling in zip(cases, ruled, strict=True) if ruling is None]
        bare = [address for address, content in unruled if content is None]
        by_address = iter(self.detector.assess_urls(bare, policy.stance, explain) if bare else ())
        if len(paged := [address for address, content in unruled if content is not None]) > 1:
            self.detector.expect_pages(paged, policy.stance)
        return [
            ruling
            or (next(by_address) if content is None else self._of_page(address, content, policy, explain))
            for (address, content), ruling in zip(cases, ruled, strict=True)
        ]

    def _of_page(self, address: Address, content: Content, policy: Policy, explain: bool) -> Assessment:
        [verdict] = self.detector.assess_urls([address], policy.stance, explain)
        return (
            verdict if verdict.action is Action.BLOCK else self.of_content(address, content, policy, explain)
        )

    def ruling(self, address: Address, policy: Policy) -> Assessment | None:
        """What policy and lists say, if anything. Cheap enough for every request."""
        if self.lists and (listing := self.lists.match(address, policy.group)):
            indicator = indicators.BLOCK_LIST if listing.blocks else indicators.ALLOW_LIST
            reason = indicator.reason(entry=listing.entry, source=listing.source)
            action = Action.BLOCK if listing.blocks else Action.ALLOW
            return Assessment(action, float(listing.blocks), Stage.POLICY, (reason,))
        organisation = policy.stance.organisation
        if organisation and _is_own(address, organisation.domains):
            return Assessment(Action.ALLOW, 0.0, Stage.POLICY, (indicators.OWN_DOMAIN.reason(),))
        return None

    def is_blocked(self, address: Address, policy: Policy) -> bool:
        """By a list."""
        ruling = self.ruling(address, policy)
        return ruling is not None and ruling.action is Action.BLOCK

    def of_content(
        self, address: Address, content: Content, policy: Policy, explain: bool = False
    ) -> Assessment:
        """The last step of `verdicts`, for a caller that took the others before the content came."""
        if len(content.body) > MAX_DOCUMENT_BYTES and content.media is not Media.SCRIPT:
            return self.unjudged(address, TOO_LARGE)
        days = content.host.domain_days if content.host else None
        if days is None or days >= policy.young_domain_days:
            return self._by_model(address, content, policy, explain)
        verdict = self._by_model(address, content, policy, explain=True)
        if not verdict.asks_secret:
            return verdict
        when = {0: "today", 1: "yesterday"}.get(days, f"{days} days ago")
        young = indicators.YOUNG_DOMAIN.reason(when=when)
        if verdict.action is Action.ALLOW:
            return replace(verdict, action=Action.WARN, reasons=(young,))
        return replace(verdict, reasons=(*verdict.reasons, young))

    def _by_model(self, address: Address, content: Content, policy: Policy, explain: bool) -> Assessment:
        if self.cache is None or explain:
            return self.detector.assess_content(address, content, policy.stance, explain)
        key = self.cache.key(self.detector.version, policy.stance, address, content)
        if (verdict := self.cache.get(key)) is None:
            verdict = self.detector.assess_content(address, content, policy.stance)
            self.cache.set(key, verdict)
        return verdict

    def unjudged(self, address: Address, cause: str) -> Assessment:
        """For a document that could not be read: a warning, except on a popular site without user content."""
        familiar = self.detector.is_familiar(address)
        reasons = (indicators.NOT_JUDGED.reason(cause=cause),)
        return Assessment(
            Action.ALLOW if familiar else Action.WARN, 0.0 if familiar else 0.5, Stage.POLICY, reasons
        )


def _is_own(address: Address, domains: tuple[str, ...]) -> bool:
    """As on the allow list, naming sharepoint.com does not vouch for what strangers publish there."""
    return is_within(address.host, domains) and any(
        is_within(address.host, (domain,)) and Rule(Kind.ALLOW, "").applies(domain, address)
        for domain in domains
    )
