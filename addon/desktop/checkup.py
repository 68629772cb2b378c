"""What `lurewall doctor` examines. Only this machine and its database are contacted."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from sqlalchemy.exc import SQLAlchemyError

from addon.desktop.probe import Listener, listener_at, serves_icap
from addon.errors import UserError
from addon.home import Home
from addon.hostfacts.geography import Geography
from addon.listener import listener_on
from addon.lists.feeds import feed_status
from addon.settings.file import check_files, load_settings
from addon.settings.schema import Mode, Settings
from addon.store.database import Store, describe
from addon.store.state import PAUSED_UNTIL, read_state
from certs.authority import KEY_FILE, Authority, AuthorityError
from certs.trust import user_stores
from certs.trust_store import Anchor, TrustError
from model.bundle import BundleError
from model.detector import Detector

LOW_DISK_BYTES = 200 * 10**6
RENEWAL = timedelta(days=30)


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"
    """It works, but perhaps not as the user expects."""
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Finding:
    health: Health
    text: str
    remedy: str | None = None


def examine(home: Home) -> Iterator[tuple[str, Finding]]:
    """Each finding, after its subject."""
    try:
        settings = load_settings(home)
    except UserError as error:
        yield (
            "settings",
            Finding(Health.FAULT, str(error), "Mend the file, then run this again for the rest."),
        )
        return
    for subject, check in _CHECKS.items():
        try:
            yield from ((subject, finding) for finding in check(home, settings))
        except OSError as error:
            yield (
                subject,
                Finding(Health.FAULT, str(error), f"Check the owner and permissions of {home.root}."),
            )


def _settings(home: Home, settings: Settings) -> Iterator[Finding]:
    yield Finding(
        Health.OK, f"{home.settings} is valid." if home.settings.exists() else "The defaults apply."
    )
    others = ", ".join(settings.groups_in_other_mode)
    if settings.policy.mode is Mode.MONITOR:
        text = f"Monitor mode: nothing is blocked{others and f', but for {others}'}."
        yield Finding(Health.NOTE, text, 'To block, set mode = "enforce" under [policy].')
    elif others:
        yield Finding(Health.NOTE, f"Monitor mode for {others}: nothing is blocked there.")
    try:
        check_files(home, settings)
    except UserError as error:
        yield Finding(Health.FAULT, str(error), "Put the file there, or remove it from the settings.")
        return
    try:
        Geography(settings.host_facts.network_files)
    except UserError as error:
        yield Finding(Health.FAULT, str(error), "Download it again, or remove it from the settings.")


def _port(home: Home, settings: Settings) -> Iterator[Finding]:
    proxy = settings.proxy.listen.reachable
    move = f"Stop it, or set another `listen` under [proxy] in {home.settings}."
    match listener_at(proxy, home):
        case Listener.THIS_FILTER:
            yield Finding(Health.OK, f"The filter answers on {proxy}.")
            return
        case Listener.GUARDED_PROXY if settings.proxy.htpasswd:
            yield Finding(Health.OK, f"A proxy that asks for a sign-in answers on {proxy}.")
            return
        case _ if serves_icap(service := settings.icap.listen.reachable):
            yield Finding(Health.OK, f"The ICAP service answers on {service}, and no proxy on {proxy}.")
            return
        case Listener.NOBODY:
            start = "Start it with `lurewall run`, or for good with `lurewall service install`."
            yield Finding(
                Health.FAULT, f"Nothing listens on {proxy}: a browser that uses it has no web.", start
            )
        case Listener.ANOTHER_FILTER:
            yield Finding(Health.FAULT, f"A Lurewall with another state folder listens on {proxy}.", move)
        case _:
            yield Finding(Health.FAULT, f"Another program listens on {proxy}.", move)
    console = settings.console.listen
    try:
        listener_on(console).close()
    except UserError:
        move = f"Set another `listen` under [console] in {home.settings}."
        yield Finding(
            Health.FAULT, f"The console's address, {console}, is taken or not this machine's.", move
        )


def _certificate(home: Home, settings: Settings) -> Iterator[Finding]:
    own = settings.proxy.authority
    if not (own or (home.authority / KEY_FILE).exists()):
        yield Finding(
            Health.NOTE, "There is no CA yet.", "`lurewall run` or `lurewall cert trust` makes one."
        )
        return
    renew = (
        f"Replace {own}." if own else f"Delete {home.authority}, then run `lurewall cert trust` and restart."
    )
    try:
        end = Authority.read(own or home.authority / KEY_FILE).chain[0].not_valid_after_utc
    except AuthorityError as error:
        yield Finding(Health.FAULT, str(error), renew)
        return
    ends_soon = end < datetime.now(UTC) + RENEWAL
    yield Finding(
        Health.NOTE if ends_soon else Health.OK,
        f"The CA is valid until {end:%Y-%m-%d}.",
        renew if ends_soon else None,
    )
    # A gateway's browsers are on other machines.
    is_gateway = not settings.proxy.listen.is_loopback or serves_icap(settings.icap.listen.reachable)
    for store in () if is_gateway else user_stores():
        try:
            if store.trusts(Anchor(home.certificate)):
                yield Finding(Health.OK, f"Trusted by {store.name}.")
            else:
                trust = "Run `lurewall cert trust`, unless you only use `lurewall browser`."
                yield Finding(Health.NOTE, f"Not trusted by {store.name}.", trust)
        except TrustError as error:
            yield Finding(Health.NOTE, f"Cannot ask {store.name}: {error}.")


def _model(home: Home, settings: Settings) -> Iterator[Finding]:
    promoted = home.active_model()
    try:
        yield Finding(Health.OK, f"Version {Detector.load(promoted).version} loads.")
    except BundleError as error:
        back = "The shipped model stands in. Run `lurewall model promote shipped` to settle on it."
        yield Finding(Health.FAULT, str(error), back if promoted else "Install Lurewall again.")


def _database(home: Home, settings: Settings) -> Iterator[Finding]:
    existing = next(folder for folder in (home.root, *home.root.parents) if folder.exists())
    if (free := shutil.disk_usage(existing).free) < LOW_DISK_BYTES:
        room = "Free some space, or lower max_megabytes under [log] and [evidence]."
        yield Finding(Health.FAULT, f"Only {free // 10**6} MB are free on its disk.", room)
    if not home.database.exists():
        yield Finding(Health.OK, "Nothing is logged yet.")
    elif damage := _damage(home):
        aside = "Stop the filter and move the file away. A new one is made, without the log and your lists."
        yield Finding(Health.FAULT, f"{home.database}: {damage}", aside)
        return
    else:
        yield Finding(Health.OK, f"{home.database} is sound.")
    if home.database.exists() or settings.database.url:
        yield from _shared(home, settings)


def _damage(home: Home) -> str | None:
    try:
        with closing(sqlite3.connect(home.database)) as connection:
            [result] = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        return str(error)
    return None if result == "ok" else str(result)


def _shared(home: Home, settings: Settings) -> Iterator[Finding]:
    try:
        with closing(Store(home, settings)) as store, store.shared.connect() as connection:
            paused = read_state(connection, PAUSED_UNTIL, 0.0) > time.time()
    except UserError as error:
        yield Finding(Health.FAULT, str(error))
    except SQLAlchemyError as error:
        where = (
            "Check that the server is up, and `url` under [database]. Events wait on this machine meanwhile."
        )
        yield Finding(Health.FAULT, describe(error), where if settings.database.url else None)
    else:
        if settings.database.url:
            yield Finding(Health.OK, "The shared database answers.")
        if paused:
            yield Finding(Health.NOTE, "The filter is paused: nothing is blocked.", "Run `lurewall pause 0`.")


def _feeds(home: Home, settings: Settings) -> Iterator[Finding]:
    if not settings.feeds:
        yield Finding(Health.OK, "None is subscribed to.")
    for feed in settings.feeds:
        status, refresh = feed_status(home, feed), "Run `lurewall list refresh`."
        state = f"{feed.name} has {status.entries:,} entries"
        if status.error:
            yield Finding(
                Health.FAULT,
                f"{state}. Its last refresh failed: {status.error}",
                f"Check its `url`. {refresh}",
            )
        elif status.updated is None:
            yield Finding(Health.NOTE, f"{feed.name} has not been fetched yet.", refresh)
        elif (minutes := (time.time() - status.updated) / 60) > 2 * feed.refresh_minutes:
            yield Finding(Health.NOTE, f"{state}, from {minutes / 60:,.1f} hours ago.", refresh)
        else:
            yield Finding(Health.OK, f"{state}.")


_CHECKS: dict[str, Callable[[Home, Settings], Iterator[Finding]]] = {
    "settings": _settings,
    "port": _port,
    "certificate": _certificate,
    "model": _model,
    "database": _database,
    "feeds": _feeds,
}
