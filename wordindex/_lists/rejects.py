"""The file that lists every entry left out of an import."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wordindex._errors import InputError
from wordindex._lists.screening import RejectSink
from wordindex._text import printable, spreadsheet_text


@contextmanager
def rejects_writer(path: str | os.PathLike[str] | None) -> Iterator[RejectSink | None]:
    """Tab-separated line, reason and entry. It is also written for a list that is refused, to show why."""
    if path is None:
        yield None
        return

    def unwritable(error: Exception) -> InputError:
        return InputError(f"cannot write {printable(str(path))}: {getattr(error, 'strerror', error)}")

    def write(line: int | str, reason: str, entry: str) -> None:
        try:
            file.write(f"{line}\t{reason}\t{spreadsheet_text(printable(entry))}\n")
        except OSError as error:
            raise unwritable(error) from None

    try:
        # Line by line, so that a full disk is met before the lexicon is published.
        file = open(path, "w", buffering=1, encoding="utf-8")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise unwritable(error) from None
    try:
        write("line", "reason", "entry")
        yield write
    finally:
        with suppress(OSError):
            file.close()
