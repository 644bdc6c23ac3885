"""Copying a SQLite database while it is in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from wordindex._errors import StorageError
from wordindex._storage.sqlite import SQLiteDatabase
from wordindex._text import printable

PARTIAL_SUFFIX = ".partial"


def write_copy(database: SQLiteDatabase, target: Path) -> None:
    """A compact snapshot in one file, in rollback-journal mode so that it opens anywhere. Whole or absent."""
    partial = target.absolute().with_name(f"{target.name}.{os.getpid()}{PARTIAL_SUFFIX}")
    try:
        try:
            partial.unlink(missing_ok=True)
            with closing(database.connect()) as connection:
                connection.execute("PRAGMA query_only = OFF")
                connection.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as copy:
                os.fsync(copy.fileno())  # VACUUM INTO does not
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, UnicodeError, sqlite3.Error) as error:
        cause = printable(str(getattr(error, "strerror", None) or error))
        raise StorageError(f"{database.name} could not be copied to {printable(str(target))}: {cause}") from error
