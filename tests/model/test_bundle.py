import shutil

import pytest

from model.bundle import (
    FORMAT,
    SHIPPED,
    BundleError,
    copy_part,
    read_part,
    read_reference,
    version_of,
    write_part,
)
from model.detector import Detector
from model.url_inputs import URL_FEATURES


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "bundle")


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def test_the_shipped_bundle_is_small_and_says_what_it_is():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 15_000_000
    part, reference = read_part(SHIPPED, "url", URL_FEATURES), read_reference(SHIPPED, "url")
    low, normal, high = part.thresholds.values()
    assert high.warn < normal.warn < low.warn < high.block <= normal.block <= low.block
    assert "JPCERTCC/phishurl-list" in part.sources
    margins = part.booster.margins(reference.matrix)
    assert margins[reference.malicious].mean() > 0 > margins[~reference.malicious].mean()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "url.json").unlink(), "holds no url model"),
        (lambda f: (f / "url.json").write_text("[]"), "not a model's manifest"),
        (lambda f: (f / "url-grams.npy.zst").unlink(), "cannot read .*url-grams"),
        (lambda f: (f / "url-booster.txt.zst").write_bytes(b"tree"), "url-booster.txt.zst is damaged"),
        (lambda f: edit(f / "url.json", b'"format": %d' % FORMAT, b'"format": 99'), "is in format 99"),
        (lambda f: edit(f / "url.json", b'"is_php"', b'"is_asp"'), r"other features .*\(is_asp, is_php\)"),
        (lambda f: edit(f / "url.json", b'"normal"', b'"usual"'), "is damaged"),
    ],
)
def test_a_bundle_that_does_not_fit_is_refused(folder, damage, message):
    damage(folder)
    with pytest.raises(BundleError, match=message):
        Detector.load(folder)


def test_replacing_a_part_changes_the_version_and_leaves_no_old_file(folder):
    part, reference = read_part(folder, "url", URL_FEATURES), read_reference(folder, "url")
    assert version_of(folder) == version_of(SHIPPED)
    tableless = type(part)("url", part.features, part.booster, part.thresholds, {"mine": 1})
    write_part(folder, tableless, reference)
    assert version_of(folder) != version_of(SHIPPED)
    assert read_part(folder, "url", URL_FEATURES).sources == {"mine": 1}
    assert {path.name for path in folder.glob("url-*")} == {"url-booster.txt.zst", "url-reference.npy.zst"}


def test_a_bundle_without_its_page_model_is_refused(tmp_path):
    copy_part(SHIPPED, tmp_path, "url")
    with pytest.raises(BundleError, match="holds no page model"):
        Detector.load(tmp_path)
