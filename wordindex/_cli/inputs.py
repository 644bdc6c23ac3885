"""The index and the files that a command works on."""

import codecs
import io
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any, cast

import wordindex

LONGEST_LINE = 100_000  # of words on stdin
_BATCH_BYTES = 2**18
_SIGNAL_CHECK_SECONDS = 0.25


class _ProgressBar:
    """A progress bar on stderr. Rich is slow to load, so it is imported only when there is progress to show."""

    def __init__(self) -> None:
        self._display: Any = None

    def __call__(self, task: str, done: float) -> None:
        if done >= 1:
            self.stop()
            return
        if self._display is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

            columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
            console = Console(stderr=True, emoji=False)
            self._display = Progress(
                *columns, TimeElapsedColumn(), console=console, transient=True, redirect_stdout=False
            )
            self._display.add_task(task, total=1)
            self._display.start()
        self._display.update(self._display.task_ids[0], description=task, completed=done)

    def stop(self) -> None:
        if self._display is not None:
            self._display.stop()
            self._display = None


@contextmanager
def open_index(db: str | None, create: bool = False, read_only: bool = False) -> Iterator[wordindex.Index]:
    bar = _ProgressBar()
    try:
        with wordindex.connect(
            db, read_only=read_only, create=create, progress=bar if sys.stderr and sys.stderr.isatty() else None
        ) as index:
            yield index
    finally:
        bar.stop()


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise wordindex.InputError("standard input is closed")
    return sys.stdin.buffer


def path_or_stdin(file: str) -> str | IO[bytes]:
    return standard_input() if file == "-" else file


def piped_words() -> Iterator[list[str]]:
    """The words of each line of stdin. They come a line at a time, so that a program can wait for each answer."""
    for number, line in enumerate(chain.from_iterable(line_batches(LONGEST_LINE)), 1):
        if len(line) > LONGEST_LINE:
            raise wordindex.InputError(f"line {number} is over the limit of {LONGEST_LINE:,} characters")
        yield line.replace(",", " ").replace(";", " ").split()


def line_batches(limit: int) -> Iterator[list[str]]:
    """The lines of stdin, as many at a time as have arrived.

    A line of over `limit` characters is cut to `limit + 1`, so that the caller can still tell that it was too long.
    """
    stream = cast(io.BufferedReader, standard_input())
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")("replace"), translate=True)
    unfinished = ""
    while chunk := _next_bytes(stream):
        *lines, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        unfinished = unfinished[: limit + 1]
        if lines:
            yield [line[: limit + 1] for line in lines]
    if last := unfinished + decoder.decode(b"", final=True):
        yield [last.removesuffix("\n")]


def _next_bytes(stream: io.BufferedReader) -> bytes:
    """The next bytes to arrive, or none at the end of the input.

    It waits in short spells. If Ctrl-C came just before one long read, Python would not act on it until the read ended.
    """
    if sys.platform != "win32":  # its select takes only sockets
        while not select.select([stream], [], [], _SIGNAL_CHECK_SECONDS)[0]:
            pass
    return stream.read1(_BATCH_BYTES)
