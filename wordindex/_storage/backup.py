"""Copying a SQLite database while it is in use."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wordindex._errors import Advice, InputError, Option, StorageError
from wordindex._storage.database import Database
from wordindex._storage.sqlite import SQLiteDatabase
from wordindex._storage.sqlite_files import file_lock
from wordindex._text import printable, quoted

_OURS = f".wordindex-{getattr(os, 'getuid', int)()}"  # users who share a folder cannot open each other's files
_PARTIAL = f"{_OURS}.partial"


def back_up(database: Database, file: str | os.PathLike[str], replace: bool) -> None:
    name = file_name(file)
    target = Path(file)
    if not isinstance(database, SQLiteDatabase):
        raise InputError("a backup copies a SQLite file; for PostgreSQL, use pg_dump")
    if database.uses_file(target):
        raise InputError(f"{name} is the database itself; name another file")
    if "\0" in str(target) or os.path.isdir(target) or not os.path.isdir(target.parent):
        raise InputError(f"{name} must be a file in a folder that exists")
    if os.path.islink(target) or (os.path.exists(target) and not os.path.isfile(target)):  # such as /dev/stdout
        raise InputError(f"{name} is a link, a pipe or a device, which a backup would destroy; name a file")
    if os.path.exists(f"{target}-wal"):
        restore = Advice("`db restore`", python="`Index.restore`")
        raise InputError(f"{name} is a database in use; name another file, and put that in its place with ", restore)
    if os.path.exists(target) and not replace:
        raise InputError(f"{name} exists already; say ", Option("replace", True), ", or name another file")
    database.open()
    write_copy(database, target)


def file_name(file: object) -> str:
    """The file's name, safe to show in a message."""
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"a backup is named by its path, and {quoted(file)} is none")
    return printable(os.fspath(file))


def write_copy(database: SQLiteDatabase, target: Path) -> None:
    """Write a compact copy, whole or not at all. It is in rollback-journal mode, so that it opens anywhere."""
    try:
        with partial_file(target) as partial:
            copy_compactly(database, partial)
            put_in_place(partial, target, permissions_of(target, database.path))
    except (OSError, UnicodeError, sqlite3.Error) as error:
        cause = printable(str(getattr(error, "strerror", None) or error))
        raise StorageError(f"{database.name} could not be copied to {printable(str(target))}: {cause}") from error


def copy_compactly(database: SQLiteDatabase, new_file: Path) -> None:
    new_file.touch(0o600, exist_ok=False)  # private until `put_in_place` gives it its permissions
    with database.driver_connection() as connection:
        connection.execute("PRAGMA query_only = OFF")
        connection.execute("VACUUM INTO ?", (str(new_file),))


def permissions_of(*files: str | Path) -> list[os.stat_result]:
    return [os.stat(file) for file in files if os.path.exists(file)]


def put_in_place(partial: Path, target: Path, models: list[os.stat_result]) -> None:
    """Rename the finished copy. It gets no permission that a model (its source, or the file it replaces) lacks."""
    _copy_permissions(partial, models)
    with partial.open("rb+") as copy:
        os.fsync(copy.fileno())  # VACUUM INTO does not flush its file to the disk
    partial.replace(target)


def _copy_permissions(file: Path, models: list[os.stat_result]) -> None:
    """The file gets the owner and group of the first model, where that is allowed, and the rights that all give."""
    if not models:
        return
    for owner, group in ((-1, models[0].st_gid), (models[0].st_uid, -1)):
        with suppress(OSError, AttributeError):  # only root may give a file away, and Windows has no `chown`
            os.chown(file, owner, group)
    mode = 0o666
    for model in models:
        mode &= model.st_mode
        if model.st_gid != file.stat().st_gid:  # another group gets only what the model gives to everybody
            mode &= ~stat.S_IRWXG | (model.st_mode & stat.S_IRWXO) << 3
    with suppress(PermissionError):  # a disk with no permissions, such as FAT
        file.chmod(mode | 0o600)


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """A temporary name to write under. The lock admits one writer to a folder, so any other such file is a leftover."""
    target = target.absolute()
    with file_lock(str(target.with_name(f"{_OURS}.lock")), True, lambda error: error):
        _remove_partial_files(target)
        try:
            yield target.with_name(target.name + _PARTIAL)
        finally:
            _remove_partial_files(target)


def _remove_partial_files(target: Path) -> None:
    for leftover in target.parent.glob(f"*{_PARTIAL}*"):
        with suppress(OSError):
            leftover.unlink()
