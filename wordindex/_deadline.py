"""The moment by which the running query must end, if its caller set one."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from wordindex._errors import TimeLimitError

_LONGEST_SECONDS = 2_000_000  # about the longest time-out that PostgreSQL accepts

DEADLINE: ContextVar[float | None] = ContextVar("deadline", default=None)
# Not empty once the query is abandoned. A thread gets a copy of the context, so only a shared list can tell it later.
_ABANDONED: ContextVar[list[bool] | None] = ContextVar("abandoned", default=None)


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Give the block a deadline. Inside another time limit the earlier deadline holds, but None lifts all limits."""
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
    """Yields a function that any thread may call to make the block's deadline pass at once."""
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
    """How long to wait for something: until just after the deadline, but no longer than `most`."""
    deadline = DEADLINE.get()
    return most if deadline is None else min(max(deadline - time.monotonic(), 0) + 0.002, most)


def is_past_deadline() -> bool:
    deadline = DEADLINE.get()
    return deadline is not None and (time.monotonic() > deadline or bool(_ABANDONED.get()))


def check_deadline() -> None:
    """Raise if the time is up. Long loops in Python call this; the database stops its own statements."""
    if is_past_deadline():
        raise out_of_time()
