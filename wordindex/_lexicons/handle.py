"""The one way to query a lexicon, which keeps each query on one revision."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from wordindex._deadline import check_deadline
from wordindex._errors import NotFoundError, StorageError
from wordindex._lexicons.arrays import forget
from wordindex._lexicons.snapshot import Snapshot, find_snapshot
from wordindex._progress import Progress
from wordindex._storage.database import Database
from wordindex._storage.pool import next_loan, reclaim
from wordindex._text import quoted

if TYPE_CHECKING:
    from sqlalchemy import Connection

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Handle:
    """Follows a lexicon's name. Each query sees one revision of it, however others change it meanwhile."""

    def __init__(
        self,
        database: Database,
        name: str,
        find: Callable[[str], Snapshot],
        progress: Progress,
        snapshot: Snapshot | None,
    ) -> None:
        self.database = database
        self.name = name
        self.progress = progress
        self._find = find
        self._snapshot = snapshot

    def sibling(self, name: str) -> Handle:
        """Another lexicon of the same database."""
        return Handle(self.database, name, self._find, self.progress, self._find(name))

    def run(self, query: Callable[[Snapshot, *Ts], T], *arguments: *Ts, is_own_proof: bool = False) -> T:
        """Run a short query, and then confirm that the lexicon has not changed meanwhile. If it has, `run_long` it.

        `is_own_proof` says that the query's statements name the revision, and find nothing in any other. If such a
        query finds something, there is nothing left to confirm.
        """
        lexicon, era, first_loan = self._snapshot or self._renew(), self.database.era, next_loan()
        try:
            result = query(lexicon, *arguments)
        except StorageError:
            if era == self.database.era:  # if not, another file has taken the database's place
                raise
        except Exception:
            if lexicon.is_up_to_date():  # if not, try again: the input may suit the new tiles
                raise
        except BaseException:
            reclaim(first_loan)
            raise
        else:
            if (is_own_proof and result) or lexicon.is_up_to_date():
                return result
        return self.run_long(query, *arguments)

    def run_long(self, query: Callable[[Snapshot, *Ts], T], *arguments: *Ts) -> T:
        """Run a query once, in a transaction that hides later changes. That costs two statements more than `run`."""

        def work() -> T:
            lexicon = self._snapshot
            return query(lexicon if lexicon and lexicon.is_up_to_date() else self._renew(), *arguments)

        return self.database.in_one_state(work)

    def run_beside(self, names: list[str], query: Callable[[Snapshot, dict[str, Snapshot]], T]) -> T:
        """`run_long`, for a query that also reads the lexicons of these names."""
        others = {name: self.sibling(name) for name in names}
        return self.run_long(lambda lexicon: query(lexicon, {name: each.latest() for name, each in others.items()}))

    def read(self, work: Callable[[Snapshot, Connection], T]) -> T:
        """For work with SQLAlchemy. Its transaction sees one revision, so it runs once."""
        return self._run_in(self.database.read, work)

    def write(self, work: Callable[[Snapshot, Connection], T]) -> T:
        return self._run_in(self.database.write, work)

    def _run_in(self, transaction: Callable[..., list[T]], work: Callable[[Snapshot, Connection], T]) -> T:
        from wordindex._lexicons.catalog import has_revision

        def work_if_current(connection: Connection, lexicon: Snapshot) -> list[T]:
            return [work(lexicon, connection)] if has_revision(connection, lexicon) else []

        while not (results := transaction(work_if_current, self._snapshot or self._renew())):
            self._renew()
        return results[0]

    def latest(self) -> Snapshot:
        return self.run(lambda lexicon: lexicon)

    def _renew(self) -> Snapshot:
        check_deadline()
        fresh = find_snapshot(self.database, self.name)
        if self._snapshot and self._snapshot != fresh:
            forget(self._snapshot)
        if fresh is None:
            raise NotFoundError(f"the lexicon {quoted(self.name)} has been deleted")
        self._snapshot = fresh
        return fresh
