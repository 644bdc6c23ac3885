"""A position as one line of CGP: BOARD RACKS SCORES ZEROS, and operations. Only the board is required."""

import re
from dataclasses import replace
from typing import NamedTuple

from wordindex._board.declared import declared_game
from wordindex._board.game import ENDINGS, MAX_BONUS, RACK_TILES, Game
from wordindex._board.game_files import MAX_LEAST_BAG, GameChoice, choose_game
from wordindex._board.position import Position
from wordindex._board.squares import check_height, position_of, row_reader
from wordindex._errors import InputError
from wordindex._text import listed, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import TileSet

_SCORES_AND_ZEROS = re.compile(r"(?:[-+]?\d*(?:/[-+]?\d*)+|\d+)(?:\s+\d+)?(?:[\s;]+|$)")
_OPERATION = re.compile(r"-?[a-z][a-z\d_-]*(?:[\s;]|$)")
_COMMAND = re.compile(r"\A\s*cgp\s+", re.IGNORECASE)  # MAGPIE writes it in front
# The operations that bear on the moves, as "bb 35;" or as MAGPIE's "-bb 35".
# `ending` and `layout` are this program's own.
_NAME = r"(bb|bdn|ending|etl|layout|ld|var)(?![^\s;])"
_SETTING = re.compile(rf"(?:^|;)\s*{_NAME}([^;]*)|(?<![^\s;])-{_NAME}\s*([^\s;]*)")


class Cgp(NamedTuple):
    """The fields, as written."""

    board: str
    rack: str  # of the player who is to move
    settings: dict[str, str]  # by operation

    def game(self, tiles: TileSet, game: GameChoice, layout: str | None) -> Game:
        """The game that the line names. `game` is the user's choice, which overrules all but its `etl`."""
        board, variant, tile_set = (self.settings.get(name, "") for name in ("bdn", "var", "ld"))
        named = declared_game(tiles, game, board=board, variant=variant, tile_set=tile_set)
        chosen = choose_game(tiles, named, self.layout(tiles, game) if layout is None else layout)
        if "etl" in self.settings:
            least = self._number("etl", "the least bag for an exchange", MAX_LEAST_BAG)
            chosen = replace(chosen, least_bag_to_exchange=least)
        if "bb" in self.settings:
            bonus = self._number("bb", "the bonus", MAX_BONUS)
            chosen = replace(chosen, bingo_bonus=bonus) if game is None else chosen
        if (ending := self.settings.get("ending")) and game is None:
            if ending not in ENDINGS:
                raise InputError(f"in CGP the ending must be {listed(ENDINGS, 'or')}, not {quoted(ending)}")
            chosen = replace(chosen, ending=ending)
        return chosen

    def _number(self, name: str, meaning: str, most: int) -> int:
        if not re.fullmatch("[0-9]{1,4}", value := self.settings[name]) or int(value) > most:
            raise InputError(f"in CGP {meaning}, {name}, must be a whole number from 0 to {most}, not {quoted(value)}")
        return int(value)

    def layout(self, tiles: TileSet, game: GameChoice) -> str | None:
        """The line's own premium squares, unless the user chose another `game` than the one that they are for."""
        if "layout" not in self.settings:
            return None
        named = self.settings.get("bdn") or choose_game(tiles).name
        return self.settings["layout"] if game is None or str(game).lower() == named.lower() else None

    def position(self, notation: Notation, game: Game) -> Position:
        texts = self.board.removesuffix("/").split("/")
        check_height(len(texts))
        places, reader = [f"row {number}" for number in range(1, len(texts) + 1)], row_reader(notation, True)
        rows = [reader.read(text, place, len(game.layout[0])) for text, place in zip(texts, places, strict=True)]
        return position_of(rows, places, game)


def is_cgp(line: str) -> bool:
    return "/" in _first_field(_COMMAND.sub("", line))[0]


def read_cgp(line: str) -> Cgp:
    board, rest = _first_field(_COMMAND.sub("", line))
    racks, after_racks = _first_field(rest)
    has_scores = "/" in _first_field(after_racks)[0] and racks.lstrip("-") != "layout"
    if "/" not in racks and _starts_operations(rest) and not has_scores:
        racks, after_racks = "", rest  # the operations come straight after the board
    counts = _SCORES_AND_ZEROS.match(after_racks)
    operations = after_racks[counts.end() if counts else 0 :]
    if operations and not (counts or _starts_operations(operations) or ("/" in racks and _OPERATION.match(operations))):
        raise InputError(f"in CGP the racks are followed by the scores, as 0/0, and not by {quoted(operations)}")
    return Cgp(board, racks.partition("/")[0], _settings(operations))


def _starts_operations(text: str) -> bool:
    """Whether operations start here. It takes a semicolon or a dash, as a rack in lower case looks like a name."""
    return bool(_OPERATION.match(text)) and (";" in text or text.startswith("-"))


def _settings(operations: str) -> dict[str, str]:
    settings: dict[str, str] = {}
    for match in _SETTING.finditer(operations):
        name, value = match[1] or match[3], (match[2] or match[4] or "").strip()
        if not value:
            raise InputError(f"in CGP the operation {name} needs a value")
        if settings.setdefault(name, value) != value:
            raise InputError(f"the CGP gives {name} twice, as {quoted(settings[name])} and as {quoted(value)}")
    return settings


def operations_for(played: Game, tiles: TileSet, game: GameChoice = None, with_layout: bool = True) -> str:
    """What a line of CGP must say to be read as this game again, such as " bdn crossplay; bb 35;".

    If the user will choose the `game` again, only `etl` is needed, since that choice overrules the others.
    """
    base, least = choose_game(tiles, played.base), played.least_bag_to_exchange
    etl = "" if least == base.least_bag_to_exchange else f" etl {least};"
    if game is not None:
        return etl
    return "".join(
        [
            "" if base.name == choose_game(tiles).name else f" bdn {base.name};",
            "" if played.bingo_bonus == base.bingo_bonus else f" bb {played.bingo_bonus};",
            etl,
            "" if played.ending == base.ending else f" ending {played.ending};",
            f" layout {'/'.join(played.layout)};" if with_layout and played.layout != base.layout else "",
        ]
    )


def rack_codes(rack: str, notation: Notation) -> str:
    """A rack's codes. CH without brackets is a C and an H, unless the rack would then be too long."""
    codes = notation.rack(rack)
    if len(codes) > RACK_TILES and "[" not in rack and (faces := notation.speller.long_faces):
        return notation.rack(re.sub("|".join(map(re.escape, faces)), r"[\g<0>]", rack))
    return codes


def _first_field(text: str) -> tuple[str, str]:
    first, rest, *_ = *text.split(maxsplit=1), "", ""
    return first, rest
