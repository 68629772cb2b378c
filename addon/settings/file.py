"""Reading `lurewall.toml`, with the key and line of each mistake."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from addon.errors import UserError
from addon.home import Home
from addon.settings.schema import Settings
from addon.settings.values import Section
from addon.textfile import open_text

MAX_SETTINGS_CHARACTERS = 1_000_000
MAX_MISTAKES = 10
"""Finding the line of each one parses the file a dozen times."""

_HINTS = {
    r"^```": "Remove the lines of backticks, which are not part of the example.",
    r"[\u2018\u2019\u201c-\u201e]": 'That line has curly quotes: write plain ones, ".',
    r"[\xa0\u200b\ufeff]": "That line has an invisible character, such as a no-break space: type it again.",
    r'"[^"]*\\': "Put text that has a backslash in 'single quotes'.",
    r"=\s*(True|False|yes|no|on|off)\b": "A switch is true or false, in lower case.",
    r"=\s*\[?\s*(?!true|false)([A-Za-z/]|\d+\.\d+\.)": 'Text and addresses go in "quotes".',
}

type Flags = Mapping[str, object]
"""Values from the command line by dotted key, such as `proxy.listen`. None means not given."""
type _Place = tuple[int | str, ...]


def load_settings(home: Home, flags: Flags | None = None) -> Settings:
    text = _read(home)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{home.settings} is not valid TOML: {error}{_hint(text, error)}") from None
    except RecursionError:
        raise UserError(f"{home.settings} is not valid TOML: its brackets nest too deeply") from None
    given = {key: value for key, value in (flags or {}).items() if value is not None}
    for key, value in given.items():
        section, name = key.split(".")
        if isinstance(table := data.setdefault(section, {}), dict):
            table[name] = value
    try:
        return Settings.model_validate(data, context=home.root)
    except ValidationError as error:
        mistakes = []
        for mistake in error.errors()[:MAX_MISTAKES]:
            key = ".".join(part for part in mistake["loc"] if isinstance(part, str))
            source = "Command line" if key in given else f"{home.settings}{_line(text, mistake['loc'])}"
            mistakes.append(": ".join(filter(None, (source, key, _explain(mistake)))))
        if (more := error.error_count() - MAX_MISTAKES) > 0:
            mistakes.append(f"{more:,} more.")
        raise UserError("\n".join(mistakes)) from None


def check_files(home: Home, settings: Settings) -> None:
    """Raises UserError if a file that the settings name is missing. A running filter goes on without it."""
    mistakes = []
    for table, section in settings:
        for key, value in section if isinstance(section, Section) else ():
            for path in value if isinstance(value, tuple) else (value,):
                # Lurewall makes this one itself.
                needed = path.parent if (table, key) == ("siem", "file") and path else path
                if isinstance(needed, Path) and not needed.exists():
                    where = f"{home.settings}{_line(_read(home), (table, key))}"
                    mistakes.append(f"{where}: {table}.{key}: {needed} does not exist")
    if mistakes:
        raise UserError("\n".join(mistakes))


def section_at(place: _Place) -> type[Section] | None:
    """The model of the table at `place`, if a table belongs there."""
    section: type[Section] = Settings
    for part in place:
        if isinstance(part, str):
            kind = section.model_fields[part].annotation
            inner = [k for k in (kind, *get_args(kind)) if isinstance(k, type) and issubclass(k, Section)]
            if not inner:
                return None
            section = inner[0]
    return section


def _read(home: Home) -> str:
    try:
        with open_text(home.settings) as stream:
            text = stream.read(MAX_SETTINGS_CHARACTERS + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise UserError(f"Cannot read {home.settings}: {error.strerror}") from None
    if len(text) > MAX_SETTINGS_CHARACTERS:
        raise UserError(f"{home.settings} is longer than {MAX_SETTINGS_CHARACTERS:,} characters")
    if (spoilt := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, spoilt) + 1
        raise UserError(f"{home.settings}, line {line}: this is not UTF-8. Save the file as UTF-8.")
    return text


def _hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    return next((f". {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, line)), "")


def _explain(mistake: ErrorDetails) -> str:
    *table, name = mistake["loc"] or ("",)
    if mistake["type"] == "extra_forbidden":
        known = list((section_at(tuple(table)) or Settings).model_fields)
        close = get_close_matches(str(name), known, 1)
        owners = [
            key for key in Settings.model_fields if name in (section_at((key,)) or Settings).model_fields
        ]
        if owners and not close:
            return f"no such setting here. Does it belong under {' or '.join(owners)}?"
        return "no such setting. " + (f"Did you mean {close[0]}?" if close else f"Known: {', '.join(known)}.")
    if mistake["type"] == "tuple_type":
        return f"write each as [[{name}]]" if section_at(mistake["loc"]) else "expected a list, in [brackets]"
    if mistake["type"] == "model_type":
        return f"expected a table, under [{name}]"
    return mistake["msg"].removeprefix("Value error, ")


def _line(text: str, place: _Place) -> str:
    """Where `place` is written. tomllib keeps no positions, so this bisects over the file's prefixes."""
    lines = text.split("\n")
    while place and not _holds(tomllib.loads(text), place):
        place = place[:-1]
    if not place:
        return ""
    low, high = 0, len(lines)
    while low + 1 < high:
        middle = (low + high) // 2
        # A prefix that ends inside a list of many lines is closed; any other is shortened until it parses.
        prefixes = ("\n".join(lines[:end]) + close for end in range(middle, -1, -1) for close in ("", "\n]"))
        data = next(data for prefix in prefixes if (data := _parse(prefix)) is not None)
        low, high = (low, middle) if _holds(data, place) else (middle, high)
    return f", line {high}"


def _parse(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _holds(data: Any, place: _Place) -> bool:
    try:
        for part in place:
            data = data[part]
    except (LookupError, TypeError):
        return False
    return True
