"""Labelled addresses and pages, as JSON Lines files in a folder."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import IO, Any

import orjson
import zstandard

from features.address import AddressError, parse_address
from features.content import Content
from features.host import HostFacts

WRITTEN = "written"
"""The `capture` of a model-labelled page that was made from a template."""

_WINDOW_BYTES = 128 * 1024 * 1024
_ENDINGS = (".jsonl", ".jsonl.zst")
# Nearly every host is canonical as it stands, and parsing them all would take seconds.
_PLAIN_HOST = re.compile(r"(?:[a-z0-9-]++\.)++[a-z]++")
_TEXT_FIELDS = ("source", "site", "date", "brand", "capture", "template")


class CorpusError(ValueError):
    """A file of the corpus is missing or malformed. The message names the file and line."""


class Label(StrEnum):
    BENIGN = "benign"
    PHISHING = "phishing"
    MALWARE = "malware"


@dataclass(frozen=True, slots=True)
class Row:
    url: str
    label: Label
    source: str = ""
    site: str = ""
    date: str = ""
    """ISO order, as precise as the source gave it."""
    brand: str = ""
    capture: str = ""
    template: str = ""
    html: str | None = field(default=None, repr=False)
    host: HostFacts | None = None

    @property
    def is_malicious(self) -> bool:
        return self.label is not Label.BENIGN

    def content(self) -> Content | None:
        """Its page as the detector is given it, if it has one."""
        if self.html is None:
            return None
        return Content(self.html.encode(errors="replace"), charset="utf-8", host=self.host)


@dataclass(frozen=True, slots=True)
class Corpus:
    """`urls/SPLIT*`, `pages/SPLIT*` and `popular-hosts`. A part that is absent has no rows."""

    folder: Path

    def __post_init__(self) -> None:
        if not (self.folder / "urls").is_dir() and not (self.folder / "pages").is_dir():
            raise CorpusError(f"{self.folder} is not a corpus: it has no urls or pages folder")

    def urls(self, split: str) -> Iterator[Row]:
        for path in _files(self.folder / "urls", split):
            yield from read_rows(path)

    def pages(self, split: str) -> Iterator[Row]:
        for path in _files(self.folder / "pages", split):
            yield from read_rows(path)

    def popular_hosts(self) -> Iterator[tuple[str, int]]:
        """Each canonical host with its rank, 1 being the most visited."""
        for path in _files(self.folder, "popular-hosts"):
            for place, record in _records(path):
                host, rank = record.get("host"), record.get("rank")
                if not isinstance(host, str) or not host.strip() or not isinstance(rank, int) or rank < 1:
                    raise CorpusError(f'{path}, line {place}: needs a "host" and a "rank" of 1 or more')
                try:
                    canonical = host if _PLAIN_HOST.fullmatch(host) else parse_address(host).host
                except AddressError as error:
                    raise CorpusError(f'{path}, line {place}: "host": {error}') from None
                yield canonical, rank


def read_rows(path: Path) -> Iterator[Row]:
    """The rows of one `.jsonl` or `.jsonl.zst` file."""
    for place, record in _records(path):
        url, label, html = record.get("url"), record.get("label"), record.get("html")
        if not isinstance(url, str) or not isinstance(html, str | None):
            raise CorpusError(f'{path}, line {place}: needs a "url", and any "html" must be text')
        try:
            known = Label(str(label).strip().lower())
        except ValueError:
            raise CorpusError(f'{path}, line {place}: "label" must be one of {", ".join(Label)}') from None
        source, site, date, brand, capture, template = [str(record.get(key) or "") for key in _TEXT_FIELDS]
        try:
            host = HostFacts.from_json(facts) if isinstance(facts := record.get("host"), dict) else None
        except ValueError as error:
            raise CorpusError(f'{path}, line {place}: "host": {error}') from None
        yield Row(url, known, source, site, date, brand, capture, template, html, host)


def _files(folder: Path, stem: str) -> list[Path]:
    paths = (*folder.glob(f"{stem}.*"), *folder.glob(f"{stem}-*"))
    return sorted(path for path in paths if path.name.endswith(_ENDINGS))


def _open(path: Path) -> IO[bytes]:
    if path.suffix != ".zst":
        return path.open("rb")
    decompressor = zstandard.ZstdDecompressor(max_window_size=_WINDOW_BYTES)
    return io.BufferedReader(decompressor.stream_reader(path.open("rb"), read_across_frames=True))


def _records(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    place = 0
    try:
        with _open(path) as lines:
            for place, line in enumerate(lines, 1):
                if not (text := line.removeprefix(b"\xef\xbb\xbf").strip()):
                    continue
                if not isinstance(record := orjson.loads(text), dict):
                    raise CorpusError(f"{path}, line {place}: not a JSON object")
                yield place, record
    except orjson.JSONDecodeError as error:
        raise CorpusError(f"{path}, line {place}: not JSON in UTF-8 ({error.msg})") from None
    except (OSError, zstandard.ZstdError) as error:
        raise CorpusError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
