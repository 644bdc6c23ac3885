"""Ruling out, many at once, most of the words that a Boggle grid lacks."""

from collections import defaultdict

import numpy as np

from wordindex._search.patterns import Flags
from wordindex._search.words import Words
from wordindex._tiles.boggle import Grid
from wordindex._tiles.tile_set import TileSet

_BITS = 32  # one for each copy of a letter; further copies share them, which only lets more words through
_ANY_SPOT = 2**_BITS - 1


class GridSieve:
    """Tests each three tiles in a row: for CAT, one and the same A must have both a C and a T beside it."""

    def __init__(self, grid: Grid, tiles: TileSet) -> None:
        starting, ending = defaultdict(list), defaultdict(list)
        for face, code in tiles.code_of.items():
            shared = _ANY_SPOT if len(face) > 1 else 0  # a tile such as CH is entered and left at different spots
            starting[face[0]].append((ord(code), shared))
            ending[face[-1]].append((ord(code), shared))
        # For two codes read as one number: the spots that the first tile may be on, and those of the second.
        self._first_spots, self._second_spots = np.zeros((2, (ord(tiles.codes[-1]) + 1) * 256), np.uint32)
        first_spots, second_spots = self._first_spots.data, self._second_spots.data
        bits = [1 << grid.letters.count(letter, 0, spot) % _BITS for spot, letter in enumerate(grid.letters)]
        for spot, others in enumerate(grid.after):
            for first, first_shared in ending[grid.letters[spot]]:
                for other in others:
                    for second, second_shared in starting[grid.letters[other]]:
                        first_spots[first * 256 + second] |= first_shared | bits[spot]
                        second_spots[first * 256 + second] |= second_shared | bits[other]

    def passes(self, words: Words) -> Flags:
        columns = words.codes().T.astype(np.intp, order="C")
        pairs = columns[:-1] << 8 | columns[1:]
        middles = self._second_spots.take(pairs[:-1]) & self._first_spots.take(pairs[1:])
        return np.asarray(middles.all(axis=0))
