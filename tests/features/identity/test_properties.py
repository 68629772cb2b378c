from hypothesis import given
from hypothesis import strategies as st

from features.address import parse_address
from features.identity.brands import all_brands, brands_in, owner_of, owns
from features.identity.letters import fold
from features.identity.lookalike import lookalike_of
from features.identity.site import is_within, site_of
from features.identity.slips import slip_between
from features.identity.targets import TargetIndex

INDEX = TargetIndex(all_brands())
LABELS = st.from_regex(r"[a-w][a-z0-9]{0,8}(-[a-z0-9]{1,8})?", fullmatch=True)
BRANDS = st.sampled_from(all_brands())


def slips_of(name, letters):
    for at in range(len(name) + 1):
        head, tail = name[:at], name[at:]
        yield head + tail[1:]
        yield head + tail[1::-1] + tail[2:]
        yield from (head + letter + rest for letter in letters for rest in (tail, tail[1:]))


@given(st.text("abc", max_size=5), st.text("abc", max_size=5))
def test_a_slip_is_exactly_one_edit(written, real):
    assert (slip_between(written, real) is not None) == (written in set(slips_of(real, "abc")) - {real})


@given(st.sampled_from([text for text in INDEX.exact if len(text) >= 5]))
def test_the_index_finds_every_slip(real):
    for written in set(slips_of(real, "eq")) - {real}:
        assert real in [target.text for target, _ in INDEX.near(written)]


@given(st.text())
def test_folding_twice_changes_nothing_latin(text):
    latin = "".join(filter(str.isascii, fold(text)))
    assert fold(latin) == latin


@given(BRANDS, st.sampled_from(["\u200b", "\u00ad", "\u2060"]))
def test_invisible_characters_hide_no_brand(brand, invisible):
    assert brands_in(invisible.join(brand.name)) == brands_in(brand.name) != []


@given(st.lists(LABELS, min_size=1, max_size=4), st.sampled_from(["com", "co.uk", "github.io", "test"]))
def test_a_site_is_made_of_its_host(labels, suffix):
    address = parse_address(".".join([*labels, suffix]))
    site = site_of(address)
    assert is_within(address.host, (site.domain,))
    assert ".".join(filter(None, [site.subdomain, site.label, site.suffix])) == address.host


@given(BRANDS, LABELS)
def test_a_brands_domain_in_front_of_another_site_is_not_the_brands(brand, label):
    address = parse_address(f"{brand.home}.{label}.test")
    assert not owns(brand, address)
    assert owner_of(address) is None


def test_no_brands_own_domain_is_a_lookalike():
    hosts = [f"www.{domain}" for brand in all_brands() for domain in brand.domains if "." in domain]
    found = {address.host: lookalike_of(address, site_of(address)) for address in map(parse_address, hosts)}
    assert [
        host for host, match in found.items() if match and (match.strong or match.strong_if_unknown)
    ] == []
