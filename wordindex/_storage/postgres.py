"""A database on a PostgreSQL server, which several machines can share."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from wordindex._deadline import DEADLINE, out_of_time
from wordindex._errors import InputError, StorageError
from wordindex._storage.database import LOCK_TIMEOUT_SECONDS, Database
from wordindex._text import printable

# A server that vanishes without closing its connections is noticed within half a minute. A URL can override these.
_TIMEOUTS = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_LOCK_KEY = "hashtext('wordindex ' || current_schema())"  # advisory locks span the schemas of a database


class PostgresDatabase(Database):
    dialect = "postgresql"
    driver_error = psycopg.Error
    engine_url = "postgresql+psycopg://"
    begin_reading = ("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",)
    begin_writing = ("BEGIN ISOLATION LEVEL READ COMMITTED", f"SELECT pg_advisory_xact_lock({_LOCK_KEY}, 0)")
    wait_briefly = "SET lock_timeout = 300"

    def __init__(self, url: str, read_only: bool) -> None:
        given = _parse(url)
        self._settings = {**_TIMEOUTS, **given, "client_encoding": "UTF8"}
        port = f":{given['port']}" if "port" in given else ""
        super().__init__(printable(f"postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"), read_only)

    def exists(self) -> bool:
        return True  # creating one is the administrator's job

    def connect(self) -> psycopg.Connection[Any]:
        try:
            connection = psycopg.connect(autocommit=True, **self._settings)
            # Compiling a query would take longer than running it.
            connection.execute(f"SET jit = off; SET lock_timeout = '{LOCK_TIMEOUT_SECONDS}s'")
        except (psycopg.Error, UnicodeError) as error:
            raise self.failure(error) from error
        return connection

    def stored_revision(self) -> str | None:
        try:
            with closing(self.connect()) as connection:
                if connection.info.parameter_status("server_encoding") != "UTF8":
                    raise StorageError(f"{self.name} must be created with the encoding UTF8")
                if connection.execute("SHOW transaction_read_only").fetchone() == ("on",):
                    self.read_only = True  # a replica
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
        function = "pg_advisory_lock" if wait else "pg_try_advisory_lock"
        with closing(self.connect()) as connection:
            try:
                connection.execute("SET lock_timeout = 0")
                taken = connection.execute(f"SELECT {function}({_LOCK_KEY}, hashtext(%s) | 1)", (name,)).fetchone()
            except psycopg.Error as error:
                raise self.failure(error) from error
            yield taken != (False,)

    def set_deadline(self, connection: psycopg.Connection[Any], deadline: float | None) -> None:
        if deadline is None:
            connection.execute("RESET statement_timeout")
        else:
            milliseconds = max(round((deadline - time.monotonic()) * 1000), 1)
            connection.execute("SELECT set_config('statement_timeout', %s, false)", (str(milliseconds),))

    def is_lost(self, connection: psycopg.Connection[Any]) -> bool:
        return connection.closed

    def failure(self, error: BaseException) -> StorageError:
        if isinstance(error, psycopg.errors.QueryCanceled) and DEADLINE.get() is not None:
            return out_of_time()
        return StorageError(f"{self.name} failed: {printable(str(error).strip().partition(chr(10))[0])[:300]}")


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
    if is_misread or not str(settings.get("port", "0")).replace(",", "").isdigit():
        raise InputError(
            "the URL must be postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any @, / or % in the password "
            "written as %40, %2F or %25, and any options after a ?"
        )
    return settings
