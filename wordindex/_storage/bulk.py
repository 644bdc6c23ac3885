"""Moving millions of rows without keeping other writers out for long."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    Row,
    Select,
    Table,
    delete,
    insert,
    literal_column,
    select,
    tuple_,
)

from wordindex._storage.database import Database
from wordindex._storage.schema import belongs_to
from wordindex._storage.sqlite import ScratchDatabase, small_cache

_ROWS_PER_TRANSACTION = 100_000
_ROWS_SORTED_UNDER_LOCK = 300_000  # about a second's work; more are sorted outside the lock, and copied in slices
_ROWS_PER_FETCH = 2000
_MOST_PARAMETERS = 999  # of a statement, before SQLite 3.32
_SECONDS_BETWEEN_PAUSES = 1.0
_PAUSE_SECONDS = 0.11  # a SQLite writer that is waiting tries for the lock every 0.1 seconds

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Turns:
    """Long work as many writes. Back to back they would starve a waiting SQLite writer, so it pauses now and then."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._seconds_writing = self._last_turn_ended = 0.0

    def write(self, work: Callable[[Connection, *Ts], T], *arguments: *Ts) -> T:
        """`Database.write`, as one turn."""
        with self.turn():
            return self._database.write(work, *arguments)

    @contextmanager
    def turn(self) -> Iterator[None]:
        rest_of_pause = self._last_turn_ended + _PAUSE_SECONDS - time.monotonic()  # time since the last turn counts
        if rest_of_pause <= 0 or self._seconds_writing > _SECONDS_BETWEEN_PAUSES:
            if self._database.dialect == "sqlite":  # PostgreSQL's writers queue
                time.sleep(max(rest_of_pause, 0))
            self._seconds_writing = 0.0
        started = time.monotonic()
        yield
        self._last_turn_ended = time.monotonic()
        self._seconds_writing += self._last_turn_ended - started


