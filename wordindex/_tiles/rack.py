"""A rack, and the plays made from it."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple, cast

from wordindex._errors import about
from wordindex._results import Result
from wordindex._tiles.notation import RUN, Notation, between_runs, is_tile, tiles_admitted
from wordindex._tiles.tile_set import BINGO_TILES, BLANK, MAX_WORD_TILES, TileSet


class Rack:
    """The tiles in hand, the line of the board that they must fit, if any, and the bonus for a bingo."""

    __slots__ = ("blanks", "bonus", "fit", "letters", "notation", "on_board", "size", "tiles")

    def __init__(self, notation: Notation, codes: str, bingo: bool = False, fit: str | None = None) -> None:
        self.notation = notation
        self.tiles = notation.tiles
        self.size = len(codes)
        self.blanks = codes.count(BLANK)
        self.letters = "".join(sorted(codes)[self.blanks :])  # a blank sorts before every code
        self.bonus = self.tiles.bingo_bonus if bingo else 0
        self.fit: tuple[str, ...] = ()
        if fit is not None:
            with about("fit"):
                self.fit = tuple(notation.pattern(fit, "the pattern"))
        self.on_board = "".join(filter(is_tile, self.fit)) if self.fit else ""

    def lengths(self, wanted: tuple[int, int] | None) -> tuple[int, int]:
        """The least and the most tiles that a word from this rack can have, within the `wanted` range."""
        shortest, longest = wanted or (1, MAX_WORD_TILES)
        shortest = max(shortest, len(self.on_board) + 1)
        longest = min(longest, len(self.on_board) + self.size)
        if self.fit and RUN not in self.fit:
            return max(shortest, len(self.fit)), min(longest, len(self.fit))
        return shortest, longest

    def score(self, word: str) -> int | None:
        """The rule of scoring, for a word that fits the board. None if the rack cannot make it.

        Each tile of the rack or the board scores its points. A blank stands for any other, and scores nothing.
        """
        left, blanks, score = self.letters + self.on_board, self.blanks, 0
        for tile in word:
            if tile in left:
                left = left.replace(tile, "", 1)
                score += self.tiles.points[tile]
            elif blanks:
                blanks -= 1
            else:
                return None
        return score + (self.bonus if len(word) - len(self.on_board) >= BINGO_TILES else 0)

    def play(self, word: str, score: int) -> "Play":
        return _PlainPlay(self.tiles.written(word), score, self)

    def plays(self, spaced_words: str, scores: list[int]) -> list["Play"]:
        return list(map(_PlainPlay, self.tiles.written(spaced_words).split(), scores, repeat(self)))

    def lay(self, word: str) -> tuple[str, str]:
        """The word as played, and the leave."""
        if self.tiles.codes_are_faces and not (self.blanks or self.on_board):  # most racks, quickly
            return word, without(self.letters, word)
        codes = self.notation.codes_of(word)
        on_board = board_places(self.fit, codes, self.tiles) if self.on_board else ()
        left, blanks = self.letters, self.blanks
        played = list(codes if self.tiles.codes_are_faces else map(self.tiles.shown, codes))
        for place, code in enumerate(codes):
            if place in on_board:
                continue
            if code in left:
                left = left.replace(code, "", 1)
            else:
                blanks -= 1
                played[place] = self.tiles.shown_as_blank[code]
        return "".join(played), self.tiles.shown(left) + BLANK * blanks

    def played(self, word: str) -> str:
        return self.lay(word)[0] if self.blanks or not self.tiles.codes_are_faces else word

    def is_bingo(self, word: str) -> bool:
        return len(self.notation.codes_of(word)) - len(self.on_board) >= BINGO_TILES


def without(letters: str, used: str) -> str:
    for code in used:
        letters = letters.replace(code, "", 1)
    return letters


def board_places(fit: Sequence[str], codes: str, tiles: TileSet) -> set[int]:
    """Where the board's tiles lie in a word. Given a choice, the leftmost: *A* in BANANA gives {1}."""
    stretches = between_runs(fit)
    places, start = set(), 0
    for stretch in stretches:
        if stretch is stretches[-1]:
            start = len(codes) - len(stretch)
        while not all(codes[start + step] in tiles_admitted(square, tiles) for step, square in enumerate(stretch)):
            start += 1
        places |= {start + step for step, square in enumerate(stretch) if is_tile(square)}
        start += len(stretch)
    return places


class Play(Result):
    """A word made from a rack. `played`, `leave` and `bingo` are worked out when read."""

    __slots__ = ()  # the fields are those of `_PlainPlay`, or of a class in `many_plays.py`

    word: str
    score: int
    _rack: "Rack | _Laid"

    @property
    def played(self) -> str:
        """The tiles, with longer ones in brackets. A blank is in lower case, or as [?א] if its tile has no case."""
        return self._rack.played(self.word)

    @property
    def leave(self) -> str:
        """The tiles left, in alphabet order with blanks last."""
        return self._rack.lay(self.word)[1]

    @property
    def bingo(self) -> bool:
        """Whether the play uses 7 tiles or more from the rack."""
        return self._rack.is_bingo(self.word)

    @property
    def _places_on_board(self) -> list[int]:
        """Where the board's tiles lie in the word. A play that was pickled no longer knows."""
        rack = cast(Rack, self._rack)
        return sorted(board_places(rack.fit, rack.notation.codes_of(self.word), rack.tiles)) if rack.on_board else []

    def as_dict(self) -> dict[str, Any]:
        """Written out for speed: reading `played` and `leave` in turn would lay the word twice."""
        rack, word = self._rack, self.word
        played, leave = rack.lay(word)
        return {"word": word, "score": self.score, "played": played, "leave": leave, "bingo": rack.is_bingo(word)}

    def __reduce__(self) -> tuple[Any, ...]:
        return _copy_of_play, tuple(self.as_dict().values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.word, self.score))

    def __repr__(self) -> str:
        return f"Play({', '.join(f'{key}={value!r}' for key, value in self.as_dict().items())})"


class _PlainPlay(Play):
    __slots__ = ("_rack", "score", "word")

    def __init__(self, word: str, score: int, rack: "Rack | _Laid") -> None:
        self.word, self.score, self._rack = word, score, rack


class _Laid(NamedTuple):
    """Stands in for the rack of a play that was pickled."""

    tiles: str
    leave: str
    bingo: bool

    def lay(self, word: str) -> tuple[str, str]:
        return self.tiles, self.leave

    def played(self, word: str) -> str:
        return self.tiles

    def is_bingo(self, word: str) -> bool:
        return self.bingo


def _copy_of_play(word: str, score: int, played: str, leave: str, bingo: bool) -> Play:
    return _PlainPlay(word, score, _Laid(played, leave, bingo))
