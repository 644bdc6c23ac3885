"""Exports: writing them a line at a time, and reading back those in JSON Lines."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, Protocol, TypeVar

from wordindex._errors import Advice, InputError
from wordindex._files.text_file import MAX_ENTRY_CHARACTERS, TextFile
from wordindex._text import printable, quoted

_LINES_PER_WRITE = 2000


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def writes_utf8(target: str | os.PathLike[str] | Writable) -> bool:
    """Whether `write_out` will make plain UTF-8 of its text."""
    return isinstance(target, str | os.PathLike) or str(getattr(target, "encoding", "")).lower() in ("utf-8", "utf8")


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


T = TypeVar("T")

MAX_LINE_CHARACTERS = 50_000_000
_LONGEST_WRITTEN = MAX_LINE_CHARACTERS // 2  # well within what an import reads, whose limit is not exact


def split_record(record: dict[str, Any], key: str) -> list[str]:
    """The record as one line, or as several that share out the array under `key`, if one would be too long."""
    line, items = json.dumps(record), record.get(key, [])
    if len(line) <= _LONGEST_WRITTEN or len(items) < 2:
        return [line]
    halves = items[: len(items) // 2], items[len(items) // 2 :]
    return [line for half in halves for line in split_record(record | {key: half}, key)]


def read_records(file: TextFile, command: Advice, read: Callable[[int, dict[str, Any]], T]) -> Iterator[T]:
    """What `read` makes of each line's number and object. An error names the line, and the `command` that exports."""
    # The file hands over a long line in parts, which share the line's number.
    for number, parts in groupby(file.lines(cut_at=",", rare_ends=False), itemgetter(0)):
        line = "".join(part for _, part in islice(parts, MAX_LINE_CHARACTERS // MAX_ENTRY_CHARACTERS))
        try:
            if next(parts, None):
                raise InputError(f"the line is over the limit of about {MAX_LINE_CHARACTERS:,} characters")
            if line.strip():
                yield read(number, _record(line, command))
        except InputError as fault:
            raise file.fault(number, fault.message + "; nothing was imported") from None


def _record(line: str, command: Advice) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError("expected one JSON object a line, as ", command, " writes")
    return record