class BulkWriter:
    """Owns a connection, and the temporary tables on it. Those lie outside the database and die with the process."""

    def __init__(self, database: Database, connection: Connection, confirm: Callable[[Connection], object]) -> None:
        self.database = database
        self.connection = connection
        self._confirm = confirm
        self._is_sqlite = database.dialect == "sqlite"
        self._turns = Turns(database)

    def temporary_table(self, name: str, *columns: Column[Any]) -> Table:
        options: dict[str, Any] = {} if self._is_sqlite else {"postgresql_on_commit": "DROP"}  # it loads that dialect
        table = Table(name, MetaData(), *columns, prefixes=["TEMPORARY"], **options)
        table.create(self.connection)
        return table

    def temporary_like(self, name: str, table: Table) -> Table:
        """A temporary table with the same columns as this one, and no key."""
        return self.temporary_table(name, *(Column(column.name, column.type) for column in table.c))

    def stage(self, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
        """Add rows to a temporary table."""
        if self._is_sqlite:
            self.connection.exec_driver_sql("BEGIN")  # takes no lock on the main file
            insert_rows(self.connection, table, rows)
            self.connection.exec_driver_sql("COMMIT")
        else:
            insert_rows(self.connection, table, rows)

    def insert(self, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
        rows = iter(rows)
        for first in rows:
            with self.transaction() if self._is_sqlite else nullcontext():
                insert_rows(self.connection, table, chain([first], islice(rows, _ROWS_PER_TRANSACTION - 1)))

    def copy(self, rows: Select[*tuple[Any, ...]], target: Table, expected: int) -> Iterator[float]:
        """Store the rows of a query on temporary tables, yielding the share that is done."""
        store = partial(insert(target).from_select, target.c.keys())
        if not self._is_sqlite:  # PostgreSQL lets other writers in meanwhile
            self.connection.execute(store(rows))
        elif expected <= _ROWS_SORTED_UNDER_LOCK:
            with self.transaction():
                self.connection.execute(store(rows))
        else:
            ordered = self.temporary_like("ordered", target)
            total = self.connection.execute(insert(ordered).from_select(ordered.c.keys(), rows)).rowcount
            for done in range(0, total, _ROWS_PER_TRANSACTION):
                yield done / total
                in_slice = literal_column("rowid").between(done + 1, done + _ROWS_PER_TRANSACTION)
                with self.transaction():
                    self.connection.execute(store(select(ordered).where(in_slice)))
            ordered.drop(self.connection)

    def clear(self, table: Table, lexicon_id: int) -> None:
        """Delete one lexicon's rows."""
        owned = belongs_to(lexicon_id, table)
        key = [column for column in table.primary_key if column.name != "lexicon_id"]
        boundary = select(*key).where(owned).order_by(*key).offset(_ROWS_PER_TRANSACTION).limit(1)
        if not self._is_sqlite:
            self.connection.execute(delete(table).where(owned))
            return
        while True:
            with self.transaction():
                end = self.connection.execute(boundary).first()
                before_end = [] if end is None else [tuple_(*key) < tuple(end)]
                self.connection.execute(delete(table).where(owned, *before_end))
            if end is None:
                return

    def analyse(self, *tables: Table) -> None:
        """Have PostgreSQL update its statistics. It plans badly for rows that it has not counted."""
        if not self._is_sqlite:
            self.connection.exec_driver_sql(f"ANALYZE {', '.join(table.name for table in tables)}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A turn as the only writer."""
        if not self._is_sqlite:  # on PostgreSQL all the work is one transaction, so the turn lasts until that ends
            self.database.begin_writing(self.connection.connection.driver_connection, self.database.patience)
            self._confirm(self.connection)
            yield
            return
        with self._turns.turn(), self.database.writing_on(self.connection):
            self._confirm(self.connection)
            yield


@contextmanager
def bulk_writer(database: Database, confirm: Callable[[Connection], object]) -> Iterator[BulkWriter]:
    """On PostgreSQL the work is one transaction. On SQLite it is many, and a restore may come between two of them.

    So each turn at writing begins with `confirm`, which raises if the work no longer makes sense.
    """
    database.require_writable()
    with database.connection(keep=False) as connection:
        driver = connection.connection.driver_connection
        database.begin_bulk(driver)
        yield BulkWriter(database, connection, confirm)
        database.commit(driver)


@contextmanager
def scratch_writer() -> Iterator[BulkWriter]:
    """A writer that has only its temporary tables, and needs no database."""
    with closing(ScratchDatabase()) as scratch, bulk_writer(scratch, lambda connection: None) as writer:
        yield writer


@contextmanager
def in_batches(
    connection: Connection, query: Select[*tuple[Any, ...]]
) -> Iterator[Iterator[Sequence[Row[*tuple[Any, ...]]]]]:
    """The rows of a query within a transaction, with few of them in memory at a time, even while they are sorted."""
    is_sqlite = connection.dialect.name == "sqlite"
    driver: Any = connection.connection.driver_connection
    with (
        small_cache(driver) if is_sqlite else nullcontext(),
        connection.execute(query.execution_options(yield_per=_ROWS_PER_FETCH)) as rows,  # a cursor on PostgreSQL
    ):
        yield rows.partitions()


def insert_rows(connection: Connection, table: Table, rows: Iterable[tuple[Any, ...]], skip: int = 0) -> None:
    """Each row is a tuple of the table's first columns. That is several times faster than SQLAlchemy's dictionaries.

    `skip` leaves out so many columns at the start, such as an id that the database gives.
    Call it within a transaction: after a failure, some of the rows may be there.
    """
    rows = iter(rows)
    if (first := next(rows, None)) is None:
        return
    rows, width = chain([first], rows), len(first)
    target = f"{table.name} ({', '.join(table.c.keys()[skip : skip + width])})"
    driver: Any = connection.connection.driver_connection
    with closing(driver.cursor()) as cursor:
        if connection.dialect.name == "sqlite":
            values, many = chain.from_iterable(rows), _MOST_PARAMETERS // width
            while len(some := tuple(islice(values, many * width))) == many * width:
                cursor.execute(_insertion(target, width, many), some)
            # The rest go one by one: sqlite3 would cache a statement of each new size, and hold on to its values.
            cursor.executemany(
                _insertion(target, width, 1), (some[at : at + width] for at in range(0, len(some), width))
            )
        else:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


@lru_cache(maxsize=16)
def _insertion(target: str, width: int, rows: int) -> str:
    """Many rows to a statement take half the time. OR FAIL spares SQLite a journal for undoing just that statement."""
    row = f"({','.join('?' * width)})"
    return f"INSERT OR FAIL INTO {target} VALUES {','.join([row] * rows)}"
