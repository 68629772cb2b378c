"""Fixtures for the application's tests."""

from contextlib import closing

import pytest

from addon.home import Home
from addon.settings.file import load_settings
from addon.settings.schema import Settings
from addon.store.database import Store


@pytest.fixture
def store():
    with closing(Store(Home.find(), Settings())) as store:
        yield store


@pytest.fixture(params=["sqlite", "postgresql"])
def each_store(request):
    """The test runs once on each kind of database, which the state folder's settings name."""
    home = Home.find().create()
    if request.param == "postgresql":
        home.settings.write_text(f'database.url = "{request.getfixturevalue("postgres_url")}"\n')
    with closing(Store(home, load_settings(home))) as store:
        yield store
