"""From a new attack to a better model and back, through the running filter with its real detector."""

import re
import threading
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rig import campaign
from tests.rig.filter import TIMEOUT, Filter, eventually
from tests.rig.web import Web

DOWNLOAD = ("Content-Type", "application/pdf")


class Site:
    """A filter, the web behind it, and its console."""

    def __init__(self, stack, folder, web, settings):
        self.web = web
        self.filter = stack.enter_context(Filter(folder, parent=web, settings=settings))
        self.origin, secret = self.filter.console_link.split("/sign-in?token=")
        headers = {"Authorization": f"Bearer {secret}"}
        client = httpx.Client(base_url=self.origin, headers=headers, trust_env=False, timeout=3 * TIMEOUT)
        self.console = stack.enter_context(closing(client))

    def state(self):
        return self.console.get("/api/v1/model").raise_for_status().json()

    def post(self, path, **body):
        return self.console.post(f"/api/v1{path}", json=body)

    def action(self, url):
        return self.filter.fetch(self.web.page(url, "%PDF", DOWNLOAD)).action

    def metric(self, name):
        found = re.search(rf"^{re.escape(name)} (\S+)$", self.console.get("/metrics").text, re.MULTILINE)
        return found and float(found[1])


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        web = stack.enter_context(Web())
        yield web, lambda settings: Site(stack, tmp_path / "filter", web, settings)


@contextmanager
def browsing(site):
    """Requests on one connection, all of which must be answered with the page."""
    url, answers, stop = site.web.page(campaign.HONEST[0], "<p>Honest"), [], threading.Event()

    def browse():
        with site.filter.client() as client:
            while not stop.wait(0.01):
                answers.append(client.fetch(url).body)
        answers.append("ended")

    (thread := threading.Thread(target=browse)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    assert answers.pop() == "ended" and set(answers) == {b"<p>Honest"}


@pytest.mark.timeout(600)
def test_reviewers_labels_drift_retraining_one_click_and_back(start, program):
    site, unseen = start[1](""), campaign.UNSEEN[0]
    assert site.action(unseen) == "allow"
    assert "needs 15 labelled sites" in site.post("/model/retraining").json()["message"]
    for url in campaign.KNOWN:
        site.post("/missed", url=url).raise_for_status()
    honest = cycle(campaign.HONEST)

    def has_sampled_a_page():
        # One site in fifty shares its slot with a reviewed one, and is left out.
        site.filter.fetch(site.web.page(next(honest), "<p>Honest"))
        site.post("/model/drift")
        return site.metric('lurewall_drift_distance{class="benign pages"}') is not None

    # No check is made while the retraining that an earlier one set off is under way.
    eventually(has_sampled_a_page, 3 * TIMEOUT)
    assert site.metric("lurewall_drift") == 1
    candidate = eventually(lambda: site.state()["candidate"], 3 * TIMEOUT)
    assert site.action(unseen) == "allow"

    reader = site.post("/tokens", name="reader").json()["secret"]
    refused = site.console.post(
        "/api/v1/model/promotion", json={"version": candidate}, headers={"Authorization": f"Bearer {reader}"}
    )
    assert refused.status_code == 403
    with sync_playwright() as playwright, browsing(site):
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        page.set_default_timeout(TIMEOUT * 1000)
        page.goto(site.filter.console_link)
        page.get_by_role("link", name="Model").click()
        expect(page.get_by_text("Moved most in malicious addresses")).to_be_visible(timeout=TIMEOUT * 1000)
        page.get_by_role("button", name="Promote").click()
        eventually(lambda: site.action(unseen) != "allow")
        page.get_by_role("button", name="Roll back").click()
        eventually(lambda: site.action(unseen) == "allow")
    assert site.filter.events()[-1]["model"] == candidate


@pytest.mark.timeout(600)
def test_a_feed_the_schedule_and_automatic_promotion(start, tmp_path):
    web, serve = start
    web.page(f"{web.url}/feed", "\n".join(campaign.KNOWN[30:]), ("Content-Type", "text/plain"))
    site = serve(
        f'feeds = [{{name = "lures", url = "{web.url}/feed", learn = true}}]\n'
        'learning = {check_minutes = 0.1, promotion = "automatic"}'
    )
    eventually(lambda: site.action(campaign.KNOWN[-1]) == "block")
    assert site.action(campaign.UNSEEN[0]) == "allow"
    slipping = cycle(campaign.KNOWN[:30])

    def has_retrained():
        # What slips through is sampled as benign, a few in each round, and is unlike the reference's.
        site.action(next(slipping))
        return site.state()["models"][0]["kind"] == "retrained"

    eventually(has_retrained, 3 * TIMEOUT)
    eventually(lambda: site.action(campaign.UNSEEN[0]) != "allow")
    assert site.action(campaign.HONEST[0]) == "allow"
