"""The console in real Chromium."""

import time

import pytest
from playwright.sync_api import expect, sync_playwright

from addon.evidence.evidence import add_evidence
from addon.evidence.reading import read_evidence
from addon.learning.records import remember
from features.address import parse_address
from features.content import Content
from features.reason import Group, Reason
from model.learning.findings import NOUNS, ClassDrift, Drift
from tests.addon.logbook import event, following, write
from tests.rig.chromium import chromium
from tests.rig.filter import TIMEOUT, Filter, eventually
from tests.rig.scripted import SCRIPTED, SUSPECT
from tests.rig.web import Web

expect.set_options(timeout=TIMEOUT * 1000)


@pytest.fixture
def page(console, program):
    """Signed in. The test fails if the page breaks its policy, throws, or asks anything of another origin."""
    faults = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        page.set_default_timeout(TIMEOUT * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda asked: asked.url.startswith(console.origin) or faults.append(asked.url))
        page.goto(console.link)
        yield page
    assert faults == []


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_a_false_alarm_goes_from_the_block_page_through_review_to_the_page(tmp_path, program):
    with (
        Web() as web,
        Filter(tmp_path / "filter", "--workers", "2", parent=web, program=SCRIPTED) as filter,
        chromium(program, filter.url, filter.home.certificate) as browser,
    ):
        form = (
            b'<title>Orders</title><h1>Welcome</h1><form><input name="account" value="private-4417"></form>'
        )
        url = web.page("https://supplier.example/orders?session=private-4417", form + SUSPECT)
        visitor = browser.new_page()
        assert visitor.goto(url).status == 403
        visitor.get_by_role("link", name="Report a mistake").click()
        visitor.get_by_role("textbox").fill("This is our supplier.")
        visitor.get_by_role("button", name="Send the report").click()
        expect(visitor.get_by_role("heading")).to_have_text("Thank you")

        analyst = browser.new_page(proxy={"server": filter.url, "bypass": "<-loopback>,127.0.0.1"})
        analyst.goto(filter.console_link)
        with analyst.expect_navigation():
            press(analyst, "g r")
        with analyst.expect_navigation():
            press(analyst, "j Enter")
        expect(analyst.locator("q")).to_have_text("This is our supplier.")
        eventually(lambda: analyst.reload() and analyst.locator("iframe").count())
        expect(analyst.frame_locator("iframe").get_by_role("heading")).to_have_text("Welcome")
        assert "account" in analyst.locator("table").inner_text()
        assert not any("private-4417" in frame.content() for frame in analyst.frames)

        press(analyst, "f")
        expect(analyst.get_by_role("status")).to_contain_text("Allowed supplier.example/orders for good.")
        eventually(lambda: all(filter.fetch(url).status == 200 for _ in range(8)))
        eventually(lambda: visitor.goto(url).status == 200)
        expect(visitor.get_by_role("heading")).to_have_text("Welcome")

        expect(analyst.locator("#verdict")).to_contain_text("See the decision")
        press(analyst, "z")
        eventually(lambda: visitor.goto(url).status == 403)


def test_hostile_text_stays_text_in_every_field(console, page):
    def hostile(name):
        return f"""{name}"'></textarea></title><img class=x src=/x onerror=alert(1)><b class=x>{{{{7*7}}}}"""

    fields = ("client", "user", "group", "brand", "model", "gateway", "note")
    stop = event(
        f"https://a.example/{hostile('url')}",
        site=hostile("site"),
        reasons=(Reason(hostile("code"), Group.SOCIAL, hostile("reason") + "\u202e", 1.0),),
        redirects=(f"javascript:{hostile('redirect')}",),
        vector={hostile("feature"): 1.0},
        **{name: hostile(name) for name in fields},
    )
    write(console.store, stop, following(stop, "report", note=hostile("report")), following(stop, "submit"))

    def written(name):
        return hostile(name).replace("<", "&lt;").replace('"', "&quot;")

    html = f"""<title>{written("title")}</title><p>{written("text")}</p><style>p{{background:url(/x)}}</style>
        <form action="javascript:{written("action")}"><input name="{written("name")}"
        placeholder="{written("label")}"></form><a href="/x">link</a><img src="/x">
        <script>alert(1)</script>"""
    with console.store.shared.begin() as connection:
        add_evidence(connection, stop.id, read_evidence(parse_address("a.example"), Content(html.encode())))
    console.post(
        "/decisions", events=[write(console.store, event())[0].id], review="confirmed", note=hostile("why")
    )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    evidence = ("title", "text", "action", "name", "label")
    for path, shown in {
        "/": ("site", "brand", "user"),
        "/log?flat=1": ("url", "reason", "user", "report"),
        f"/log?site={hostile('site')}&search={hostile('user')}": ("site", "url"),
        "/audit": ("why",),
        "/lists": ("why",),
        f"/log?since={hostile('since')}": (),
        f"/events/{stop.id}": (
            *fields,
            *evidence,
            "url",
            "site",
            "code",
            "reason",
            "redirect",
            "feature",
            "report",
        ),
    }.items():
        page.goto(console.origin + path)
        text = page.locator("body").text_content()
        assert [name for name in shown if hostile(name) not in text] == [], path
        assert "\u202e" not in text
        assert page.locator(".x, a[href]:not([href^='/'], [href='#main'])").count() == 0, path
    copy = page.frame_locator("iframe")
    expect(copy.locator("p")).to_have_text(hostile("text"))
    assert copy.locator(".x, [href], [src], script, form").count() == 0
    assert not any(url.endswith("/x") for url in asked)


