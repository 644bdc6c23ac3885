"""The moment by which the running query must end, if its caller set one."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from wordindex._errors import TimeLimitError

_LONGEST_SECONDS = 2_000_000  # PostgreSQL takes no more

DEADLINE: ContextVar[float | None] = ContextVar("deadline", default=None)
_ABANDONED: ContextVar[list[bool] | None] = ContextVar("abandoned", default=None)  # a list, for other threads to see


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """It cannot put off a deadline that is set already, but None lifts that."""
    deadline = (
        None if seconds is None else min(time.monotonic() + min(seconds, _LONGEST_SECONDS), DEADLINE.get() or inf)
    )
    token = DEADLINE.set(deadline)
    try:
        yield
    finally:
        DEADLINE.reset(token)


@contextmanager
def abandonable() -> Iterator[Callable[[], None]]:
    """Gives a way to make the block's deadline pass at once, from any thread."""
    marks: list[bool] = []
    token = _ABANDONED.set(marks)
    try:
        yield lambda: marks.append(True)
    finally:
        _ABANDONED.reset(token)


def out_of_time() -> TimeLimitError:
    return TimeLimitError(
        "the time limit passed while the query ran, or waited for another writer; narrow it or try again"
    )


def seconds_left(most: float) -> float:
    """How long a wait may last: at least until the deadline has passed, or else `most`."""
    deadline = DEADLINE.get()
    return most if deadline is None else min(max(deadline - time.monotonic(), 0) + 0.002, most)


def is_past_deadline() -> bool:
    deadline = DEADLINE.get()
    return deadline is not None and (time.monotonic() > deadline or bool(_ABANDONED.get()))


def check_deadline() -> None:
    """For long loops in Python; the database watches its own statements."""
    if is_past_deadline():
        raise out_of_time()
