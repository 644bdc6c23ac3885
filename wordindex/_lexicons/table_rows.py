"""From a list's staged words to the rows of each table, stored in the order of its key.

The words are taken a run at a time, and a run's rows are made and sorted in memory. If one run is all, they go straight
to their tables. Otherwise they wait in temporary tables for the database to merge them.
"""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Select, Table, func, select

from wordindex._lexicons.staged_words import Staging
from wordindex._storage.blocks import POSITIONS_PER_BLOCK
from wordindex._storage.bulk import BulkWriter
from wordindex._storage.details import Details
from wordindex._storage.schema import letter_counts, signatures, words
from wordindex._storage.signatures import BETWEEN_ENTRIES
from wordindex._storage.word_rows import rows_of_words
from wordindex._tiles.tile_set import TileSet

_MOST_BLOCKS_AT_ONCE = 2  # in one run; a longer list has runs of one block, to leave memory for merging
_SORTED_TABLES = (words, letter_counts, signatures)


def store_words(writer: BulkWriter, staging: Staging, lexicon_id: int, tiles: TileSet) -> Iterator[float]:
    """Store the staged words in every table, yielding the share of the work that is done."""
    at_once = _MOST_BLOCKS_AT_ONCE * POSITIONS_PER_BLOCK
    run = at_once if staging.count <= at_once else POSITIONS_PER_BLOCK
    starts = range(0, staging.count, run)
    # Definitions may not fit in memory, so the database joins the details to their words.
    late = _SORTED_TABLES if len(starts) > 1 else (words,) if staging.has_details else ()
    waiting = {table: writer.temporary_like(f"waiting_{table.name}", table) for table in late}
    share = 1 / (1 + len(waiting) / len(_SORTED_TABLES))  # of the time, for making the rows
    # Alphabetical order fills the key of `words` and its index in one pass each, where the key's order would pass over
    # the index once for each length. But PostgreSQL keeps rows as they come, and we read them by length.
    by_word = writer.database.dialect == "sqlite"
    for number, start in enumerate(starts):
        positions, spelled = staging.run(start, start + run)
        for step, (table, rows) in enumerate(rows_of_words(lexicon_id, tiles, positions, spelled, by_word).items()):
            yield share * (number + step / (len(_SORTED_TABLES) + 1)) / len(starts)
            if table in waiting:
                writer.stage(waiting[table], rows)
            else:
                writer.insert(table, rows)
    for step, (table, source) in enumerate(waiting.items()):
        for done in writer.copy(_merged(table, source, staging, by_word), table, staging.count):
            yield share + (1 - share) * (step + 0.5 + done / 2) / len(waiting)
        source.drop(writer.connection)
    writer.analyse(*_SORTED_TABLES)


def _merged(table: Table, waiting: Table, staging: Staging, by_word: bool) -> Select[*tuple[Any, ...]]:
    key = [waiting.c[column.name] for column in table.primary_key if column.name != "lexicon_id"]
    if table is signatures:
        return select(*key, func.aggregate_strings(waiting.c.entries, BETWEEN_ENTRIES)).group_by(*key).order_by(*key)
    if table is words and by_word:
        key = [waiting.c.word]
    if table is words and staging.has_details:
        staged = staging.table
        columns = (staged.c[column.name] if column.name in Details._fields else column for column in waiting.c)
        return select(*columns).join_from(waiting, staged, waiting.c.position == staged.c.position).order_by(*key)
    return select(waiting).order_by(*key)
