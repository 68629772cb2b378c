"""Recognising the format of a list from its content, and reading its items."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import TextIO
from xml.etree import ElementTree

import orjson

from addon.errors import UserError
from addon.lists.columns import column_records, find_layout
from addon.lists.lines import line_records
from addon.lists.record import Record, address_columns
from addon.textfile import lines_of

MAX_LINE = 1_000_000
_HEAD_LINES = 100
_JSON = re.compile(r'\{|\[\s*(?:[{"\]]|$)')


def read_records(stream: TextIO, name: str) -> Iterator[Record]:
    """The items of a stream that can seek. Raises `UserError` if it is no list, or is cut short."""
    start = stream.read(4096).lstrip()
    stream.seek(0)
    if "\0" in start or start.startswith(("%PDF", "{\\rtf")):
        raise UserError(f"{name} is not plain text in UTF-8. Save it as CSV, or with one entry a line.")
    if re.match(r"(?:<\?xml[^>]*>\s*)?<output\b", start):
        return _xml_records(stream, name)
    if start.startswith("<") and not re.match("<h[tx]{2}p", start):
        raise UserError(f"{name} is an HTML or XML page, not a list.")
    if re.match(r"a:\d+:\{", start):
        raise UserError(f"{name} is serialised PHP. Use the CSV, JSON or XML download.")
    if _JSON.match(start):
        return _json_records(stream, name)
    lines = lines_of(stream, name, MAX_LINE)
    head = list(islice(lines, _HEAD_LINES))
    layout = find_layout(head, name)
    return column_records(chain(head, lines), layout, name) if layout else line_records(chain(head, lines))


def _xml_records(stream: TextIO, name: str) -> Iterator[Record]:
    """PhishTank's `<output><entries><entry>`."""
    entries = (element for _, element in ElementTree.iterparse(stream) if element.tag == "entry")
    try:
        for number, entry in enumerate(entries, 1):
            yield _item(
                number, {leaf.tag: (leaf.text or "").strip() for leaf in entry.iter() if len(leaf) == 0}
            )
            entry.clear()
    except ElementTree.ParseError as error:
        raise UserError(f"{name} is not valid XML, and may be cut short: {error}") from None


def _json_records(stream: TextIO, name: str) -> Iterator[Record]:
    """An array (PhishTank), an object of arrays (URLhaus), or JSON Lines."""
    text = stream.read()
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if not re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
            raise UserError(f"{name} is not valid JSON, and may be cut short: {error}") from None
        stream.seek(0)
        return _json_lines(stream)
    if isinstance(document, dict):
        arrays = [value for value in document.values() if isinstance(value, list)]
        is_one_item = _item(1, document).problem is None
        document = [document] if is_one_item else chain.from_iterable(arrays)
    return (_item(number, item) for number, item in enumerate(document, 1))


def _json_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield _item(number, orjson.loads(line))
        except orjson.JSONDecodeError:
            yield Record(number, line.strip(), problem="not valid JSON")


_address_keys = lru_cache(maxsize=64)(address_columns)


def _item(number: int, item: object) -> Record:
    if isinstance(item, str):
        return Record(number, item)
    fields = {key.strip().lower(): value for key, value in item.items()} if isinstance(item, dict) else {}
    keys = _address_keys(tuple(fields))
    if keys and isinstance(text := fields[keys[0]], str) and text:
        return Record(number, text, fields)
    return Record(number, str(item)[:200], problem="a row with no address")
