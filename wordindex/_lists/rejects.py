"""The file that lists every entry left out of an import."""

import os
import stat
from contextlib import suppress
from typing import Any, TextIO

from wordindex._errors import InputError, Option, worded
from wordindex._files.archives import files_read
from wordindex._ranges import wrong_value
from wordindex._text import guarded_cell, printable


def check_rejects_path(path: object, source: object, tiles: object, database_files: list[str]) -> None:
    """Refuse a path that leads, by any name or link, to a file that the import reads."""
    if not isinstance(path, str | os.PathLike):  # `open` would take a number for a file that is open already
        raise wrong_value("rejects", "a path", path)
    if "\0" in str(path):
        raise InputError(f"cannot write {printable(str(path))}: a path cannot hold a NUL", option="rejects")
    target = _identity(path)
    # The database's files are compared by name too, since SQLite may be about to make them.
    if os.path.realpath(path) in database_files or (target and target in map(_identity, database_files)):
        raise InputError(Option("rejects"), " would overwrite the database; name another file")
    if target and target in map(_identity, [*files_read(source), tiles]):
        raise InputError(
            Option("rejects"), f" would overwrite {printable(str(path))}, which the import reads; name another file"
        )


def _identity(file: Any) -> tuple[int, int] | None:
    """What all the names and streams of one file share. None for anything else, such as a terminal or a pipe."""
    try:
        found = os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


class RejectsFile:
    """Tab-separated line, reason and entry. The file is left alone until `start`, when the list is read."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = path
        self._file: TextIO | None = None

    def start(self) -> None:
        if self._path is not None:
            try:
                # Line by line, so that a full disk is met before the lexicon is published.
                self._file = open(self._path, "w", buffering=1, encoding="utf-8")  # noqa: SIM115
            except (OSError, ValueError) as error:
                raise self._unwritable(error) from None
            self.write("line", "reason", "entry")

    def write(self, line: int | str, reason: str, entry: str) -> None:
        if self._file is not None:
            try:
                self._file.write(f"{line}\t{worded(reason, 'cli')}\t{guarded_cell(printable(entry))}\n")
            except OSError as error:
                raise self._unwritable(error) from None

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                self._file.close()

    def _unwritable(self, error: Exception) -> InputError:
        return InputError(f"cannot write {printable(str(self._path))}: {getattr(error, 'strerror', error)}")
