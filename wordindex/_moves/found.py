"""Moves as arrays. Making a `Move` of each is slow, so that is left until the list is sorted and cut."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from wordindex._board.move import HUNDREDTHS, Move, Situation
from wordindex._deadline import check_deadline
from wordindex._moves.squares import Array, start_of

_MOVES_PER_CHECK = 5000


class Found(NamedTuple):
    """Each array has an item for each move."""

    scores: Array
    positions: Array  # of the word in the lexicon's list
    starts: Array  # where the word starts, as one of `Squares.start_numbers`
    words: Array  # strings of codes
    blanks: Array  # a bit for each place in the word where a blank is laid
    subracks: Array  # the tiles that it takes from the rack, as a number: see `subracks`

    @classmethod
    def joined(cls, parts: list["Found"]) -> "Found":
        return cls(*map(np.concatenate, zip(*parts, strict=True))) if parts else cls(*np.zeros((6, 0), int))

    def only(self, chosen: Array) -> "Found":
        return Found(*[array[chosen] for array in self])

    def merits(self, worths: Array | None) -> Array:
        """What moves are ranked by: the score or, given a worth for each subrack, the equity in hundredths."""
        return self.scores if worths is None else self.scores * HUNDREDTHS + worths[self.subracks]

    def best(self, limit: int = 0, worths: Array | None = None) -> "Found":
        """Highest merit first. Ties go by list order, then across before down, row and column. 0 keeps all."""
        ties = self.positions.astype(int) << 11 | self.starts
        return self.only(np.lexsort((ties, -self.merits(worths)))[: limit or None])

    def as_moves(self, situation: Situation) -> Iterator[Move]:
        for first in range(0, len(self.scores), _MOVES_PER_CHECK):
            check_deadline()
            scores, _, starts, words, blanks, _ = [array[first : first + _MOVES_PER_CHECK].tolist() for array in self]
            yield from map(Move, repeat(situation), map(start_of, starts), words, map(_places, blanks), scores)


@lru_cache(maxsize=4096)
def _places(bits: int) -> tuple[int, ...]:
    return tuple(at for at in range(bits.bit_length()) if bits >> at & 1)
