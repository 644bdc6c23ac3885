"""Cutting a typed grid into squares, and finding the board among spare rows and columns."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_uppercase
from typing import NamedTuple

from wordindex._board.game import Game
from wordindex._board.game_files import bundled_design, bundled_names
from wordindex._board.squares import RowReader
from wordindex._errors import InputError

NumberedText = tuple[int, str]
"""A line of the input: its number, from 1, and its text."""

PREMIUM_NAME = re.compile(r"[DTQ234][LW]S?|[★☆]", re.IGNORECASE)
_SEPARATORS = ",;\t|"
_FRAMED = re.compile(r"(?:\s*(\w{0,2})\s*\|)?([^|,;\t]*)(?:\|.*)?")  # a row's label, and its squares
_HEADINGS = list(ascii_uppercase), [str(number) for number in range(1, 27)]
_SIDE_TEXT_GAP = re.compile(r"\||\s{3}")


class CutLine(NamedTuple):
    """A line of the input, cut into cells."""

    number: int
    text: str
    cells: list[str]


def from_json(lines: list[NumberedText]) -> list[NumberedText]:
    """A JSON array of rows becomes a line for each row, with tabs between cells. Other text is left as it is."""
    with suppress(ValueError, RecursionError):
        if isinstance(rows := json.loads("".join(text for _, text in lines)), list):
            texts = ("\t".join(str(cell or "") for cell in row) if isinstance(row, list) else str(row) for row in rows)
            return [(number, " ".join(text.splitlines())) for number, text in enumerate(texts, 1)]
    return lines


def cuts(lines: list[NumberedText], width: int, reader: RowReader) -> Iterator[Iterator[CutLine]]:
    """Each way that the lines might be meant, the likeliest first."""
    yield _by_signs(lines, reader)
    yield _by_separator(lines, width)
    yield _by_columns(lines, width, reader)
    spaced = [CutLine(number, text, re.findall(r"[^\s|,;]+", text)) for number, text in lines]
    if any(PREMIUM_NAME.fullmatch(cell) for line in spaced for cell in line.cells):  # TW is one square: `TW . . DL`
        yield iter(spaced)
    if all(text.rstrip().endswith((",", ";")) for _, text in lines if text.strip()):  # a separator after the last cell
        yield _by_separator([(number, text.rstrip()[:-1]) for number, text in lines], width)
    if all(char.isalpha() or char == " " for _, text in lines for char in text):
        yield _by_characters(lines, width)


def _by_signs(lines: list[NumberedText], reader: RowReader) -> Iterator[CutLine]:
    """Each square has a sign, and whatever stands between the signs is ignored: `. C,A|T`."""
    return (CutLine(number, text, reader.signs(text)) for number, text in lines)


def _by_separator(lines: list[NumberedText], width: int) -> Iterator[CutLine]:
    """One separator stands between the cells, as in CSV or in boxes: `,C,A,T` or `|   | C | A | T |`."""
    separator = max(_SEPARATORS, key="".join(text for _, text in lines).count)
    for number, text in lines:
        is_framed = separator == "|" and text.count("|") >= width
        inside = text.strip().removeprefix("|").removesuffix("|") if is_framed else text
        if inside.strip(" "):
            cells = next(csv.reader([inside], delimiter=separator, skipinitialspace=True))
            yield CutLine(number, text, [cell.strip() for cell in cells])


def _by_columns(lines: list[NumberedText], width: int, reader: RowReader) -> Iterator[CutLine]:
    """A square is known by its place in the line, so a space may be an empty one."""
    columns = next(filter(None, (_columns_of(text, width) for _, text in lines)), None)
    for number, text in lines:
        if columns and _columns_of(text, width):
            continue
        cells = _under(columns, text) if columns and text else _evenly_spaced(text, width)
        yield CutLine(number, text, reader.signs(text) if cells is None else cells)


def _by_characters(lines: list[NumberedText], width: int) -> Iterator[CutLine]:
    """Letters and spaces, with any number of spaces after a row. Spaces past the shortest row's end mean nothing."""
    shortest = min((len(text) for _, text in lines if len(text) >= width), default=0)
    is_spaced = shortest >= 2 * width - 1 and not any(text[1::2].strip() for _, text in lines)
    for number, text in lines:
        squares = text[: max(shortest, len(text.rstrip()))]
        yield CutLine(number, text, list(map(str.strip, squares[::2] if is_spaced else squares)))


