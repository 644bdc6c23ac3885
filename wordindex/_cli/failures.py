"""Where every failure becomes a message and an exit status."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wordindex._errors import Error, InputError, worded
from wordindex._text import printable

ANSWER_IS_NO = 1
BAD_INPUT = 2
DATABASE_FAILED = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


class OutputError(Exception):
    """Writing to stdout failed. This is not an OSError, because Typer would catch that and exit with status 1."""


def tell(message: str) -> None:
    """A summary, a note or an error, on stderr."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(printable(worded(message, "cli")), file=sys.stderr, flush=True)


def is_closed_pipe(error: BaseException | None, platform: str) -> bool:
    """Whether a write failed because its reader has gone, which Windows reports as an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (is_invalid and platform == "win32")


@contextmanager
def reporting_failures() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        yield
    except Error as error:
        tell("wordindex: " + error.message)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else DATABASE_FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (OutputError, OSError) as error:  # a bare OSError comes from Typer, as it writes the help
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes stdout at exit, which would fail again
        if is_closed_pipe(error.__cause__, sys.platform):
            sys.exit(PIPE_CLOSED)
        tell(f"wordindex: cannot write the output: {error}")
        sys.exit(BAD_INPUT)
