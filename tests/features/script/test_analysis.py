import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from features.script import layers
from features.script.analysis import FEATURES, analyse_scripts
from features.script.findings import SWELLS
from features.script.layers import MAX_DEPTH, MAX_GROWTH, Layers
from features.script.packer import unpacked
from features.script.source import part
from tests.features.script.wrappers import ENCODINGS, atob, packed

FORM = "<form><input type=password></form>"
LEAVE = 'location.href="https://next.test/"'


@pytest.mark.parametrize(
    ("name", "script", "count"),
    [
        ("js_eval", "eval(a)", 1),
        ("js_eval", r"\u0065val(a)", 1),
        ("js_eval", "(0, eval)(a)", 1),
        ("js_eval", "eval /* x */ (a)", 1),
        ("js_eval", 'window["eval"](a)', 1),
        ("js_eval", "self['e' + \"va\" + 'l'](a)", 1),
        ("js_eval", r"this['\x65val'](a)", 1),
        ("js_eval", "x = 10n + 1_000; class A { #b }; eval(a)", 1),
        ("js_eval", "`${eval(a)}`", 1),
        ("js_eval", "x = /'/; eval(a)", 1),
        ("js_eval", "x = 'a' / 2; eval(a) / 3", 1),
        ("js_eval", "// eval(a)", 0),
        ("js_eval", "'eval(a)'", 0),
        ("js_eval", 'names = ["eval"]; f("eval")(a)', 0),
        ("js_eval", "retrieval(a); evaluate(a)", 0),
        ("js_document_write", "document['write'](a)", 1),
        ("js_redirects", LEAVE, 1),
        ("js_redirects", "top.location.replace(next)", 1),
        ("js_redirects", f"// {LEAVE}\n/* {LEAVE} */ say('{LEAVE}')", 0),
        ("js_redirects", "allocation = 1; if (location == a) b()", 0),
        ("js_no_inspection", "oncontextmenu=return false", 1),
        ("js_no_inspection", "document.oncontextmenu = function () { return false }", 1),
        ("js_no_inspection", 'document.oncontextmenu = new Function("return false")', 1),
        ("js_no_inspection", "addEventListener('contextmenu', e => e.preventDefault())", 1),
        ("js_no_inspection", '$(document).on("contextmenu", function (e) { e.preventDefault(); })', 1),
        ("js_no_inspection", "if (e.keyCode == 123) return false", 1),
        ("js_no_inspection", "if (e.ctrlKey && e.which === 85) return false", 1),
        ("js_no_inspection", "map.on('contextmenu', e => { e.preventDefault(); showMenu(e) })", 0),
        ("js_wrap_depth", f"document.write({atob(FORM)})", 1),
        ("js_hex_names", "var _0x1f = _0x2a(3)", 2),
        ("js_hex_names", "mask = 0x1f // _0x2a", 0),
        ("js_fetches_logo", "logo.src = 'https://logo.clearbit.com/' + mail.split('@')[1]", 1),
        ("js_fetches_logo", "logo.src = 'https://logo.clearbit.com/' + bookmark.host", 0),
        ("js_wrap_depth", packed(LEAVE), 0),
        ("js_wrap_depth", "document.write(unescape('%3Cscript src=a.js%3E%3C/script%3E'))", 0),
    ],
)
def test_counts(name, script, count):
    assert analyse_scripts([script]).vector[name] == count


def test_redirect_targets_are_joined_and_not_read_from_comments():
    facts = analyse_scripts([f"// {LEAVE}\nlocation = 'https://' + 'b.test/'"])
    assert facts.redirects == ("https://b.test/",)


def test_a_short_script_is_taken_to_redirect_to_the_address_that_it_holds():
    script = "var next = 'https://b.test/'; location = next;"
    assert analyse_scripts([script]).redirects == ("https://b.test/",)
    assert analyse_scripts([script + "draw();" * 100]).redirects == ()


