"""Reading a table of another program's SQLite file."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import IO, Any

from wordindex._errors import InputError
from wordindex._text import printable

_SIGNATURE = b"SQLite format 3\0"
_JOURNAL_MODE = slice(18, 20)  # in the header: 1 for a rollback journal, 2 for a write-ahead log


def is_sqlite(content: IO[bytes]) -> bool:
    content.seek(0)
    start = content.read(len(_SIGNATURE))
    content.seek(0)
    return start == _SIGNATURE


def read_table(content: IO[bytes], name: str, table: str, columns: Sequence[str]) -> list[tuple[Any, ...]] | None:
    """The rows, or None if there is no such table or column. SQLite reads a copy in memory, and not the file."""
    image = bytearray(content.read())
    image[_JOURNAL_MODE] = b"\1\1"  # a database in memory can have no log
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(image)
            if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            # It must be a real table, since a view's query might never end.
            of_table = "SELECT lower(c.name) FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
            if not set(columns) <= {row[0] for row in connection.execute(f"{of_table} AND t.name = ?", [table])}:
                return None
            return connection.execute(f"SELECT {', '.join(columns)} FROM {table}").fetchall()
    except (sqlite3.Error, UnicodeError, MemoryError) as error:  # a damaged size is reported as a lack of memory
        raise InputError(f"{name} is damaged: {printable(str(error))[:200]}; nothing was imported") from None
