"""Racks with thousands of plays: SQL picks the blocks, and NumPy filters, scores and sorts their words.

`_storage/blocks.py` explains blocks and slots.
"""

import fnmatch
import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage import blocks
from wordindex._storage.blocks import CODES_ENCODING, POSITIONS_TYPE, SLOTS_TYPE, Block
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.tile_set import BINGO_TILES

# A play's sort key is position - (score << 32): the highest score first, and ties in list order.
POSITION_BITS = 32
_WORDS_PER_TURN = 20_000  # words made into `Play` objects at a time, which bounds the memory
_PADDING_AS_SPACES = bytes.maketrans(b"\0", b" ")

# glibc hands large buffers back to the system when they are freed, and getting them again doubles a query's time.
# But once it has freed one buffer of some size, it keeps smaller ones for reuse. So make a big one, and drop it.
_REUSED_BUFFER_BYTES = 8 * 2**20
np.empty(_REUSED_BUFFER_BYTES, np.uint8)

Ranked = tuple[NDArray[np.int64], NDArray[np.bytes_]]
"""The sort keys of some plays, and their words."""


def plays(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int]) -> list[Play]:
    sort_keys, words = blocks.read_blocks(
        lexicon.database, lexicon.id, lexicon.revision, lengths, lambda found: _ranked(rack, found, lengths[1])
    )
    if 0 < limit < len(sort_keys) and not rack.fit:  # a pattern is tested later, and may reject the best words
        best = np.argpartition(sort_keys, limit)[:limit]
        sort_keys, words = sort_keys[best], words[best]
    order, found = np.argsort(sort_keys), []
    for start in range(0, len(order), _WORDS_PER_TURN):
        check_deadline()
        some = order[start : start + _WORDS_PER_TURN]
        codes, scores = spaced_codes(words[some]), (-(sort_keys[some] >> POSITION_BITS)).tolist()
        if rack.fit:
            score_of = dict(zip(codes.split(), scores, strict=True))
            fitting = list(filter(re.compile(fnmatch.translate("".join(rack.fit))).match, score_of))
            codes, scores = " ".join(fitting), [score_of[word] for word in fitting]
        found += rack.plays(codes, scores)
        if 0 < limit <= len(found):
            return found[:limit]
    return found


def spaced_codes(words: NDArray[np.bytes_]) -> str:
    """The words as one text. Their padding becomes the spaces, so the array must be wider than its longest word."""
    return words.tobytes().translate(_PADDING_AS_SPACES).decode(CODES_ENCODING)


def _ranked(rack: Rack, found: Iterator[Block], longest: int) -> Ranked:
    """The words of these blocks that the rack can make, scored as `Rack.score` would.

    A slot is a bit for one copy of a tile, such as "a second E". A word scores for each slot that the rack has too,
    and needs a blank for each other. With the rack TE?, TEE scores for T and the first E, and its second E is a blank.
    """
    slots, tiles = blocks.slots_of(rack.tiles), rack.letters + rack.on_board
    held = slots.of(*rack.tiles.tally(tiles)[:3])
    lacking = np.uint64(~held % 2**64)
    shapes, masks, positions, words = [], [], [], []
    for length, _, block_slots, block_positions, codes in found:
        all_masks = np.frombuffer(block_slots, SLOTS_TYPE)
        lacks = all_masks & lacking
        [passing] = (np.bitwise_count(lacks) <= rack.blanks if rack.blanks else lacks == 0).nonzero()
        if len(passing):
            check_deadline()
            shapes.append((len(passing), length))
            masks.append(all_masks[passing])
            positions.append(np.frombuffer(block_positions, POSITIONS_TYPE)[passing])
            words.append(np.frombuffer(codes, f"S{length}")[passing])
    if not shapes:
        return np.empty(0, np.int64), np.empty(0, "S1")
    sizes, block_lengths = np.array(shapes).T
    mask, length, word = (
        np.concatenate(masks),
        block_lengths.repeat(sizes),
        np.concatenate(words, dtype=f"S{longest + 1}"),
    )

    score = (length >= BINGO_TILES + len(rack.on_board)) * rack.bonus
    for points, of_that_value in slots.by_points.items():
        if points and of_that_value & held:
            score += np.bitwise_count(mask & np.uint64(of_that_value & held)) * np.int64(points)
    is_made = np.bitwise_count(mask & np.uint64(held)) >= length - rack.blanks
    # Some tiles, such as a fourth E, have no slot. If the rack has one, score the words that have one in Python.
    if held.bit_count() < len(tiles):
        unsure = (np.bitwise_count(mask) < length).nonzero()[0]
        exact = [rack.score(codes) for codes in spaced_codes(word[unsure]).split()]
        is_made[unsure], score[unsure] = [each is not None for each in exact], [each or 0 for each in exact]
    key = np.concatenate(positions) - (score << POSITION_BITS)
    return (key, word) if is_made.all() else (key[is_made], word[is_made])
