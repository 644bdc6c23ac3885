"""A database in a SQLite file."""

import math
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from wordindex._deadline import is_past_deadline, out_of_time, seconds_left
from wordindex._errors import StorageError
from wordindex._storage.database import LOCK_TIMEOUT_SECONDS, Database
from wordindex._text import printable

APPLICATION_ID = int.from_bytes(b"widx")
_CACHE_KIB = 20_000
_WAL_KEPT_BYTES = 8 * 2**20
_STEPS_BETWEEN_DEADLINE_CHECKS = 200_000  # each check waits for the interpreter's lock
_CAUSES = {
    sqlite3.SQLITE_BUSY: f"is locked: another program has been writing to it for {LOCK_TIMEOUT_SECONDS} seconds",
    sqlite3.SQLITE_FULL: "cannot grow: its disk, or the one for temporary files, is full",
    sqlite3.SQLITE_IOERR: "could not be read or written: its disk, or the one for temporary files, may be full",
    sqlite3.SQLITE_CORRUPT: "is damaged; restore it from a backup, or import the lists into a new one",
    sqlite3.SQLITE_NOTADB: "is not a wordindex database, or is damaged",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check the permissions of the file and its folder",
}


class SQLiteDatabase(Database):
    dialect = "sqlite"
    driver_error = sqlite3.Error
    engine_url = "sqlite://"
    begin_reading = ("BEGIN",)
    # A plain BEGIN that reads and then writes would ignore the busy timeout.
    begin_writing = ("BEGIN IMMEDIATE",)
    wait_briefly = "PRAGMA busy_timeout = 300"
    patience: float = LOCK_TIMEOUT_SECONDS  # how long a connection waits for a lock

    def __init__(self, path: str, read_only: bool) -> None:
        self.path = os.path.realpath(path)
        try:
            mode = os.stat(self.path).st_mode
        except PermissionError:
            raise StorageError(f"{printable(path)} cannot be opened; check the permissions of its folder") from None
        except OSError:
            self._is_unwritable = self._is_frozen = False
        else:
            in_read_only_folder = not os.access(os.path.dirname(self.path), os.W_OK)
            self._is_unwritable = in_read_only_folder or not os.access(self.path, os.W_OK)
            self._is_frozen = in_read_only_folder or (self._is_unwritable and not mode & 0o222)
        super().__init__(printable(path), read_only or self._is_unwritable)

    def exists(self) -> bool:
        return os.path.exists(self.path)

    def uses_file(self, path: str | os.PathLike[str]) -> bool:
        return "\0" not in str(path) and os.path.realpath(path) in (self.path, self.path + "-wal", self.path + "-shm")

    def connect(self) -> sqlite3.Connection:
        return self._connect(hands_off=self._is_unwritable)

    def _connect(self, hands_off: bool) -> sqlite3.Connection:
        # A mere reader still opens the file for writing where it may, or it could not remove the side files.
        mode = "mode=ro" if hands_off else "mode=rw" if self.read_only else "mode=rwc"
        if self._is_frozen and not os.path.exists(self.path + "-wal"):
            mode = "immutable=1"  # needs no side files, which could not be made, or would be made read-only
        escaped = self.path.replace("%", "%25").replace("?", "%3F").replace("#", "%23")
        try:
            if not self.read_only:
                os.makedirs(os.path.dirname(self.path), exist_ok=True)
            connection = sqlite3.connect(
                f"file:{escaped}?{mode}",
                timeout=seconds_left(self.patience),
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            connection.executescript(
                f"PRAGMA cache_size = -{_CACHE_KIB}; PRAGMA journal_size_limit = {_WAL_KEPT_BYTES};"
                f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST; PRAGMA query_only = {self.read_only}"
            )
            self._wait_for_locks(connection, self.patience)
        except (OSError, sqlite3.Error) as error:
            raise self.failure(error) from error
        return connection

    def stored_revision(self) -> str | None:
        if os.path.isdir(self.path):
            raise StorageError(f"{self.name} is a folder, not a database file")
        if self.exists() and os.path.getsize(self.path) == 1:  # SQLite would take it for an empty file
            raise StorageError(f"{self.name} {_CAUSES[sqlite3.SQLITE_NOTADB]}")
        # A writable connection would fold a stranger's log into their file as it closed.
        has_log = os.path.exists(self.path + "-wal")
        try:
            with closing(self._connect(self._is_unwritable or has_log)) as connection:
                connection.execute("BEGIN")
                return self.revision_on(connection)
        except sqlite3.Error as error:
            raise self.failure(error) from error

    def revision_on(self, connection: sqlite3.Connection) -> str | None:
        [application_id] = connection.execute("PRAGMA application_id").fetchone()
        is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if is_empty and application_id in (0, APPLICATION_ID):
            return None
        if application_id != APPLICATION_ID:
            raise StorageError(f"{self.name} is another program's database, not a wordindex one")
        stored = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if stored is None:
            raise StorageError(f"{self.name} is damaged: it does not say which release wrote it")
        return str(stored[0])

    def prepare_for_writing(self, connection: sqlite3.Connection) -> None:
        """Switch a new file or a backup to WAL, so that writing never blocks a reader."""
        give_up = time.monotonic() + self.patience
        while True:
            try:
                connection.execute("PRAGMA main.journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:  # this pragma ignores the busy timeout
                if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)

    @contextmanager
    def named_lock(self, name: str, wait: bool) -> Iterator[bool]:
        from filelock import FileLock, Timeout

        path = f"{self.path}-{zlib.crc32(name.encode()):08x}.lock"
        lock = FileLock(path)
        try:
            lock.acquire(blocking=wait)
        except Timeout:
            yield False
            return
        except OSError as error:
            raise self.failure(error) from error
        try:
            yield True
        finally:
            with suppress(OSError):
                os.unlink(path)  # while it is held: filelock tries again if it wins a file that is gone
            lock.release()

    def set_deadline(self, connection: sqlite3.Connection, deadline: float | None) -> None:
        is_late = None if deadline is None else lambda: time.monotonic() > deadline
        connection.set_progress_handler(is_late, _STEPS_BETWEEN_DEADLINE_CHECKS)
        self._wait_for_locks(connection, self.patience if deadline is None else seconds_left(self.patience))

    def _wait_for_locks(self, connection: sqlite3.Connection, seconds: float) -> None:
        connection.execute(f"PRAGMA busy_timeout = {math.ceil(seconds * 1000)}").close()

    def failure(self, error: BaseException) -> StorageError:
        if isinstance(error, OSError):
            return StorageError(f"{self.name} cannot be written: {error.strerror}")
        code = _primary_code(error)
        if code == sqlite3.SQLITE_INTERRUPT or (code == sqlite3.SQLITE_BUSY and is_past_deadline()):
            return out_of_time()
        return StorageError(f"{self.name} {_CAUSES.get(code, 'may be damaged')} ({printable(str(error))[:200]})")


def _primary_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
