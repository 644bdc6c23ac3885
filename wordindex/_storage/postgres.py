"""A database on a PostgreSQL server, which several machines can share.

Behind a pooler such as PgBouncer, each transaction may run in another session. So locks, time-outs and temporary
tables all belong to a transaction, and the time limit is kept here, which also holds when the server hangs.
"""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import zip_longest
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from wordindex._deadline import DEADLINE, check_deadline, is_past_deadline, out_of_time, seconds_left, time_limit
from wordindex._errors import InputError, StorageError, TimeLimitError
from wordindex._storage.database import LOCK_TIMEOUT_SECONDS, Database
from wordindex._text import printable

T = TypeVar("T")

# A server that vanishes without closing its connections is noticed within half a minute. A URL can override these.
_TIMEOUTS = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_LOCK_KEY = "hashtext('wordindex ' || current_schema())"  # advisory locks span the schemas of a database
_TICK_SECONDS = 0.01
_GRACE_SECONDS = 0.25  # allowed past the time limit, for connecting, cancelling or committing
_LOCK_RETRY_SECONDS = 0.1
_POOLER_WAIT_SECONDS = 5


class _Connection(psycopg.Connection[Any]):
    is_pooled = False

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        """Every exchange with the server goes through here."""
        if DEADLINE.get() is None:
            return super().wait(gen, *arguments, **options)
        try:
            return super().wait(_until_deadline(gen), _TICK_SECONDS)
        except TimeLimitError:
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=_GRACE_SECONDS)
            self.close()
            raise


def _until_deadline(exchange: PQGen[T]) -> PQGen[T]:
    try:
        awaited = next(exchange)
        while True:
            ready = yield awaited
            if not ready and is_past_deadline():
                raise out_of_time()
            awaited = exchange.send(ready)
    except StopIteration as done:
        return done.value  # type: ignore[no-any-return]


