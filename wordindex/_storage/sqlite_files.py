"""A SQLite database as files on disk, which people move, replace and delete behind our back."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

APPLICATION_ID = int.from_bytes(b"widx")
_HEADER_BYTES = 100
_WAL_MODE = 2
_MARK = "user.wordindex.owner"

Identity = tuple[int, int]

# Closing any descriptor of a file drops every lock that SQLite holds on it in this process. So these stay open.
_header_readers: dict[Identity, int] = {}


def identity(path: str) -> Identity | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def last_change(path: str) -> tuple[int, Identity | None] | None:
    """A value that changes when somebody writes to the file, or begins to write to its log."""
    try:
        return os.stat(path).st_mtime_ns, identity(path + "-wal")
    except OSError:
        return None


def is_backup_beside_log(path: str) -> bool:
    """Whether a backup was copied over a database in use: there is a log, but the file is not in WAL mode."""
    if identity(path + "-wal") is None:
        return False
    header = _header(path)
    return _is_ours(header) and header[18] != _WAL_MODE


def _is_ours(header: bytes) -> bool:
    return header[68:72] == APPLICATION_ID.to_bytes(4)


def has_foreign_log(path: str, log_of_replaced: Identity | None) -> bool:
    """Whether the `-wal` beside the file was written for another file, which had the name before.

    SQLite applies a log to whatever file has its name, and the wrong log ruins a file.
    """
    log = identity(path + "-wal")
    if log is None:
        return False
    with suppress(OSError, AttributeError):  # not every system keeps such marks
        mark = os.getxattr(path + "-wal", _MARK).decode()
        if mark.startswith(f"{log} "):  # a mark that names another log was copied with it, and says nothing
            return mark != f"{log} {identity(path)}"
    header = _header(path)
    return not header or is_backup_beside_log(path) or (_is_ours(header) and log == log_of_replaced)


def mark_log(path: str) -> None:
    """Note on the log which file it is written for. The note goes when the log does."""
    with suppress(OSError, AttributeError):
        os.setxattr(path + "-wal", _MARK, f"{identity(path + '-wal')} {identity(path)}".encode())


def set_log_aside(path: str) -> None:
    """Rename the log. It is not deleted, since it may hold the last writes to a file that was moved away."""
    with suppress(FileNotFoundError):
        os.unlink(path + "-shm")
    with suppress(FileNotFoundError):
        if os.path.getsize(path + "-wal"):
            os.replace(path + "-wal", path + "-wal.stale")
        else:
            os.unlink(path + "-wal")


@contextmanager
def file_lock(path: str, wait: bool, failure: Callable[[OSError], Exception]) -> Iterator[bool]:
    """Yields whether the lock was taken. It dies with its holder."""
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        lock.acquire(blocking=wait)
    except Timeout:
        yield False
        return
    except OSError as error:
        raise failure(error) from error
    try:
        yield True
    finally:
        with suppress(OSError):
            os.unlink(path)  # while it is held: filelock tries again if it wins a file that is gone
        lock.release()


def _header(path: str) -> bytes:
    if (file := identity(path)) is None:
        return b""
    if os.name == "nt":
        with open(path, "rb") as opened:
            return opened.read(_HEADER_BYTES)
    if file not in _header_readers:
        for known, reader in list(_header_readers.items()):
            if not os.fstat(
                reader
            ).st_nlink:  # the file is deleted, and our descriptor would keep its disk space in use
                os.close(_header_readers.pop(known))
        _header_readers[file] = os.open(path, os.O_RDONLY)
    return os.pread(_header_readers[file], _HEADER_BYTES, 0)
