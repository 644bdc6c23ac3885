"""The plays of any rack, from the words in memory: NumPy filters, scores and sorts them by counting bits.

A slot is a bit for one copy of a tile, such as "a second E"; `_storage/blocks.py` has the format.
"""

import fnmatch
import re
from collections.abc import Iterator
from itertools import compress, repeat

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.blocks import slots_of
from wordindex._tiles.many_plays import ListedPlay
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.tile_set import BINGO_TILES

# A play's sort key is position - (score << 32): the highest score first, and ties in list order.
POSITION_BITS = 32
_GROUP_BITS = 4
_GROUP = 2**_GROUP_BITS  # so many neighbouring words are first tested as one
_GROUPS_PER_TURN = 16_384  # bounds the memory, and the time between looks at the deadline
_PLAYS_PER_TURN = 100_000  # the same, for making `Play` objects

Indexes = NDArray[np.intp]
SortKeys = NDArray[np.int64]


def plays(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int]) -> list[Play]:
    """Best first. A `limit` of 0 means all."""
    each = [_plays_in(part, rack, limit) for part in arrays_of(lexicon, *lengths)]
    if len(each) < 2:
        return each[0][1] if each else []
    found = [play for _, some in each for play in some]
    order = np.concatenate([keys for keys, _ in each]).argsort()
    return [found[at] for at in order[: limit or None].tolist()]


def _plays_in(part: Part, rack: Rack, limit: int) -> tuple[SortKeys, list[Play]]:
    held = slots_of(rack.tiles).of_codes(rack.letters + rack.on_board)
    turns = [_lowest(limit, *_scored(part, rack, held, likely)) for likely in _likely(part, rack, held)]
    keys, indexes = turns[0] if len(turns) == 1 else map(np.concatenate, zip(*turns, strict=True))
    order = keys.argsort()[: limit or None]
    keys, indexes = keys[order], indexes[order]
    found: list[Play] = []
    for start in range(0, len(keys), _PLAYS_PER_TURN):
        check_deadline()
        some = slice(start, start + _PLAYS_PER_TURN)
        words = rack.tiles.written(part.spaced(indexes[some])).split()
        found += map(ListedPlay, words, (-(keys[some] >> POSITION_BITS)).tolist(), repeat(rack))
    return keys, found


def _shared_slots(part: Part) -> NDArray[np.uint64]:
    """For each group of neighbours, the slots that all of them have."""
    return np.bitwise_and.reduceat(part.slots, np.arange(0, len(part.slots), _GROUP))


def _likely(part: Part, rack: Rack, held: int) -> Iterator[Indexes]:
    """The words that fit the board and need no more blanks than the rack has, in one batch or more.

    In an alphabetical list, neighbours start alike. A rack with no Q rules out a whole group of QU words in one test.
    """
    lacking = np.uint64(~held % 2**64)

    def within_reach(slots: NDArray[np.uint64]) -> Indexes:
        lacks = slots & lacking
        is_within: NDArray[np.bool] = np.bitwise_count(lacks) <= rack.blanks if rack.blanks else lacks == 0
        return is_within.nonzero()[0]

    whole = len(part.slots) // _GROUP  # the words after these groups are too few for another, and are tested singly
    rows, passing = part.slots[: whole * _GROUP].reshape(-1, _GROUP), within_reach(part.derived(_shared_slots)[:whole])
    for start in range(0, len(passing) or 1, _GROUPS_PER_TURN):
        check_deadline()
        groups = passing[start : start + _GROUPS_PER_TURN]
        places = within_reach(rows.take(groups, axis=0).ravel())
        likely = groups[places >> _GROUP_BITS] << _GROUP_BITS | places & _GROUP - 1
        if not start:
            likely = np.concatenate([likely, within_reach(part.slots[rows.size :]) + rows.size])
        yield _fitting(part, rack, likely) if rack.fit else likely


def _fitting(part: Part, rack: Rack, indexes: Indexes) -> Indexes:
    on_board = np.uint64(slots_of(rack.tiles).of_codes(rack.on_board))
    indexes = indexes[part.slots[indexes] & on_board == on_board]
    fits = re.compile(fnmatch.translate("".join(rack.fit))).match
    return np.fromiter(compress(indexes.tolist(), map(fits, part.words(indexes))), np.intp)


def _scored(part: Part, rack: Rack, held: int, indexes: Indexes) -> tuple[SortKeys, Indexes]:
    """Those of the words that the rack can make, scored as `Rack.score` would.

    A word scores for each slot that the rack has too, and needs a blank for each other tile. With the rack TE?, TEE
    scores for T and the first E, and its second E is a blank.
    """
    slots, lengths = part.slots[indexes], part.lengths[indexes]
    by_points = {points: some & held for points, some in slots_of(rack.tiles).by_points.items() if some & held}
    counts = np.bitwise_count(np.array([held, *by_points.values()], np.uint64)[:, None] & slots)
    blanks, scores = lengths - counts[0], np.array([*by_points], np.int64).dot(counts[1:])
    if rack.bonus:
        scores += (lengths >= BINGO_TILES + len(rack.on_board)) * rack.bonus

    # Some tiles, such as a fourth E, have no slot. If the rack has one, count it in the words that have one.
    tiles = rack.letters + rack.on_board
    if held.bit_count() < len(tiles):
        [unsure] = (np.bitwise_count(slots) < lengths).nonzero()
        codes = part.padded(indexes[unsure])
        for tile in set(tiles):
            count = tiles.count(tile)
            if count > 1 and count > (with_slots := slots_of(rack.tiles).of_codes(tile * count).bit_count()):
                more = np.count_nonzero(codes == ord(tile), axis=1).clip(with_slots, count) - with_slots
                scores[unsure] += more * rack.tiles.points[tile]
                blanks[unsure] -= more.astype(np.uint8)
    keys, is_made = part.positions[indexes] - (scores << POSITION_BITS), blanks <= rack.blanks
    return keys[is_made], indexes[is_made]


def _lowest(limit: int, keys: SortKeys, indexes: Indexes) -> tuple[SortKeys, Indexes]:
    if not 0 < limit < len(keys):
        return keys, indexes
    lowest = keys.argmin(0, keepdims=True) if limit == 1 else keys.argpartition(limit)[:limit]
    return keys[lowest], indexes[lowest]
