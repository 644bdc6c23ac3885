"""The connections of this process, which must not cross a fork.

Two processes on one PostgreSQL socket read each other's answers. SQLite notes in memory which locks its process
holds. A child that inherits that note, with even an unused connection, takes no locks of its own, and loses writes.
So before a fork we wait for other threads to give back their SQLite connections, and then close all the idle ones.

Each borrowing is a loan, numbered in order. That lets `reclaim` find what a thread has borrowed since some moment.
"""

import os
import time
import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, wraps
from itertools import count
from threading import Condition, get_ident
from typing import Any, ParamSpec, TypeVar

from wordindex._deadline import out_of_time, seconds_left

_MOST_IDLE = 6
_FORK_WAIT_SECONDS = 15
_NOBODY = (0, 0)  # a holder is a thread and the number of its loan

P = ParamSpec("P")
T = TypeVar("T")

next_loan = count(1).__next__


class Link:
    """One connection, with what is known of it."""

    __slots__ = ("deadline", "driver", "era", "file", "holder", "is_new", "is_slow", "sqlalchemy")

    def __init__(self, era: int, file: Hashable) -> None:
        self.driver: Any = None
        self.sqlalchemy: Any = None  # SQLAlchemy's wrapper of this connection, made when it is first needed
        self.era = era
        self.file = file  # None for a server
        self.holder = (get_ident(), next_loan())
        self.is_slow = False  # a fork has given up waiting for it, so the next need not wait
        self.deadline: float | None = None
        self.is_new = True

    def close(self) -> None:
        if self not in _process.links:  # it is closed already, or belongs to the parent process
            return
        try:
            if self.sqlalchemy is not None:
                self.sqlalchemy.invalidate()
                self.sqlalchemy.close()
        finally:
            if self.driver is not None:
                self.driver.close()
            with _process.changed:
                _process.links.discard(self)
                _process.changed.notify_all()


class Pool:
    def __init__(self) -> None:
        self._idle: list[Link] = []
        self.is_closed = False
        with _process.changed:
            _process.pools.add(self)
        weakref.finalize(self, _close_all, self._idle)

    def take(self, era: int) -> Link | None:
        holder = (get_ident(), next_loan())
        try:
            # A `for` and not a plain `pop`: Ctrl-C can land just after a call returns, and would lose the link there.
            for link in iter(self._idle.pop, None):
                link.holder = holder
                if link.era == era:
                    return link
                link.close()
        except IndexError:
            pass
        return None

    def connect(self, connect: Callable[[], Any], era: int, file: Hashable) -> Link:
        link = Link(era, file)
        try:
            with _process.changed:
                if not _process.changed.wait_for(_process.may_connect, seconds_left(3600)):
                    raise out_of_time()
                _process.links.add(link)
            link.driver = connect()
        except BaseException:
            link.close()
            raise
        return link

    def give_back(self, link: Link) -> None:
        if self.is_closed or len(self._idle) >= _MOST_IDLE or link not in _process.links:
            link.close()
            return
        link.holder, link.is_new, link.is_slow = _NOBODY, False, False
        self._idle.append(link)
        if _process.forks:
            self.close_idle()

    def has_open(self, file: Hashable) -> bool:
        return any(link.file == file for link in list(_process.links))

    def close_idle(self) -> None:
        _close_all(self._idle)


def reclaim(first_loan: int) -> None:
    """Close the connections that this thread has borrowed since that loan, and so free their locks.

    A `with` is not enough: Ctrl-C can land after a connection is borrowed and before the block is entered.
    """
    for link in list(_process.links):
        if link.holder[0] == get_ident() and link.holder[1] > first_loan:
            link.close()


def reclaiming(function: Callable[P, T]) -> Callable[P, T]:
    """However the function ends, it keeps no connection, and so no lock.

    `Database.read` and `write` have it. Only a job that holds a bulk writer or a named lock needs it too.
    """

    @wraps(function)
    def wrapper(*arguments: P.args, **options: P.kwargs) -> T:
        first_loan = next_loan()
        try:
            return function(*arguments, **options)
        except BaseException:
            reclaim(first_loan)
            raise

    return wrapper


def is_inherited(file: Hashable) -> bool:
    """Whether a connection to this file was in use at the fork that made this process."""
    return file in _process.inherited_files


def _close_all(idle: list[Link]) -> None:
    with suppress(IndexError):
        while True:
            idle.pop().close()


class _Process:
    def __init__(self) -> None:
        self.changed = Condition()
        self.links: set[Link] = set()
        self.pools: weakref.WeakSet[Pool] = weakref.WeakSet()
        self.forks: list[int] = []  # the threads that are forking
        self.inherited_files: set[Hashable] = set()

    def may_connect(self) -> bool:
        """Even during a fork, a thread that holds a connection may need another before it can give that back."""
        return not self.forks or any(link.holder[0] == get_ident() for link in list(self.links))

    def before_fork(self) -> None:
        self.changed.acquire()
        give_up = time.monotonic() + _FORK_WAIT_SECONDS
        self.forks.append(get_ident())
        while True:
            for pool in list(self.pools):
                pool.close_idle()
            is_quiet = all(
                link.file is None or link.is_slow or link.holder[0] == get_ident() for link in list(self.links)
            )
            if is_quiet:
                return
            if not self.changed.wait(give_up - time.monotonic()):
                for link in list(self.links):
                    link.is_slow = True

    def after_fork_in_parent(self) -> None:
        self.forks.remove(get_ident())
        self.changed.notify_all()
        self.changed.release()

    def after_fork_in_child(self) -> None:
        inherited = self.links
        self.changed, self.links, self.forks = Condition(), set(), []
        for pool in self.pools:
            pool.close_idle()  # forgets them
        if inherited:
            import ctypes

            # Never to be freed, even at exit: that would close them, and roll back the parent's transactions.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(inherited))
            self.inherited_files |= {link.file for link in inherited if link.file is not None}


_process = _Process()


@cache
def guard_forks(after_loading: str) -> None:
    """Fork hooks run newest first. Ours waits for threads, so it must run before others take locks that those need.

    So call this again after loading a library that has hooks, with its name. Running ours twice does no harm.
    """
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=_process.before_fork,
            after_in_parent=_process.after_fork_in_parent,
            after_in_child=_process.after_fork_in_child,
        )


guard_forks(after_loading="wordindex")
