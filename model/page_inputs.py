"""The page booster's input: what is known of a document and its address, as one row of numbers."""

from collections.abc import Mapping

from features.page.page import Page
from features.page.signals import SIGNALS
from features.page.signals.signal import Bearing, Reads
from features.reason import Group, Indicator
from features.script import analysis
from model.url_reading import Reading

FAMILIAR_WORDING = Indicator(
    "phishing_wording", Group.CONTENT, "It is worded much like known phishing pages."
)

ADDRESS_SCORES = ("url_margin", "host_margin")
ADDRESS_FEATURES = (*ADDRESS_SCORES, "on_platform")
SCRIPT_FEATURES = (*analysis.FEATURES, *(signal.name for signal in SIGNALS if signal.reads is Reads.SCRIPTS))
RESOURCE_FEATURES = tuple(signal.name for signal in SIGNALS if signal.reads is Reads.RESOURCES)

PAGE_FEATURES = (*ADDRESS_SCORES, "wording", *(signal.name for signal in SIGNALS), *analysis.FEATURES)
"""All that is recorded of a page."""

# Long and dense strings are left out: the inline bundles of honest applications are full of them.
_WEIGHED_SCRIPT_FEATURES = (
    "js_eval", "js_escape", "js_unescape", "js_atob", "js_from_char_code", "js_document_write",
    "js_redirects", "js_no_inspection", "js_wrap_depth", "js_hex_names", "js_fetches_logo",
)  # fmt: skip
_WEIGHED_SIGNALS = tuple(signal for signal in SIGNALS if signal.bearing is not None)

BEARINGS: Mapping[str, Bearing] = {
    **dict.fromkeys(ADDRESS_SCORES, Bearing.ACCUSES),
    "wording": Bearing.ACCUSES,
    **{signal.name: bearing for signal in SIGNALS if (bearing := signal.bearing) is not None},
    **dict.fromkeys(_WEIGHED_SCRIPT_FEATURES, Bearing.ACCUSES),
}
WEIGHED_FEATURES = tuple(BEARINGS)
"""The part of PAGE_FEATURES that the booster is given."""

INDICATOR_OF: Mapping[str, Indicator] = {
    "wording": FAMILIAR_WORDING,
    **{signal.name: signal.indicator for signal in SIGNALS if signal.indicator},
    **analysis.FEATURES,
}


def weighed_row(page: Page, reading: Reading, wording: float) -> list[float]:
    scripts = page.document.scripts.vector
    return [
        reading.margin,
        reading.host_margin,
        wording,
        *[signal.measure(page) for signal in _WEIGHED_SIGNALS],
        *[scripts[name] for name in _WEIGHED_SCRIPT_FEATURES],
    ]


def full_vector(page: Page, reading: Reading, wording: float) -> dict[str, float]:
    """PAGE_FEATURES, in order."""
    signals = {signal.name: float(signal.measure(page)) for signal in SIGNALS}
    scripts = page.document.scripts.vector
    return {
        "url_margin": reading.margin,
        "host_margin": reading.host_margin,
        "wording": wording,
        **signals,
        **{name: float(scripts[name]) for name in analysis.FEATURES},
    }
