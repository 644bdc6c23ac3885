"""A database in a SQLite file."""

import math
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any
from weakref import ref

from wordindex._deadline import is_past_deadline, out_of_time, seconds_left
from wordindex._errors import Advice, Message, StorageError
from wordindex._storage.database import LOCK_TIMEOUT_SECONDS, DamageError, Database
from wordindex._storage.pool import is_inherited
from wordindex._storage.sqlite_files import (
    APPLICATION_ID,
    Identity,
    file_lock,
    has_foreign_log,
    identity,
    is_backup_beside_log,
    last_change,
    mark_log,
    set_log_aside,
)
from wordindex._text import printable

_OLDEST_SQLITE = (3, 31)
_WATCH_SECONDS = 0.2  # how often a reader checks whether the file has been replaced
_CACHE_KIB = 20_000
_BULK_CACHE_KIB = 4000  # small: rows that come in key order need little, and a sort takes this much for each thread
_WAL_KEPT_BYTES = 8 * 2**20
_STEPS_BETWEEN_DEADLINE_CHECKS = 200_000  # each check waits for the interpreter's lock
_RESTORE = Advice("`wordindex db restore`", python="`Index.restore`")
_CAUSES = {
    sqlite3.SQLITE_BUSY: f"is locked: another program has been writing to it for {LOCK_TIMEOUT_SECONDS} seconds",
    sqlite3.SQLITE_FULL: "cannot grow: its disk, or the one for temporary files, is full",
    sqlite3.SQLITE_IOERR: "could not be read or written: its disk, or the one for temporary files, may be full",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_NOTADB: "is not a wordindex database, or is damaged",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check the permissions of the file and its folder",
}


