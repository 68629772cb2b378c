"""How training tells of its progress."""

from collections.abc import Callable

type Report = Callable[[str], None]
"""Takes one line for the person who waits."""
