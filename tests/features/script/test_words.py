import pytest

from features.script.words import Words


def test_the_longest_of_overlapping_words_is_found():
    words = Words(["write", "writeln", "escape", "unescape"])
    assert list(words.found_in("é\ud800 writeln unescape write")) == ["writeln", "unescape", "write"]


@pytest.mark.parametrize("offset", [-2, 0, 100])
def test_a_word_is_found_across_pieces(offset):
    assert set(Words(["eval"]).found_in("x" * ((1 << 18) + offset) + "eval")) == {"eval"}
