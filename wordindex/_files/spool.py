"""Bytes set aside: in memory while they are few, and then in a temporary file."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, TypeVar

from wordindex._errors import StorageError

_KEPT_IN_MEMORY_BYTES = 8 * 2**20
_LINES_PER_WRITE = 20

T = TypeVar("T")


def spooled(chunks: Iterable[bytes]) -> IO[bytes]:
    """A file of all the chunks, open at its start."""
    spool = tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY_BYTES)  # noqa: SIM115
    try:
        for chunk in chunks:
            try:
                spool.write(chunk)
                spool.flush()
            except OSError as error:
                raise no_room(error) from None
    except BaseException:
        with suppress(OSError):  # closing tries again to write what is left
            spool.close()
        raise
    spool.seek(0)
    return spool


def spooled_lines(lines: Iterable[str]) -> Iterator[str]:
    """The same lines, all read now and set aside, so that a slow consumer does not keep their transaction open."""
    return _read_back(spooled(_encoded(iter(lines))))


def spooled_objects(objects: Iterable[T]) -> Iterator[T]:
    """The same objects, all made now and set aside, so that only one at a time need be in memory."""
    spool = spooled(map(pickle.dumps, objects))

    def read_back() -> Iterator[T]:
        with spool, suppress(EOFError):
            while True:
                yield pickle.load(spool)

    return read_back()


def no_room(error: OSError) -> StorageError:
    return StorageError(f"cannot write a temporary file: {error.strerror}; TMPDIR chooses another folder for them")


def _encoded(lines: Iterator[str]) -> Iterator[bytes]:
    while some := list(islice(lines, _LINES_PER_WRITE)):
        yield ("\n".join(some) + "\n").encode()


def _read_back(spool: IO[bytes]) -> Iterator[str]:
    with spool:
        for line in spool:
            yield line.decode().removesuffix("\n")
