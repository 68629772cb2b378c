"""Opening a text file that a person saved."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO, cast

from addon.errors import UserError


def open_text(path: Path) -> io.TextIOWrapper:
    """`path` as a stream of text, or standard input for `-`.

    A byte that is not UTF-8 becomes U+FFFD, so that it spoils only the field that holds it.
    """
    raw = cast(io.BufferedReader, sys.stdin.buffer) if str(path) == "-" else path.open("rb")
    # PowerShell's `>` and Excel's "Unicode text" write UTF-16.
    wide = raw.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace")


def lines_of(stream: TextIO, name: str, longest: int) -> Iterator[str]:
    while line := stream.readline(longest + 1):
        if len(line) > longest:
            raise UserError(f"{name} has a line of more than {longest:,} characters.")
        # Files that were joined keep their byte-order marks.
        yield line.removeprefix("\ufeff")
