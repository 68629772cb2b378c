"""Putting events into a log, for the tests of what reads it."""

import zlib
from dataclasses import replace

from addon.store.event import WHOLE_EVENTS, Event, Happening, add_events, new_id
from features.address import parse_address
from features.identity.site import site_of
from features.reason import Group, Reason
from model.assessment import Stage


def event(url="https://shop.example/login", **changes):
    usual = Event(
        action=Happening.BLOCK,
        client="192.0.2.1",
        url=url,
        url_hash=f"{zlib.crc32(url.encode()):x}",
        site=site_of(parse_address(url)).name,
        score=0.9,
        stage=Stage.PAGE,
        model="1",
        gateway="g",
        reasons=(Reason("asks_password", Group.SOCIAL, "It asks for a password.", 2.0),),
        vector={"length": 3.0},
    )
    return replace(usual, **changes)


def following(stop, action, **changes):
    return replace(stop, id=new_id(), action=Happening(action), follows=stop.id, reasons=(), **changes)


def write(store, *events):
    with store.shared.begin() as connection:
        add_events(connection, events)
    return events


def logged(store):
    """What this machine's own database holds, oldest first."""
    with store.local.connect() as connection:
        return [Event.from_row(row) for row in connection.execute(WHOLE_EVENTS.order_by("seq")).mappings()]
