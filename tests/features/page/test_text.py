import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from features.identity.letters import fold
from features.page.phrases import Lexicon
from features.page.text import spaced, squeeze


@pytest.mark.parametrize(
    "text",
    ["Password", "Pass*word", "p a s s\n\twörd", "раѕѕwоrd", "𝐏𝐚𝐬𝐬𝐰𝐨𝐫𝐝", "pass\u200bword", "“pass\xa0word”"],
)
def test_spellings_of_one_word_squeeze_alike(text):
    assert squeeze(text) == b"password"


@given(st.text(), st.text(st.characters(min_codepoint=0x400, max_codepoint=0x4FF), min_size=150))
def test_a_text_squeezes_as_its_parts_do(first, second):
    assert squeeze(first + second) == squeeze(first) + squeeze(second)


@given(st.lists(st.text("abc", min_size=1)), st.text(" \n\t", min_size=1), st.integers(2, 30))
def test_spacing_ignores_indentation(words, indent, limit):
    assert spaced(indent + indent.join(words), limit).strip() == " ".join(words)[:limit].strip()


@given(st.text(st.characters(max_codepoint=0x24F) | st.sampled_from("a B“ｶ\u0301Ꭺ")))
def test_folding_passes_over_no_letter(text):
    assert fold(text) == unicodedata.normalize("NFC", "".join(map(fold, text)))


def test_a_lexicon_counts_different_phrases():
    lexicon = Lexicon({"hurry": "act {now|today}, last chance", "gift": "{|free }prize"})
    assert lexicon.find(squeeze("Act now! Act now! Act to-day.")) == {"hurry": 2}
    assert lexicon.find(squeeze("A free prize")) == {"gift": 2}
    assert lexicon.find(squeeze("Actors know")) == {}


@pytest.mark.parametrize("offset", [-5, 0])
def test_a_phrase_is_found_across_pieces(offset):
    assert Lexicon({"hurry": "last chance"}).find(b"x" * ((1 << 18) + offset) + b"lastchance") == {"hurry": 1}
