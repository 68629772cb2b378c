import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from features.address import parse_address
from model.assessment import Action, Stance
from model.bundle import SHIPPED, read_reference, version_of
from model.detector import Detector

WORDS = ("river", "stone", "maple", "garden", "harbour", "willow", "market", "studio", "north", "meadow")


def train(*arguments):
    command = [Path(sys.executable).with_name("lurewall"), "model", "train", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def write_corpus(folder, count):
    random = Random(0)
    rows = [
        {"url": url, "label": label}
        for _ in range(count)
        for url, label in (
            (f"{''.join(random.sample(WORDS, 3))}.org/{random.choice(WORDS)}", "benign"),
            (f"zq{random.randbytes(random.randint(2, 9)).hex()}.org/gate.php", "phishing"),
        )
    ]
    (folder / "urls").mkdir(parents=True)
    (folder / "urls/train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    done = train("--corpus", write_corpus(folder / "corpus", 300), "--out", folder / "model")
    assert done.returncode == 0, done.stderr
    return folder, done


def test_a_small_plain_corpus_trains_a_model_that_learned_it(trained):
    folder, done = trained
    detector = Detector.load(folder / "model")
    addresses = [parse_address("zq77ab01.org/gate.php"), parse_address("stonenorthriverstone.org/maple")]
    attack, honest = detector.assess_urls(addresses, Stance())
    assert attack.action is not Action.ALLOW
    assert honest.action is Action.ALLOW
    assert 0 < read_reference(folder / "model", "url").malicious.mean() < 1
    assert detector.version in done.stdout


def test_what_the_corpus_lacks_comes_from_the_shipped_bundle_and_is_said(trained):
    folder, done = trained
    assert (folder / "model/page.json").read_bytes() == (SHIPPED / "page.json").read_bytes()
    assert Detector.load(folder / "model").is_familiar(parse_address("www.wikipedia.org"))
    for words in ("no urls/valid", "shipped popularity table", "page model of the shipped", "need 3,000"):
        assert words in done.stderr


def test_the_same_corpus_gives_the_same_model(trained, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    folder, _ = trained
    assert train("--corpus", folder / "corpus", "--out", folder / "again", "--only", "url").returncode == 0
    assert version_of(folder / "again") == version_of(folder / "model")


def test_too_few_rows_are_refused_and_the_old_model_stays(trained, tmp_path):
    folder, _ = trained
    before = version_of(folder / "model")
    done = train("--corpus", write_corpus(tmp_path / "few", 5), "--out", folder / "model")
    assert (done.returncode, version_of(folder / "model")) == (2, before)
    assert "too few addresses" in done.stderr


def test_a_file_is_refused_as_the_destination_before_training(tmp_path):
    (tmp_path / "file").touch()
    done = train("--corpus", tmp_path, "--out", tmp_path / "file/model")
    assert done.returncode == 2
    assert "Cannot write the model" in done.stderr
