import pytest

from addon.data.tally import Tally
from addon.home import Home
from addon.learning.sources import all_lessons
from addon.lists.index import feed_index
from addon.lists.table import Version, write_table
from addon.settings.schema import FeedSettings, Settings
from addon.store.event import Happening
from addon.store.labels import Label, add_labels
from model.assessment import Stage
from model.detector import Detector
from model.learning.cases import Ruling
from tests.addon.logbook import event, following, write
from tests.rig import campaign

DETECTOR = Detector.load()


@pytest.fixture
def lessons(each_store):
    def read(*paths, **settings):
        found = all_lessons(Home.find(), Settings(**settings), each_store.shared, DETECTOR, paths, Tally())
        return {
            lesson.address.url: (lesson.is_malicious, lesson.page and lesson.page.ruling) for lesson in found
        }

    return read


def label(store, url, is_malicious, model=DETECTOR.version, event=None):
    vector = dict.fromkeys(DETECTOR.page.part.features, 0.0) | {"url_margin": -9.0}
    with store.shared.begin() as connection:
        add_labels(connection, 1, [Label(event, url, "", is_malicious, Stage.PAGE, model, vector)])


def feed(name, *entries, **options):
    settings = FeedSettings(name=name, url="https://feeds.example/", **options)
    Home.find().lists.mkdir(exist_ok=True)
    write_table(
        feed_index(Home.find(), settings), ((entry, b"") for entry in entries), len(entries), Version()
    )
    return settings


def test_verdicts_and_users_clicks_teach_nothing(each_store, lessons):
    stopped = event(url=campaign.URLS[0])
    write(each_store, stopped, following(stopped, Happening.CONTINUE), following(stopped, Happening.REPORT))
    assert lessons() == {}


def test_only_a_feed_that_is_set_to_teaches(lessons):
    hosts = [f"lure{number}.org" for number in range(40)]
    feeds = (
        feed("adverts", "adverts.org"),
        feed("lures", "fernglen.org/a?b=c", *hosts, learn=True),
        feed("partners", "oakmoor.org", learn=True, allows=True),
        FeedSettings(name="never-fetched", url="https://feeds.example/", learn=True),
    )
    assert lessons(feeds=feeds) == {
        "https://fernglen.org/a?b=c": (True, None),
        "https://oakmoor.org/": (False, None),
        **{f"https://{host}/": (True, None) for host in hosts},
    }


def test_a_reviewers_last_word_outranks_a_feed(each_store, lessons):
    label(each_store, "https://fernglen.org/a", True)
    label(each_store, "https://fernglen.org/b", False)
    label(each_store, "https://oakmoor.org/", True, model="0-older")
    label(each_store, "http://10.0.0.1/", True)
    assert lessons(feeds=[feed("lures", "www.fernglen.org", learn=True)]) == {
        "https://fernglen.org/b": (False, Ruling.OPEN),
        "https://oakmoor.org/": (True, None),
    }


def test_a_page_that_only_a_rule_flagged_is_no_mistake_of_the_trees(each_store, lessons):
    label(each_store, "https://fernglen.org/", True, event="flagged")
    label(each_store, "https://oakmoor.org/", True)
    assert lessons() == {
        "https://fernglen.org/": (True, Ruling.ALWAYS),
        "https://oakmoor.org/": (True, Ruling.OPEN),
    }


def test_a_corpus_keeps_its_test_split_to_itself(lessons, tmp_path):
    (tmp_path / "urls").mkdir()
    for url, split in zip(campaign.URLS, ("train", "valid", "test"), strict=False):
        campaign.write(tmp_path / "urls" / f"{split}.jsonl", [url])
    assert set(lessons(tmp_path)) == set(lessons(learning={"data": [tmp_path]})) == set(campaign.URLS[:2])
