import re
from urllib.parse import unquote_to_bytes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from features.script.escapes import unescape, unquote

ESCAPE = re.compile(
    r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|u\{0*([0-9a-f]{1,5})\}|([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", re.DOTALL
)
CONTROLS = dict(zip("nrtbfv\n\r", [*"\n\r\t\b\f\v", "", ""], strict=True))
PIECES = [*"\\\\\\%%xuUNan0148{}/\n\ré密\U0001f512\ud800", "\\x", "\\u", "\\u{", "5c", "25", "0041"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def meaning(escape):
    if escape[5]:
        return CONTROLS.get(escape[5], escape[5])
    return chr(int(escape[4], 8) if escape[4] else int(escape[1] or escape[2] or escape[3], 16))


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"\x41\u0042\u{000043}\104", "ABCD"),
        (r"\a\N{DASH}\U00000041\/\8", "aN{DASH}U00000041/8"),
        (r"\\x41\\\x41", r"\x41\A"),
        (r"\400", " 0"),
        ("\\1\\\n2", "\x012"),
        ("\\x4\\\n1", "x41"),
        ("\\密\\", "密\\"),
    ],
)
def test_escapes_are_javascripts_and_not_pythons(written, plain):
    assert unescape(written) == plain


@settings(max_examples=500)
@given(TEXTS)
def test_the_codec_agrees_with_undoing_each_escape_in_turn(text):
    assert unescape(text) == ESCAPE.sub(meaning, text)
    assert unquote(text) == unquote_to_bytes(text.encode(errors="replace"))
