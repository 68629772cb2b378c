import pytest

from addon.home import Home
from addon.lists.decisions import Decisions
from addon.lists.index import Lists
from addon.settings.file import load_settings
from features.address import parse_address


@pytest.fixture
def home():
    return Home.find().create()


@pytest.fixture
def on_rows(decisions):
    """Calls a function of `rows` as one change."""

    def call(function, *arguments):
        with decisions.changing() as connection:
            return list(function(connection, *arguments))

    return call


@pytest.fixture
def decisions(home, store):
    return Decisions(home, store)


@pytest.fixture
def ruling(home):
    """What a process that starts now would say of a URL: block, allow or None."""

    def rule(url, group=None, on=home):
        listing = Lists(on, load_settings(on)).match(parse_address(url), group)
        return listing and ("block" if listing.blocks else "allow")

    return rule
