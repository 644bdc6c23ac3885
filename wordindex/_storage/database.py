"""What SQLite and PostgreSQL have in common: connections, transactions and failures."""

from __future__ import annotations

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from wordindex._deadline import DEADLINE
from wordindex._errors import Error, StorageError
from wordindex._storage.pool import Link, Pool, guard_forks, next_loan, reclaim, reclaiming
from wordindex._storage.sqlite_files import identity

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine


class DamageError(StorageError):
    """`fault` is the message without its advice, which would mislead if the damaged file is a backup."""

    def __init__(self, fault: str, advice: str = "") -> None:
        super().__init__(fault, "; " + advice if advice else "")
        self.fault = fault


# Every migration, oldest first. A test keeps this true.
REVISIONS = tuple(f"{number:04}" for number in range(1, 15))


def refuse_unknown(database_name: str, revision: str | None) -> None:
    if revision is not None and revision not in REVISIONS:
        raise StorageError(f"{database_name} was written by a newer release of wordindex; upgrade wordindex to open it")


LOCK_TIMEOUT_SECONDS = 15

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class _Held(threading.local):
    link: Link | None = None  # the connection that serves all of a thread's queries within `in_one_state`


class Database(ABC):
    """Safe to share between threads and across a fork: each statement or transaction borrows a connection."""

    dialect: str
    driver_error: type[Exception]
    engine_url: str
    begin_reading: str
    is_local: bool  # it is a file, so its queries wait for no network
    is_unwritable = False  # the file or the server forbids writes; `read_only` may be just the caller's wish
    location: str  # a URL that opens it again from any folder; may hold a password
    patience: float = LOCK_TIMEOUT_SECONDS  # how long a connection waits for a lock

    def __init__(self, name: str, read_only: bool, prepare_schema: Callable[[Database], None]) -> None:
        self.name = name  # fit to print: never holds a password
        self.read_only = read_only
        self.era = 0  # counts the times that another file has taken the database's place
        self._opened_era: int | None = None
        self._prepare_schema = prepare_schema
        self._pool = Pool()
        self._held = _Held()
        self._being_wrapped = threading.local()

    @abstractmethod
    def connect(self) -> Any:
        """A new DB-API connection that commits each statement unless told to BEGIN."""

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def stored_revision(self) -> str | None:
        """The schema's revision, or None for an empty database. Refuses somebody else's."""

    @abstractmethod
    def named_lock(self, name: str, wait: bool) -> AbstractContextManager[bool]:
        """A lock between processes that dies with its holder. Yields whether it was taken."""

    @abstractmethod
    def failure(self, error: BaseException) -> StorageError:
        """The driver's error, in a user's terms."""

    @abstractmethod
    def lock_for_writing(self, driver: Any, patience: float) -> None:
        """Begin a transaction as the only writer, waiting so many seconds for that."""

    @abstractmethod
    def begin_bulk(self, driver: Any) -> None:
        """Ready a connection for long work with temporary tables."""

    @abstractmethod
    def commit(self, driver: Any) -> None: ...

    def file(self) -> Hashable:
        """What identifies the database's file, if it has one."""
        return None

    def require_existing(self) -> None:  # noqa: B027
        """From now on, a missing file is one that was deleted, and is not to be made again."""

    def own_files(self) -> list[str]:
        """The real paths of the database's file and of those that it may keep beside that."""
        return []

    def uses_file(self, path: str | os.PathLike[str]) -> bool:
        """Whether the path leads to one of `own_files` by any link, even if SQLite has yet to make that file."""
        if "\0" in str(path):
            return False
        own, file = self.own_files(), identity(os.fspath(path))
        return os.path.realpath(path) in own or (file is not None and file in map(identity, own))

    def watch_file(self, at_once: bool = False) -> None:  # noqa: B027
        """If another file has taken this one's place, count that in `era`."""

    def set_deadline(self, driver: Any, deadline: float | None) -> None:  # noqa: B027
        """Tell the connection when to give up, if it does not look at the deadline by itself."""

    def is_alive(self, driver: Any) -> bool:
        """False if the server has dropped the connection."""
        return True

    def tidy(self, driver: Any) -> bool:
        """Reset a connection for its next borrower. Returns False if it cannot be used again."""
        return True

    def open(self) -> None:
        """Bring the schema up to date, or refuse the database untouched. The first query does so by itself."""
        if self._opened_era != (era := self.era):
            self._prepare_schema(self)
            self._opened_era = era

    @property
    def was_opened(self) -> bool:
        return self._opened_era is not None

    def require_writable(self) -> None:
        if self.read_only:
            raise StorageError(f"{self.name} is read-only, so nothing can be stored in it")

    def close(self) -> None:
        """Close every connection. A later query still works: it opens one, and closes it afterwards."""
        self._pool.is_closed = True
        self._pool.close_idle()

    def query(
        self, statement: str, parameters: Any, read: Callable[[Any], T], execute: Callable[..., Any] | None = None
    ) -> T:
        """Run one query without SQLAlchemy. `read` gets the cursor, and may stop early to save SQLite work."""
        first_loan, held = next_loan(), self._held.link
        while True:
            cursor = None
            try:
                link = held or self._borrow()
                if link.deadline != DEADLINE.get():
                    self._renew_deadline(link)
                driver = link.driver
                cursor = execute(driver, statement, parameters) if execute else driver.execute(statement, parameters)
                result = read(cursor)
                cursor.close()
                if not held:
                    self._pool.give_back(link)
                return result
            except BaseException as error:
                is_drivers = isinstance(error, self.driver_error)
                # If the server has restarted since this connection was last used, the query is tried on another.
                has_restarted = is_drivers and not (held or link.is_new) and not self._survives(link)
                with suppress(self.driver_error):
                    if cursor is not None:
                        cursor.close()
                reclaim(first_loan)
                if not is_drivers:
                    raise
                if not has_restarted:
                    raise self.failure(error) from error

    def stream(self, statement: str, parameters: Any, read: Callable[[Any], T]) -> T:
        """Like `query`, but for large binary rows: only a few are held in memory at a time."""
        return self.query(statement, parameters, read, self._execute_streaming)

    def _execute_streaming(self, driver: Any, statement: str, parameters: Any) -> Any:
        return driver.execute(statement, parameters)

    def rows(self, statement: str, parameters: Any = ()) -> list[Any]:
        return self.query(statement, parameters, list)

    @reclaiming
    def in_one_state(self, work: Callable[[], T]) -> T:
        """Call `work`, with each `query` of this thread in one transaction, which hides what others write meanwhile."""
        if self._held.link:
            return work()
        link = self._borrow_living()
        try:
            self._held.link = link
            self.query(self.begin_reading, (), id)
            result = work()
            self.query("COMMIT", (), id)
            return result
        finally:
            self._held.link = None
            self._give_back(link)

    @reclaiming
    def read(self, work: Callable[[Connection, *Ts], T], *arguments: *Ts) -> T:
        """Call `work` with a connection that sees one state of the database. However it ends, no lock is kept."""
        with self.reading() as connection:
            return work(connection, *arguments)

    @reclaiming
    def write(self, work: Callable[[Connection, *Ts], T], *arguments: *Ts, patience: float | None = None) -> T:
        """Call `work` as the only writer, all or nothing. `patience` is how many seconds it waits for another."""
        with self.writing(patience) as connection:
            return work(connection, *arguments)

    @contextmanager
    def connection(self, keep: bool = True) -> Iterator[Connection]:
        """A SQLAlchemy connection outside any transaction. Without `keep` it is closed, and its temporary tables go."""
        with self._lent(self._borrow_living(), keep) as connection:
            yield connection

    @contextmanager
    def connection_to_any_schema(self) -> Iterator[Connection]:
        """A connection that does not check the schema first. Migrations need it, as they run before `open` ends."""
        with self._lent(self._new_link(self.connect), keep=False) as connection:
            yield connection

    @contextmanager
    def driver_connection(self, connect: Callable[[], Any] | None = None) -> Iterator[Any]:
        """A DB-API connection of the caller's own, to a database that need not be open."""
        link = self._new_link(connect or self.connect)
        try:
            yield link.driver
        finally:
            link.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """The transaction of `read`."""
        with self.connection() as connection:
            connection.exec_driver_sql(self.begin_reading)
            yield connection
            connection.exec_driver_sql("COMMIT")

    @contextmanager
    def writing(self, patience: float | None = None) -> Iterator[Connection]:
        """The transaction of `write`."""
        self.require_writable()
        self.watch_file(at_once=True)
        with self.connection() as connection, self.writing_on(connection, patience):
            yield connection

    @contextmanager
    def writing_on(self, connection: Connection, patience: float | None = None) -> Iterator[None]:
        """A write on a connection that the caller holds. After a failure, giving that back rolls the write back."""
        driver = connection.connection.driver_connection
        self.begin_writing(driver, self.patience if patience is None else patience)
        yield
        self.commit(driver)

    def begin_writing(self, driver: Any, patience: float) -> None:
        """Take the write lock. Refuse if a newer release has upgraded the schema: we could leave an index stale."""
        self.lock_for_writing(driver, patience)
        if driver.execute("SELECT version_num FROM alembic_version").fetchall() != [(REVISIONS[-1],)]:
            raise StorageError(
                f"nothing changed: {self.name} now belongs to another release of wordindex; "
                "restart this program with the newer of the two"
            )

    def _borrow_living(self) -> Link:
        while not (link := self._borrow()).is_new and not self._survives(link):
            pass
        return link

    def _give_back(self, link: Link) -> None:
        if self.tidy(link.driver):
            self._pool.give_back(link)
        else:
            link.close()

    def _borrow(self) -> Link:
        self.watch_file()
        if (link := self._pool.take(self.era)) is not None:
            return link
        while True:
            self.watch_file(at_once=True)
            self.open()
            link = self._new_link(self.connect)
            if link.era == self._opened_era:
                return link
            link.close()

    def _new_link(self, connect: Callable[[], Any]) -> Link:
        self.watch_file(at_once=True)
        link = self._pool.connect(connect, self.era, self.file())
        link.file = getattr(link.driver, "file", None)  # the connection may have made the file
        return link

    def _survives(self, link: Link) -> bool:
        is_alive = False
        try:
            is_alive = self.is_alive(link.driver)
        finally:
            if not is_alive:
                link.close()
        return is_alive

    def _renew_deadline(self, link: Link) -> None:
        link.deadline = DEADLINE.get()
        self.set_deadline(link.driver, link.deadline)

    @contextmanager
    def _lent(self, link: Link, keep: bool) -> Iterator[Connection]:
        from sqlalchemy.exc import DBAPIError

        is_sound = False
        try:
            if link.deadline != DEADLINE.get():
                self._renew_deadline(link)
            if link.sqlalchemy is None:
                self._being_wrapped.driver = link.driver
                link.sqlalchemy = self._engine.connect()
            yield link.sqlalchemy
            is_sound = True
        except Error as error:
            is_sound = not isinstance(error, StorageError)
            raise
        except DBAPIError as error:
            raise self.failure(error.orig or error) from error
        except self.driver_error as error:
            raise self.failure(error) from error
        finally:
            if keep and is_sound:
                self._give_back(link)
            else:
                link.close()

    @cached_property
    def _engine(self) -> Engine:
        """An engine that opens no connections: `_lent` hands it each of our pool's to wrap."""
        from sqlalchemy import NullPool, create_engine

        guard_forks(after_loading="sqlalchemy")
        being_wrapped = self._being_wrapped
        # We begin transactions ourselves. The drivers' own leave out schema changes, and take the lock too late.
        return create_engine(
            self.engine_url,
            creator=lambda: vars(being_wrapped).pop("driver"),
            isolation_level="AUTOCOMMIT",
            poolclass=NullPool,
        )
