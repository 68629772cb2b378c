import pytest

from features.content import Content
from features.page.fields import MAX_FIELDS, Ask, fields_in
from features.page.tree import open_document


def fields(html):
    return fields_in(open_document(Content(html.encode()))[0])


@pytest.mark.parametrize(
    ("html", "ask"),
    [
        ("<input type=PASSWORD>", Ask.PASSWORD),
        ('<input style="-webkit-text-security:disc">', Ask.PASSWORD),
        ("<label for=a>Pass*wörd</label><p><input id=a>", Ask.PASSWORD),
        ("<p>Mot de passe</p><div><input></div>", Ask.PASSWORD),
        ("<input placeholder=パスワード>", Ask.PASSWORD),
        ("<input placeholder=C0NTRASEÑA>", Ask.PASSWORD),
        ("<input placeholder='M0t de p4sse'>", Ask.PASSWORD),
        ("<input name=txtPwd>", Ask.PASSWORD),
        ("<input autocomplete=cc-number>", Ask.CARD),
        ("<input type=password name=cvv>", Ask.CARD),
        ("<input placeholder='Social Security number'>", Ask.IDENTITY),
        ("<input autocomplete=one-time-code>", Ask.CODE),
        ("<input name=c_user>", Ask.COOKIE),
        ("<input placeholder='ATM PIN'>", Ask.PIN),
        ("<textarea placeholder='Secret recovery phrase'></textarea>", Ask.PHRASE),
        ("<input type=email>", Ask.USER),
        ("<input name=forgot_password_email>", Ask.USER),
        ("<input name=passenger>", Ask.OTHER),
        ("<input name=passport>", Ask.OTHER),
        ("<input name=shipping>", Ask.OTHER),
        ("<input placeholder='PIN code'>", Ask.OTHER),
        ("<input placeholder='Gift card number'>", Ask.OTHER),
        ("<a href=/reset>Forgot password</a><input>", Ask.OTHER),
        ("<input type=search placeholder='Try: reset password'>", Ask.SEARCH),
        ("<textarea placeholder='Your message, without any password'></textarea>", Ask.MESSAGE),
    ],
)
def test_what_a_field_asks_for(html, ask):
    assert [field.ask for field in fields(html)] == [ask]


def test_a_field_knows_its_form():
    found = fields("<form action=' a.php '><input></form><form><input></form><input>")
    assert [field.action for field in found] == ["a.php", "", None]


def test_a_password_is_not_lost_among_decoys():
    decoys = "<input>" * MAX_FIELDS
    assert Ask.PASSWORD in {field.ask for field in fields(f"{decoys}<input type=password>{decoys}")}


def test_a_trap_for_robots_is_no_one_time_code():
    html = "<input autocomplete=one-time-code aria-hidden=true><input autocomplete=one-time-code>"
    assert [field.ask for field in fields(html)] == [Ask.OTHER, Ask.CODE]
