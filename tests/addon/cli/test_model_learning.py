import json

import pytest

from addon.home import Home
from addon.learning.learner import turn
from model.bundle import SHIPPED, version_of
from tests.rig import campaign
from tests.rig.bundle import altered, wary


def test_drift_in_a_window(lurewall, tmp_path):
    window = campaign.write(tmp_path / "window.jsonl", campaign.KNOWN)
    status, output = lurewall("model", "drift", "--window", window, "--json")
    found = json.loads(output)
    (attacks,) = found["classes"]
    assert status == 0 and found["drift"] is True and attacks["distance"] > attacks["threshold"]
    saved = tmp_path / "saved.csv"
    saved.write_text("\r\n".join(["URL;Label", *(f"{url};Phishing" for url in campaign.KNOWN)]), "utf-8-sig")
    text = lurewall("model", "drift", "--window", saved)[1]
    assert text.startswith("Drift") and f"{attacks['distance']:.3f}" in text
    assert attacks["moved"][0]["feature"] in text


def test_too_little_traffic_is_not_called_no_drift(lurewall, tmp_path):
    found = json.loads(lurewall("model", "drift", "--json")[1])
    assert found["drift"] is False and found["conclusive"] is False
    window = campaign.write(tmp_path / "window.jsonl", campaign.HONEST[:3], "benign")
    assert lurewall("model", "drift", "--window", window)[1].startswith("Too few sites to tell")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "No such file"),
        ("", "no labelled row"),
        ("https://fernglen.org/\n", "no label"),
        ('{"url": "https://fernglen.org/", "label": "odd"}\n', "a label that is not known"),
        ('{"url": "http://10.0.0.1/", "label": "benign"}\n', "only private addresses"),
    ],
)
def test_a_window_that_cannot_be_used(lurewall, tmp_path, text, message):
    if text is not None:
        (tmp_path / "window.jsonl").write_text(text)
    status, output = lurewall("model", "drift", "--window", tmp_path / "window.jsonl")
    assert status == 2 and message in output


def test_a_rolled_back_model_is_not_promoted_again_by_itself(lurewall, tmp_path):
    Home.find().create().settings.write_text('learning.promotion = "automatic"')
    data = campaign.write(tmp_path / "new.jsonl", campaign.KNOWN)
    assert "is now active" in lurewall("model", "retrain", data)[1]
    assert lurewall("check", campaign.UNSEEN[0])[0] == 1
    status, output = lurewall("model", "retrain", data)
    assert status == 1 and "does not qualify" in output
    lurewall("model", "rollback")
    assert "`lurewall model promote` makes it active" in lurewall("model", "retrain", data)[1]
    assert lurewall("check", campaign.UNSEEN[0])[0] == 0
    assert lurewall("model", "promote")[0] == 0
    listed = json.loads(lurewall("model", "list", "--json")[1])
    assert [(each["kind"], each["is_active"]) for each in listed] == [("retrained", True), ("shipped", False)]


def test_ones_own_bundle_is_installed_and_survived(lurewall, tmp_path):
    assert lurewall("model", "promote", own := wary(tmp_path / "own"))[0] == 0
    assert f"{version_of(own)}  active  installed" in lurewall("model", "list")[1]
    assert lurewall("check", campaign.HONEST[0])[0] == 1
    altered(Home.find().active_model(), features=["gone"])
    assert lurewall("check", campaign.HONEST[0])[0] == 0
    assert version_of(SHIPPED) in lurewall("model", "promote", "shipped")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["retrain"], "found 0. Review events"),
        (["promote"], "No candidate"),
        (["promote", "1-abc"], "There is no model '1-abc'"),
        (["promote", "no/such/folder"], "holds no url model"),
        (["rollback"], "none to go back to"),
    ],
)
def test_nothing_to_do(lurewall, arguments, message):
    status, output = lurewall("model", *arguments)
    assert status == 2 and message in output


def test_one_retraining_at_a_time(lurewall):
    with turn(Home.find()):
        assert "under way" in lurewall("model", "retrain")[1]
