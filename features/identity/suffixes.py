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
    """A set of rules, kept so that most hosts cost two look-ups."""

    def __init__(self, rules: frozenset[str]) -> None:
        self._rules = rules
        self._wildcards = {rule[2:] for rule in rules if rule.startswith("*.")}
        self._parents = {rule.partition(".")[2] for rule in rules}
        while missing := {name.partition(".")[2] for name in self._parents} - self._parents:
            self._parents |= missing

    def length_in(self, labels: list[str]) -> int:
        """How many of a host's last labels the longest matching rule covers; 0 if none matches."""
        tail, count = labels[-1], 1
        length = int(tail in self._rules)
        while tail in self._parents and count < len(labels):
            count += 1
            parent, tail = tail, f"{labels[-count]}.{tail}"
            if tail in self._rules:
                length = count
            elif parent in self._wildcards:
                length = count - (f"!{tail}" in self._rules)
        return length
