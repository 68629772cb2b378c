"""The hooks for a connection, up to the point where it carries HTTP, and for its failure."""

import re
from contextlib import suppress
from functools import partial

from mitmproxy import connection, http, tls
from mitmproxy.exceptions import AddonHalt
from mitmproxy.net.tls import starts_like_tls_record
from mitmproxy.proxy.layer import NextLayer
from mitmproxy.proxy.layers.tls import parse_client_hello

from addon.gate.gate import Gate
from addon.gate.visit import OWN_HOST, Visit
from addon.proxy import trouble
from addon.proxy.chain import Intermediates
from addon.proxy.message import address_at, response_of
from addon.proxy.mitm.connection import Refusal, proxy_layer, relay_layer, tunnel_layer
from addon.proxy.parent import parent_of
from addon.proxy.peer import Peer
from addon.proxy.reach import is_remote
from addon.proxy.tls import HTTP1, HTTP2, Tls, protocol_for
from addon.proxy.verification import Verification
from addon.store.handshakes import Cause, Handshakes
from addon.verdict.policy import client_ip
from features.address import Address, AddressError

TLS_RECORD_START = 3
MAX_HELLO_BYTES = 64 * 1024

_LIKE_HTTP = re.compile(rb"\s*+[A-Z_-]*+(?:\Z| [^\n]*(?:\Z|HTTP/1\.\d\r?\n))")
"""A request line, or the start of one. IRC, RTSP and HTTP/2 without TLS also begin in capitals."""
_NEVER_A_PAGE = re.compile(rb"(?s)SSH-[12]\.|\0...\x21\x12\xa4\x42")
"""How SSH starts, and STUN, by which a browser's video call reaches its relay."""


