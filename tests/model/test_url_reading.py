from hypothesis import given
from hypothesis import strategies as st

from features.address import parse_address
from features.content import Content
from features.organisation import Organisation
from model.assessment import Action, Sensitivity, Stance
from model.detector import Detector
from model.url_reading import REMEMBERED, Reading, Readings

DETECTOR = Detector.load()
ADDRESSES = st.builds(
    lambda host, path: parse_address(host + path),
    st.sampled_from(
        ["paypal-login.test", "a.github.io", "linktr.ee", "example.com", "10.0.0.1", "xkq81.cfd"]
    ),
    st.sampled_from(["/", "/?a", "/x/login.php", "/a.exe"]),
)


def told(verdict):
    return verdict.action, verdict.score, verdict.brand, [reason.text for reason in verdict.reasons]


@given(st.lists(ADDRESSES, min_size=2, max_size=8), st.sampled_from(Sensitivity), st.booleans())
def test_an_address_is_judged_alike_alone_in_a_batch_and_ahead_of_its_page(addresses, level, explain):
    stance, readings = Stance(level), Readings(DETECTOR.url)
    readings.prepare(addresses, stance)
    for address, in_batch in zip(addresses, DETECTOR.assess_urls(addresses, stance, explain), strict=True):
        assert told(DETECTOR.assess_urls([address], stance, explain)[0]) == told(in_batch)
        ahead, alone = readings.of(address, stance), Reading(DETECTOR.url, address, stance)
        assert (ahead.margin, ahead.host_margin) == (alone.margin, alone.host_margin)


def test_one_stance_is_not_answered_with_anothers_reading():
    address, page = parse_address("northwind-login.com"), Content(b"<p>Welcome")
    own = Stance(organisation=Organisation("Northwind", ("northwind.example",)))
    assert DETECTOR.assess_content(address, page, own).action is not Action.ALLOW
    assert DETECTOR.assess_content(address, page, Stance()).action is Action.ALLOW


def test_only_the_latest_short_addresses_are_kept():
    readings, stance = Readings(DETECTOR.url), Stance()
    short, long = parse_address("a.example"), parse_address("a.example/" + "a" * 10_000)
    assert readings.of(long, stance) is not readings.of(long, stance)
    assert (first := readings.of(short, stance)) is readings.of(short, stance)
    for number in range(REMEMBERED):
        readings.of(parse_address(f"{number}.example"), stance)
    assert readings.of(short, stance) is not first
