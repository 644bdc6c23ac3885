"""The table `blocks`: its stored format, and the statements that read it.

A block has the words of one length among 262,144 consecutive positions, as three arrays in the same order: each word's
slots (8 bytes), its position (4 bytes), both little-endian, and its codes in Latin-1. That order need not be the
list's.

A slot is a bit that stands for the first, second or third of some tile. EERIE has the slots "first E", "second E",
"third E", "first I" and "first R". A rack can make a word only if it has all the word's slots. There is room for 64,
so a fourth E, or a second Q, has none: such a word has fewer slots than tiles.
"""

import struct
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import compress, count, pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from wordindex._storage.database import Database
from wordindex._tiles.tile_set import TileSet

if TYPE_CHECKING:
    from wordindex._storage.word_arrays import WordArrays

T = TypeVar("T")

POSITIONS_PER_BLOCK = 2**18
SLOTS_TYPE, POSITIONS_TYPE, CODES_ENCODING = "<u8", "<u4", "latin-1"
_SLOTS = 64

_OF_REVISION = "FROM blocks WHERE lexicon_id = (SELECT id FROM lexicons WHERE id = ? AND revision = ?)"
_READ = f"""
    SELECT length, number, slots, positions, codes {_OF_REVISION} AND length BETWEEN ? AND ? ORDER BY length, number"""
_COUNT = f"SELECT length, sum(length(positions)) / 4 {_OF_REVISION} GROUP BY length ORDER BY length"
READ = {"sqlite": _READ, "postgresql": _READ.replace("?", "%s")}
COUNT = {"sqlite": _COUNT, "postgresql": _COUNT.replace("?", "%s")}


class Block(NamedTuple):
    length: int
    number: int
    slots: bytes
    positions: bytes
    codes: bytes

    def words(self) -> Iterator[tuple[int, str]]:
        """Each word's position and codes."""
        codes = self.codes.decode(CODES_ENCODING)
        for at, (position,) in enumerate(struct.iter_unpack("<I", self.positions)):
            yield position, codes[at * self.length : (at + 1) * self.length]

    def joined(self, later: "Block") -> "Block":
        return Block(*self[:2], self.slots + later.slots, self.positions + later.positions, self.codes + later.codes)

    def without(self, unwanted: set[int]) -> "Block":
        positions = struct.unpack(f"<{len(self.positions) // 4}I", self.positions)
        gone = [-1, *compress(count(), map(unwanted.__contains__, positions)), len(positions)]

        def rest(array: bytes, width: int) -> bytes:
            return b"".join(array[(start + 1) * width : end * width] for start, end in pairwise(gone))

        return Block(*self[:2], rest(self.slots, 8), rest(self.positions, 4), rest(self.codes, self.length))


class _RepeatSlots(dict[int, int]):
    """Turns a mask of tiles into the slots of their second (or third) copies, and remembers each mask's result."""

    def __missing__(self, mask: int) -> int:
        lowest = mask & -mask
        slots = self.get(lowest, 0) | self[mask - lowest]
        if len(self) < 2**16:
            self[mask] = slots
        return slots


class Slots:
    """Which bit is which slot.

    The first copy of a tile has the tile's own bit. The spare bits go to second and third copies of the tiles that are
    commonest in the bag.
    """

    def __init__(self, tiles: TileSet) -> None:
        self._tiles = tiles
        wanted = [(-tiles.counts[code] * need, nth, code) for nth, need in ((2, 3), (3, 1)) for code in tiles.codes]
        self._second, self._third = _RepeatSlots({0: 0}), _RepeatSlots({0: 0})
        self.by_points: dict[int, int] = defaultdict(int)
        for code, bit in tiles.bits.items():
            self.by_points[tiles.points[code]] |= bit
        for slot, (_, nth, code) in zip(range(len(tiles.codes), _SLOTS), sorted(wanted), strict=False):
            (self._second if nth == 2 else self._third)[tiles.bits[code]] = 1 << slot
            self.by_points[tiles.points[code]] |= 1 << slot

    def of(self, once: int, twice: int, thrice: int) -> int:
        return once | self._second[twice] | self._third[thrice]

    def of_codes(self, codes: str) -> int:
        return self.of(*self._tiles.tally(codes))


slots_of = lru_cache(maxsize=32)(Slots)


def blocks_of_arrays(tiles: TileSet, arrays: "WordArrays") -> Iterator[Block]:
    """The blocks that hold just these words, in the order of their keys."""
    slot = slots_of(tiles).of
    slots = arrays.masks(tiles.bits, 1)
    slots |= arrays.masks({code: slot(0, bit, 0) for code, bit in tiles.bits.items()}, 2)
    slots |= arrays.masks({code: slot(0, 0, bit) for code, bit in tiles.bits.items()}, 3)
    for length, span in arrays.spans.items():
        numbers = arrays.positions[span] // POSITIONS_PER_BLOCK
        for number in range(numbers[0], numbers[-1] + 1):
            start, end = span.start + numbers.searchsorted([number, number + 1])
            if start < end:
                yield Block(
                    length,
                    number,
                    slots[start:end].astype(SLOTS_TYPE).tobytes(),
                    arrays.positions[start:end].astype(POSITIONS_TYPE).tobytes(),
                    arrays.words[start:end, :length].tobytes(),
                )


def count_words(database: Database, lexicon_id: int, revision: int) -> dict[int, int]:
    """How many words have each length, shortest first. Empty if the lexicon no longer has this revision."""
    return {length: words for length, words in database.rows(COUNT[database.dialect], (lexicon_id, revision)) if words}


def read_blocks(
    database: Database, lexicon_id: int, revision: int, lengths: tuple[int, int], read: Callable[[Iterator[Block]], T]
) -> T:
    """Call `read` with the blocks of these lengths, shortest first. It gets none if the revision is out of date."""
    parameters = (lexicon_id, revision, *lengths)
    return database.stream(READ[database.dialect], parameters, lambda rows: read(map(Block._make, rows)))
