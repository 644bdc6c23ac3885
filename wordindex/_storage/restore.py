"""Putting a backup's contents in the place of a SQLite database, which other processes may have open."""

import os
import sqlite3
import stat
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import update

from wordindex._errors import InputError, NotFoundError, StorageError
from wordindex._storage.backup import copy_compactly, file_name, partial_file, permissions_of, put_in_place
from wordindex._storage.database import DamageError, Database, refuse_unknown
from wordindex._storage.migrations import upgrade
from wordindex._storage.schema import lexicons
from wordindex._storage.sqlite import SQLiteDatabase, is_damage
from wordindex._storage.sqlite_files import set_log_aside

_PAGES_PER_STEP = 8  # fewer than any database has, so `after_step` always runs before the copy is committed


def restore(database: Database, file: str | os.PathLike[str], check: Callable[[Database], None]) -> Path | None:
    """Returns the copy of what was replaced, if there was anything. `check` raises if a database is not sound."""
    name = file_name(file)
    if not isinstance(database, SQLiteDatabase):
        raise InputError("a restore replaces a SQLite file; for PostgreSQL, use pg_restore or psql")
    database.require_writable()
    if database.uses_file(file):
        raise InputError(f"{name} is the database itself; name a backup of it")
    if "\0" in str(file) or not os.path.isfile(file):
        raise NotFoundError(f"there is no backup file {name}")
    path = Path(database.path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial_file(path) as partial, closing(_unchecked(partial, read_only=False)) as staged:
            staged.name = name
            _stage(os.fspath(file), staged, check)
            kept = _unused_name(path)
            if _is_sound_enough(database) and _copy_into(database, staged, kept):
                _shut_out_strangers(path, Path(file))
            else:
                _swap_files(path, staged, kept, Path(file))
    except (OSError, sqlite3.Error) as error:
        raise database.failure(error) from error
    database.watch_file(at_once=True)
    return kept if kept.exists() else None


def _unchecked(path: str | Path, read_only: bool) -> SQLiteDatabase:
    return SQLiteDatabase(str(path), read_only, prepare_schema=lambda database: None)


def _stage(file: str, staged: SQLiteDatabase, check: Callable[[Database], None]) -> None:
    """A copy of the backup, migrated and checked. The backup itself is left as it is."""
    backup = _unchecked(file, read_only=True)
    try:
        _copy_known_revision(backup, Path(staged.path))
        upgrade(staged, keep_copy=False)
        check(staged)
        with staged.writing() as connection:
            connection.execute(update(lexicons).filter_by(state="loading").values(state="retired"))
    except DamageError as damage:
        raise InputError("nothing was restored: ", damage.fault) from damage
    except StorageError as error:
        raise StorageError("nothing was restored: the working copy of ", error) from error


def _copy_known_revision(backup: SQLiteDatabase, new_file: Path) -> None:
    try:
        revision = backup.stored_revision()
        refuse_unknown(backup.name, revision)
    except DamageError:
        raise
    except StorageError as error:  # the file is another program's, is too new, or may not be read
        raise InputError("nothing was restored: ", error) from error
    if revision is None:
        raise DamageError(f"{backup.name} is empty")
    try:
        copy_compactly(backup, new_file)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        raise DamageError(f"{backup.name} is damaged") from error


def _unused_name(path: Path) -> Path:
    stem = f"{path.name}.replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    names = (path.with_name(f"{stem}{f'-{number}' if number > 1 else ''}.bak") for number in count(1))
    return next(name for name in names if not name.exists())


def _is_sound_enough(database: SQLiteDatabase) -> bool:
    """Whether SQLite can write to it at all. Refuses another program's database."""
    try:
        return database.exists() and database.stored_revision() is not None
    except DamageError:
        return False


def _copy_into(database: SQLiteDatabase, staged: SQLiteDatabase, kept: Path) -> bool:
    """Copy the backup in as one write, which other processes see like any other. False if damage prevents it."""

    def after_step(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise database.locked()
        if not kept.exists():  # the first step has shut other writers out, so this copy misses nothing
            copy_compactly(database, partial := Path(staged.path + "-kept"))
            put_in_place(partial, kept, permissions_of(database.path))
            _keep_ids_used(database, staged)

    try:
        with database.driver_connection() as target, staged.driver_connection() as source:
            database.switch_to_wal(target, database.patience)
            try:
                source.backup(target, pages=_PAGES_PER_STEP, progress=after_step)
            except (OSError, sqlite3.Error, StorageError):  # not an interrupt, which may come after the commit
                kept.unlink(missing_ok=True)
                raise
            database.confirm_file(target)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return False
    return True


def _keep_ids_used(database: SQLiteDatabase, staged: SQLiteDatabase) -> None:
    """Carry over the highest ids given so far, so that no new deal or lexicon gets an id that was in use."""
    with database.driver_connection() as replaced, staged.driver_connection() as new:
        highest = dict(new.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
        for table, used in replaced.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            new.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            new.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(used, highest.get(table, 0))))


def _shut_out_strangers(path: Path, backup: Path) -> None:
    """If the group or the others may not read the backup, they may not read the database that now has its contents."""
    readers = backup.stat().st_mode
    shut = (0 if readers & stat.S_IRGRP else stat.S_IRWXG) | (0 if readers & stat.S_IROTH else stat.S_IRWXO)
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):  # it may not exist, or be another user's
            file.chmod(file.stat().st_mode & ~shut)


def _swap_files(path: Path, staged: SQLiteDatabase, kept: Path, backup: Path) -> None:
    """Replace the file itself, for a database that is missing or damaged. Processes that have it open notice."""
    staged.close()  # closing writes the log's changes into the file
    models = permissions_of(path, backup)
    if not path.exists():
        set_log_aside(str(path))
    for suffix in ("-wal", ""):
        with suppress(FileNotFoundError):
            if os.path.getsize(f"{path}{suffix}"):
                os.replace(f"{path}{suffix}", f"{kept}{suffix}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    put_in_place(Path(staged.path), path, models)
