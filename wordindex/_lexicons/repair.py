"""Rebuilding a lexicon's indexes from its words.

It works like an import whose list is the lexicon itself: the words are stored again under a hidden lexicon, which then
takes the old one's place. So queries go on meanwhile, and a repair that is cut short changes nothing.
"""

import json
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row

from wordindex._errors import StorageError
from wordindex._lexicons import catalog
from wordindex._lexicons.staged_words import Staging
from wordindex._lexicons.table_rows import store_words
from wordindex._progress import Progress
from wordindex._storage.bulk import bulk_writer
from wordindex._storage.database import Database
from wordindex._storage.lookups import lexicon_names
from wordindex._storage.pool import reclaiming
from wordindex._text import quoted
from wordindex._tiles.tile_set import TileSet

_COLUMNS_OF_NEW_ROW = ("id", "state", "revision", "is_current")


@reclaiming
def repair_all(database: Database, progress: Progress) -> list[str]:
    """Returns a note for each lexicon that has lost words, which no repair brings back."""
    database.require_writable()
    notes = []
    for name in lexicon_names(database):
        catalog.sweep(database)
        with database.named_lock(catalog.import_lock(name), wait=True):
            old = database.read(catalog.ready_row, name)
            if old is not None and (left := _rebuild(database, old, progress)) < old.word_count:
                notes.append(f"{quoted(name)} had lost words: {left:,} of its {old.word_count:,} are left.")
    catalog.sweep(database)
    return notes


def _rebuild(database: Database, old: Row[Any], progress: Progress) -> int:
    """Returns the number of words."""
    report = partial(progress, f"Repairing {old.name}")
    try:
        tiles = TileSet(json.loads(old.tile_set))
    except (ValueError, LookupError, TypeError):
        raise StorageError(f"{database.name} is damaged: the tile set of {quoted(old.name)} cannot be read") from None
    kept = {column: value for column, value in old._asdict().items() if column not in _COLUMNS_OF_NEW_ROW}
    new_id = catalog.begin_loading(database, **kept)
    try:
        with bulk_writer(database, partial(catalog.loading_row, lexicon_id=new_id)) as writer:
            staging = Staging(writer)
            word_count = staging.add_lexicon(old.id)
            for done in store_words(writer, staging, new_id, tiles):
                report(done)
    finally:
        report(1.0)

    def publish(connection: Connection) -> None:
        now = catalog.ready_row(connection, old.name)
        if now is None or (now.id, now.revision) != (old.id, old.revision):
            raise StorageError(f"{quoted(old.name)} was changed while it was being repaired; run `db repair` again")
        next_position = max(old.next_position, staging.count)
        catalog.publish(connection, new_id, use_it=False, word_count=word_count, next_position=next_position)

    database.write(publish)
    return word_count
