"""Probability ranks: worked out from the arrays, one length at a time, and kept with them."""

from collections.abc import Iterator
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.snapshot import Snapshot
from wordindex._search.words import alphabet_order, look_up, spellings_from
from wordindex._tiles.probability import MOST_PROBABILITY_BLANKS, count_draws, ways_to_draw
from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet

_EXACT_AS_FLOATS = 2**53
_WORDS_PER_TURN = 8192  # so that their counts stay in the processor's cache


def ranks_of(lexicon: Snapshot, by_length: dict[int, list[str]], blanks: int) -> dict[str, int]:
    """Of those words that the lexicon has."""
    found: dict[str, int] = {}
    for length, group in by_length.items():
        for part in arrays_of(lexicon, length, length):
            indexes, is_there = look_up(part, spellings_from(group, length))
            ranked = zip(group, ranks_in(part, blanks)[indexes].tolist(), strict=True)
            found.update(compress(ranked, is_there.tolist()))
    return found


def ranks_in(part: Part, blanks: int) -> NDArray[np.int32]:
    """The rank of each word of a part that has one length."""
    return part.derived(_RANKS_WITH[blanks])


def _ranks(part: Part, blanks: int) -> NDArray[np.int32]:
    """The likeliest word is first. Ties go by signature, and then by word."""
    check_deadline()
    order, tiles = part.derived(alphabet_order), part.lexicon.tiles
    signatures = np.sort(part.codes(part.longest).take(order, axis=0), kind="stable")
    combinations = _combinations(signatures, tiles, blanks, float)
    if not combinations.max() < _EXACT_AS_FLOATS:
        combinations = _combinations(signatures, tiles, blanks, object)  # Python's integers, for very long words
    ranks = np.empty(len(order), np.int32)
    ranks[order[np.lexsort((*signatures.T[::-1], -combinations))]] = np.arange(1, len(order) + 1)
    return ranks


_RANKS_WITH = [partial(_ranks, blanks=blanks) for blanks in range(MOST_PROBABILITY_BLANKS + 1)]


def _combinations(signatures: NDArray[np.uint8], tiles: TileSet, blanks: int, kind: type) -> NDArray[Any]:
    ways: NDArray[Any] = np.zeros((3, 256, MAX_WORD_TILES + 1), kind)
    for code, by_need in ways_to_draw(tiles).items():
        ways[:, ord(code)] = np.array(by_need, kind).T
    turns = np.split(signatures, range(_WORDS_PER_TURN, len(signatures), _WORDS_PER_TURN))
    return np.concatenate([count_draws(_ways_by_column(some, ways), tiles, blanks) for some in turns])


def _ways_by_column(signatures: NDArray[np.uint8], ways: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """The ways to draw each column's tile. A repeated tile counts once, at its last copy: AAAB needs 0, 0, 3 and 1."""
    columns = signatures.T.astype(np.intp, order="C")
    copies = np.ones(len(signatures), np.intp)
    for column, following in zip(columns, [*columns[1:], 0], strict=True):
        is_last = column != following
        yield ways.reshape(3, -1).take(column * ways.shape[2] + copies * is_last, axis=1)
        copies = copies * ~is_last + 1
