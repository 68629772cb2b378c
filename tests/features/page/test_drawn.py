import json

from features.content import Content
from features.page.document import Document
from features.page.fields import Ask


def document(text, label, key="quill"):
    state = {key: {"ops": [{"insert": text}]}, "fields": [{"type": "input", "label": label}]}
    script = json.dumps(state, separators=(",", ":")).replace("/", "\\/")
    return Document(Content(f"<div id=app></div><script>window.state = {script}</script>".encode()))


def test_a_page_that_is_sent_as_data_has_text_and_fields():
    found = document("Sign in to “AT&T” Mail", "Pass*w*o*r*d")
    assert (found.markup.text, found.asks) == ("Sign in to “AT&T” Mail", {Ask.PASSWORD})


def test_its_words_stay_text():
    found = document("<input type=password>", '"><input type=password>')
    assert found.markup.text == "<input type=password>"
    assert [field.kind for field in found.fields] == ["text"]


def test_other_data_is_not_drawn():
    found = document("Sign in", "Password", key="strings")
    assert (found.markup.text, found.fields) == ("", ())
