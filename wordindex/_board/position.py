"""A position: a board with tiles on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple, Self

from wordindex._board.game import Game, Square, mirrored
from wordindex._tiles.tile_set import TileSet

EMPTY = "."
SQUARE_NAME = "[0-9]{1,3}[A-Za-z]|[A-Za-z][0-9]{1,3}"  # a pattern for 8D and D8
_WORD = re.compile(r"[^.]{2,}")

Start = tuple[int, int, bool]
"""A row, a column, and whether a word runs down from there."""


class Placement(NamedTuple):
    """A whole word at a place, with the tiles that were there already."""

    row: int
    column: int
    is_down: bool
    word: str  # in codes
    blanks: tuple[int, ...] = ()  # the places in the word where a blank is laid

    @property
    def start(self) -> Start:
        return self.row, self.column, self.is_down

    def squares(self) -> list[Square]:
        row, column, is_down, word, _ = self
        if is_down:
            return [(at, column) for at in range(row, row + len(word))]
        return [(row, at) for at in range(column, column + len(word))]


@cache
def square_name(row: int, column: int, is_down: bool) -> str:
    """8D is across, and D8 is down."""
    return f"{column_name(column)}{row + 1}" if is_down else f"{row + 1}{column_name(column)}"


def start_named(name: str) -> Start:
    """The reverse of `square_name`, for a name that matches `SQUARE_NAME`."""
    is_down = name[0].isalpha()
    column, row = (name[0], name[1:]) if is_down else (name[-1], name[:-1])
    return int(row) - 1, ord(column.upper()) - ord("A"), is_down


def column_name(column: int) -> str:
    return chr(ord("A") + column)


@dataclass(frozen=True)
class Position:
    rows: tuple[str, ...]  # a code or EMPTY for each square
    blanks: frozenset[Square] = frozenset()

    @classmethod
    def empty(cls, game: Game) -> Self:
        return cls(tuple(EMPTY * len(row) for row in game.layout))

    def is_empty(self) -> bool:
        return not "".join(self.rows).strip(EMPTY)

    def is_on_board(self, square: Square) -> bool:
        return 0 <= square[0] < len(self.rows) and 0 <= square[1] < len(self.rows[0])

    def tile(self, square: Square) -> str | None:
        """None if the square is empty, or off the board."""
        (row, column), rows = square, self.rows
        code = rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[0]) else EMPTY
        return None if code == EMPTY else code

    def has_neighbour(self, square: Square, is_down: bool) -> bool:
        """Whether a tile lies just before or after the square, across or down."""
        row, column = square
        if is_down:
            return bool(self.tile((row - 1, column)) or self.tile((row + 1, column)))
        return bool(self.tile((row, column - 1)) or self.tile((row, column + 1)))

    def after(self, placement: Placement) -> "Position":
        rows, squares = list(self.rows), placement.squares()
        for (row, column), code in zip(squares, placement.word, strict=True):
            rows[row] = rows[row][:column] + code + rows[row][column + 1 :]
        return Position(tuple(rows), self.blanks | {squares[at] for at in placement.blanks})

    def word_through(self, square: Square, is_down: bool) -> Placement:
        """The unbroken run of tiles, across or down, that covers this square."""
        line = "".join([row[square[1]] for row in self.rows]) if is_down else self.rows[square[0]]
        at = square[0] if is_down else square[1]
        start = line.rfind(EMPTY, 0, at) + 1
        word = line[start:].partition(EMPTY)[0]
        return Placement(start, square[1], True, word) if is_down else Placement(square[0], start, False, word)

    def words(self) -> Iterator[Placement]:
        for row, line in enumerate(self.rows):
            yield from (Placement(row, run.start(), False, run[0]) for run in _WORD.finditer(line))
        for column, line in enumerate(mirrored(self.rows)):
            yield from (Placement(run.start(), column, True, run[0]) for run in _WORD.finditer(line))

    def cut_off_from(self, centre: Square) -> list[Square]:
        """The squares of the tiles that no chain of tiles joins to the centre. In a real game there are none."""
        cut_off = {(row, at) for row, line in enumerate(self.rows) for at, code in enumerate(line) if code != EMPTY}
        reached = [centre]
        while reached:
            row, column = reached.pop()
            if (row, column) in cut_off:
                cut_off.remove((row, column))
                reached += [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        return sorted(cut_off)

    def shown(self, square: Square, tiles: TileSet) -> str:
        """The tile on a square, as it is written: A or [CH], or for a blank a, [ch] or [?א]."""
        code = self.rows[square[0]][square[1]]
        return tiles.shown_as_blank[code] if square in self.blanks else tiles.shown(code)

    def as_cgp(self, tiles: TileSet) -> str:
        """The first field of a line of CGP."""

        def written(row: int) -> Iterator[str]:
            for is_empty, run in groupby(range(len(self.rows[row])), lambda at: self.rows[row][at] == EMPTY):
                columns = list(run)
                yield from [str(len(columns))] if is_empty else (self.shown((row, at), tiles) for at in columns)

        return "/".join("".join(written(row)) for row in range(len(self.rows)))
