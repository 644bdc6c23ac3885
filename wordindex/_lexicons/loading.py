"""Making a lexicon all or nothing, as an import, a merge and a repair do.

The words are staged in a temporary table and stored under a hidden lexicon. One short transaction then publishes that,
in place of any lexicon of its name. So queries go on meanwhile, and work that is cut short changes nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection

from wordindex._errors import InputError, StorageError
from wordindex._lexicons import catalog
from wordindex._lexicons.staged_words import Staging
from wordindex._lexicons.table_rows import store_words
from wordindex._storage.bulk import bulk_writer
from wordindex._storage.database import Database
from wordindex._storage.signatures import POSITION_DIGITS
from wordindex._text import check_storable, quoted
from wordindex._tiles.tile_set import TileSet

MAX_NAME_LENGTH = 100
MAX_WORDS = 10**POSITION_DIGITS // 2  # leaves room for words added later


def check_name(name: str) -> None:
    check_storable(name, "the lexicon's name", MAX_NAME_LENGTH)
    if not name.strip() or not name.isprintable():
        raise InputError(f"the lexicon's name {quoted(name)} must be printable text")


@contextmanager
def turn_to_load(database: Database, name: str) -> Iterator[None]:
    """Wait until no other process is loading a lexicon of that name, and keep them all out meanwhile."""
    catalog.sweep(database)  # first, so that the new lexicon can use the space of old ones
    with database.named_lock(catalog.import_lock(name), wait=True):
        yield
    with suppress(StorageError):  # the new lexicon stands, and a later load sweeps again
        catalog.sweep(database)


class HiddenLexicon:
    """Make one within `turn_to_load`. Within `staging`, add its words and `store` them; after that, `publish` it."""

    def __init__(self, database: Database, tiles: TileSet, report: Callable[[float], None], **columns: Any) -> None:
        """`report` is told the share that is done. `columns` are those of its row in `lexicons`."""
        self._database, self._tiles, self._report = database, tiles, report
        self._id = catalog.begin_loading(database, **columns)

    @contextmanager
    def staging(self) -> Iterator[Staging]:
        try:
            with bulk_writer(self._database, partial(catalog.loading_row, lexicon_id=self._id)) as writer:
                yield Staging(writer)
        finally:
            self._report(1.0)

    def store(self, staging: Staging, share_done: float = 0.0) -> None:
        """`share_done` is the share of the whole task that staging took."""
        for stored in store_words(staging.writer, staging, self._id, self._tiles):
            self._report(share_done + (1 - share_done) * stored)

    def publish(self, check: Callable[[Connection], object], use_it: bool = False, **columns: Any) -> bool:
        """Returns whether it is now current. `check` runs in the same transaction, and raises to call it off."""

        def work(connection: Connection) -> bool:
            check(connection)
            return catalog.publish(connection, self._id, self._tiles, use_it, **columns)

        return self._database.write(work)