class PostgresDatabase(Database):
    dialect = "postgresql"
    driver_error = psycopg.Error
    engine_url = "postgresql+psycopg://"
    begin_reading = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0"
    is_local = False

    def __init__(self, url: str, read_only: bool, prepare_schema: Callable[[Database], None]) -> None:
        given = _parse(url)
        self._settings = {**_TIMEOUTS, **given, "client_encoding": "UTF8"}
        self.location = url
        addresses = zip_longest(*(given.get(key, "").split(",") for key in ("host", "port")), fillvalue="")
        hosts = ",".join(f"{host}:{port}" if port else host for host, port in addresses)
        super().__init__(printable(f"postgresql://{hosts}/{given.get('dbname', '')}"), read_only, prepare_schema)

    def exists(self) -> bool:
        return True  # we never create a PostgreSQL database; its administrator does

    def connect(self) -> _Connection:
        try:
            connection = self._connect_in_time()
            # Detect a pooler: the process id that it gives its client is not the server's real one.
            connection.is_pooled = connection.execute("SELECT pg_backend_pid()").fetchone() != (
                connection.info.backend_pid,
            )
            if connection.is_pooled:
                connection.prepare_threshold = None
            else:  # compiling a query would take longer than running it
                connection.execute(f"SET jit = off; SET lock_timeout = '{LOCK_TIMEOUT_SECONDS}s'")
        except (psycopg.Error, UnicodeError) as error:
            raise self.failure(error) from error
        return connection

    def _connect_in_time(self) -> _Connection:
        def connect() -> _Connection:
            return _Connection.connect(autocommit=True, **self._settings)

        if DEADLINE.get() is None:
            return connect()
        thread = ThreadPoolExecutor(1)  # libpq's own time-out is 2 seconds at the least
        attempt = thread.submit(connect)
        thread.shutdown(wait=False)
        try:
            return attempt.result(max(seconds_left(3600), _GRACE_SECONDS))
        except TimeoutError:
            attempt.add_done_callback(_close_latecomer)
            raise out_of_time() from None

    def stored_revision(self) -> str | None:
        try:
            with self.driver_connection() as connection:
                if connection.info.parameter_status("server_encoding") != "UTF8":
                    raise StorageError(f"{self.name} must be created with the encoding UTF8")
                if connection.execute("SHOW transaction_read_only").fetchone() == ("on",):
                    self.read_only = self.is_unwritable = True  # a replica
                listing = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
                tables = {name for (name,) in listing}
                if not tables:
                    return None
                is_ours = {"alembic_version", "lexicons", "letter_counts"} <= tables
                stored = connection.execute("SELECT version_num FROM alembic_version").fetchone() if is_ours else None
        except psycopg.Error as error:
            raise self.failure(error) from error
        if stored is None:
            raise StorageError(
                f"{self.name} holds another program's tables; give wordindex a database or schema of its own"
            )
        return str(stored[0])

    @contextmanager
    def named_lock(self, name: str, wait: bool) -> Iterator[bool]:
        attempt = f"SELECT pg_try_advisory_xact_lock({_LOCK_KEY}, hashtext(%s) | 1)"
        with self.driver_connection() as connection:
            try:
                while True:
                    self.begin_bulk(connection)
                    is_taken = connection.execute(attempt, (name,)).fetchone() == (True,)
                    if is_taken or not wait:
                        break
                    connection.execute("ROLLBACK")  # frees a pooler's session, which the lock's holder may need
                    check_deadline()
                    time.sleep(_LOCK_RETRY_SECONDS)
                if is_taken and connection.is_pooled:
                    self._require_second_session()
            except psycopg.Error as error:
                raise self.failure(error) from error
            try:
                yield is_taken
            finally:
                self.tidy(connection)  # closing it would free the lock only a little later

    def _execute_streaming(self, driver: _Connection, statement: str, parameters: Any) -> Any:
        return driver.cursor(binary=True).stream(statement, parameters)

    def begin_bulk(self, driver: _Connection) -> None:
        """A transaction that keeps no writer out, and may wait or stand idle for as long as it needs."""
        driver.execute(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = 0; SET LOCAL jit = off;"
            "SET LOCAL idle_in_transaction_session_timeout = 0"
        )

    def _require_second_session(self) -> None:
        try:
            with time_limit(_POOLER_WAIT_SECONDS), self.driver_connection():
                pass
        except TimeLimitError:
            raise StorageError(
                f"an import needs a direct connection to {self.name}, or a pooler with two sessions to spare"
            ) from None

    def lock_for_writing(self, driver: _Connection, patience: float) -> None:
        is_begun = driver.info.transaction_status == TransactionStatus.INTRANS
        driver.execute(
            ("" if is_begun else "BEGIN ISOLATION LEVEL READ COMMITTED;")
            + f"SET LOCAL lock_timeout = {max(round(patience * 1000), 1)};"
            f"SELECT pg_advisory_xact_lock({_LOCK_KEY}, 0)"
        )

    def commit(self, driver: _Connection) -> None:
        """If we gave up on a commit, we could not tell whether it had happened. So it gets a little more time."""
        seconds = None if DEADLINE.get() is None else seconds_left(3600) + _GRACE_SECONDS
        with time_limit(None), time_limit(seconds):
            driver.execute("COMMIT")

    def is_alive(self, driver: _Connection) -> bool:
        try:
            driver.execute("")
        except psycopg.Error:
            return False
        return True

    def tidy(self, driver: _Connection) -> bool:
        with suppress(psycopg.Error, TimeLimitError):
            if driver.info.transaction_status in (TransactionStatus.INTRANS, TransactionStatus.INERROR):
                driver.execute("ROLLBACK")
        return driver.info.transaction_status == TransactionStatus.IDLE

    def failure(self, error: BaseException) -> StorageError:
        return StorageError(f"{self.name} failed: {printable(str(error).strip().partition(chr(10))[0])[:300]}")


def _close_latecomer(attempt: Future[_Connection]) -> None:
    if attempt.exception() is None:
        attempt.result().close()


def _parse(url: str) -> dict[str, Any]:
    """Quotes nothing of a malformed URL: any part of it may be the password."""
    try:
        settings = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError) as error:
        if "URI query parameter" in str(error):
            raise InputError("the URL has an option that PostgreSQL does not know, or a ? that should be %3F") from None
        settings = {"host": "@"}
    is_misread = any(sign in str(settings.get(key, "")) for key in ("host", "dbname", "user") for sign in "=&")
    is_misread |= any("@" in str(settings.get(key, "")) for key in ("host", "dbname"))
    if is_misread or not re.fullmatch("[0-9,]*", str(settings.get("port", ""))):
        raise InputError(
            "the URL must be postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any @, / or % in the password "
            "written as %40, %2F or %25, and any options after a ?"
        )
    return settings
