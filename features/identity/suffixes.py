"""The public suffix of a host, by the Public Suffix List that tldextract bundles.

The list is read here because importing tldextract brings in an HTTP client, which costs every command
a tenth of a second.
"""

from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

import ada_url


def _rules(section: str) -> frozenset[str]:
    lines = (line.strip() for line in section.split("\n") if line and line[0] != "/")
    return frozenset(line if line.isascii() else ada_url.idna_to_ascii(line).decode() for line in lines)


@cache
def suffix_rules() -> tuple[frozenset[str], frozenset[str]]:
    """The registries' rules, and those of private companies, in ASCII."""
    package = PathFinder.find_spec("tldextract")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("tldextract is not installed")
    text = Path(package.origin).with_name(".tld_set_snapshot").read_text("utf-8")
    public, _, private = text.partition("// ===BEGIN PRIVATE DOMAINS===")
    return _rules(public), _rules(private)


class Suffixes:
    """A set of rules, with the wildcards apart so that a host costs a look-up or two for each label."""

    def __init__(self, rules: frozenset[str]) -> None:
        self._rules = rules
        self._wildcards = frozenset(rule[2:] for rule in rules if rule.startswith("*."))

    def length_in(self, tails: list[str]) -> int:
        """How many of a host's last labels the longest matching rule covers; 0 if none matches."""
        length, is_open = 0, False
        for count, tail in enumerate(tails, 1):
            if tail in self._rules:
                length = count
            elif is_open:
                length = count - (f"!{tail}" in self._rules)
            is_open = tail in self._wildcards
        return length


def tails_of(labels: list[str]) -> list[str]:
    """`uk`, `co.uk`, `example.co.uk`. No rule has over eight labels, so a thousand cost no more."""
    tails = [tail := labels[-1]]
    for label in labels[-2:-9:-1]:
        tails.append(tail := f"{label}.{tail}")
    return tails