class _Connection(sqlite3.Connection):
    """A connection that can close all its cursors.

    While a cursor lives on, as it does in a kept traceback, SQLite holds its locks even after `close`.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.file: Identity | None = None
        self.has_marked_log = False
        self._cursors: list[ref[sqlite3.Cursor]] = []  # a WeakSet's callbacks would swallow interrupts

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        cursor = super().cursor()
        self._cursors.append(ref(cursor))
        return cursor

    def release_locks(self) -> None:
        for reference in self._cursors:
            if (cursor := reference()) is not None:
                cursor.close()
        self._cursors.clear()
        self.rollback()

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self.set_progress_handler(None, 0)
            self.release_locks()
        super().close()


class SQLiteDatabase(Database):
    dialect = "sqlite"
    driver_error = sqlite3.Error
    engine_url = "sqlite://"
    begin_reading = "BEGIN"
    is_local = True

    def __init__(self, path: str, read_only: bool, prepare_schema: Callable[[Database], None]) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            oldest = ".".join(map(str, _OLDEST_SQLITE))
            raise StorageError(
                f"wordindex needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}"
            )
        super().__init__(printable(path), read_only, prepare_schema)
        self.path = os.path.realpath(path)
        self.location = f"sqlite:///{self.path}"
        self._asked_read_only = read_only
        self._file = identity(self.path)
        self._log: Identity | None = None
        self._log_of_replaced: Identity | None = None  # the `-wal` that a replaced file has left behind
        self._next_watch = 0.0
        self._last_change = last_change(self.path)
        self._read_permissions()

    def _read_permissions(self) -> None:
        try:
            mode = os.stat(self.path).st_mode
        except PermissionError:
            raise StorageError(f"{self.name} cannot be opened; check the permissions of its folder") from None
        except OSError:
            self.is_unwritable = self._is_frozen = False
        else:
            in_read_only_folder = not os.access(os.path.dirname(self.path), os.W_OK)
            self.is_unwritable = in_read_only_folder or not os.access(self.path, os.W_OK)
            self._is_frozen = in_read_only_folder or (self.is_unwritable and not mode & 0o222)
        self.read_only = self._asked_read_only or self.is_unwritable

    def require_existing(self) -> None:
        self._file = self._file or (0, 0)

    def file(self) -> Identity | str:
        return self._file or self.path

    def watch_file(self, at_once: bool = False) -> None:
        now = time.monotonic()
        if now < self._next_watch and not at_once:
            return
        log, found = identity(self.path + "-wal"), identity(self.path)
        if found is None or self._file in (None, found):  # with no file, open connections go on reading the old one
            self._file = self._file or found
            self._log = log if found else self._log
        else:
            self._read_permissions()
            self._log_of_replaced = self._log if self._pool.has_open(self._file) else None
            self.era += 1
            self._file, self._log = found, None
            self._pool.close_idle()
        if self._is_frozen and self._last_change != (change := last_change(self.path)):
            # SQLite takes a file in a read-only folder for one that never changes, but its owner may still write to it.
            self._last_change = change
            self.era += 1
            self._pool.close_idle()
        self._next_watch = now + _WATCH_SECONDS

    def exists(self) -> bool:
        return os.path.exists(self.path)

    def own_files(self) -> list[str]:
        return [self.path + suffix for suffix in ("", "-wal", "-shm", "-journal")]

    def connect(self, hands_off: bool = False) -> _Connection:
        """With `hands_off`, not a byte of the file is changed."""
        if self._file is not None and not self.exists():
            raise self._file_lost()
        if is_inherited(self.file()):
            raise StorageError(
                f"this process was forked while its parent was busy with {self.name}, and SQLite could lose data in "
                'it; fork when no import or other long call is running, or use the start method "spawn"'
            )
        # A mere reader still opens the file for writing where it may, or it could not remove the side files.
        mode = "mode=ro" if hands_off or self.is_unwritable else "mode=rw" if self.read_only else "mode=rwc"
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
                factory=_Connection,
            )
        except (OSError, sqlite3.Error) as error:
            raise self.failure(error) from error
        try:
            connection.file = self._file = self._file or identity(self.path)
            connection.executescript(
                f"PRAGMA cache_size = -{_CACHE_KIB}; PRAGMA journal_size_limit = {_WAL_KEPT_BYTES};"
                f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST; PRAGMA query_only = {self.read_only}"
            )
            self._wait_for_locks(connection, self.patience)
        except sqlite3.Error as error:
            connection.close()
            raise self.failure(error) from error
        return connection

    def stored_revision(self) -> str | None:
        if os.path.isdir(self.path):
            raise StorageError(f"{self.name} is a folder, not a database file")
        if self.exists() and os.path.getsize(self.path) == 1:  # SQLite would take it for an empty file
            raise DamageError(f"{self.name} {_CAUSES[sqlite3.SQLITE_NOTADB]}")
        self._clear_foreign_log()
        self._refuse_if_overwritten()
        # The file may be another program's. A writable connection would write its log into it on closing.
        has_log = os.path.exists(self.path + "-wal")
        try:
            with self.driver_connection(lambda: self.connect(hands_off=has_log)) as connection:
                connection.execute("BEGIN")
                return self._revision_on(connection)
        except sqlite3.Error as error:
            raise self.failure(error) from error

    def _revision_on(self, connection: sqlite3.Connection) -> str | None:
        [application_id] = connection.execute("PRAGMA application_id").fetchone()
        is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if is_empty and application_id in (0, APPLICATION_ID):
            return None
        if application_id != APPLICATION_ID:
            raise StorageError(f"{self.name} is another program's database, not a wordindex one")
        stored = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if stored is None:
            raise DamageError(f"{self.name} is damaged: it does not say which release wrote it")
        return str(stored[0])

    def _clear_foreign_log(self) -> None:
        self.watch_file(at_once=True)
        try:
            if has_foreign_log(self.path, self._log_of_replaced):
                # Look again under a lock: another process may have moved that log, and started a good one.
                with self.named_lock("log", wait=True):
                    if has_foreign_log(self.path, self._log_of_replaced):
                        set_log_aside(self.path)
        except OSError as error:
            raise self.failure(error) from error
        self._log_of_replaced = None

    def _refuse_if_overwritten(self) -> None:
        if is_backup_beside_log(self.path):
            raise DamageError(
                f"{self.name} is damaged: a backup was copied over it while it was in use",
                Message("put that backup in place with ", _RESTORE),
            )

    def lock_for_writing(self, driver: _Connection, patience: float) -> None:
        self.confirm_file(driver)
        self._refuse_if_overwritten()
        self.switch_to_wal(driver, patience)
        try:
            driver.execute("BEGIN IMMEDIATE")  # a plain BEGIN that reads and then writes would ignore the busy timeout
        finally:
            self._wait_for_locks(driver, seconds_left(self.patience))
        if not driver.has_marked_log:
            self.confirm_file(driver)
            mark_log(self.path)
            driver.has_marked_log = True

    def begin_bulk(self, driver: _Connection) -> None:
        for pragma in ("temp_store = FILE", "temp.journal_mode = OFF", "temp.secure_delete = OFF", "threads = 2"):
            driver.execute(f"PRAGMA {pragma}").close()
        driver.execute(f"PRAGMA cache_size = -{_BULK_CACHE_KIB}").close()

    def commit(self, driver: _Connection) -> None:
        self.confirm_file(driver)
        driver.commit()
        self.confirm_file(driver)

    def confirm_file(self, driver: _Connection) -> None:
        self.watch_file(at_once=True)
        if identity(self.path) != driver.file:
            raise self._file_lost()

    def _file_lost(self) -> StorageError:
        return StorageError(f"{self.name} was deleted, moved or replaced while it was open; nothing was stored in it")

    def tidy(self, driver: _Connection) -> bool:
        try:
            driver.release_locks()
        except sqlite3.Error:
            return False
        return True

    def switch_to_wal(self, driver: sqlite3.Connection, patience: float) -> None:
        """In WAL mode a writer never blocks a reader. A new file or a backup is not yet in that mode."""
        give_up = time.monotonic() + seconds_left(patience)
        self._wait_for_locks(driver, seconds_left(patience))
        while True:
            try:
                driver.execute("PRAGMA main.journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:  # this pragma may ignore the busy timeout
                if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)

    def named_lock(self, name: str, wait: bool) -> AbstractContextManager[bool]:
        return file_lock(f"{self.path}-{zlib.crc32(name.encode()):08x}.lock", wait, self.failure)

    def set_deadline(self, driver: sqlite3.Connection, deadline: float | None) -> None:
        is_late = None if deadline is None else is_past_deadline
        driver.set_progress_handler(is_late, _STEPS_BETWEEN_DEADLINE_CHECKS)
        self._wait_for_locks(driver, seconds_left(self.patience))

    def _wait_for_locks(self, connection: sqlite3.Connection, seconds: float) -> None:
        connection.execute(f"PRAGMA busy_timeout = {math.ceil(seconds * 1000)}").close()

    def locked(self) -> StorageError:
        return out_of_time() if is_past_deadline() else StorageError(f"{self.name} {_CAUSES[sqlite3.SQLITE_BUSY]}")

    def failure(self, error: BaseException) -> StorageError:
        if isinstance(error, OSError):
            return StorageError(f"{self.name} cannot be written: {error.strerror}")
        code = _primary_code(error)
        if code == sqlite3.SQLITE_INTERRUPT:
            return out_of_time()
        if code == sqlite3.SQLITE_BUSY:
            return self.locked()
        fault = f"{self.name} {_CAUSES.get(code, 'may be damaged')} ({printable(str(error))[:200]})"
        if code == sqlite3.SQLITE_CORRUPT:
            return DamageError(fault, Message("restore it from a backup (", _RESTORE, "), or start a new one"))
        return DamageError(fault) if is_damage(error) or code not in _CAUSES else StorageError(fault)


class ScratchDatabase(SQLiteDatabase):
    """For temporary tables alone. SQLite keeps those in files with no name, which go even if the process is killed."""

    def __init__(self) -> None:
        super().__init__(os.devnull, False, lambda database: None)
        self.name, self.read_only = "a temporary file", False

    def connect(self, hands_off: bool = False) -> _Connection:
        return sqlite3.connect(":memory:", isolation_level=None, factory=_Connection)

    def confirm_file(self, driver: _Connection) -> None:
        """There is no file that could have been replaced."""


@contextmanager
def small_cache(driver: sqlite3.Connection) -> Iterator[None]:
    """Shrink the cache for one pass over a table. It would fill the usual cache for nothing, and so would a sort."""
    driver.execute(f"PRAGMA cache_size = -{_BULK_CACHE_KIB}").close()
    try:
        yield
    finally:
        driver.execute(f"PRAGMA cache_size = -{_CACHE_KIB}").close()


def is_damage(error: BaseException) -> bool:
    return _primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _primary_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
