import pytest
import zstandard

from model.corpus import Corpus, CorpusError, Label, Row

GOOD = b'{"url": "https://a.org/", "label": "benign"}\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "urls").mkdir()
    return tmp_path


def test_a_split_is_all_its_files_plain_or_packed(folder):
    (folder / "urls/train.jsonl").write_bytes(b"\xef\xbb\xbf" + GOOD.replace(b"\n", b"\r\n\r\n"))
    packed = zstandard.compress(b'{"url": "b.org", "label": " Phishing", "date": 2024, "other": 1}\n')
    (folder / "urls/train-2.jsonl.zst").write_bytes(packed * 2)
    (folder / "urls/training-notes.jsonl").write_bytes(GOOD)
    phish = Row("b.org", Label.PHISHING, date="2024")
    assert list(Corpus(folder).urls("train")) == [phish, phish, Row("https://a.org/", Label.BENIGN)]
    assert list(Corpus(folder).pages("train")) == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"url,label", "line 2: not JSON"),
        (b"[1]", "line 2: not a JSON object"),
        (b'{"label": "benign"}', 'line 2: needs a "url"'),
        (b'{"url": "a.org", "label": "spam"}', "must be one of benign, phishing, malware"),
    ],
)
def test_a_bad_row_is_named(folder, line, message):
    (folder / "urls/train.jsonl").write_bytes(GOOD + line)
    with pytest.raises(CorpusError, match=message):
        list(Corpus(folder).urls("train"))


def test_a_file_that_is_not_zstd_is_named(folder):
    (folder / "urls/train.jsonl.zst").write_bytes(GOOD)
    with pytest.raises(CorpusError, match=r"cannot read .*train\.jsonl\.zst"):
        list(Corpus(folder).urls("train"))


def test_popular_hosts(folder):
    (folder / "popular-hosts.jsonl").write_text('{"host": " A.org", "rank": 3}\n{"host": "", "rank": 4}')
    hosts = Corpus(folder).popular_hosts()
    assert next(hosts) == ("a.org", 3)
    with pytest.raises(CorpusError, match='line 2: needs a "host"'):
        next(hosts)


@pytest.mark.parametrize(
    ("written", "host"), [("https://a.org", "a.org"), ("a.org.", "a.org"), ("bücher.de", "xn--bcher-kva.de")]
)
def test_a_popular_host_is_spelled_as_in_an_address(folder, written, host):
    (folder / "popular-hosts.jsonl").write_text(f'{{"host": "{written}", "rank": 3}}', encoding="utf-8")
    assert list(Corpus(folder).popular_hosts()) == [(host, 3)]


@pytest.mark.parametrize("written", ["a.123", "a b.org", "[a.org"])
def test_a_popular_host_that_is_none_is_named(folder, written):
    (folder / "popular-hosts.jsonl").write_text(f'{{"host": "{written}", "rank": 3}}')
    with pytest.raises(CorpusError, match='line 1: "host": not a valid URL'):
        list(Corpus(folder).popular_hosts())


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(CorpusError, match="is not a corpus"):
        Corpus(tmp_path)
