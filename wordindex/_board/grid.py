"""A position as people type it: a line a row, with or without spaces, borders, row numbers and column letters."""

import re
from itertools import pairwise
from string import ascii_uppercase

from wordindex._board.game import Game
from wordindex._board.position import Position
from wordindex._board.squares import check_height, position_of, row_reader
from wordindex._errors import InputError
from wordindex._tiles.notation import Notation

NumberedText = tuple[int, str]
"""A line of the input: its number, from 1, and its text."""

_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "|")
_SEPARATORS = re.compile(r"[\s|,;]+")
_BORDER = re.compile(r"[-=|\s]*\+[-=+|\s]*|[|\s]*")
_RULE = re.compile(r"[-=_|:\s]*")
_ROW_NUMBER = re.compile(r"[\s|]*(\d{1,2})[:)]?")
_NO_WORD = 6  # no word starts ABCDEF, so a line with this many letters in alphabet order is a heading


def read_grid(lines: list[NumberedText], notation: Notation, game: Game) -> tuple[Position, str]:
    """The position, and the text of its squares without the borders, numbers and headings."""
    height, width = len(game.layout), len(game.layout[0])
    lines = _without_caption(lines, height)
    check_height(len(lines))
    lines = [(number, text.translate(_BOX_DRAWING)) for number, text in lines]
    lines = _without_headings(_without_borders(lines, height), height)
    is_numbered = 2 * sum(bool(_ROW_NUMBER.match(text)) for _, text in lines) > len(lines)
    if is_numbered:
        lines = _without_row_numbers(lines)
    places = [f"row {row}" + (f" (line {number})" if number != row else "") for row, (number, _) in enumerate(lines, 1)]

    reader = row_reader(notation, False)
    rows = [reader.read(text, place, width) for (_, text), place in zip(lines, places, strict=True)]
    # In "1. ..." the first dot may belong to the number.
    if is_numbered and all(text[:1] == "." for _, text in lines) and all(len(row.codes) == width + 1 for row in rows):
        rows = [reader.read(text[1:], place, width) for (_, text), place in zip(lines, places, strict=True)]
    return position_of(rows, places, game), "".join(text for _, text in lines)


def _without_caption(lines: list[NumberedText], height: int) -> list[NumberedText]:
    """Drop what `moves` prints under a board: all that follows the last numbered row and an empty line."""
    for count, ((number, text), (next_number, next_text)) in enumerate(pairwise(lines), 1):
        label = _ROW_NUMBER.match(text)
        if label and int(label[1]) == height and next_number > number + 1 and not _ROW_NUMBER.match(next_text):
            return lines[:count]
    return lines


def _without_borders(lines: list[NumberedText], height: int) -> list[NumberedText]:
    """Drop the borders.

    A line of dashes may be a border or an empty row. It is a border if the grid writes its empty squares as dots, and
    has enough rows without it.
    """
    lines = [line for line in lines if not _BORDER.fullmatch(line[1])]
    rest = [line for line in lines if not _RULE.fullmatch(line[1])]
    return rest if len(rest) >= height and any("." in text for _, text in rest) else lines


def _without_headings(lines: list[NumberedText], height: int) -> list[NumberedText]:
    """Drop the lines of column letters above and below the board."""
    for end in (0, -1):
        letters = _SEPARATORS.sub("", lines[end][1]).upper() if lines else ""
        is_possible = len(letters) >= _NO_WORD or (len(letters) > 1 and len(lines) > height)
        if is_possible and ascii_uppercase.startswith(letters):
            lines = lines[:-1] if end else lines[1:]
    return lines


def _without_row_numbers(lines: list[NumberedText]) -> list[NumberedText]:
    """Drop the rows' numbers. Among numbered rows, a line of dashes with no number is a border, and goes too."""
    rows: list[NumberedText] = []
    for number, text in lines:
        label, row = _ROW_NUMBER.match(text), len(rows) + 1
        if label and int(label[1]) == row:
            rows.append((number, text[label.end() :].rstrip("| \t").removesuffix(label[1]).removesuffix(str(row))))
        elif label or not _RULE.fullmatch(text):
            found = f"is numbered {label[1]}" if label else "has no number"
            raise InputError(f"line {number} {found}, but should be row {row}; rows count from 1 at the top")
    return rows
