"""A position as people type, export or copy it: a line a row, with or without borders and labels.

The lines are cut into cells in several ways, and the labels and padding are taken off. The first way that gives a
board of the game's size is the reading.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from wordindex._board.game import Game
from wordindex._board.grid_cells import PREMIUM_NAME, CutLine, NumberedText, cuts, from_json, without_padding
from wordindex._board.position import EMPTY, Position
from wordindex._board.squares import RowReader, check_height, check_length, position_of, row_reader
from wordindex._errors import InputError
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import BLANK, TileSet

_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "|")
_BORDER = re.compile(r"(?=.*[+─━═])[-=+|\s\u2500-\u257f]*|\s*```\w*\s*")  # or a Markdown fence
_RULE = re.compile(r"[|\s]*[-=_:][-=_|:\s]*")
_ROW_NUMBER = re.compile(r"[\s|\u2500-\u257f]*(\d{1,2})")
_NUMBER = re.compile(r"(\d{1,2})[.:)]?")
_RACK = re.compile(r"(?i:rack)\b\W*?([\w?\[\]·]+)|((?:[^\W\d_]|\?){1,7})")
_NUMBERED_COLUMNS = "".join(map(str, range(1, 27)))
_NO_WORD = 6  # no word starts ABCDEF, so a line with this many letters in alphabet order is a heading
_MOST_LINES = 1000
_EMPTY_CELLS = {"", *(2 * sign for sign in ".-_")}  # a sign is doubled to be as wide as TW


class Grid(NamedTuple):
    position: Position
    squares: str  # as written, without the borders and labels
    rack: str  # as written on a line above or below the board, if it is


def read_grid(lines: list[NumberedText], notation: Notation, game: Game) -> Grid:
    """`lines` has the empty lines too, since a line of spaces may be a row."""
    height, width = len(game.layout), len(game.layout[0])
    lines = _without_caption(from_json(lines), height)
    check_height(len(lines) if len(lines) > _MOST_LINES else sum(bool(text.strip()) for _, text in lines))
    for number, text in lines:
        check_length(text, f"line {number}")
    lines = [(number, text.translate(_BOX_DRAWING)) for number, text in lines if not _is_border(text, width)]

    reader = row_reader(notation, False)
    blanks = game.bag[BLANK] if game.bag else notation.tiles.blanks
    failures: list[tuple[tuple[int, int], InputError]] = []
    for cut in cuts(lines, width, reader):
        rows, remarks = _without_margins(_folded(cut, height, width), height, width)
        try:
            is_numbered = any(_NUMBER.fullmatch(row.cells[0]) for row in rows)
            rows = _without_row_labels(rows, width)
            rows = without_padding(rows, game, is_numbered)
            position = _position(rows, reader, game)
        except InputError as fault:
            failures.append((_likeness(rows, width), fault))
            continue
        if failures and _has_stray_gaps(rows):
            continue
        squares = "".join(cell for row in rows for cell in row.cells)
        return Grid(_without_false_blanks(position, squares, notation.tiles, blanks), squares, _rack(remarks))
    (fitting, _), likeliest = max(failures, key=lambda failure: failure[0])
    has_signs = re.search(r"[._·,;|\t-]", "".join(text for _, text in lines))
    hint = "" if fitting or has_signs else "; to show where the columns are, write a dot for each empty square"
    raise InputError(likeliest, hint)


def _without_caption(lines: list[NumberedText], height: int) -> list[NumberedText]:
    """Drop what `moves` prints under a board: all that follows the last numbered row and an empty line."""
    for (number, text), (next_number, next_text) in pairwise(line for line in lines if line[1].strip()):
        label = _ROW_NUMBER.match(text)
        if label and int(label[1]) == height and next_number > number + 1 and not _ROW_NUMBER.match(next_text):
            return [line for line in lines if line[0] <= number]
    return lines


def _is_border(text: str, width: int) -> bool:
    """A line of box drawing, or more dashes than a row has, with an engine's text beside them."""
    return bool(_BORDER.fullmatch(text) or re.match(rf"\s*-{{{2 * width - 1},}}\s+\S", text))


def _likeness(rows: list[CutLine], width: int) -> tuple[int, int]:
    """Ranks failed readings: by how many rows have the right length, and then by how many share any one length."""
    lengths = Counter(len(row.cells) for row in rows)
    return lengths[width], max((count for length, count in lengths.items() if length > 1), default=0)


def _folded(cut: Iterable[CutLine], height: int, width: int) -> list[CutLine]:
    """The lines that have cells. One line with all of the board's squares is folded into rows."""
    lines = [line for line in cut if line.cells]
    if len(lines) != 1:
        return lines
    [(number, text, cells)] = lines
    for squares in cells, list(text):
        if len(squares) == height * width:
            return [CutLine(number, text, squares[at : at + width]) for at in range(0, len(squares), width)]
    return lines


def _without_margins(lines: list[CutLine], height: int, width: int) -> tuple[list[CutLine], list[CutLine]]:
    """The rows, and the remarks above and below them, such as a title or a rack. Headings and rules are dropped."""
    rules = [line for line in lines if _RULE.fullmatch(line.text)]
    rest, remarks = [line for line in lines if line not in rules], []
    for end in (0, -1):
        while rest:
            has_spare_lines = len(rest) + len(rules) > height
            if _is_heading(rest[end], has_spare_lines) or _is_outside_a_heading(rest[::-1] if end else rest, height):
                rest.pop(end)
            elif has_spare_lines and _is_remark(rest[end], width):
                remarks.append(rest.pop(end))
            else:
                break
    # A line of dashes is an empty row, unless the grid has enough rows without it and has other empty squares.
    cells = {cell for line in rest for cell in line.cells}
    are_borders = len(rest) >= height and cells & {EMPTY, ""}
    return rest if are_borders else sorted(rest + rules, key=lambda line: line.number), remarks


