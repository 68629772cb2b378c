import pytest
import tldextract

from features.identity.suffixes import Suffixes, suffix_rules

PUBLIC, PRIVATE = suffix_rules()


@pytest.mark.parametrize("with_private", [False, True])
def test_every_rule_splits_as_tldextract_does(with_private):
    reference = tldextract.TLDExtract(
        suffix_list_urls=(), cache_dir=None, include_psl_private_domains=with_private
    )
    rules = PUBLIC | PRIVATE if with_private else PUBLIC
    assert len(rules) == len(reference.tlds)
    suffixes = Suffixes(rules)
    names = [rule.lstrip("!").replace("*", "any") for rule in PUBLIC | PRIVATE]
    for host in (f"{front}{name}" for name in [*names, "unlisted"] for front in ("", "a.", "www.b.a.")):
        labels = host.split(".")
        suffix = ".".join(labels[len(labels) - suffixes.length_in(labels) :])
        assert suffix == reference(host).suffix, host
