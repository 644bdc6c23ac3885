"""The stretches of a board that a move could fill, and what each asks of a word."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from wordindex._board.game import LETTER_FACTORS, RACK_TILES, WORD_FACTORS, mirrored
from wordindex._board.move import Situation
from wordindex._board.position import EMPTY
from wordindex._tiles.tile_set import BLANK


class Crossing(NamedTuple):
    """The tiles that a new tile would join into a cross word: for a square in a row, those above and below it."""

    before: str
    after: str
    points: int


@dataclass(slots=True)
class BoardLine:
    """A row or a column. `tiles` and each list have an item for each square."""

    is_down: bool
    number: int
    tiles: str
    points: list[int]
    letter_factors: list[int]
    word_factors: list[int]
    crossings: dict[int, Crossing]
    centre: int | None  # the place of the centre square, if the board is empty and this line has it
    allowed: dict[int, str]  # for a crossed square, the tiles that make its cross word; the finder fills it in


class Span(NamedTuple):
    """A stretch of a line that one move could fill: the whole word, with the tiles that are there already."""

    ceiling: int  # no move here can score more
    line: int  # its index in the list of lines
    start: int
    end: int  # just past its last square
    core: str  # from its first tile on the board to its last, with ? for a gap: "..A.T." has "A?T", and "..." has ""
    laid: int  # how many tiles it takes from the rack


_SquareCeiling = tuple[int, int, int, bool]
"""What an empty square can add at most: its letter premium's extra points in the main word, its word factor, the
score of its cross word, and whether a tile there joins the move to the position. A plain tuple, for speed.
"""


def lines_of(situation: Situation) -> list[BoardLine]:
    """The rows and columns in which a move could lie."""
    game, position = situation.game, situation.position
    rows, columns, is_opening = position.rows, mirrored(position.rows), position.is_empty()
    points = game.points | {EMPTY: 0}
    row_points = [list(map(points.__getitem__, row)) for row in rows]
    for row, column in position.blanks:
        row_points[row][column] = 0
    column_points = list(map(list, zip(*row_points, strict=True)))
    ways = [
        (False, rows, row_points, game.layout, columns, column_points),
        (True, columns, column_points, mirrored(game.layout), rows, row_points),
    ]
    if is_opening and game.layout == mirrored(game.layout):
        ways.pop()  # each move down would mirror one across
    lines = []
    for is_down, texts, worths, layout, others, other_worths in ways:
        crossings: list[dict[int, Crossing]] = [{} for _ in texts]
        for at, (other, other_worth) in enumerate(zip(others, other_worths, strict=True)):
            for number, crossing in _crossings(other, other_worth):
                crossings[number][at] = crossing
        for number, (text, signs) in enumerate(zip(texts, layout, strict=True)):
            centre = game.centre[not is_down] if is_opening and number == game.centre[is_down] else None
            if crossings[number] or text.strip(EMPTY) or centre is not None:
                by_letter = [LETTER_FACTORS.get(sign, 1) for sign in signs]
                by_word = [WORD_FACTORS.get(sign, 1) for sign in signs]
                lines.append(
                    BoardLine(is_down, number, text, worths[number], by_letter, by_word, crossings[number], centre, {})
                )
    return lines


def _crossings(text: str, points: list[int]) -> Iterator[tuple[int, Crossing]]:
    """Each empty square of a line that is next to one of its tiles, with the tiles on both sides."""
    runs, at = text.split(EMPTY), -1
    for before, after in pairwise(runs):
        at += len(before) + 1
        if before or after:
            yield at, Crossing(before, after, sum(points[at - len(before) : at + 1 + len(after)]))


def spans_of(situation: Situation, lines: list[BoardLine]) -> list[Span]:
    """Every span that the rack might fill.

    A span has an empty square or the edge beyond each end, and touches a tile or covers the centre. Its ceiling
    assumes the rack's dearest tiles, with the dearest of all on every letter premium.
    """
    points, rack = situation.game.points | {BLANK: 0}, situation.rack
    dearest = sorted(map(points.__getitem__, rack), reverse=True)
    tile_sums, bonus, spans = [0, *accumulate(dearest)], situation.game.bingo_bonus, []
    new = tuple.__new__  # builds a Span without the slow call of its constructor
    for index, line in enumerate(lines):
        text, size, glob = line.tiles + EMPTY, len(line.tiles), line.tiles.replace(EMPTY, "?")
        squares = _square_ceilings(line, rack, points, dearest[0])
        for start in _starts(line, len(rack)):
            laid = main = crossed = 0
            factor, first, last, touches = 1, -1, -1, False
            for at in range(start, size):
                if text[at] != EMPTY:
                    main, first, last, touches = main + line.points[at], at if first < 0 else first, at, True
                else:
                    if laid == len(rack) or (square := squares[at]) is None:
                        break
                    laid += 1
                    extra, word_factor, cross, is_anchor = square
                    main, factor, crossed = main + extra, factor * word_factor, crossed + cross
                    touches = touches or is_anchor
                if touches and laid and at > start and text[at + 1] == EMPTY:
                    ceiling = (main + tile_sums[laid]) * factor + crossed + (bonus if laid == RACK_TILES else 0)
                    spans.append(new(Span, (ceiling, index, start, at + 1, glob[first : last + 1], laid)))
    return [span for span in spans if span.laid > 1 or not _is_across_too(lines[span.line], span)]


def _starts(line: BoardLine, rack_size: int) -> list[int]:
    """Where a word could start: not just after a tile, and near enough for the rack to reach a tile or the centre."""
    starts, reach, text = [], -1, line.tiles
    for at in range(len(text) - 1, -1, -1):
        if text[at] != EMPTY:
            reach = rack_size + 1
        elif at in line.crossings or at == line.centre:
            reach = rack_size
        else:
            reach -= 1
        if reach > 0 and (not at or text[at - 1] == EMPTY):
            starts.append(at)
    return starts


def _square_ceilings(line: BoardLine, rack: str, points: dict[str, int], dearest: int) -> list[_SquareCeiling | None]:
    """One for each square of the line, or None where no tile makes a valid cross word."""
    squares: list[_SquareCeiling | None] = [
        (dearest * (letter - 1), word, 0, at == line.centre)
        for at, (letter, word) in enumerate(zip(line.letter_factors, line.word_factors, strict=True))
    ]
    for at, crossing in line.crossings.items():
        allowed, letter, word = line.allowed[at], line.letter_factors[at], line.word_factors[at]
        most = max([points[tile] for tile in rack if tile in allowed], default=0)
        squares[at] = (most * (letter - 1), word, (crossing.points + most * letter) * word, True) if allowed else None
    return squares


def _is_across_too(line: BoardLine, span: Span) -> bool:
    """Whether a down move of one tile also makes a word across. It is then listed only as the move across."""
    return line.is_down and line.tiles.index(EMPTY, span.start) in line.crossings
