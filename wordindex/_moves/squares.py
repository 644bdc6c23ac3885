"""The board as one long line of squares, and which tiles each square can take."""

import re
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordindex._board.game import LETTER_FACTORS, WORD_FACTORS, mirrored
from wordindex._board.move import Situation
from wordindex._board.position import EMPTY, Start
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.blocks import CODES_ENCODING
from wordindex._storage.lookups import known_words
from wordindex._tiles.code_tables import by_code
from wordindex._tiles.tile_set import BLANK

Array = NDArray[Any]

_EDGE = "|"
_BYTES = 256
# An empty square that touches a tile of its line, with the tiles before it and those after it.
_GAP = re.compile(r"(?<![^.|])([^.|]*)\.(?:(?<=[^.|]\.)|(?=[^.|]))(?=([^.|]*))")


class Squares:
    """The rows and then the columns, end to end, with an edge between them. So a move down is like a move across.

    A board with the rows "A." and "T." is "|A.|T.|AT|..|". Each array has an item for each of those characters.
    """

    def __init__(self, lexicon: Snapshot, situation: Situation, opens_down: bool = False) -> None:
        """With `opens_down`, first moves down are found on any board."""
        game, position = situation.game, situation.position
        self.text = _end_to_end(position.rows)
        codes, signs = as_bytes(self.text), as_bytes(_end_to_end(game.layout))
        self.is_empty = codes == ord(EMPTY)
        self.is_tile = ~self.is_empty & (codes != ord(_EDGE))
        self.letter_factors = by_code(LETTER_FACTORS, default=1)[signs]
        self.word_factors = by_code(WORD_FACTORS, default=1)[signs]

        # Each square of the board is here twice: at across[row, column], and at down[row, column].
        across, down = np.flatnonzero(codes != ord(_EDGE)).reshape(2, len(position.rows), -1)
        down = down.reshape(-1, len(position.rows)).T
        self._twins, self.is_down, self.start_numbers = np.zeros((3, len(codes)), int)
        self._twins[across], self._twins[down] = down, across
        self.is_down[down] = True
        rows, columns = np.indices(across.shape)
        self.start_numbers[across] = self.start_numbers[down] = rows << 5 | columns
        self.start_numbers |= self.is_down << 10

        self.points = by_code(game.points)[codes]  # of the tile that is there
        for square in position.blanks:
            self.points[across[square]] = self.points[down[square]] = 0

        self.accepts = np.zeros((len(codes), _BYTES), bool)  # accepts[square, code]: whether a word may have it there
        self.accepts[self.is_empty] = True
        self.accepts[self.is_tile, codes[self.is_tile]] = True
        self.choices = np.where(self.is_empty, _BYTES, self.is_tile)  # how many codes it accepts
        self.is_crossed = np.zeros(len(codes), bool)  # whether a new tile there makes a cross word
        self.cross_points = np.zeros(len(codes), int)  # of that word's other tiles
        self._check_cross_words(lexicon, situation.rack)

        self.is_anchor = self.is_tile | self.is_crossed  # a move must cover one of these
        if position.is_empty():
            self.is_anchor[across[game.centre]] = True
            # On a symmetric board, each first move down would only mirror one across.
            self.is_anchor[down[game.centre]] = opens_down or game.layout != mirrored(game.layout)

    def _check_cross_words(self, lexicon: Snapshot, rack: str) -> None:
        """Narrow each square beside a tile to the tiles that make a word there. It takes one statement."""
        tiles = lexicon.tiles.codes if BLANK in rack else set(rack)
        gaps, points = list(_GAP.finditer(self.text)), self.points.tolist()
        crossed = self._twins[[gap.end(1) for gap in gaps]]
        words = [before + tile + after for before, after in map(re.Match.groups, gaps) for tile in tiles]
        known = known_words(lexicon.database, lexicon.id, list(set(words)))
        is_word = np.fromiter(map(known.__contains__, words), bool).reshape(len(gaps), len(tiles))
        self.accepts[crossed] = False
        self.accepts[crossed[:, None], as_bytes("".join(tiles))] = is_word
        self.choices[crossed] = is_word.sum(axis=1)
        self.is_crossed[crossed] = True
        self.cross_points[crossed] = [sum(points[gap.start() : gap.end(2)]) for gap in gaps]


@cache
def start_of(number: int) -> Start:
    """A start's number is is_down << 10 | row << 5 | column, so that the numbers sort as moves that tie do."""
    return number >> 5 & 31, number & 31, bool(number >> 10)


def as_bytes(codes: str) -> Array:
    return np.frombuffer(codes.encode(CODES_ENCODING), np.uint8)


def _end_to_end(rows: tuple[str, ...]) -> str:
    return _EDGE.join(["", *rows, *mirrored(rows), ""])
