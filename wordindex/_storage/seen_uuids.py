"""The UUIDs that a file or a batch has used so far, in a temporary database so that memory does not grow."""

import sqlite3
from typing import TypeVar

from wordindex._errors import StorageError

Place = TypeVar("Place", int, str)


class SeenUuids:
    def __init__(self) -> None:
        self._connection = sqlite3.connect("")  # with no name, SQLite deletes the file on closing
        self._connection.execute("CREATE TABLE seen (uuid TEXT PRIMARY KEY, content, place) WITHOUT ROWID")

    def add(self, uses: list[tuple[str, int, Place]]) -> tuple[str, Place, Place] | None:
        """Each use is a UUID, a hash of what it names, and where it was given, such as a line.

        Returns the first UUID that named something else before, with its place and that earlier place.
        """
        try:
            if self._connection.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", uses).rowcount < len(uses):
                other = "SELECT place FROM seen WHERE uuid = ? AND content != ?"
                for uuid, content, place in uses:
                    if earlier := self._connection.execute(other, (uuid, content)).fetchone():
                        return uuid, place, earlier[0]
        except sqlite3.OperationalError as error:
            raise StorageError(f"cannot write a temporary file: {error}; TMPDIR chooses another folder") from None
        return None

    def close(self) -> None:
        self._connection.close()
