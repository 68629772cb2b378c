import base64
from html import escape
from urllib.parse import quote

import pytest

from features.content import Content, Media
from features.page.tree import MAX_DEPTH, MAX_LAYERS, open_document
from features.script.findings import SWELLS

FORM = '<title>Inner</title><form><input type="password"></form>'
XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
DECODER = 'eval(unescape("%61"))'


def base64_of(text):
    return base64.b64encode(text.encode()).decode()


def framed(html):
    return f'<iframe srcdoc="{escape(html)}"></iframe>'


def written(html):
    return f'<script>document.write(atob("{base64_of(html)}"))</script>'


def has_password(text, media=Media.HTML, encoding="utf-8"):
    root, _ = open_document(Content(text.encode(encoding), media))
    return root.select_one("input[type=password]") is not None


@pytest.mark.parametrize(
    "html",
    [
        framed(FORM),
        framed(framed(FORM)),
        written(FORM),
        written(framed(FORM)),
        framed(written(FORM)),
        written(framed(written(FORM))),
        f'<script>document.write(unescape("{quote(FORM)}"))</script>',
        f'<iframe src="data:text/html;base64,{base64_of(FORM)}"></iframe>',
        f'<object data="data:text/html,{quote(FORM)}"></object>',
        f"<body onload='document.write(atob(\"{base64_of(FORM)}\"))'>",
        f"<div><template shadowrootmode=open>{FORM}</template></div>",
        "".join(framed(f"<p>{'filler ' * 50}{number}") for number in range(MAX_LAYERS * 2)) + framed(FORM),
        f"<!--{'x' * 3_000_000}-->{FORM}",
    ],
    ids=range(13),
)
def test_a_wrapped_page_is_laid_open(html):
    assert has_password(html)


@pytest.mark.parametrize(
    "html",
    [
        f"<!--{FORM}-->",
        f"<pre>{escape(FORM)}</pre>",
        f"<noscript>{FORM}</noscript>",
        f'<iframe src="data:text/plain,{quote(FORM)}"></iframe>',
        f'<script type="application/json">document.write(atob("{base64_of(FORM)}"))</script>',
    ],
)
def test_what_a_browser_would_not_run_stays_shut(html):
    assert not has_password(html)


def test_the_depth_is_bounded():
    html = FORM
    for _ in range(MAX_DEPTH):
        html = framed(html)
    assert has_password(html)
    assert not has_password(framed(html))


@pytest.mark.parametrize(
    "xml",
    [
        f'<html {XHTML}><head><title/><script src="a.js"/></head><body>{FORM[20:-8]}/></form></body></html>',
        '<h:html xmlns:h="http://www.w3.org/1999/xhtml"><h:input type="password"/></h:html>',
        f'<svg><foreignObject><input {XHTML} type="password"/></foreignObject></svg>',
        f"<!DOCTYPE a [<!ENTITY f '<input type=\"password\"/>'>]><html {XHTML}>&f;</html>",
        f'<html {XHTML}><title/><input type="password"/><broken',
        f'<html {XHTML}><plaintext/><textarea><b/></textarea><input type="password"/></html>',
        f'<svg><script><![CDATA[if (1 < 2) document.write(atob("{base64_of(FORM)}"))]]></script></svg>',
        f"<svg onload='document.write(atob(\"{base64_of(FORM)}\"))'/>",
        f'<?xml version="1.0" encoding="Shift_JIS"?><html {XHTML}><input type="password"/></html>',
    ],
)
def test_xml_is_read_as_xml(xml):
    assert has_password(xml, Media.XML)


def test_xml_in_utf_16():
    assert has_password(f'<html {XHTML}><title/><input type="password"/></html>', Media.XML, "utf-16")


LAUGHS = '<!ENTITY e0 "lol">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
DEFAULTS = "<!ATTLIST b " + " ".join(f'c{n} CDATA "d"' for n in range(1000)) + ">"


@pytest.mark.parametrize(
    ("declared", "body"),
    [
        (LAUGHS, "&e9;"),
        (DEFAULTS, "<b/>" * 5000),
        (f'{DEFAULTS}<!ENTITY e "{"<b/>" * 100}">', "&e;" * 100),
        (DEFAULTS.replace('"d"', "#IMPLIED"), "<b/>" * 5000),
    ],
    ids=range(4),
)
def test_declarations_cannot_blow_a_document_up_unnoticed(declared, body):
    root, facts = open_document(Content(f"<!DOCTYPE a [{declared}]><a>{body}</a>".encode(), Media.XML))
    assert len(root.html) < 100_000
    assert facts.findings == (SWELLS.reason(),)


@pytest.mark.parametrize("wrap", [str, framed, written])
@pytest.mark.parametrize("tag", ['<a href="{}">', '<b style="{}">', '<font onclick="{}">'])
def test_a_tag_that_is_copied_into_every_paragraph_cannot_blow_a_page_up(tag, wrap):
    html = wrap(f"<p>{tag.format('x' * 50_000)}{'<p>y' * 5000}{FORM}")
    root, facts = open_document(Content(html.encode()))
    assert len(root.select("[href],[style],[onclick]")) <= 1
    assert root.select("input[type=password]")
    assert facts.findings == (SWELLS.reason(),)


def test_a_long_page_with_tags_left_open_is_read_whole():
    html = '<p><font face="Arial"><b>' + '<p><a href="/next">A line of an old page</a>' * 5000
    root, facts = open_document(Content(html.encode()))
    assert (len(root.select("a[href]")), facts.findings) == (5000, ())


def test_a_long_default_does_not_end_the_reading():
    declared = f'<!ATTLIST input id CDATA "{"a" * 500}" type CDATA "password">'
    assert has_password(f"<!DOCTYPE html [{declared}]><html {XHTML}><title/><input/></html>", Media.XML)


@pytest.mark.parametrize("code", ["unes<b>x</b>cape(a)</script></svg>", "unescape(a)<broken"])
def test_an_xml_script_is_all_its_own_text(code):
    assert open_document(Content(f"<svg><script>{code}".encode(), Media.XML))[1].vector["js_unescape"] == 1


@pytest.mark.parametrize(
    "html",
    [
        f"<script>{DECODER}</script>",
        f"<script type=module>{DECODER}</script>",
        f"<script type=' Text/JavaScript'>{DECODER}</script>",
        f"<svg><script>{DECODER[:9]}<g>x</g>{DECODER[9:]}</script></svg>",
        f"<details ontoggle='{DECODER}'>",
        f"{'<p>' * 1000}<img onerror='{DECODER}'>",
        f"<a href='JavaScript:{quote(DECODER)}'>",
        f'<script src="data:,{quote(DECODER)}"></script>',
    ],
    ids=range(8),
)
def test_code_is_found_wherever_it_runs(html):
    assert open_document(Content(html.encode()))[1].vector["js_unescape"] == 1
