"""Turning a verdict into an event that is safe to keep."""

import hmac
import re
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urljoin

from addon.gate.visit import Visit
from addon.home import Home
from addon.runtime import Runtime
from addon.store.event import Event, Happening
from addon.store.pseudonym import pseudonym
from addon.verdict.policy import Policy
from features.address import Address, parse_address
from features.identity.site import site_of
from model.assessment import Assessment

MAX_LOGGED_URL = 2048
MAX_TRAILS = 4096
MAX_HOPS = 8

_NAME = re.compile(r"[\w.\[\]%-]{1,40}=(?!=*$)")
_PATH_PARAMETER = re.compile(r"(;[\w-]+=)[^/;]*")


def masked(address: Address) -> str:
    """The address without the values of its query and path parameters, which may be secrets."""
    path = _PATH_PARAMETER.sub(r"\1*", address.url.partition("?")[0][:MAX_LOGGED_URL])
    if not address.query:
        return path
    # A part with no name, such as a bare token or Base64 with its padding, is all value.
    parts = address.query.split("&", MAX_LOGGED_URL // 2)
    query = "&".join(f"{name[0]}*" if (name := _NAME.match(part)) else "*" for part in parts)
    return f"{path}?{query}"[:MAX_LOGGED_URL]


def url_hash(home: Home, address: Address) -> str:
    return hmac.digest(home.key("url"), address.url.encode(), "sha256")[:16].hex()


class Journal:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._trails: OrderedDict[int, tuple[str, ...]] = OrderedDict()

    def note_redirect(self, visit: Visit, location: str) -> None:
        with suppress(ValueError):
            target = parse_address(urljoin(visit.address.url, location))
            earlier = self._trails.pop(hash((visit.holder, visit.address.url)), ())
            self._trails[hash((visit.holder, target.url))] = (*earlier, masked(visit.address))[-MAX_HOPS:]
            if len(self._trails) > MAX_TRAILS:
                self._trails.popitem(last=False)

    def event(self, visit: Visit, policy: Policy, verdict: Assessment, model: str | None = None) -> Event:
        """`model` is the version that gave the verdict, by default the one in force."""
        runtime, who = self._runtime, self.as_logged(visit)
        return Event(
            action=Happening(verdict.action),
            client=who.client,
            user=who.user,
            group=policy.group,
            url=masked(visit.address),
            url_hash=url_hash(runtime.home, visit.address),
            site=site_of(visit.address).name[:MAX_LOGGED_URL],
            score=verdict.score,
            stage=verdict.stage,
            brand=verdict.brand,
            model=model or runtime.judge.detector.version,
            gateway=runtime.recorder.gateway,
            reasons=verdict.reasons,
            redirects=self._trails.get(hash((visit.holder, visit.address.url)), ()),
            vector=verdict.vector,
        )

    def as_logged(self, visit: Visit) -> Visit:
        """With pseudonyms, if identities are hidden."""
        home = self._runtime.home
        if not self._runtime.settings.log.hide_clients:
            return visit
        return replace(
            visit, client=pseudonym(home, visit.client), user=visit.user and pseudonym(home, visit.user)
        )
