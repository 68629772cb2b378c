"""The numbers that describe a page's scripts, and the reason that each stands for."""

from dataclasses import dataclass

from features.reason import Group, Indicator

RUNS_TEXT = Indicator("script_runs_text", Group.SCRIPTS, "Its scripts build code from text and run it.")
DECODES = Indicator("script_decodes_text", Group.SCRIPTS, "Its scripts encode or decode hidden text.")
WRITES = Indicator("script_writes_page", Group.SCRIPTS, "Its scripts write parts of the page as it loads.")
SCRAMBLED = Indicator("script_scrambled", Group.SCRIPTS, "Its scripts are scrambled to be hard to read.")
WRAPPED = Indicator("content_wrapped", Group.SCRIPTS, "It hides its real content inside an encoding.")
REDIRECTS = Indicator("script_redirects", Group.SCRIPTS, "Its scripts send you on to another address.")
POP_UPS = Indicator("script_pop_ups", Group.SCRIPTS, "Its scripts open pop-up windows.")
NO_INSPECTION = Indicator(
    "inspection_disabled", Group.SCRIPTS, "It disables the right click or the keys that show its source."
)
DRESSES_UP = Indicator(
    "script_fetches_logo",
    Group.SCRIPTS,
    "Its scripts fetch the logo of whichever site they are told, to pass for any company's page.",
)

HEX_NAME = "_0x"
"""How obfuscators begin the names that they make up. Minifiers never do."""
LOGO_SERVICES = ("logo.clearbit.com/", "google.com/s2/favicons", "image.thum.io/", "icons.duckduckgo.com/ip")
"""They answer with the logo or a picture of any site. Kits ask for that of the victim's mail domain."""


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    indicator: Indicator
    calls: tuple[str, ...] = ()
    """The functions whose calls it counts."""


MEASURES = (
    Measure("js_eval", RUNS_TEXT, ("eval",)),
    Measure("js_function", RUNS_TEXT, ("Function",)),
    Measure("js_escape", DECODES, ("escape",)),
    Measure("js_unescape", DECODES, ("unescape",)),
    Measure("js_atob", DECODES, ("atob",)),
    Measure("js_from_char_code", DECODES, ("fromCharCode",)),
    Measure("js_document_write", WRITES, ("document.write", "document.writeln")),
    Measure("js_redirects", REDIRECTS),
    Measure("js_pop_ups", POP_UPS, ("window.open",)),
    Measure("js_no_inspection", NO_INSPECTION),
    Measure("js_longest_string", SCRAMBLED),
    Measure("js_string_entropy", SCRAMBLED),
    Measure("js_hex_names", SCRAMBLED),
    Measure("js_fetches_logo", DRESSES_UP),
    Measure("js_wrap_depth", WRAPPED),
)
