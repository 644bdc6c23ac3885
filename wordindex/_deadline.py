"""The moment by which the running query must end, if its caller set one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from wordindex._errors import TimeLimitError

DEADLINE: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    token = DEADLINE.set(None if seconds is None else time.monotonic() + seconds)
    try:
        yield
    finally:
        DEADLINE.reset(token)


def out_of_time() -> TimeLimitError:
    return TimeLimitError("the query ran past its time limit; narrow it and try again")


def is_past_deadline() -> bool:
    deadline = DEADLINE.get()
    return deadline is not None and time.monotonic() > deadline


def check_deadline() -> None:
    """For long loops in Python; the database watches its own statements."""
    if is_past_deadline():
        raise out_of_time()
