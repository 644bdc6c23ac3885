"""Rebuilding a lexicon's indexes from its words.

It works like an import whose list is the lexicon itself.
"""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Row

from wordindex._errors import StorageError
from wordindex._lexicons import catalog
from wordindex._lexicons.loading import HiddenLexicon, turn_to_load
from wordindex._lexicons.stored_tiles import lexicon_tiles
from wordindex._progress import Progress
from wordindex._storage.database import Database
from wordindex._storage.lookups import lexicon_names
from wordindex._storage.pool import reclaiming
from wordindex._text import quoted

_COLUMNS_OF_NEW_ROW = ("id", "state", "revision", "is_current")


@reclaiming
def repair_all(database: Database, progress: Progress) -> list[str]:
    """Returns a note for each lexicon that has lost words, which no repair brings back."""
    database.require_writable()
    notes = []
    for name in lexicon_names(database):
        with turn_to_load(database, name):
            old = database.read(catalog.ready_row, name)
            if old is not None and (left := _rebuild(database, old, progress)) < old.word_count:
                notes.append(f"{quoted(name)} had lost words: {left:,} of its {old.word_count:,} are left.")
    return notes


def _rebuild(database: Database, old: Row[Any], progress: Progress) -> int:
    """Returns the number of words."""
    tiles = lexicon_tiles(database, old.name, old.tile_set)
    kept = {column: value for column, value in old._asdict().items() if column not in _COLUMNS_OF_NEW_ROW}
    hidden = HiddenLexicon(database, tiles, partial(progress, f"Repairing {old.name}"), **kept)
    with hidden.staging() as staging:
        word_count = staging.add_lexicon(old.id)
        hidden.store(staging)

    def check(connection: Connection) -> None:
        if not catalog.is_unchanged(connection, old):
            raise StorageError(f"{quoted(old.name)} was changed while it was being repaired; run `db repair` again")

    hidden.publish(
        check,
        word_count=word_count,
        next_position=max(old.next_position, staging.count),
        fingerprint=old.fingerprint if word_count == old.word_count else "",  # or an import would think it done
    )
    return word_count