def _is_heading(line: CutLine, has_spare_lines: bool) -> bool:
    names = "".join(line.cells).upper()
    is_possible = len(names) >= _NO_WORD or (len(names) > 1 and has_spare_lines)
    return is_possible and (ascii_uppercase.startswith(names) or _NUMBERED_COLUMNS.startswith(names))


def _is_outside_a_heading(lines: list[CutLine], height: int) -> bool:
    """Whether the lines start with empty ones, and then have a heading and a whole board."""
    first = next((at for at, line in enumerate(lines) if any(line.cells)), 0)
    return 0 < first < len(lines) - height and _is_heading(lines[first], False)


def _is_remark(line: CutLine, width: int) -> bool:
    """Whether a line is text and not a row: it is too short, has words between spaces, or has a word in a cell."""
    has_words = re.search(r"[^\W\d_]{2} +[^\W\d_]{3}", line.text) and len(line.cells) != width
    is_unlike_a_row = len(line.cells) < width or has_words or re.search(r"[^\W\d_]{4}", " ".join(line.cells))
    has_squares = re.search(r"\.\W?\.|-\W?-|_\W?_", line.text) or _ROW_NUMBER.match(line.text)
    return bool(is_unlike_a_row and not has_squares and any(char.isalpha() for char in line.text))


def _without_row_labels(lines: list[CutLine], width: int) -> list[CutLine]:
    """Rows may be numbered or lettered, on either side or on both."""
    if 2 * sum(bool(_NUMBER.fullmatch(line.cells[0])) for line in lines) > len(lines):
        lines = _without_numbers_in_front(lines, width)
    for at, kept in (0, slice(1, None)), (-1, slice(-1)):
        is_lettered = "".join(line.cells[at].upper() for line in lines if len(line.cells) > width)
        if is_lettered == ascii_uppercase[: len(lines)]:
            lines = [line._replace(cells=line.cells[kept]) for line in lines]
    return [
        line._replace(cells=line.cells[:-1]) if "".join(line.cells[-1:]).lstrip("0") == str(row) else line
        for row, line in enumerate(lines, 1)
    ]


def _without_numbers_in_front(lines: list[CutLine], width: int) -> list[CutLine]:
    """Among numbered rows, a line with no number that is empty, or all dashes, is no row."""
    rows: list[CutLine] = []
    for line in lines:
        label, row = _NUMBER.fullmatch(line.cells[0]), len(rows) + 1
        if label and int(label[1]) == row:
            rows.append(line._replace(cells=line.cells[2 if line.cells[1:2] in ([":"], [")"]) else 1 :]))
        elif label or (any(line.cells) and not _RULE.fullmatch(line.text)):
            found = f"is numbered {label[1]}" if label else "has no number"
            raise InputError(f"line {line.number} {found}, but should be row {row}; rows count from 1 at the top")
    # In "1. ..." the first dot may belong to the number.
    squares = [[cell for cell in row.cells if not cell.isdigit()] for row in rows]
    if all(cells[:1] == [EMPTY] for cells in squares) and max(map(len, squares)) == width + 1:
        return [row._replace(cells=row.cells[1:]) for row in rows]
    return rows


def _position(lines: list[CutLine], reader: RowReader, game: Game) -> Position:
    places = [f"row {row}" + f" (line {line.number})" * (line.number != row) for row, line in enumerate(lines, 1)]
    rows = [
        reader.read(" ".join(map(_square, line.cells)), place, len(game.layout[0]))
        for line, place in zip(lines, places, strict=True)
    ]
    return position_of(rows, places, game)


def _square(cell: str) -> str:
    return EMPTY if cell.strip() in _EMPTY_CELLS or PREMIUM_NAME.fullmatch(cell) else cell


def _has_stray_gaps(rows: list[CutLine]) -> bool:
    """In a grid of dots, a gap in a few rows is a square that was left out, and it may have shifted the others."""
    with_gaps = sum("" in row.cells for row in rows)
    return 0 < 2 * with_gaps < len(rows) and any(row.cells.count(EMPTY) + row.cells.count("-") > 1 for row in rows)


def _without_false_blanks(position: Position, squares: str, tiles: TileSet, blanks: int) -> Position:
    """With too many small letters to be the game's blanks, and few enough capitals, the capitals are the blanks."""
    if len(position.blanks) <= blanks or BLANK in squares:
        return position
    cased = {code for face, code in tiles.code_of.items() if tiles.case.has_lower_case(face)}
    letters = {(down, at) for down, row in enumerate(position.rows) for at, code in enumerate(row) if code in cased}
    capitals = frozenset(letters - position.blanks)
    return Position(position.rows, capitals) if len(capitals) <= blanks else position


def _rack(remarks: list[CutLine]) -> str:
    """A line such as AEINRS?, aeinrs? or "Rack: Aeinrs?". A word such as "Monday" is a title."""
    found = (_RACK.fullmatch(line.text.strip(' \t,;"')) for line in remarks)
    racks = [match[1] or match[2] for match in found if match and (match[1] or not match[2].istitle())]
    return racks[0] if len(racks) == 1 else ""
