"""Matching a pattern against many words at once.

Places in a word are the bits of one number, with its first tile as the lowest. The places of E in EERIE are 0b10011.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._tiles.notation import ANY, RUN

Flags = NDArray[np.bool_]
Codes = NDArray[np.uint8]
Indexes = NDArray[np.intp]

_WIDTHS = (8, 16, 32, 64)  # the bits of NumPy's numbers; a word takes the narrowest that has a bit for each tile
_WORDS_PER_TURN = 32_768  # bounds the memory


def admits(square: str, codes: Codes) -> Flags:
    """For each code, whether it may stand on the square. Several codes, as in "AE", admit any of them."""
    named = [np.uint8(ord(code)) for code in square if code.isalpha()]
    is_named = codes == named[0] if named else np.zeros(codes.shape, np.bool_)
    for code in named[1:]:  # a few comparisons are quicker than one look-up in a table
        is_named |= codes == code
    return np.asarray(~is_named if square == ANY or square.startswith("[^") else is_named)


def matching(part: Part, indexes: Indexes, squares: list[str]) -> Indexes:
    """Those of these words that match. They are in the part's order, and their lengths suit the pattern."""
    if squares[-1] not in (ANY, RUN):  # the last tile alone rules out most words, in a fifth of the time
        last_codes = np.concatenate([part.codes(length)[:, -1] for length in range(part.shortest, part.longest + 1)])
        indexes = indexes.compress(admits(squares[-1], last_codes).take(indexes))
    ends = [part.span(width).stop for width in _WIDTHS if part.shortest <= width < part.longest]
    cuts = sorted({*indexes.searchsorted(ends).tolist(), *range(0, len(indexes), _WORDS_PER_TURN), len(indexes)})
    turns = [indexes[start:end] for start, end in pairwise(cuts)]
    return np.concatenate([indexes[:0], *(some.compress(_matches(part, some, squares)) for some in turns)])


def _matches(part: Part, indexes: Indexes, squares: list[str]) -> Flags:
    """It follows every way of matching at once, so nothing backtracks."""
    check_deadline()
    lengths = part.lengths.take(indexes)
    width = next(width for width in _WIDTHS if width >= lengths[-1])
    rows, number = part.windows(indexes, width), np.dtype(f"<u{width // 8}")
    every = np.array(2**width - 1, number) >> width - lengths  # all the places of each word: 0b111 for CAT
    admitted = {
        square: np.packbits(admits(square, rows), bitorder="little").view(number) & every
        for square in set(squares) - {ANY, RUN}
    }
    starts: Any = every & 1  # the places where the next square may stand
    ends = every  # the places where the square before it may have stood
    for square in squares:
        if square == RUN:
            starts |= -starts  # the lowest place and all above it: 0b00100 gives 0b11100
        else:
            ends = starts & admitted.get(square, every)
            starts = ends << 1
    if squares[-1] == RUN:
        return np.asarray(ends != 0)
    return np.asarray(ends > every >> 1)  # the last square must stand on the word's last tile, which is its highest bit
