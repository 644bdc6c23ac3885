"""A move, as programs get it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from wordindex._board import rules
from wordindex._board.cgp import operations_for
from wordindex._board.game import Game
from wordindex._board.position import Placement, Position, Start, square_name
from wordindex._results import Result
from wordindex._tiles.tile_set import TileSet

HUNDREDTHS = 100  # in a point
_FACTS = ("square", "played", "score", "leave", "word", "bingo", "cross_words", "after", "kind")


@dataclass(frozen=True)
class Situation:
    """What a player sees before a move: the game, the position and the rack."""

    game: Game
    tiles: TileSet
    position: Position
    rack: str  # the tiles' codes, with ? for a blank; empty if the rack is not known
    typed: str = ""  # the text of the squares and the rack, before any accent in it was folded
    operations: str = ""  # the rules that the position named, as CGP operations: " bdn crossplay; bb 35; etl 1;"
    # What each leave of the rack adds to a score, in hundredths of a point. None where there are no leave values.
    worths: dict[str, int] | None = field(default=None, compare=False, repr=False)
    notes: tuple[str, ...] = ()  # on what was passed over in reading the position

    @cached_property
    def all_operations(self) -> str:
        """Like `operations`, but with the rules that the user chose too, so that the next query needs no option."""
        return operations_for(self.game, self.tiles)


class Move(Result):
    """A word at a place on the board. All but its score is worked out when read."""

    __slots__ = ("_blanks", "_codes", "_situation", "_start", "score")
    _keys = (*_FACTS, "equity", "invalid_words")

    score: int

    def __init__(self, situation: Situation, start: Start, codes: str, blanks: tuple[int, ...], score: int) -> None:
        """A move holds the parts of a `Placement`, because building one for each of thousands of moves is slow."""
        self._situation = situation
        self._start = start
        self._codes = codes
        self._blanks = blanks
        self.score = score

    @property
    def _placement(self) -> Placement:
        return Placement(*self._start, self._codes, self._blanks)

    @property
    def _kept(self) -> str:
        """The leave, in codes."""
        return rules.leave(self._situation.rack, rules.tiles_laid(self._situation.position, self._placement))

    @property
    def _position_after(self) -> Position:
        return self._situation.position.after(self._placement)

    @property
    def kind(self) -> Literal["play", "exchange"]:
        return "play"

    @property
    def square(self) -> str | None:
        """Where the whole word starts: 8D for across, and D8 for down. None for an exchange."""
        return square_name(*self._start)

    @property
    def word(self) -> str | None:
        return self._situation.tiles.written(self._codes)

    @property
    def played(self) -> str:
        """The whole word, with longer tiles in brackets. A blank is in lower case, or as [?א] if it has no case."""
        word, blanks = self._codes, self._blanks
        tiles, on_board = self._situation.tiles, self._situation.position.blanks
        if on_board:
            # Add the board's blanks that lie in the word. A step is a blank's distance from the word's first square,
            # as (rows, columns): it must be 0 across the word, and less than the word's length along it.
            row, column, is_down = self._start
            steps = ((each[0] - row, each[1] - column) for each in on_board)
            blanks += tuple(
                step[not is_down] for step in steps if not step[is_down] and 0 <= step[not is_down] < len(word)
            )
        if not blanks:
            return tiles.shown(word)
        faces = list(word if tiles.codes_are_faces else map(tiles.shown, word))
        for at in blanks:
            faces[at] = tiles.shown_as_blank[word[at]]
        return "".join(faces)

    @property
    def leave(self) -> str | None:
        """The tiles left, in alphabet order with blanks last. None if the rack is not known."""
        return self._situation.tiles.shown(self._kept) if self._situation.rack else None

    @property
    def equity(self) -> float | None:
        """The score plus the value of the leave. None if the lexicon has no leave values for the game."""
        worths = self._situation.worths
        return None if worths is None else (self.score * HUNDREDTHS + worths[self._kept]) / HUNDREDTHS

    @property
    def bingo(self) -> bool:
        """Whether it lays 7 tiles."""
        return rules.is_bingo(self._situation.position, self._placement)

    @property
    def cross_words(self) -> list[str]:
        """The other words that it makes, in order along it."""
        made = rules.cross_words(self._situation.position, self._placement)
        return [self._situation.tiles.written(each.word) for each in made]

    @property
    def invalid_words(self) -> list[str]:
        """The words that it makes and the lexicon lacks, the main word first."""
        return []

    @property
    def after(self) -> str:
        """The position after it, as a line of CGP with empty racks. It names any rules but the usual ones."""
        return f"{self._position_after.as_cgp(self._situation.tiles)} / 0/0 0{self._situation.all_operations}"

    def __reduce__(self) -> tuple[Any, ...]:  # pickle's oldest protocols cannot save slots
        return Move, (self._situation, self._start, self._codes, self._blanks, self.score)

    def __eq__(self, other: object) -> bool:
        """Equity is left out: a move stays the same move when the leave values change."""
        return isinstance(other, Move) and all(getattr(self, key) == getattr(other, key) for key in _FACTS)

    def __hash__(self) -> int:
        return hash((self.square, self.played, self.score))

    def __repr__(self) -> str:
        return f"Move(square={self.square!r}, played={self.played!r}, score={self.score}, leave={self.leave!r})"


class JudgedMove(Move):
    """A play that a player chose, so its words may be invalid."""

    __slots__ = ("_invalid_words",)

    def __init__(self, situation: Situation, placement: Placement, invalid_words: list[str]) -> None:
        score = rules.score(situation.game, situation.position, placement)
        super().__init__(situation, placement.start, placement.word, placement.blanks, score)
        self._invalid_words = invalid_words

    @property
    def invalid_words(self) -> list[str]:
        return list(self._invalid_words)

    def __reduce__(self) -> tuple[Any, ...]:
        return JudgedMove, (self._situation, self._placement, self._invalid_words)


class Exchange(Move):
    """Tiles given back to the bag. It lays a word of no tiles, so it makes no bingo and leaves the board as it is."""

    __slots__ = ("_given",)

    def __init__(self, situation: Situation, given: str) -> None:
        super().__init__(situation, (0, 0, False), "", (), 0)
        self._given = rules.leave(given, "")

    @property
    def _kept(self) -> str:
        return rules.leave(self._situation.rack, self._given)

    @property
    def kind(self) -> Literal["exchange"]:
        return "exchange"

    @property
    def square(self) -> None:
        return None

    @property
    def word(self) -> None:
        return None

    @property
    def played(self) -> str:
        return self._situation.tiles.shown(self._given)

    def __reduce__(self) -> tuple[Any, ...]:
        return Exchange, (self._situation, self._given)
