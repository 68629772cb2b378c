from random import Random

import numpy as np
import orjson
import pytest

from features.address import parse_address
from features.content import Content
from features.page.page import read_page
from features.page.terms import terms_of
from model.assessment import Action, Sensitivity, Stance
from model.bundle import SHIPPED, has_part, read_reference
from model.corpus import Corpus, CorpusError, Label, Row
from model.detector import Detector
from model.learning.cases import reference_cases
from model.page_inputs import PAGE_FEATURES, WEIGHED_FEATURES
from model.training.page import train_page, worded
from model.training.page_table import folds_of, mended, table_of
from model.training.page_thresholds import actions_of, thresholds_for
from model.training.page_wording import fit_wording
from model.url_model import UrlModel

FORM = "<input type=password>"


@pytest.fixture(scope="module")
def url_model():
    return UrlModel.load(SHIPPED)


def write_corpus(folder, count):
    rng, rows = Random(0), []
    for number in range(count):
        label, words = ("phishing", "walrus marmalade") if number % 2 else ("benign", "garden news")
        html = f"<title>{rng.random()}</title><p>{words}</p>{FORM}"
        rows.append({"url": f"https://garden{number}.org/", "label": label, "html": html, "source": "mine"})
    (folder / "pages").mkdir(parents=True)
    (folder / "pages/train.jsonl").write_bytes(b"\n".join(map(orjson.dumps, rows)))
    return Corpus(folder)


def trained(corpus, folder):
    folder.mkdir()
    for path in SHIPPED.glob("url*"):
        (folder / path.name).write_bytes(path.read_bytes())
    train_page(corpus, folder, lambda _: None)
    return folder


def test_a_small_corpus_teaches_its_own_lure_reproducibly(tmp_path):
    corpus = write_corpus(tmp_path / "corpus", 240)
    first, second = trained(corpus, tmp_path / "first"), trained(corpus, tmp_path / "second")
    detector, address = Detector.load(first), parse_address("https://garden999.org/")
    lure, plain = (
        detector.assess_content(address, Content(f"<p>{words}</p>{FORM}".encode()), Stance())
        for words in ("walrus marmalade", "garden news")
    )
    assert (lure.action, lure.reasons[0].code, plain.action) == (
        Action.BLOCK,
        "phishing_wording",
        Action.ALLOW,
    )
    assert Detector.load(second).version == detector.version
    reference = read_reference(first, "page")
    assert reference.matrix.shape == (240, len(WEIGHED_FEATURES))
    unseen = reference_cases(first, detector.page.part).margins
    assert ((unseen > 0) == reference.malicious).all()
    assert not (unseen == detector.page.part.booster.margins(reference.matrix)).any()


def test_no_pages_give_no_page_model(tmp_path):
    assert not has_part(trained(write_corpus(tmp_path / "corpus", 0), tmp_path / "bundle"), "page")


def test_too_few_pages_are_refused(tmp_path):
    with pytest.raises(CorpusError, match="pages of 12 sites each"):
        trained(write_corpus(tmp_path / "corpus", 10), tmp_path / "bundle")


def test_the_table_of_a_corpus(tmp_path, url_model):
    table = worded(table_of(write_corpus(tmp_path, 40).pages("train"), url_model))
    assert (table.matrix.shape, table.malicious.sum(), table.sites[3]) == (
        (40, len(PAGE_FEATURES)),
        20,
        "garden3.org",
    )
    wording = table.matrix[:, table.names.index("wording")]
    assert wording[table.malicious].min() > wording[~table.malicious].max()


def test_a_site_or_a_kit_lies_in_one_fold(url_model):
    rows = [
        Row(f"https://a{number % 30}.org/", Label.PHISHING, template=f"kit{number % 20}", html="")
        for number in range(60)
    ]
    table = table_of(rows, url_model)
    folds = folds_of(table, 5)
    assert set(folds) == set(range(5))
    for keys in (table.sites, table.templates):
        assert all(len(set(folds[keys == key])) == 1 for key in keys)


def test_what_a_capture_lost_comes_from_its_own_label(url_model):
    script = "<script>unescape(a)</script>"
    rows = [
        Row("https://a.org/", Label.BENIGN, html=script),
        Row("https://b.org/", Label.PHISHING, html=script.replace("a)", "unescape(a))")),
        Row("https://c.org/", Label.BENIGN, capture="no_scripts", html=""),
        Row("https://d.org/", Label.BENIGN, html="<p>", capture="written"),
    ]
    table = table_of(rows, url_model)
    column = table.names.index("js_unescape")
    assert mended(table).matrix[:, column].tolist() == [1, 2, 1, 0]
    assert table.matrix[2, column] == 0


@pytest.mark.parametrize(("level", "most"), [("low", 0.002), ("normal", 0.005), ("high", 0.02)])
def test_thresholds_keep_false_alarms_within_the_limit(url_model, level, most):
    table = table_of([Row("https://a.org/", Label.BENIGN, html="")], url_model).take(
        np.zeros(10_000, np.intp)
    )
    scores = np.linspace(0, 1, len(table))
    flagged, blocked = actions_of(table, scores, thresholds_for(table, scores, Sensitivity(level)))
    assert 0 < blocked.mean() < flagged.mean() <= most


def test_the_words_of_any_thin_page_carry_no_weight():
    def terms(html):
        return terms_of(read_page(parse_address("https://a.org/"), Content(html.encode())))

    plain = terms("<title>Loading</title><p>You need to enable JavaScript to run this app. Powered by Weebly")
    lure = terms("<p>Unlock your seed vault")
    wording = fit_wording([plain | lure] * 9 + [set()] * 9, np.arange(18) < 9, np.arange(18), np.ones(18))
    assert wording.risk(plain) == 0 < wording.risk(lure)


def test_no_word_excuses_a_page_and_one_kit_teaches_nothing():
    terms = [frozenset({1, 2})] * 5 + [frozenset({1})] * 5 + [frozenset({3})] * 5 + [frozenset({2})] * 30
    kits = np.array([*range(10), *[10] * 5, *range(11, 41)])
    wording = fit_wording(terms, np.arange(45) < 15, kits, np.ones(45))
    assert wording.risk({1}) > 0
    assert (wording.risk({2}), wording.risk({3})) == (0, 0)