class Tunnels:
    def __init__(self, gate: Gate, own_tls: Tls, peers: dict[str, Peer], handshakes: Handshakes) -> None:
        self._gate = gate
        self._runtime = gate.runtime
        self._tls = own_tls
        self._peers = peers
        self._handshakes = handshakes
        self._intermediates = Intermediates(gate.runtime.home)

    def client_connected(self, client: connection.Client) -> None:
        upstream = self._runtime.settings.proxy.upstream
        ip = str(client_ip(client.peername[0]) or client.peername[0])
        self._peers[client.id] = Peer(ip, parent_of(upstream) if upstream else None)

    def client_disconnected(self, client: connection.Client) -> None:
        self._peers.pop(client.id, None)

    async def next_layer(self, choice: NextLayer) -> None:
        """Few tunnels are relayed unread. mitmproxy would relay all that it does not recognise."""
        context, start = choice.context, choice.data_client()  # type: ignore[no-untyped-call]
        if (peer := self._peers.get(context.client.id)) is None:
            return
        if context.server.address is None:
            choice.layer = proxy_layer(context, peer.parent.url if peer.parent else None)
            return
        if len(start) < TLS_RECORD_START:
            # We are asked again when more has come. A plain return would leave the choice to another addon.
            raise AddonHalt
        peer.tunnel = target = address_at("https", *context.server.address)
        if is_tls := starts_like_tls_record(start):
            with suppress(ValueError):
                if (hello := parse_client_hello(start)) is None and len(start) < MAX_HELLO_BYTES:
                    raise AddonHalt
                peer.claimed = _other_name(hello.sni if hello else None, target)
                peer.is_pooled = _wants_pool(peer, target, hello.alpn_protocols if hello else [])
        is_http = not is_tls and _LIKE_HTTP.match(start) is not None
        if not is_http and self._is_exempt(peer, target, start) and await self._is_admitted(peer, target):
            choice.layer = relay_layer(context)
            return
        if not (is_tls or is_http):
            self._handshakes.note(target.host, Cause.NOT_HTTP)
            choice.layer = Refusal(context)
            return
        # Behind an IP address, the name that the client asks for selects the site, and is verified.
        context.server.sni = (peer.claimed if peer.claimed and target.is_ip else target).host.strip("[]")
        choice.layer = tunnel_layer(context, is_tls=is_tls, is_pooled=peer.is_pooled)

    def http_connect_upstream(self, flow: http.HTTPFlow) -> None:
        peer = self._peers.get(flow.client_conn.id)
        if peer and peer.parent and peer.parent.authorization:
            flow.request.headers["Proxy-Authorization"] = peer.parent.authorization

    def tls_start_client(self, data: tls.TlsData) -> None:
        client = data.context.client
        if (peer := self._peers.get(client.id)) is None:
            return
        hosts = tuple(name.host for name in (peer.tunnel, peer.claimed) if name)
        protocol = protocol_for(client.alpn_offers)
        data.ssl_conn = self._tls.towards_client(hosts, HTTP2 if peer.is_pooled else protocol)
        # This is what the origin is offered.
        client.alpn_offers = [protocol] if protocol else []

    def tls_failed_client(self, data: tls.TlsData) -> None:
        peer = self._peers.get(data.context.client.id)
        if peer and peer.tunnel and data.ssl_conn:
            self._handshakes.note(peer.tunnel.host, Cause.REFUSED)

    def tls_start_server(self, data: tls.TlsData) -> None:
        assert isinstance(data.conn, connection.Server) and data.conn.address
        settings, client = self._runtime.settings.proxy, data.context.client
        if (peer := self._peers.get(client.id)) is None:
            return
        host = address_at("https", *data.conn.address).host
        is_parent = peer.parent is not None and data.conn.via is None
        data.ssl_conn = channel = Verification(
            (data.conn.sni or host).rstrip("."),
            settings.upstream_ca,
            settings.accepted_certificates.get(host),
            self._intermediates,
            partial(setattr, peer, "bad_certificate"),
        ).connection(() if is_parent else client.alpn_offers)
        peer.channel = None if is_parent else channel

    async def error(self, flow: http.HTTPFlow) -> None:
        """Explains why the origin gave no answer, and takes the error back if another try may work."""
        peer = self._peers.get(flow.client_conn.id)
        if not (peer and flow.error and flow.response is None):
            return
        settings, host = self._runtime.settings.proxy, flow.request.host
        certificate, peer.bad_certificate = peer.bad_certificate, None
        channel, peer.channel = peer.channel, None
        if certificate is None and channel and channel.fault:
            reply = trouble.refusal_page(host, channel.fault)
        elif certificate is None:
            reply = trouble.failure_page(host, flow.error.msg, peer.parent is not None)
        elif certificate.issuer_url and not settings.fetch_intermediates:
            reply = trouble.incomplete_chain_page()
        else:
            reply = trouble.certificate_page(host, certificate)
            issuers, is_blocked = self._intermediates.issuers, partial(self._is_blocked, peer)
            if certificate.issuer_url and await issuers.fetch(certificate.issuer_url, settings, is_blocked):
                flow.error = None
        flow.response = response_of(reply)

    def _is_blocked(self, peer: Peer, address: Address) -> bool:
        return self._runtime.judge.is_blocked(address, self._runtime.policies.of_client(peer.ip, peer.user))

    def _is_exempt(self, peer: Peer, target: Address, start: bytes) -> bool:
        """A gateway relays only to the hosts on its list. A person's own machine needs no such leave."""
        settings = self._runtime.settings.proxy
        if _NEVER_A_PAGE.match(start) and settings.listen.is_loopback and not is_remote(peer.ip):
            return True
        group = self._runtime.policies.of_client(peer.ip, peer.user).group
        names = (target, peer.claimed) if peer.claimed and not target.is_ip else (target,)
        return all(self._runtime.lists.is_uninspected(name.host, group) for name in names)

    async def _is_admitted(self, peer: Peer, target: Address) -> bool:
        """A host that the lists block is not relayed, so that a browser gets the block page."""
        for name in filter(None, (target, peer.claimed)):
            visit = Visit(name, peer.ip, peer.user, "CONNECT", is_navigation=False)
            if name.host == OWN_HOST or (await self._gate.admit(visit)).reply:
                return False
        return True


def _wants_pool(peer: Peer, target: Address, offers: list[bytes]) -> bool:
    """Only browsers stop at six requests to a host. A device at a bare address may not bear more."""
    return peer.is_browser and not target.is_ip and HTTP1 in offers and HTTP2 in offers


def _other_name(name: str | None, target: Address) -> Address | None:
    with suppress(AddressError):
        if name and (claimed := address_at("https", name, target.port or 443)).host != target.host:
            return claimed
    return None
