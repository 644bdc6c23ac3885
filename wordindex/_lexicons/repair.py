"""Whether a lexicon's indexes agree with its words, and rebuilding them if not.

It works like an import whose list is the lexicon itself.
"""

import struct
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, Table, func, select

from wordindex._errors import Advice, Message, Option, StorageError
from wordindex._lexicons import catalog
from wordindex._lexicons.catalog import has_all_words
from wordindex._lexicons.loading import HiddenLexicon, turn_to_load
from wordindex._lexicons.snapshot import lexicon_tiles, read_tiles, unreadable_tiles
from wordindex._progress import Progress
from wordindex._storage.blocks import Block
from wordindex._storage.bulk import in_batches
from wordindex._storage.database import Database
from wordindex._storage.lookups import lexicon_names
from wordindex._storage.pool import reclaiming
from wordindex._storage.schema import belongs_to, blocks, letter_counts, lexicons, signatures, tile_faces, words
from wordindex._storage.signatures import SIGNATURE_TILES
from wordindex._storage.word_rows import rows_of_faces, rows_of_placed, stored_writing
from wordindex._text import quoted
from wordindex._tiles.tile_set import TileSet

_WORDS_CHECKED_AT_ONCE = 20_000  # bounds the memory


def lexicon_faults(connection: Connection) -> list[str]:
    faults, repairing = [], Advice("`wordindex db repair`", python="`Index.repair`")
    for lexicon in connection.execute(select(lexicons).where(lexicons.c.state == "ready")).all():
        name = f"the lexicon {quoted(lexicon.name)}"
        if (tiles := read_tiles(lexicon.tile_set)) is None:
            faults.append(unreadable_tiles(lexicon.name))
        elif not has_all_words(connection, lexicon):
            again = Message(
                Option("replace", True), Message(" and ", Option("force", True)) if lexicon.is_edited else ""
            )
            advice = Message("import it again with ", again, ", or let ", repairing, " keep those that it has")
            faults.append(Message(f"{name} does not have its {lexicon.word_count:,} words (", advice, ")"))
        elif not _indexes_agree(connection, lexicon.id, tiles):
            faults.append(Message(f"an index of {name} disagrees with its words (", repairing, " mends that)"))
    return faults


def _row_count(connection: Connection, table: Table, lexicon_id: int) -> int:
    return connection.execute(select(func.count()).where(belongs_to(lexicon_id, table))).scalar_one()


def _indexes_agree(connection: Connection, lexicon_id: int, tiles: TileSet) -> bool:
    try:
        faces = connection.execute(select(tile_faces).where(belongs_to(lexicon_id, tile_faces)))
        return (
            set(map(tuple, faces)) == set(rows_of_faces(lexicon_id, tiles))
            and _writings_agree(connection, lexicon_id, tiles)
            and _counts_agree(connection, lexicon_id)
            and _signatures_agree(connection, lexicon_id, tiles)
            and _blocks_agree(connection, lexicon_id, tiles)
        )
    except (ValueError, LookupError, TypeError, struct.error):
        return False


def _writings_agree(connection: Connection, lexicon_id: int, tiles: TileSet) -> bool:
    listed = select(words.c.word, words.c.written).where(words.c.lexicon_id == lexicon_id)
    suspects = listed.where(words.c.written.is_not(None)) if tiles.codes_are_faces else listed
    with in_batches(connection, suspects) as batches:
        return all(written == stored_writing(tiles, word) for batch in batches for word, written in batch)


def _blocks_agree(connection: Connection, lexicon_id: int, tiles: TileSet) -> bool:
    """Each block is what its own words would make, and together they have the lexicon's words."""
    listed = select(words.c.position, words.c.word).where(words.c.lexicon_id == lexicon_id)
    unmatched = sum(map(hash, map(tuple, connection.execute(listed))))
    is_ours = blocks.c.lexicon_id == lexicon_id
    for number in connection.scalars(select(blocks.c.number).where(is_ours).distinct()).all():
        for row in connection.execute(select(*blocks.c[Block._fields]).where(is_ours, blocks.c.number == number)):
            placed = list(Block(*row).words())
            unmatched -= sum(map(hash, placed))
            [made] = rows_of_placed(lexicon_id, tiles, placed)[blocks]
            if _contents(Block(*made[1:])) != _contents(Block(*row)):
                return False
    return unmatched == 0


def _contents(block: Block) -> tuple[object, ...]:
    """What must be equal in two blocks of the same words, which may hold them in different orders."""
    slots = zip(struct.iter_unpack("<I", block.positions), struct.iter_unpack("<Q", block.slots), strict=True)
    return block.length, block.number, len(block.codes), dict(slots)


def _counts_agree(connection: Connection, lexicon_id: int) -> bool:
    shared = [letter_counts.c[column.name] == column for column in words.c if column.name in letter_counts.c]
    unmatched = select(words.c.word).where(words.c.lexicon_id == lexicon_id, ~select(1).where(*shared).exists())
    has_as_many = _row_count(connection, letter_counts, lexicon_id) == _row_count(connection, words, lexicon_id)
    return has_as_many and connection.execute(unmatched.limit(1)).first() is None


def _signatures_agree(connection: Connection, lexicon_id: int, tiles: TileSet) -> bool:
    """Compares sums of hashes, so that neither side need be held in memory."""

    def hashed(rows: Iterable[Sequence[str]]) -> int:
        return sum(hash((key, entry)) for key, entries in rows for entry in entries.split())

    short = select(words.c.position, words.c.word).where(words.c.lexicon_id == lexicon_id)
    batches = connection.execute(short.where(words.c.length <= SIGNATURE_TILES)).partitions(_WORDS_CHECKED_AT_ONCE)
    expected = sum(hashed(rows_of_placed(lexicon_id, tiles, placed)[signatures]) for placed in batches)
    return expected == hashed(connection.execute(select(signatures).where(belongs_to(lexicon_id, signatures))))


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
            raise StorageError(f"{quoted(old.name)} was changed while it was being repaired; repair it again")

    hidden.publish(
        check,
        word_count=word_count,
        next_position=max(old.next_position, staging.count),
        fingerprint=old.fingerprint if word_count == old.word_count else "",  # or an import would think it done
    )
    return word_count
