"""The UUIDs that a file has used so far. They are in a temporary database, so that memory does not grow with them."""

import sqlite3

from wordindex._errors import StorageError

Use = tuple[str, str, int]
"""A UUID, the cards that it names, and the line."""


class SeenUuids:
    def __init__(self) -> None:
        self._connection = sqlite3.connect("")  # with no name, SQLite deletes the file on closing
        self._connection.execute("CREATE TABLE seen (uuid TEXT PRIMARY KEY, cards TEXT, line INTEGER) WITHOUT ROWID")

    def add(self, uses: list[Use]) -> tuple[str, int, int] | None:
        """Returns the first UUID that named other cards before, with its line and that earlier line."""
        try:
            if self._connection.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", uses).rowcount < len(uses):
                other = "SELECT line FROM seen WHERE uuid = ? AND cards != ?"
                for uuid, cards, line in uses:
                    if earlier := self._connection.execute(other, (uuid, cards)).fetchone():
                        return uuid, line, earlier[0]
        except sqlite3.OperationalError as error:
            raise StorageError(f"cannot write a temporary file: {error}; TMPDIR chooses another folder") from None
        return None

    def close(self) -> None:
        self._connection.close()
