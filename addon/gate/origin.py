"""Lurewall's own origin, http://lurewall.internal/, which no site's scripts can read."""

import time
from dataclasses import replace
from urllib.parse import parse_qsl

from addon.gate.gate import Gate
from addon.gate.leave import reach_of
from addon.gate.ticket import Ticket
from addon.gate.visit import OWN_HOST, Reply, Visit
from addon.pages.render import NO_STORE, certificate_file, notice, render
from addon.pages.stop import stop_page
from addon.settings.schema import Mode
from addon.store.event import Event, Happening
from addon.verdict.indicators import TEST_BLOCK
from addon.verdict.policy import Policy
from features.address import MAX_URL_LENGTH, parse_address
from model.assessment import Action, Assessment, Stage

MAX_FORM_BYTES = 2 * MAX_URL_LENGTH
"""A ticket holds the whole address, in Base64."""
MAX_NOTE = 1000


class OwnOrigin:
    """Answers every request whose host is `OWN_HOST`. None of them goes through `Gate.admit`."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._runtime = gate.runtime

    async def serve(self, visit: Visit, body: bytes = b"") -> Reply:
        policy = self._runtime.policies.of_client(visit.client, visit.user)
        match visit.address.path:
            case "/":
                return self._status(policy)
            case "/lurewall-ca.pem" if self._runtime.home.certificate.exists():
                return certificate_file(self._runtime.home.certificate)
            case "/test":
                return await self._test_block(visit, policy)
            case "/continue" | "/report":
                return await self._follow_up(visit, policy, body)
        return notice(404, "Nothing here", "Lurewall has no page at this address.")

    def _status(self, policy: Policy) -> Reply:
        runtime = self._runtime
        return render(
            200,
            "status",
            company=runtime.settings.company,
            paused_minutes=(runtime.paused_until - time.time()) / 60,
            monitors=policy.mode is Mode.MONITOR,
            has_certificate=runtime.home.certificate.exists(),
            model=runtime.judge.detector.version,
        )

    async def _test_block(self, visit: Visit, policy: Policy) -> Reply:
        verdict = Assessment(Action.BLOCK, 1.0, Stage.POLICY, (TEST_BLOCK.reason(),))
        event = self._gate.journal.event(visit, policy, verdict)
        await self._runtime.recorder.record(event)
        return stop_page(visit.address, verdict, event.id, self._runtime.settings.company)

    async def _follow_up(self, visit: Visit, policy: Policy, body: bytes) -> Reply:
        is_post = visit.method == "POST"
        form = dict(parse_qsl(body.decode(errors="replace") if is_post else visit.address.query))
        tickets, sealed = self._gate.tickets, form.get("ticket", "")
        ticket = tickets.open(sealed, visit.holder)
        if ticket is None:
            return notice(400, "This link has expired", "Go back and load the page again.")
        wish = visit.address.path.lstrip("/")
        if wish == "continue" and not policy.lets_continue(ticket.action):
            return notice(403, "You cannot continue", "Your organisation's policy does not allow it.")
        stopped = replace(visit, address=parse_address(ticket.url))
        if not is_post:
            return render(
                200,
                wish,
                address=stopped.address,
                site=reach_of(stopped.address),
                ticket=sealed,
                proof=tickets.proof(sealed),
                event=ticket.event,
                method=ticket.method,
                company=self._runtime.settings.company,
                minutes=self._runtime.settings.policy.pass_minutes,
                max_note=MAX_NOTE,
            )
        is_ours = visit.initiator is None or visit.initiator.split("/")[2:3] == [OWN_HOST]
        if not (is_ours and tickets.is_proof(sealed, form.get("proof", ""))):
            return notice(403, "Not confirmed", "This request did not come from Lurewall's own page.")
        if wish == "continue":
            return await self._continue(stopped, policy, ticket)
        note = form.get("note", "").replace("\0", "")[:MAX_NOTE] or None
        await self._runtime.recorder.record(
            replace(self._event(stopped, policy, ticket, Happening.REPORT), note=note)
        )
        return notice(
            200, "Thank you", "Your report is in the review queue. The page stays stopped meanwhile."
        )

    async def _continue(self, stopped: Visit, policy: Policy, ticket: Ticket) -> Reply:
        await self._runtime.recorder.record(self._event(stopped, policy, ticket, Happening.CONTINUE))
        await self._gate.leave.give(stopped, ticket)
        return Reply(303, (("Location", ticket.url), ("Referrer-Policy", "no-referrer"), NO_STORE))

    def _event(self, stopped: Visit, policy: Policy, ticket: Ticket, happening: Happening) -> Event:
        event = self._gate.journal.event(
            stopped, policy, Assessment(ticket.action, ticket.score, Stage.POLICY)
        )
        return replace(event, action=happening, follows=ticket.event)
