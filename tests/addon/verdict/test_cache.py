import pickle
import sqlite3
from dataclasses import replace

import diskcache
import pytest

from addon.bytecache import ByteCache
from addon.verdict.cache import VerdictCache
from features.address import parse_address
from features.content import Content, Media
from features.organisation import Organisation
from features.reason import Group, Reason
from model.assessment import Action, Assessment, Sensitivity, Stage, Stance

INPUT = {
    "model": "1",
    "stance": Stance(),
    "address": parse_address("https://private.example/letter"),
    "content": Content(b"<p>a"),
}
VERDICT = Assessment(
    Action.WARN, 0.75, Stage.PAGE, (Reason("c", Group.SOCIAL, "t", 1.5),), {"f": 2.0}, "Brand"
)


def test_a_verdict_survives_a_restart_and_leaves_no_address(tmp_path):
    cache = VerdictCache(tmp_path, b"secret")
    cache.set(cache.key(**INPUT), VERDICT)
    cache.close()
    assert VerdictCache(tmp_path, b"secret").get(cache.key(**INPUT)) == VERDICT
    assert not any(b"private.example" in path.read_bytes() for path in tmp_path.glob("cache.db*"))


@pytest.mark.parametrize(
    "change",
    [
        {"model": "2"},
        {"stance": Stance(Sensitivity.HIGH)},
        {"stance": Stance(organisation=Organisation("Acme", ("acme.example",)))},
        {"address": parse_address("https://private.example/letter?2")},
        {"content": Content(b"<p>b")},
        {"content": replace(INPUT["content"], charset="utf-16")},
        {"content": replace(INPUT["content"], media=Media.XML)},
        {"content": replace(INPUT["content"], is_framed=True)},
    ],
)
def test_any_change_to_the_input_is_a_miss(tmp_path, change):
    cache = VerdictCache(tmp_path, b"secret")
    cache.set(cache.key(**INPUT), VERDICT)
    assert cache.get(cache.key(**INPUT | change)) is None


def test_a_row_marked_as_a_pickle_is_not_unpickled(tmp_path):
    cache = ByteCache(tmp_path, 2**20)
    cache.set(b"key", b"value", 60)
    with sqlite3.connect(tmp_path / "cache.db") as database:
        database.execute(
            "UPDATE Cache SET mode = ?, value = ?", (diskcache.core.MODE_PICKLE, pickle.dumps(b"x"))
        )
    assert cache.get(b"key") is None


def test_a_damaged_cache_is_rebuilt(tmp_path):
    (tmp_path / "cache.db").write_bytes(b"garbage" * 1000)
    cache = ByteCache(tmp_path, 2**20)
    cache.set(b"key", b"value", 60)
    assert cache.get(b"key") == b"value"


def test_a_locked_cache_is_skipped(tmp_path):
    cache = ByteCache(tmp_path, 2**20)
    other = sqlite3.connect(tmp_path / "cache.db")
    other.execute("BEGIN IMMEDIATE")
    cache.set(b"key", b"value", 60)
    other.rollback()
    assert cache.get(b"key") is None


def test_the_cache_is_bounded(tmp_path):
    cache = ByteCache(tmp_path, 2**18)
    for number in range(1000):
        cache.set(b"%d" % number, bytes(2000), 60)
    assert cache.get(b"999") and not cache.get(b"0")