def test_the_log_is_live_and_is_worked_through_by_keyboard(console, page):
    page.goto(f"{console.origin}/log?state=open")
    expect(page.locator(".empty")).to_be_visible()
    write(console.store, *(event(f"https://www.{site}.example/in") for site in "dcbba"))
    hosts = page.locator(".line .address b")
    expect(hosts).to_have_text([f"www.{site}.example" for site in "abcd"])

    press(page, "j Shift+C f")
    expect(hosts).to_have_count(2)
    expect(page.locator(".current")).to_contain_text("c.example")
    actions = [console.action(url) for url in ("a.example", "www.b.example/in", "www.b.example")]
    assert actions == ["block", "allow", None]

    page.get_by_label("For how long").select_option("60")
    press(page, "a c")
    expect(page.get_by_role("status")).to_contain_text("Blocked 2 entries for 1 hour.")
    expect(hosts).to_have_count(0)
    press(page, "z z")
    expect(hosts).to_have_text([f"www.{site}.example" for site in "bcd"])

    press(page, "/ c . e")
    with page.expect_navigation():
        press(page, "Enter")
    assert page.url == f"{console.origin}/log?search=c.e&state=open"
    expect(hosts).to_have_text(["www.c.example"])


def test_the_forms_reach_the_api(console, page):
    toast = page.get_by_role("status")
    page.get_by_text("Enforcing").click()
    page.get_by_role("button", name="Pause for 15 minutes").click()
    expect(page.get_by_text("Paused until")).to_be_visible()
    assert console.get("/status")["paused_until"] == pytest.approx(time.time() + 900, abs=300)

    page.goto(f"{console.origin}/lists?kind=allow")
    for entry, words in (("not a host", "is not a host"), ("A.example", "Added a.example")):
        page.get_by_label("Entry").fill(entry)
        press(page, "Enter")
        expect(toast).to_contain_text(words)
    page.get_by_role("button", name="Remove a.example").click()
    expect(page.locator(".empty")).to_be_visible()

    page.goto(f"{console.origin}/check")
    page.get_by_label("Address").fill("www.fernhill-bakery.org/recipes")
    page.get_by_text("With the page's HTML").click()
    page.get_by_label("HTML").fill("<title>Recipes</title></textarea><p>Rye bread")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#answer")).to_contain_text("the address and the page")
    page.get_by_role("button", name="Report as missed").click()
    expect(toast).to_contain_text("Blocked www.fernhill-bakery.org/recipes")

    page.goto(f"{console.origin}/access")
    page.get_by_label("Name", exact=True).fill("auditor")
    press(page, "Enter")
    expect(page.locator("#tokens")).to_contain_text("auditor")
    secret = page.locator("#secret code").inner_text()
    page.locator("summary", has_text="owner").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Or paste a token").fill(secret)
    with page.expect_navigation():
        press(page, "Enter")
    page.goto(f"{console.origin}/events/{write(console.store, event())[0].id}")
    expect(page.locator("#verdict")).to_be_visible()
    assert page.locator("[data-api]").count() == 0


def test_a_long_finding_on_drift_fits_a_narrow_window(console, page):
    classes = [
        ClassDrift(part, label, sites, False, 0.2, 0.2, 0.3, 0.0, 0.0, False, ())
        for part in NOUNS
        for label, sites in (("benign", 1), ("malicious", 50))
    ]
    drift = Drift.of(console.get("/model")["models"][0]["version"], time.time(), classes)
    remember(console.store, drift)
    page.set_viewport_size({"width": 420, "height": 800})
    page.goto(f"{console.origin}/model")
    expect(page.get_by_text(drift.finding)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 420
