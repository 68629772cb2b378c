"""The services /reqmod and /respmod: translating between an ICAP exchange and the gate."""

import asyncio
import base64
import binascii
import re
from contextlib import suppress
from urllib.parse import urlsplit

from addon.gate.gate import Gate, Passage
from addon.gate.origin import MAX_FORM_BYTES, OwnOrigin
from addon.gate.visit import OWN_HOST, Reply, Visit
from addon.icap.body import Cut, carry
from addon.icap.exchange import Exchange, Head, IcapError
from addon.pages.render import notice
from addon.runtime import Runtime
from addon.verdict.policy import client_ip
from addon.wire.request import amendments, visit_of
from addon.wire.response import screen
from features.address import AddressError, parse_address

SERVICES = {"/reqmod": "REQMOD", "/respmod": "RESPMOD"}
ADMITTED = "X-Lurewall-Admitted"
"""Squid carries this field from the answer to REQMOD into RESPMOD, which another worker may serve."""


class Service:
    def __init__(self, runtime: Runtime) -> None:
        self._busy = 0
        self._gate = Gate(runtime)
        self._own = OwnOrigin(self._gate)
        runtime.start()

    def wind_down(self) -> bool:
        return not self._busy

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """One connection, which carries one exchange after another."""
        peer = client_ip(writer.get_extra_info("peername")[0])
        networks = self._gate.runtime.settings.icap.allowed_networks
        exchange = None
        try:
            if not (peer and (peer.is_loopback or any(peer in network for network in networks))):
                raise IcapError(403, "Not in icap.allowed_networks")
            while True:
                exchange = None
                head = Head.parse(await reader.readuntil(b"\r\n\r\n"))
                exchange = Exchange(reader, writer, head, self._gate.runtime.judge.detector.version[:32])
                await self._exchange(exchange)
                await writer.drain()
        except (IcapError, asyncio.LimitOverrunError) as error:
            if not (exchange and exchange.is_answered):
                status = error if isinstance(error, IcapError) else "400 Head too long"
                writer.write(f'ICAP/1.0 {status}\r\nISTag: "lurewall"\r\nConnection: close\r\n\r\n'.encode())
        except (Cut, asyncio.IncompleteReadError, OSError):
            pass

    async def _exchange(self, exchange: Exchange) -> None:
        method, target = exchange.head.words[:2]
        if method not in ("OPTIONS", *SERVICES.values()):
            raise IcapError(501, "Method Not Implemented")
        try:
            offered = SERVICES[urlsplit(target).path]
        except (KeyError, ValueError):
            raise IcapError(404, "ICAP Service Not Found") from None
        if method not in ("OPTIONS", offered):
            raise IcapError(405, "Method Not Allowed For Service")
        self._busy += 1
        try:
            await exchange.open()
            if method == "OPTIONS":
                _options(exchange, offered)
            else:
                await self._modify(exchange, is_response=method == "RESPMOD")
            await exchange.finish()
        finally:
            self._busy -= 1

    async def _modify(self, exchange: Exchange, is_response: bool) -> None:
        request, response = exchange.request, exchange.response
        if request is None or is_response != (response is not None):
            raise IcapError(400, "An HTTP head is missing")
        try:
            visit = _visit(exchange.head, request)
        except AddressError as error:
            exchange.replace(notice(400, "This address cannot be checked", f"{error}.", is_foreign=True))
            return
        if response:
            await self._response(exchange, visit, request, response)
        elif visit.address.host == OWN_HOST and visit.method != "CONNECT":
            exchange.replace(await self._own.serve(visit, await _form(exchange)))
        else:
            await self._request(exchange, visit, request)

    async def _request(self, exchange: Exchange, visit: Visit, request: Head) -> None:
        passage = await self._gate.admit(visit)
        exchange.answer_fields[ADMITTED] = (
            "settled" if passage.is_settled else "warned" if passage.warning else "cleared"
        )
        if passage.reply:
            exchange.replace(passage.reply)
        else:
            changes = amendments(self._gate, passage, request.fields)
            await exchange.let_through(head=request.amended(changes) if changes else None)

    async def _response(self, exchange: Exchange, visit: Visit, request: Head, response: Head) -> None:
        gate = self._gate
        admitted = exchange.head.fields.get(ADMITTED.lower())
        if admitted == "settled" or visit.address.host == OWN_HOST:
            passage = Passage(visit, gate.runtime.policies.default, is_settled=True)
        else:
            passage = await gate.admit(
                visit, is_repeat=admitted is not None, is_cleared=admitted == "cleared"
            )
        if not re.fullmatch(r"[0-9]{3}", response.words[1]):
            raise IcapError(400, "Bad status line")
        outcome = passage.reply or await screen(
            gate, passage, request.fields, int(response.words[1]), response.fields
        )
        if isinstance(outcome, Reply):
            exchange.replace(outcome)
        elif outcome is None:
            await exchange.let_through()
        else:
            await carry(exchange, outcome)


def _options(exchange: Exchange, method: str) -> None:
    exchange.answer_fields |= {
        "Methods": method,
        "Service": "Lurewall",
        "Allow": "204",
        "X-Include": "X-Client-IP, X-Client-Username, X-Authenticated-User",
        "Options-TTL": "60",
    }
    if not exchange.head.words[1].endswith("?preview=off"):
        # The heads decide whether a body is wanted. Waiting for bytes of it would stall event streams.
        exchange.answer_fields |= {"Preview": "0", "Transfer-Preview": "*"}
    exchange.answer("200 OK")


def _visit(icap: Head, request: Head) -> Visit:
    method, target = request.words[:2]
    if target.startswith("/"):
        target = f"http://{request.fields.get('host', '')}{target}"
    elif method == "CONNECT":
        target = f"https://{target}"
    client = str(client_ip(icap.fields.get("x-client-ip", "")) or "unknown")
    return visit_of(parse_address(target), method, request.fields, client, _user(icap))


def _user(icap: Head) -> str | None:
    name = icap.fields.get("x-client-username", "").encode("latin-1")
    with suppress(binascii.Error):
        # The older field is Base64, of a name such as WinNT://DOMAIN/user.
        name = (
            name or base64.b64decode(icap.fields.get("x-authenticated-user", "").encode()).split(b"://")[-1]
        )
    return name.decode(errors="replace").replace("\0", "") or None


async def _form(exchange: Exchange) -> bytes:
    body = bytearray()
    while len(body) <= MAX_FORM_BYTES and (piece := await exchange.read()):
        body += piece
    return bytes(body)
