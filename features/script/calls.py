"""How often code calls a watched function, by esprima's tokens."""

import re
from functools import cache, lru_cache

# esprima gets only the few characters after a name, and only those it knows. So syntax newer than it hides
# nothing, and no amount of other code uses up its time.
_SEQUEL = r"""\s*+(\)?)\s*+(?:\?\.)?(\(|""|\.call\b|\.apply\b)"""


def count_calls(code: str, name: str) -> int:
    """`code` has no comments and only empty strings. `(0, eval)(x)` and `eval.call(x)` are calls too."""
    return sum([_is_call(name + bracket + sequel) for bracket, sequel in _uses_of(name).findall(code)])


@cache
def _uses_of(name: str) -> re.Pattern[str]:
    """Where it is not the tail of a longer name."""
    return re.compile(rf"{re.escape(name)}(?<![\w$]{re.escape(name)}){_SEQUEL}")


@lru_cache(maxsize=256)
def _is_call(fragment: str) -> bool:
    from features.script.tokenizer import tokenize  # A page without watched names need not wait for it.

    return any(
        token.type == "String" or token.value in ("(", "call", "apply") for token in tokenize(fragment)
    )
