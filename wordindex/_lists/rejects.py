"""The file that lists every entry left out of an import."""

import hashlib
import os
import stat
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

from wordindex._errors import InputError, Option, worded
from wordindex._files.archives import files_read
from wordindex._files.text_file import TextFile
from wordindex._ranges import wrong_value
from wordindex._text import guarded_cell, printable

_HEADER = "line\treason\tentry\n"


def check_rejects_path(path: object, source: object, tiles: object, is_database: Callable[[Any], bool]) -> None:
    """Only an empty file or earlier rejects may be replaced, since any other could be the list behind a pipe."""
    if not isinstance(path, str | os.PathLike):  # `open` would take a number for a file that is open already
        raise wrong_value("rejects", "a path", path)
    if "\0" in str(path):
        raise InputError(f"cannot write {printable(str(path))}: a path cannot hold a NUL", option="rejects")
    if is_database(path):
        raise _would_overwrite("the database")
    if target := _identity(path):
        if target in map(_identity, [*files_read(source), tiles]):
            raise _would_overwrite(f"{path}, which the import reads")
        if not _is_replaceable(path):
            raise _would_overwrite(f"{path}, which is not an earlier import's rejects")


def _would_overwrite(what: str) -> InputError:
    return InputError(Option("rejects"), f" would overwrite {printable(what)}; name another file")


def _is_replaceable(path: str | os.PathLike[str]) -> bool:
    with suppress(OSError), open(path, encoding="latin-1") as file:
        return file.read(len(_HEADER)) in ("", _HEADER)
    return False


def _identity(file: Any) -> tuple[int, int] | None:
    """What all the names and streams of one file share. None for anything else, such as a terminal or a pipe."""
    try:
        found = os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


def _digest(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class RejectsFile:
    """Tab-separated line, reason and entry. The file is left alone until `start`, when the list is read."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = path
        self._file: TextIO | None = None

    def start(self, source: TextFile) -> None:
        if self._path is not None:
            try:
                if os.path.isfile(self._path) and _digest(self._path) == source.digest():  # earlier rejects, piped in
                    raise _would_overwrite(f"{self._path}, which the import reads")
                # Line by line, so that a full disk is met before the lexicon is published.
                self._file = open(self._path, "w", buffering=1, encoding="utf-8")  # noqa: SIM115
            except (OSError, ValueError) as error:
                raise self._unwritable(error) from None
            self.write(*_HEADER.split())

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
