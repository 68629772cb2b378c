"""The rows of a file given to `check --input`: one URL a line, CSV, or JSON Lines."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from types import MappingProxyType
from typing import TextIO

from addon.errors import UserError
from addon.textfile import lines_of
from features.content import MAX_DOCUMENT_BYTES, Content

MAX_LINE = 8 * MAX_DOCUMENT_BYTES
"""Room for the largest document, escaped as JSON."""
csv.field_size_limit(MAX_LINE)

_URL_COLUMNS = ("url", "urls", "uri", "link", "address", "website", "site", "domain", "host", "hostname")
_LOOKS_LIKE_URL = re.compile(
    r"\s*(?:h[tx]{2}ps?\[?:|[\w-]+(?:\[?\.\]?[\w-]+)*\[?\.\]?[^\W\d][\w-]+(?:[/:?]|\s*$))", re.I
)


@dataclass(slots=True)
class Row:
    url: str
    content: Content | None = None
    error: str | None = None
    fields: Mapping[str, object] = MappingProxyType({})
    """All its keys, or its columns by lower-case title."""
    final_url: str | None = None
    """Where redirects led, if it was fetched."""


def read_rows(stream: TextIO, name: str) -> Iterator[Row]:
    lines = lines_of(stream, name, MAX_LINE)
    first = next(filter(_is_data, lines), None)
    if first is None:
        return iter(())
    if "\0" in first or first.startswith("PK\3\4"):
        raise UserError(f"{name} is not a text file. Save it as CSV, or with one URL a line.")
    if first.lstrip().lower().startswith(("<!doctype", "<html")):
        raise UserError(f"{name} is an HTML page, not a list of URLs. To judge it, use --html.")
    if re.match(r'\s*\[\s*(?:[{"]|$)', first) or first.strip() == "{":
        raise UserError(f"{name} is one JSON document. Write it as JSON Lines, with one object a line.")
    if first.lstrip().startswith("{"):
        return map(_json_row, filter(_is_data, chain([first], lines)))
    if declared := re.fullmatch(r"sep=(.)\s*", first):
        return _table(lines, declared[1], name)
    first, *ahead = _without_titles([first, *islice(lines, 8)])
    lines = chain(ahead, lines)
    if delimiter := _delimiter(first, list(filter(_is_data, ahead)), name):
        return _table(chain([first], lines), delimiter, name)
    if first.strip().strip('"').lower() not in _URL_COLUMNS:
        lines = chain([first], lines)
    return (Row(_unquoted(line.strip())) for line in lines if _is_data(line))


def _is_data(line: str) -> bool:
    start = line.lstrip()[:3]
    return bool(start) and not start.startswith(("#", "// ", "```"))


def _without_titles(start: list[str]) -> list[str]:
    """A report may put a title, or a second row of headings, above the row that names the URL column."""
    for index, line in enumerate(start):
        cells = [cell.strip(' "\n').lower() for cell in re.split("[\t,;]", line[:10_000])]
        if any(map(_LOOKS_LIKE_URL.match, cells)):
            break
        if any(cell in _URL_COLUMNS for cell in cells):
            return start[index:]
    return start


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if line[0] == line[-1] == '"' else line


def _json_row(line: str) -> Row:
    try:
        # orjson refuses half a surrogate pair, which a page that was cut short can hold.
        row = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        return Row(line.strip()[:200], error=f"not valid JSON: {error}")
    if not isinstance(row, dict) or not isinstance(row.get("url"), str):
        return Row(line.strip()[:200], error='the row has no "url" text')
    url = row["url"].encode(errors="replace").decode()
    if not isinstance(html := row.get("html"), str | None):
        return Row(url, error='"html" is not text')
    return Row(url, None if html is None else _document(html), fields=row)


def _document(html: str) -> Content:
    return Content(html.encode(errors="replace"), charset="utf-8")


def _delimiter(first: str, ahead: list[str], name: str) -> str | None:
    """The separator, if the file is a table. A comma or semicolon may also be part of a URL."""
    delimiter = max("\t,;", key=lambda mark: len(_cells(first.strip(), mark)))
    cells = _cells(first.strip(), delimiter)
    if len(cells) == 1:
        return None
    if delimiter == "\t":
        return delimiter
    if name.lower().endswith(".csv") and all(len(_cells(line, delimiter)) == len(cells) for line in ahead):
        return delimiter
    has_urls = any(_LOOKS_LIKE_URL.match(cell) or cell.strip().lower() in _URL_COLUMNS for cell in cells)
    return delimiter if has_urls and not _LOOKS_LIKE_URL.match(first) else None


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True))


def _table(lines: Iterator[str], delimiter: str, name: str) -> Iterator[Row]:
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    records = (cells for cells in rows if _is_data("".join(cell[:100] for cell in cells)))
    first = next(records, [])
    header = [cell.strip().lower() for cell in first]
    named = [header.index(title) for title in _URL_COLUMNS if title in header]
    named += [index for index, title in enumerate(header) if re.fullmatch(r"[\w ]*url", title)]
    found = [index for index, cell in enumerate(first) if _LOOKS_LIKE_URL.match(cell)]
    if found:
        column, html, records = (
            max(found, key=lambda i: "://" in first[i]),
            None,
            (r for r in chain([first], records)),
        )
    elif named:
        column, html = named[0], header.index("html") if "html" in header else None
    else:
        raise UserError(f"{name} has no column named url. Its first row is: {delimiter.join(first)[:200]!r}")
    for cells in records:
        if column >= len(cells):
            yield Row(delimiter.join(cells)[:200], error="the row has no URL column")
        else:
            page = cells[html] if html is not None and html < len(cells) else ""
            fields = {} if found else dict(zip(header, cells, strict=False))
            yield Row(cells[column].strip(), _document(page) if page else None, fields=fields)
