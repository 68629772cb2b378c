"""The hooks for a request and its response. They only translate between a flow and the gate."""

import logging
import re
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from mitmproxy import http

from addon.gate.gate import Gate, Passage
from addon.gate.origin import MAX_FORM_BYTES, OwnOrigin
from addon.gate.visit import OWN_HOST, Reply, Visit
from addon.hostfacts.contact import Contact
from addon.pages.render import notice
from addon.proxy import trouble
from addon.proxy.access import Access
from addon.proxy.listener import serve_directly
from addon.proxy.message import address_at, path_of, response_of
from addon.proxy.mitm.http1 import DIRECT_HOST
from addon.proxy.mitm.stream import hold_body
from addon.proxy.peer import Peer
from addon.proxy.reach import is_gateways_own, is_remote
from addon.settings.values import Endpoint
from addon.wire.fields import Fields, fields_of
from addon.wire.hold import Hold
from addon.wire.request import amendments, visit_of
from addon.wire.response import screen
from features.address import Address, AddressError, parse_address

_FOR_THE_PROXY = ("proxy-authorization", "proxy-connection")
_AUTHORITY = re.compile(r"[\w.:\[\]-]+", re.ASCII)

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Admitted:
    passage: Passage
    fields: Fields


class Flows:
    def __init__(self, gate: Gate, access: Access, peers: dict[str, Peer]) -> None:
        self._gate = gate
        self._access = access
        self._peers = peers
        self._origin = OwnOrigin(gate)
        self._admitted: WeakKeyDictionary[http.HTTPFlow, _Admitted] = WeakKeyDictionary()
        self._own: WeakKeyDictionary[http.HTTPFlow, Visit] = WeakKeyDictionary()

    async def http_connect(self, flow: http.HTTPFlow) -> None:
        await _answer(flow, self._connect(flow))

    async def requestheaders(self, flow: http.HTTPFlow) -> None:
        flow.request.stream = True
        if flow.response is None and flow.error is None:
            await _answer(flow, self._admit(flow))
        if flow.response and flow.request.headers.pop("expect", None):
            # Its sender waits for leave to send the body, and will now never send it.
            flow.response.headers["Connection"] = "close"

    async def request(self, flow: http.HTTPFlow) -> None:
        if self._own and (visit := self._own.pop(flow, None)):
            await _answer(flow, self._origin.serve(visit, flow.request.raw_content or b""))

    async def responseheaders(self, flow: http.HTTPFlow) -> None:
        if admitted := self._admitted.pop(flow, None):
            await _answer(flow, self._screen(flow, admitted))

    async def _connect(self, flow: http.HTTPFlow) -> Reply | None:
        """A blocked host gets its tunnel too: a browser shows no page for a refused one."""
        request, peer = flow.request, self._peers[flow.client_conn.id]
        peer.authorization = request.headers.pop("proxy-authorization", "")
        peer.is_browser = request.headers.get("user-agent", "").startswith("Mozilla/")
        if reply := self._access.refusal(peer.ip) or await self._sign_in(peer, peer.authorization):
            return reply.with_field("Connection", "close")
        target = address_at("https", request.host, request.port)
        _aim(request, target)
        return _confine(peer, target)

    async def _admit(self, flow: http.HTTPFlow) -> Reply | None:
        request, peer = flow.request, self._peers[flow.client_conn.id]
        fields = fields_of(request.headers.fields)
        if reply := self._access.refusal(peer.ip):
            return reply
        if request.host == DIRECT_HOST:
            local = Endpoint(*flow.client_conn.sockname[:2])
            return serve_directly(self._gate.runtime, path_of(request), fields.get("host", ""), local)
        authorization = peer.authorization if peer.tunnel else fields.get("proxy-authorization", "")
        if reply := await self._sign_in(peer, authorization):
            return reply
        address = address_at(request.scheme, request.host, request.port, path_of(request))
        visit = visit_of(address, request.method, fields, peer.ip, peer.user)
        if address.host == OWN_HOST:
            return self._keep_for_own_origin(flow, visit, fields)
        if reply := _confine(peer, address):
            return reply
        passage = await self._gate.admit(visit)
        if reply := passage.reply or await self._check_claims(request, fields, visit, peer):
            return reply
        self._amend(request, fields, passage, peer)
        self._admitted[flow] = _Admitted(passage, fields)
        return None

    async def _sign_in(self, peer: Peer, authorization: str) -> Reply | None:
        if isinstance(user := await self._access.sign_in(authorization), Reply):
            return user
        peer.user = user
        return None

    def _keep_for_own_origin(self, flow: http.HTTPFlow, visit: Visit, fields: Fields) -> Reply | None:
        is_unframed = flow.request.is_http2 and visit.method != "GET" and "content-length" not in fields
        if (
            is_unframed
            or "transfer-encoding" in fields
            or int(fields.get("content-length", 0)) > MAX_FORM_BYTES
        ):
            return notice(413, "Too large", "Lurewall's own pages take only small forms.")
        flow.request.stream = False
        self._own[flow] = visit
        return None

    async def _check_claims(
        self, request: http.Request, fields: Fields, visit: Visit, peer: Peer
    ) -> Reply | None:
        """Host and SNI are only the client's word. They can get a request blocked, and never excuse it."""
        target = visit.address
        named = request.data.authority.decode(errors="replace") if request.is_http2 else fields.get("host")
        claimed = target.host if named == target.host else _host_in(named or "")
        if claimed != target.host and not (claimed and peer.tunnel and target.is_ip):
            # The origin is asked for the site that was judged.
            request.host_header = _authority(target)
        claims = {name for name in (claimed, peer.claimed and peer.claimed.host) if name}
        for host in sorted(claims - {target.host}):
            address = address_at(target.scheme, host.strip("[]"), request.port, path_of(request))
            if reply := (await self._gate.admit(replace(visit, address=address), is_repeat=True)).reply:
                return reply
        return None

    def _amend(self, request: http.Request, fields: Fields, passage: Passage, peer: Peer) -> None:
        changes = amendments(self._gate, passage, fields)
        changes += [(name, None) for name in _FOR_THE_PROXY if name in fields]
        if fields.get("upgrade") == "h2c":
            changes += [("upgrade", None), ("http2-settings", None), ("connection", None)]
        for name, value in changes:
            if value is None:
                request.headers.pop(name, None)
            else:
                request.headers[name] = value
        _aim(request, passage.visit.address)
        is_for_parent = peer.parent and not peer.tunnel and request.scheme == "http"
        if not request.is_http2:
            request.data.authority = _authority(passage.visit.address).encode() if is_for_parent else b""
        if is_for_parent and peer.parent and peer.parent.authorization:
            request.headers["Proxy-Authorization"] = peer.parent.authorization

    async def _screen(self, flow: http.HTTPFlow, admitted: _Admitted) -> Reply | None:
        response, passage, server = flow.response, admitted.passage, flow.server_conn
        assert response
        status = response.status_code
        if status == 407 or (status == 101 and "upgrade" not in flow.request.headers):
            return trouble.unexpected_answer(passage.visit.address.host, status)
        certificate = server.certificate_list[0].to_cryptography() if server.certificate_list else None
        passage.contact = Contact(
            server.peername[0] if server.peername and not server.via else None, certificate
        )
        outcome = await screen(
            self._gate, passage, admitted.fields, status, fields_of(response.headers.fields)
        )
        if isinstance(outcome, Hold):
            hold_body(response, outcome)
            return None
        return outcome


async def _answer(flow: http.HTTPFlow, work: Awaitable[Reply | None]) -> None:
    """mitmproxy carries on after a hook that raises, and would deliver the page."""
    try:
        reply = await work
    except AddressError:
        reply = trouble.unusable_address()
    except Exception:
        if flow.client_conn.connected:
            logger.exception("Failed to handle a request")
        reply = trouble.own_fault()
    if reply:
        flow.response = response_of(reply)


def _authority(address: Address) -> str:
    return f"{address.host}:{address.port}" if address.port else address.host


def _host_in(field: str) -> str | None:
    with suppress(AddressError):
        return parse_address(f"http://{field}").host if _AUTHORITY.fullmatch(field) else None
    return None


def _aim(request: http.Request, target: Address) -> None:
    """Connect to the address that was judged: the system reads some spellings of one in its own way."""
    if target.is_ip or not request.data.host.endswith("."):
        request.data.host = target.host.strip("[]")


def _confine(peer: Peer, target: Address) -> Reply | None:
    """Names are checked once resolved. This holds behind a parent too, which may be on this machine."""
    return trouble.out_of_reach(target.host) if is_remote(peer.ip) and is_gateways_own(target.host) else None