@pytest.mark.parametrize(("tag", "is_opened"), [("<main>", True), ("<!-- a -->", True), ("<svg>", False)])
def test_encoded_markup_is_unwrapped_though_its_decoder_is_elsewhere(tag, is_opened):
    markup = tag + FORM * 10
    script = f"var view = '{base64.b64encode(markup.encode()).decode()}'"
    assert (markup in analyse_scripts([script]).markup) == is_opened


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_markup_is_unwrapped(encoding):
    assert FORM in analyse_scripts(["/* left open", f"document.write({ENCODINGS[encoding](FORM)})"]).markup


@pytest.mark.parametrize("outer", ENCODINGS)
def test_a_decoder_inside_an_encoding_keeps_its_quotes(outer):
    escaped = "".join(f"%{byte:02X}" for byte in LEAVE.encode())
    script = f"eval({ENCODINGS[outer](f'eval(unescape("{escaped}"))')})"
    assert analyse_scripts([script]).redirects == ("https://next.test/",)


def test_depth_is_bounded():
    script = LEAVE
    for _ in range(MAX_DEPTH + 2):
        script = f"eval({atob(script)})"
    assert analyse_scripts([script]).vector["js_wrap_depth"] == MAX_DEPTH


def test_packed_filler_neither_swells_nor_hides_the_rest():
    script = packed(f"{'a' * 3000};" * 3000 + f"{LEAVE};{LEAVE}")
    opened = Layers()
    opened.open([script])
    assert len(opened.found[-1].text) <= MAX_GROWTH * len(script)
    assert opened.found[-1].text.endswith(f"{LEAVE};{LEAVE}")


@pytest.mark.parametrize(
    "padding",
    [
        lambda count: ["eval(a);" + "`" * 20 * count],
        lambda count: [f"eval({number})" for number in range(count)],
        lambda count: [f"eval({atob('call(a);' * 3 * count)})"],
    ],
    ids=["marks", "scripts", "wrapped text"],
)
def test_padding_that_uses_up_the_budget_is_a_finding(padding, monkeypatch):
    monkeypatch.setattr(layers, "MAX_STEPS", 1000)
    monkeypatch.setattr(layers, "MAX_UNWRAPPED", 1000)
    within = analyse_scripts([*padding(10), LEAVE])
    assert (within.findings, within.redirects) == ((), ("https://next.test/",))
    assert analyse_scripts([*padding(100), LEAVE]).findings == (SWELLS.reason(),)


def test_packed_words_are_found_by_keys_of_several_figures():
    code = " ".join(f"word{number}" for number in range(62 * 5))
    assert list(unpacked(packed(code), MAX_GROWTH)) == [code]


@given(st.text("abcXYZ019_ ;(){}'\"\\.", min_size=1))
def test_unpacking_undoes_packing(code):
    assert list(unpacked(packed(code), MAX_GROWTH)) == [code]


@given(st.lists(st.text("ab /*(<:", max_size=20), min_size=1), st.sampled_from(["+", " + ", "+/**/\n"]))
def test_added_strings_are_one(pieces, plus):
    assert part(plus.join(f'"{piece}"' for piece in pieces)).text == f'"{"".join(pieces)}"'


PIECES = [
    *"\"'`/\\{}()[]\n*%=,0+|é\ud800",
    "${",
    "eval",
    "\\u{",
    "fromCharCode",
    "QUJD" * 5,
    "60," * 16,
    "%u",
]


@given(st.lists(st.sampled_from(PIECES)))
def test_any_text_gives_every_feature(pieces):
    vector = analyse_scripts(["eval(String.fromCharCode(a));" + "".join(pieces)]).vector
    assert list(vector) == list(FEATURES)
    assert min(vector.values()) >= 0


@pytest.mark.parametrize(
    ("script", "word"),
    [
        (lambda name: f"{atob(FORM)}; setTimeout({name}", "decodeURI"),
        (lambda name: atob(FORM + name), "decodeURI"),
        (lambda name: f'{atob(FORM)}; a.click("a.exe"); {name}', "msSave"),
    ],
)
def test_a_name_made_of_one_watched_word_is_not_read_anew_from_each_of_them(script, word):
    # That would take hours.
    assert analyse_scripts([script(word * 500_000)]).markup[0].startswith(FORM)
