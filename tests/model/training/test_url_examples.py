from random import Random

import pytest

from features.address import parse_address
from model.corpus import Label, Row
from model.training.url_examples import balanced, examples_of
from model.training.url_flows import honest_flow
from model.training.url_stand_ins import popular_sites, stand_ins


def examples(urls, label=Label.PHISHING, date=""):
    return list(examples_of(Row(url, label, date=date) for url in urls))


def weight(found):
    return sum(example.weight for example in balanced(found))


def test_only_public_web_addresses_are_examples():
    assert [one.address.host for one in examples(["ftp://a.org", "10.0.0.1", "a b", "a.org"])] == ["a.org"]


def test_a_site_or_a_campaign_weighs_less_than_its_rows():
    assert weight(examples(f"a.org/{n}" for n in range(500))) == pytest.approx(8**0.5)
    assert weight(examples(f"x{n}.top" for n in range(1000, 2000))) == pytest.approx(100)
    assert weight(examples(f"45.3.{n}.1" for n in range(100, 200))) == pytest.approx(100)


def test_an_old_attack_weighs_less():
    old, new = balanced(examples(["a.org"], date="2015-01") + examples(["b.org"], date="2026-01-02"))
    assert old.weight < new.weight / 4


def test_a_platform_known_only_for_attacks_gets_honest_tenants():
    honest = examples((f"baker{letter}.org" for letter in "abcdefgh"), Label.BENIGN)
    attacks = examples(f"x{n}.webflow.io" for n in range(100)) + examples(["x.org"])
    moved = [one for one in stand_ins(honest + attacks) if one.site.platform == "webflow.io"]
    assert len(moved) == 30
    assert all(one.site.label.startswith("baker") and one.as_unknown and not one.malicious for one in moved)


def test_held_out_sites_do_not_return_as_popular_ones():
    hosts = [f"site{n}.org" for n in range(200)]
    first, *others = (one.site.name for one in popular_sites(hosts, set()))
    assert [one.site.name for one in popular_sites(hosts, {first})] == others


def test_every_popular_name_teaches_the_n_grams_and_only_a_few_the_trees():
    found = list(popular_sites((f"site{n}.org" for n in range(1000)), set()))
    assert len(found) == 1000
    assert 80 < sum(one.tree_share for one in found) < 180


def test_every_flow_is_a_whole_address_on_its_domain():
    random = Random(0)
    for url in (honest_flow("example.org", random) for _ in range(3000)):
        assert "{" not in url
        assert parse_address(url).host.endswith("example.org")