def _columns_of(text: str, width: int) -> list[range]:
    """If the line starts with a heading for every column, the places that each heading takes up."""
    marks = list(re.finditer(r"\d{1,2}|[^\s|]", text))[:width]
    is_heading = any([mark[0].upper() for mark in marks] == names[:width] for names in _HEADINGS)
    return [range(*mark.span()) for mark in marks] if is_heading else []


def _under(columns: list[range], text: str) -> list[str] | None:
    """The row's label, and what stands under each heading. None if something stands under no heading."""
    labels, cells, end = [], [""] * len(columns), columns[-1].stop
    is_spaced = columns[0].stop < columns[1].start
    for mark in re.finditer(r"\[[^\[\]]+\]|[^\s|\[]+|\[" if is_spaced else r"\d+|[^\s|]", text):
        above = [at for at, column in enumerate(columns) if mark.start() < column.stop and column.start < mark.end()]
        if len(above) == 1 and not cells[above[0]]:
            cells[above[0]] = mark[0]
        elif mark.end() <= columns[0].start:
            labels.append(mark[0].rstrip(".:)"))
        elif mark.start() >= end and (mark[0].isdigit() or _SIDE_TEXT_GAP.search(text[end : mark.start()])):
            break  # engines print the players and the unseen tiles beside the board
        else:
            return None
    return labels + cells


def _evenly_spaced(text: str, width: int) -> list[str] | None:
    """With no headings, only a row's length tells its columns: one character to a square, or two."""
    if not (match := _FRAMED.fullmatch(text)):
        return None
    label, squares = match.groups()
    if len(squares) != width:
        if len(squares) not in (2 * width - 1, 2 * width) or squares[1::2].strip():
            return None
        squares = squares[::2]
    return [*filter(None, [label]), *map(str.strip, squares)]


def without_padding(rows: list[CutLine], game: Game, is_numbered: bool) -> list[CutLine]:
    """The part of the grid that holds everything written. Of several such parts, the one with a tile on its centre.

    Numbered rows start at their numbers. A grid that is not just a padded board is left for the caller to refuse.
    """
    height, width = len(game.layout), len(game.layout[0])
    filled = {(down, across) for down, row in enumerate(rows) for across, cell in enumerate(row.cells) if cell}
    lengths = {len(row.cells) for row in rows}
    if len(lengths) != 1:  # in a row that is longer than the others, the spare cell may be before the tiles
        return rows
    [length] = lengths
    if (len(rows), length) in [(height, width), *(bundled_design(name).size for name in bundled_names())]:
        return rows
    corners = [
        (top, left)
        for top in _starts({down for down, _ in filled}, height, len(rows))
        for left in _starts({across for _, across in filled}, width, length)
        if not (is_numbered and (top or left))
    ]
    if not corners:
        return rows
    if len(corners) > 1 and filled:
        corners = [(top, left) for top, left in corners if (top + game.centre[0], left + game.centre[1]) in filled]
        if len(corners) != 1:
            raise InputError(
                f"the grid has {len(rows)} rows of {length} squares, and it is not clear which of the empty ones are"
                f" spare; cut it to {height} of {width}"
            )
    top, left = corners[0]
    return [row._replace(cells=row.cells[left : left + width]) for row in rows[top : top + height]]


def _starts(filled: set[int], size: int, total: int) -> range:
    """Where a run of `size` places, out of `total`, can start and still hold every filled one."""
    return range(max(max(filled, default=0) - size + 1, 0), min(min(filled, default=0), total - size) + 1)
