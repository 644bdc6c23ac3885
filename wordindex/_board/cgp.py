"""A position as one line of CGP: BOARD RACKS SCORES ZEROS, and operations. Only the board is required."""

import re
from typing import NamedTuple

from wordindex._board.game import MAX_BONUS, RACK_TILES, Game
from wordindex._board.position import Position
from wordindex._board.squares import check_height, position_of, row_reader
from wordindex._errors import InputError
from wordindex._text import quoted
from wordindex._tiles.notation import Notation

_SCORES_AND_ZEROS = re.compile(r"(?:[-+]?\d*(?:/[-+]?\d*)+|\d+)(?:\s+\d+)?(?:[\s;]+|$)")
_OPERATION = re.compile(r"[a-z][a-z\d_-]*(?:[\s;]|$)")
_BONUS = re.compile(r"(?:^|;)\s*bb\s([^;]*)")


class Cgp(NamedTuple):
    position: Position
    rack: str  # the mover's, as written
    bingo_bonus: int | None
    board: str  # as written


def is_cgp(line: str) -> bool:
    return "/" in _first_field(line)[0]


def read_cgp(line: str, notation: Notation, game: Game) -> Cgp:
    board, rest = _first_field(line)
    racks, after_racks = _first_field(rest)
    if "/" not in racks and ";" in rest and _OPERATION.match(racks) and "/" not in _first_field(after_racks)[0]:
        racks, after_racks = "", rest  # the operations come straight after the board
    counts = _SCORES_AND_ZEROS.match(after_racks)
    operations = after_racks[counts.end() if counts else 0 :]
    if operations and not counts and not (_OPERATION.match(operations) and ("/" in racks or ";" in operations)):
        raise InputError(f"in CGP the racks are followed by the scores, as 0/0, and not by {quoted(operations)}")

    texts = board.removesuffix("/").split("/")
    check_height(len(texts))
    places, reader = [f"row {number}" for number in range(1, len(texts) + 1)], row_reader(notation, True)
    rows = [reader.read(text, place, len(game.layout[0])) for text, place in zip(texts, places, strict=True)]
    return Cgp(position_of(rows, places, game), racks.partition("/")[0], _bonus(operations), board)


def _bonus(operations: str) -> int | None:
    if not (given := _BONUS.search(operations)):
        return None
    if not re.fullmatch("[0-9]{1,4}", bonus := given[1].strip()) or int(bonus) > MAX_BONUS:
        raise InputError(f"in CGP the bonus, bb, must be a whole number from 0 to {MAX_BONUS}, not {quoted(bonus)}")
    return int(bonus)


def rack_codes(rack: str, notation: Notation) -> str:
    """A rack's codes. CH without brackets is a C and an H, unless the rack would then be too long."""
    codes = notation.rack(rack)
    if len(codes) > RACK_TILES and "[" not in rack and (faces := notation.speller.long_faces):
        return notation.rack(re.sub("|".join(map(re.escape, faces)), r"[\g<0>]", rack))
    return codes


def _first_field(text: str) -> tuple[str, str]:
    first, rest, *_ = *text.split(maxsplit=1), "", ""
    return first, rest
