"""The file that lists every entry left out of an import."""

import os
from contextlib import suppress
from typing import TextIO

from wordindex._errors import InputError
from wordindex._text import printable, spreadsheet_text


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
                self._file.write(f"{line}\t{reason}\t{spreadsheet_text(printable(entry))}\n")
            except OSError as error:
                raise self._unwritable(error) from None

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                self._file.close()

    def _unwritable(self, error: Exception) -> InputError:
        return InputError(f"cannot write {printable(str(self._path))}: {getattr(error, 'strerror', error)}")
