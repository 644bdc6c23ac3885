"""A position as one line of CGP: BOARD RACKS SCORES ZEROS, and operations. Only the board is required."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from wordindex._board.declared import declared_game
from wordindex._board.game import ENDINGS, MAX_BONUS, RACK_TILES, Game
from wordindex._board.game_files import GameChoice, bundled_names, choose_game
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
    exchange_rule: str  # such as " etl 1;". It is checked only if exchanges are listed, as no score depends on it

    def game(self, tiles: TileSet, game: GameChoice, layout: str | None) -> Game:
        """The game that the line names. `game` is the user's choice, which overrules its board and its bonus."""
        board, variant, tile_set = (self.settings.get(name, "") for name in ("bdn", "var", "ld"))
        named = declared_game(tiles, game, board=board, variant=variant, tile_set=tile_set)
        chosen = choose_game(tiles, named, self.layout(tiles, game) if layout is None else layout)
        if (ending := self.settings.get("ending")) and game is None:
            if ending not in ENDINGS:
                raise InputError(f"in CGP the ending must be {listed(ENDINGS, 'or')}, not {quoted(ending)}")
            chosen = replace(chosen, ending=ending)
        if (bonus := self.settings.get("bb")) is None:
            return chosen
        if not re.fullmatch("[0-9]{1,4}", bonus) or int(bonus) > MAX_BONUS:
            raise InputError(f"in CGP the bonus, bb, must be a whole number from 0 to {MAX_BONUS}, not {quoted(bonus)}")
        return replace(chosen, bingo_bonus=int(bonus)) if game is None else chosen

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
    given = [(match[1] or match[3], (match[2] or match[4] or "").strip()) for match in _SETTING.finditer(operations)]
    exchange_rule = "".join(f" etl {value};" for name, value in dict.fromkeys(given) if name == "etl")
    return Cgp(board, racks.partition("/")[0], _settings([each for each in given if each[0] != "etl"]), exchange_rule)


def least_bag_to_exchange(exchange_rule: str) -> int:
    if not exchange_rule:
        return RACK_TILES
    if not (rule := re.fullmatch(" etl ([0-9]{1,4});", exchange_rule)):
        raise InputError(f"in CGP etl must be one whole number of tiles, not {quoted(exchange_rule.strip())}")
    return int(rule[1])


def _starts_operations(text: str) -> bool:
    """Whether operations start here. It takes a semicolon or a dash, as a rack in lower case looks like a name."""
    return bool(_OPERATION.match(text)) and (";" in text or text.startswith("-"))


def _settings(given: list[tuple[str, str]]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for name, value in given:
        if not value:
            raise InputError(f"in CGP the operation {name} needs a value")
        if settings.setdefault(name, value) != value:
            raise InputError(f"the CGP gives {name} twice, as {quoted(settings[name])} and as {quoted(value)}")
    return settings


def operations_for(
    played: Game, tiles: TileSet, game: GameChoice = None, exchange_rule: str = "", with_layout: bool = True
) -> str:
    """What a line of CGP must say to be read as this game again, with a position's own `exchange_rule`.

    If the user will choose the `game` again, only that rule is needed.
    """
    if game is not None or played is (usual := choose_game(tiles)):
        return exchange_rule
    base, least = _bundled_base(played, tiles), played.least_bag_to_exchange
    return "".join(
        [
            "" if base.name == usual.name else f" bdn {base.name};",
            "" if played.bingo_bonus == base.bingo_bonus else f" bb {played.bingo_bonus};",
            exchange_rule or ("" if least == base.least_bag_to_exchange else f" etl {least};"),
            "" if played.ending == base.ending else f" ending {played.ending};",
            f" layout {'/'.join(played.layout)};" if with_layout and played.layout != base.layout else "",
        ]
    )


def _bundled_base(played: Game, tiles: TileSet) -> Game:
    """The bundled game with the same tile values and bag. The name cannot tell, as a user's file may have any."""
    usual = choose_game(tiles)
    for name in sorted(bundled_names(), key=lambda name: (name != played.name, name != usual.name)):
        with suppress(InputError):  # it has no values for these tiles
            base = choose_game(tiles, name)
            if all(getattr(base, fact) == getattr(played, fact) for fact in ("points", "bag", "bag_size", "leaves_of")):
                return base
    return usual


def rack_codes(rack: str, notation: Notation) -> str:
    """A rack's codes. CH without brackets is a C and an H, unless the rack would then be too long."""
    codes = notation.rack(rack)
    if len(codes) > RACK_TILES and "[" not in rack and (faces := notation.speller.long_faces):
        return notation.rack(re.sub("|".join(map(re.escape, faces)), r"[\g<0>]", rack))
    return codes


def _first_field(text: str) -> tuple[str, str]:
    first, rest, *_ = *text.split(maxsplit=1), "", ""
    return first, rest
