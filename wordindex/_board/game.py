"""A game: a layout of premium squares, with its tile values and its bonus."""

from dataclasses import dataclass

RACK_TILES = 7
LATE_BAG = 7  # a turn is late with this many tiles in the bag, or fewer
MAX_BONUS = 1000
GOING_OUT = "going-out"  # the game ends when a player has no tile, and the tiles that are left count against the others
LAST_TURN = "last-turn"  # once the bag is empty each player has one turn, and the tiles that are left do not count
ENDINGS = (GOING_OUT, LAST_TURN)
PLAIN = "."
LETTER_FACTORS = {"d": 2, "t": 3, "q": 4}
WORD_FACTORS = {"D": 2, "T": 3, "Q": 4}

Square = tuple[int, int]
"""A row and a column, each from 0."""


@dataclass(frozen=True)
class Game:
    name: str
    layout: tuple[str, ...]  # a sign for each square
    bingo_bonus: int
    points: dict[str, int]  # for every code of the lexicon's tile set
    bag_size: int | None  # with the blanks; None if it is not known
    bag: dict[str, int] | None  # how many of each code and of the blank; None if that is not known
    base: str  # the bundled game whose tile values and bag it has
    leaves_of: str  # the bundled game whose leave values it has
    least_bag_to_exchange: int
    ending: str  # one of ENDINGS

    @property
    def centre(self) -> Square:
        return len(self.layout) // 2, len(self.layout[0]) // 2

    def letter_factor(self, square: Square) -> int:
        return LETTER_FACTORS.get(self.layout[square[0]][square[1]], 1)

    def word_factor(self, square: Square) -> int:
        return WORD_FACTORS.get(self.layout[square[0]][square[1]], 1)


def mirrored(rows: tuple[str, ...]) -> tuple[str, ...]:
    """The board with its columns as rows, so that a word that ran down reads across."""
    return tuple(map("".join, zip(*rows, strict=True)))
