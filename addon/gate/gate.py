"""The way of a request: ask the judge, honour passes, log, and answer in the origin's place."""

import asyncio
import logging
import time
from dataclasses import dataclass, field, replace

from addon.gate.journal import Journal
from addon.gate.leave import Leave
from addon.gate.marks import Marks
from addon.gate.ticket import Ticket, Tickets
from addon.gate.visit import Reply, Visit
from addon.hostfacts.contact import Contact
from addon.hostfacts.inquiry import Inquiry
from addon.pages.stop import refusal, stop_page
from addon.runtime import Runtime
from addon.settings.schema import Mode
from addon.store.event import Happening
from addon.verdict.judge import Case
from addon.verdict.policy import Policy
from features.content import Content, Media
from model.assessment import Action, Assessment, Stage

HEAVY_AT_ONCE = 2
FAULT = "Lurewall failed while reading it"

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Passage:
    """One request on its way through the gate."""

    visit: Visit
    policy: Policy
    model: str = ""
    """The version that gave its latest verdict. Another may be promoted before that is logged."""
    reply: Reply | None = None
    """The answer that stops it before the site is contacted."""
    is_settled: bool = False
    """Nothing in the response can change the outcome, so it may stream through unread."""
    warning: Assessment | None = None
    """What the address alone said. It stands for a download, and yields to a page."""
    is_flagged: bool = False
    """Something was held against it, whether or not that stopped it."""
    seconds: float = 0.0
    contact: Contact = field(default_factory=Contact)
    """Set by a server that made the connection to the origin itself."""
    inquiry: Inquiry = field(default_factory=Inquiry)


