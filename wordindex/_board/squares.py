"""Rows of squares as text, which is what CGP and typed grids have in common."""

import re
from functools import lru_cache
from typing import NamedTuple

from wordindex._board.game import Game
from wordindex._board.game_files import MAX_SIDE, bundled_design, bundled_names, games_to_try
from wordindex._board.position import EMPTY, Position, column_name
from wordindex._errors import InputError
from wordindex._text import counted, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import BLANK

# As Quackle and macondo draw them: no sign is a letter, so a drawn board can be read back.
DRAWN_PREMIUMS = {"d": "'", "t": '"', "q": "^", "D": "-", "T": "=", "Q": "~"}
EMPTY_SIGNS = {*".-_·•*–—…", *DRAWN_PREMIUMS.values()}
_LONGEST_ROW = 1000


class Row(NamedTuple):
    codes: str
    blanks: list[int]


class RowReader:
    """Reads one row of a grid or of CGP. In CGP a number counts empty squares: 2AT1 is ..AT. in a grid."""

    def __init__(self, notation: Notation, is_cgp: bool) -> None:
        self._notation = notation
        # Bare CH is one tile, unless the row needs it to be two.
        readings = dict.fromkeys(map(tuple, (notation.speller.long_faces, notation.indivisible_faces)))
        self._patterns = list(map(self._square_pattern, readings))
        self._squares = dict.fromkeys(EMPTY_SIGNS, (EMPTY, False)) | {"…": (EMPTY * 3, False)}
        if is_cgp:
            for face in notation.tiles.code_of:  # a tile may be ' or ·, which only a grid needs for empty squares
                self._squares.pop(face, None)
            self._squares |= {str(count): (EMPTY * count, False) for count in range(1, 100)}

    def read(self, text: str, place: str, width: int) -> Row:
        """`place` names the row in a message."""
        if (known := self._squares.get(text)) and not known[1]:  # the whole row is one sign, such as CGP's 15
            return Row(known[0], [])
        check_length(text, place)
        row = self._row(self.signs(text), place)
        if len(row.codes) < width and len(self._patterns) > 1:
            other = self._row(self._patterns[1].findall(text), place)
            return other if len(other.codes) == width else row
        return row

    def signs(self, text: str) -> list[str]:
        """Each tile, sign and number in the text."""
        return self._patterns[0].findall(text)

    def _square_pattern(self, bare_faces: tuple[str, ...]) -> re.Pattern[str]:
        """Matches one tile, sign or number. The blank [?א] may be a bare ?א too, as a terminal draws it."""
        tiles = self._notation.tiles
        faces = [*bare_faces, *(face for face in tiles.code_of if len(face) == 1)]
        blanks = [re.escape(BLANK + face) for face in faces if not tiles.case.has_lower_case(face)]
        others = r"\[[^\[\]]{1,16}\]|[0-9]{1,2}|[^\s|,;]"
        return re.compile("|".join([*blanks, *map(self._in_any_case, bare_faces), others]))

    def _in_any_case(self, face: str) -> str:
        return "".join(f"(?:{re.escape(char)}|{re.escape(self._notation.tiles.case.lower(char))})" for char in face)

    def _row(self, signs: list[str], place: str) -> Row:
        codes, blanks = "", []
        for sign in signs:
            squares, is_blank = self._squares.get(sign) or self._tile(sign, place, len(codes))
            if is_blank:
                blanks.append(len(codes))
            codes += squares
        return Row(codes, blanks)

    def _tile(self, sign: str, place: str, column: int) -> tuple[str, bool]:
        notation, tiles = self._notation, self._notation.tiles
        typed, is_blank = tiles.read_blank(sign)
        face = "".join(map(notation.fold, typed))
        code = tiles.code_of.get(notation.speller.other_spellings.get(face, face) if len(face) > 1 else face)
        if code is None:
            square = f"{place}, column {column_name(column)}" if column < MAX_SIDE else place
            hint = f"; a blank on the board is {_how_to_write_a_blank(notation)}" if sign == BLANK else ""
            raise InputError(f"{quoted(sign)} at {square} is not a tile in the {tiles.name} set{hint}")
        if len(sign) == 1:  # remember single characters only, so that the table stays small
            self._squares[sign] = code, is_blank
        return code, is_blank


def _how_to_write_a_blank(notation: Notation) -> str:
    tiles = notation.tiles
    marked = [tiles.shown_as_blank[code] for face, code in tiles.code_of.items() if not tiles.case.has_lower_case(face)]
    return f"written with its tile, as {marked[0]}" if marked else "its letter in lower case"


row_reader = lru_cache(maxsize=64)(RowReader)


def position_of(rows: list[Row], places: list[str], game: Game) -> Position:
    """Refuses a board of another size than the game's."""
    height, width = len(game.layout), len(game.layout[0])
    widths = [len(row.codes) for row in rows]
    usual = max(set(widths), key=widths.count, default=0)
    if len(rows) != height or (usual != width and len(set(widths)) == 1):
        fitting = [name for name in bundled_names() if bundled_design(name).size == (len(rows), usual)]
        size = f"{counted(len(rows), 'row')} of {counted(usual, 'square')}"
        fault = f"the board has {size}, but the layout of {game.name} has {height} of {width}"
        raise InputError(fault, games_to_try(fitting))
    for place, found in zip(places, widths, strict=True):
        if found != width:
            raise InputError(f"{place} has {counted(found, 'square')}, but a row of {game.name} has {width}")
    blanks = frozenset((number, column) for number, row in enumerate(rows) for column in row.blanks)
    return Position(tuple(row.codes for row in rows), blanks)


def check_length(text: str, place: str) -> None:
    if len(text) > _LONGEST_ROW:
        raise InputError(f"{place} has {len(text):,} characters; the limit is {_LONGEST_ROW:,}")


def check_height(rows: int) -> None:
    """Refuse a huge board before any row is read. The margin allows for a grid's headings and borders."""
    if rows > 3 * MAX_SIDE:
        raise InputError(f"the board has {rows:,} rows; the limit is {MAX_SIDE}")
