"""The blocks, from which racks with thousands of plays are answered."""

import json
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from alembic import op

from wordindex._tiles.tile_set import TileSet  # its definition and its codes are stored, and so never change

revision = "0004"
down_revision = "0003"

ARRAYS = ("slots", "positions", "codes")
POSITIONS_PER_BLOCK = 2**18
POSITIONS_PER_QUERY = 2 * POSITIONS_PER_BLOCK
WORDS = sa.text("""
    SELECT position, word, once, twice, thrice FROM letter_counts
    WHERE lexicon_id = :id AND position >= :start AND position < :end""")


def upgrade() -> None:
    blocks = op.create_table(
        "blocks",
        sa.Column("lexicon_id", sa.Integer, nullable=False),
        sa.Column("length", sa.SmallInteger, nullable=False),
        sa.Column("number", sa.SmallInteger, nullable=False),
        *(sa.Column(name, sa.LargeBinary, nullable=False) for name in ARRAYS),
        sa.PrimaryKeyConstraint("lexicon_id", "length", "number"),
    )
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":  # unpacking them would take longer than the query
        op.execute("ALTER TABLE blocks " + ", ".join(f"ALTER {name} SET STORAGE EXTERNAL" for name in ARRAYS))
    ready = sa.text("SELECT id, tile_set, next_position FROM lexicons WHERE state = 'ready'")
    for lexicon_id, tile_set, next_position in connection.execute(ready).all():
        try:
            tiles = TileSet(json.loads(tile_set))
        except (ValueError, LookupError, TypeError):
            continue  # a damaged lexicon must not keep the others shut
        for start in range(0, next_position, POSITIONS_PER_QUERY):
            words = connection.execute(WORDS, {"id": lexicon_id, "start": start, "end": start + POSITIONS_PER_QUERY})
            if made := make_blocks(tiles, words):
                op.bulk_insert(blocks, [{"lexicon_id": lexicon_id, **block} for block in made])


def make_blocks(tiles: TileSet, words: Iterable[Sequence[Any]]) -> list[dict[str, Any]]:
    """The blocks of some rows like those of `WORDS`, in this revision's format. Migration 0008 uses it too.

    It shares no code with the package's writer, so that this migration stays the same when that one changes.
    """
    wanted = [(-tiles.counts[code] * need, nth, code) for nth, need in ((2, 3), (3, 1)) for code in tiles.codes]
    spare_slots = list(zip(range(len(tiles.codes), 64), sorted(wanted), strict=False))

    @cache
    def repeat_slots(copy: int, mask: int) -> int:
        return sum(1 << slot for slot, (_, nth, code) in spare_slots if nth == copy and mask & tiles.bits[code])

    made: dict[tuple[int, int], list[bytearray]] = defaultdict(lambda: [bytearray() for _ in ARRAYS])
    for position, word, once, twice, thrice in words:
        slots, positions, codes = made[len(word), position // POSITIONS_PER_BLOCK]
        slots += struct.pack("<Q", once | repeat_slots(2, twice) | repeat_slots(3, thrice))
        positions += struct.pack("<I", position)
        codes += word.encode("latin-1")
    return [
        dict(zip(("length", "number", *ARRAYS), (*key, *map(bytes, made[key])), strict=True)) for key in sorted(made)
    ]
