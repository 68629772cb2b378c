"""Who may use the proxy."""

from functools import lru_cache, partial
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from addon.errors import UserError
from addon.gate.visit import Reply
from addon.pages.render import notice
from addon.proxy.htpasswd import Users
from addon.proxy.reach import is_remote
from addon.runtime import Runtime
from addon.verdict.policy import client_ip

type Networks = tuple[IPv4Network | IPv6Network, ...]

_THIS_MACHINE = ("127.0.0.1", "::1")


class Access:
    """Asked for every request, so that a change also holds for connections that are open."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._users = Users()
        self._stamp: tuple[Path, int, int] | None = None
        self._follow(runtime.settings.proxy.allowed_networks)

    def refresh(self) -> None:
        """Raises UserError if the htpasswd file cannot be read. Nobody can sign in then."""
        if (path := self._runtime.settings.proxy.htpasswd) is None:
            return
        stamp = (path, path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None
        if stamp is None or stamp != self._stamp:
            try:
                self._users, self._stamp = Users.read(path), stamp
            except UserError:
                self._users, self._stamp = Users(), None
                raise

    def refusal(self, client: str) -> Reply | None:
        """For a client outside the allowed networks. With none set, another machine must sign in."""
        settings = self._runtime.settings.proxy
        if settings.allowed_networks is not self._networks:
            self._follow(settings.allowed_networks)
        if settings.allowed_networks:
            is_allowed = client in _THIS_MACHINE or self._is_within(client)
        else:
            is_allowed = settings.htpasswd is not None or not is_remote(client)
        if is_allowed:
            return None
        text = "This proxy does not serve your network. Tell its administrator your address:"
        return notice(403, "Not allowed", text, client, is_foreign=True).with_field("Connection", "close")

    async def sign_in(self, authorization: str) -> Reply | str | None:
        """The user's name, None if nobody need sign in, or the reply that asks for it."""
        if self._runtime.settings.proxy.htpasswd is None:
            return None
        if user := await self._users.identify(authorization):
            return user
        reply = notice(407, "Sign in", "This proxy needs your user name and password.", is_foreign=True)
        return reply.with_field("Proxy-Authenticate", 'Basic realm="Lurewall", charset="UTF-8"')

    def _follow(self, networks: Networks) -> None:
        """The networks are no part of the cache's key: hashing them costs as much as searching them."""
        self._networks = networks
        self._is_within = lru_cache(65_536)(partial(is_within, networks=networks))


def is_within(client: str, networks: Networks) -> bool:
    ip = client_ip(client)
    return ip is not None and any(ip in network for network in networks)
