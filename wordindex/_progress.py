"""How slow work reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with a description of the task and the share of it that is done; 1.0 ends the task."""


def silent(task: str, done: float) -> None:
    """Report nothing."""