class Gate:
    """Call `admit` for each request. Unless that settles it, call one of the others for the response.

    Each returns the reply to send in the origin's place, after it is logged, or None to let it through.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.journal = Journal(runtime)
        self.heavy = asyncio.Semaphore(HEAVY_AT_ONCE)
        """Held while a large body is unpacked and judged."""
        self.leave = Leave(runtime, self.journal)
        self.marks = Marks(runtime.home)
        self.tickets = Tickets(runtime.home.key("ticket"))

    async def admit(self, visit: Visit, *, is_repeat: bool = False, is_cleared: bool = False) -> Passage:
        """`is_repeat` if the request has been admitted before, and counted, by another call.

        `is_cleared` if that call held nothing against its address, which then is not scored again.
        """
        runtime = self.runtime
        passage = Passage(
            visit, runtime.policies.of_client(visit.client, visit.user), runtime.judge.detector.version
        )
        if visit.is_navigation and not is_cleared:
            runtime.recorder.count("judged", not is_repeat)
            verdict: Assessment | None = self._of_address(passage)
        else:
            verdict = runtime.judge.ruling(visit.address, passage.policy)
        if verdict and runtime.settings.learning.watch:
            runtime.sample.offer(verdict, visit.address)
        if verdict is None:
            pass
        elif verdict.action is Action.WARN:
            passage.warning = verdict
        elif verdict.action is Action.BLOCK or verdict.stage is Stage.POLICY:
            passage.is_settled = True
            passage.reply = await self._act(passage, verdict)
        if visit.is_navigation and not passage.is_settled:
            passage.inquiry = runtime.hosts.begin(visit.address, runtime.judge.detector.is_familiar)
        if visit.method == "POST" and runtime.passes and passage.reply is None and not is_repeat:
            await self.leave.note_form(visit, passage.policy)
        return passage

    def wants_script(self, passage: Passage) -> bool:
        """Whether a script file from this address is read, or streams through."""
        return not self.runtime.judge.detector.is_familiar(passage.visit.address)

    async def inspect(
        self, passage: Passage, content: Content, *, is_whole: bool = True, is_released: bool = False
    ) -> Reply | None:
        """Judge a document or script file, or the part of it that has come.

        Once a part `is_released` no page can be shown: a reply then means that the stream is to be cut.
        """
        start = time.perf_counter()
        awaits_registry = passage.inquiry.is_pending
        content = _with_facts(passage, content)
        verdict = await self._of_content(passage, content, is_whole)
        if awaits_registry and (verdict.asks_secret or verdict.action is not Action.ALLOW):
            await passage.inquiry.wait()
            if not passage.inquiry.is_pending:
                content = _with_facts(passage, content)
                verdict = await self._of_content(passage, content, is_whole)
        passage.seconds += time.perf_counter() - start
        if is_whole and content.media is not Media.SCRIPT:
            self.runtime.recorder.count_delay(passage.seconds)
            if self.runtime.settings.learning.watch:
                self.runtime.sample.offer(verdict, passage.visit.address, content)
        return await self._act(passage, verdict, content, is_released)

    async def give_up(self, passage: Passage, cause: str, *, is_released: bool = False) -> Reply | None:
        """For a document that cannot be judged. `cause` completes "This page could not be checked: ..."."""
        verdict = self.runtime.judge.unjudged(passage.visit.address, cause)
        return await self._act(passage, verdict, is_released=is_released)

    async def wave(self, passage: Passage) -> Reply | None:
        """For a response that is neither a document nor a redirect: a download keeps its URL verdict."""
        return await self._act(passage, passage.warning) if passage.warning else None

    def _of_address(self, passage: Passage) -> Assessment:
        start = time.perf_counter()
        judge, address = self.runtime.judge, passage.visit.address
        try:
            return judge.verdicts([Case(address)], passage.policy)[0]
        except Exception:
            logger.exception("Failed to judge an address on %s", address.host)
            return replace(judge.unjudged(address, FAULT), action=Action.WARN)
        finally:
            passage.seconds += time.perf_counter() - start

    async def _of_content(self, passage: Passage, content: Content, is_whole: bool) -> Assessment:
        runtime, address = self.runtime, passage.visit.address
        judge = runtime.judge
        passage.model = judge.detector.version
        try:
            return await runtime.lanes.of_content(
                judge, runtime.model, address, content, passage.policy, is_whole
            )
        except Exception:
            logger.exception("Failed to judge content from %s", address.host)
            return judge.unjudged(address, FAULT)

    async def _act(
        self, passage: Passage, verdict: Assessment, content: Content | None = None, is_released: bool = False
    ) -> Reply | None:
        runtime, visit, policy = self.runtime, passage.visit, passage.policy
        if verdict.action is Action.ALLOW and (verdict.stage is not Stage.POLICY or passage.is_settled):
            return None
        passage.is_settled = True
        passage.is_flagged |= verdict.action is not Action.ALLOW
        if verdict.action is not Action.ALLOW and await self.leave.is_given(visit, policy, verdict):
            # A pass for a warning opens no block, so the rest of a slow page is still read.
            passage.is_settled = verdict.action is Action.BLOCK
            return None
        enforced = policy.mode is Mode.ENFORCE and time.time() >= runtime.paused_until
        if not enforced and self._is_part_of_listed_page(passage):
            return None
        host = (content.host if content else None) or passage.inquiry.facts(passage.contact)
        event = replace(
            self.journal.event(visit, policy, verdict, passage.model), host=host, enforced=enforced
        )
        if enforced and is_released and verdict.action is Action.WARN:
            event = replace(event, action=Happening.BLOCK)
        await runtime.recorder.record(event)
        if verdict.stage is Stage.PAGE and content and runtime.settings.evidence.enabled:
            runtime.evidence.collect(event.id, visit.address, content)
        if verdict.action is Action.ALLOW or not enforced:
            return None
        if not visit.is_navigation and (content is None or content.media is Media.SCRIPT):
            return refusal(verdict.action, event.id)
        ticket = Ticket(
            event.id,
            visit.address.url,
            verdict.action,
            verdict.stage,
            verdict.score,
            event.time,
            visit.method,
        )
        sealed = self.tickets.seal(ticket, visit.holder)
        may_continue = policy.lets_continue(verdict.action)
        return stop_page(visit.address, verdict, event.id, runtime.settings.company, sealed, may_continue)

    def _is_part_of_listed_page(self, passage: Passage) -> bool:
        """Had its page been stopped, this request would not have been made, nor logged."""
        if passage.visit.is_navigation or (page := passage.visit.source) is None:
            return False
        return self.runtime.judge.is_blocked(page, passage.policy)


def _with_facts(passage: Passage, content: Content) -> Content:
    """The rules for scripts read none."""
    if content.media is Media.SCRIPT:
        return content
    return replace(content, host=passage.inquiry.facts(passage.contact))
