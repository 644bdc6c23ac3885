"""Exports, a line at a time."""

import csv
import io
import os
from collections.abc import Iterable
from itertools import islice
from typing import Protocol

from wordindex._errors import InputError
from wordindex._text import printable, quoted

_LINES_PER_WRITE = 2000


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def csv_line(cells: Iterable[object]) -> str:
    """The cells as one row of CSV, without a line end."""
    csv.writer(text := io.StringIO()).writerow(cells)
    return text.getvalue().removesuffix("\r\n")


def write_out(lines: Iterable[str], target: str | os.PathLike[str] | Writable) -> None:
    """Write the lines to an open text file, or to a path that does not exist yet."""
    if not isinstance(target, str | os.PathLike):
        if not hasattr(target, "write"):
            raise InputError(f"expected a path or an open text file to write to, not {quoted(target)}")
        lines = iter(lines)
        while some := list(islice(lines, _LINES_PER_WRITE)):
            target.write("\n".join(some) + "\n")
        return
    try:
        with open(target, "x", encoding="utf-8", newline="") as file:
            write_out(lines, file)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {printable(str(target))}: {getattr(error, 'strerror', error)}") from None
