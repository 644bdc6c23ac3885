"""Games from TOML files: the bundled ones and users' own. docs/boards.md gives the format.

A new bundled game is a file in data/. Its [values] give the points in each language, by the name of its tile set.
Its bag_size is a number, a table of them by language, or "unknown"; without one, the bag is the tile set's.
Its [counts] give the tiles of the bag in each language. `leaves_of` names another game whose leave values it shares.
Its least_bag_to_exchange may be a table by language too. Without that or an ending, it has those of its base.
"""

import os
import re
import tomllib
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from wordindex._board.game import ENDINGS, GOING_OUT, LETTER_FACTORS, MAX_BONUS, PLAIN, RACK_TILES, WORD_FACTORS, Game
from wordindex._board.position import column_name
from wordindex._errors import Advice, InputError, Message, Option, about, joined
from wordindex._text import counted, listed, printable, quoted
from wordindex._tiles.tile_set import BLANK, TileSet

MIN_SIDE = 2
MAX_SIDE = 26  # columns are named A to Z
MAX_LEAST_BAG = 9999  # as much as CGP's etl can say
_DATA = Path(__file__).parent / "data"
_SIGNS = PLAIN + "".join(LETTER_FACTORS | WORD_FACTORS)
_KEYS = ("layout", "base", "bingo_bonus", "least_bag_to_exchange", "ending")
_GAME_TILE_SETS = {"super": "english", "wwf": "english"}  # tile sets named for a game, and their language

GameChoice = str | os.PathLike[str] | None


class Design(NamedTuple):
    """A game as its file has it, before there is a language to play it in."""

    name: str
    description: str
    layout: tuple[str, ...]
    base: str | None  # the bundled game whose tile values it uses; None means the tile set's own values
    bingo_bonus: int | None  # None means that the game takes this from its base game
    bag: str | None  # the bundled game whose bag it uses; None means the tile set's own bag
    least_bag_to_exchange: int | None = None  # None, here and below, means the rule of the game whose bag it uses
    ending: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        return len(self.layout), len(self.layout[0])

    def as_dict(self) -> dict[str, Any]:
        """`languages` is None if any tile set will do. `bingo_bonus` is None if the tile set's bonus applies."""
        base = _bundled_file(self.base) if self.base else {}
        return {
            "name": self.name,
            "rows": self.size[0],
            "columns": self.size[1],
            "bingo_bonus": base.get("bingo_bonus") if self.bingo_bonus is None else self.bingo_bonus,
            "languages": None if self.base in (None, "scrabble") else sorted(base["values"]),
            "description": self.description,
            "layout": list(self.layout),
        }


def choose_game(tiles: TileSet, game: GameChoice = None, layout: str | None = None) -> Game:
    """`game` is a bundled game's name or a file; None picks the game of these tiles. `layout` joins its rows with /."""
    with about("game"):
        chosen = _played_with(tiles, load_design(_own_game(tiles) if game is None else game))
    if layout is None:
        return chosen
    if not isinstance(layout, str):
        raise InputError(f"the layout must be text with a / between its rows, not {quoted(layout)}", option="layout")
    with about("layout"):
        return replace(chosen, layout=_check_layout(re.split(r"\s*[/\n]", layout.strip().strip("/"))))


def language_of(tiles: TileSet) -> str:
    return _GAME_TILE_SETS.get(tiles.name, tiles.name)


@cache
def bundled_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _DATA.glob("*.toml")))


def bundled_design(name: str) -> Design:
    """A bundled game by name. It never opens a user's file, so the server may call it with any text."""
    if name.lower() not in bundled_names():
        raise InputError(f"{quoted(name)} is not one of the games: {', '.join(bundled_names())}", option="game")
    given = _bundled_file(name := name.lower())
    return Design(name, given["description"], tuple(given["layout"]), given.get("base", name), None, name)


def load_design(game: str | os.PathLike[str]) -> Design:
    if isinstance(game, str) and game.lower() in bundled_names():
        return bundled_design(game)
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"a game must be a name or a path, not {quoted(game)}")
    from wordindex._files.toml_file import read_toml

    source = os.fsdecode(game)
    file_name = f"game {printable(source)}"
    try:
        with open(source, "rb") as file:
            given = read_toml(file, file_name)
    except (OSError, ValueError):
        choices = ", ".join(bundled_names())
        raise InputError(f"{quoted(source)} is neither a readable file nor one of the games: {choices}") from None
    try:
        return _check_design(printable(Path(source).stem), given)
    except InputError as fault:
        raise InputError(f"{file_name}: {fault}") from None


@cache
def _bundled_file(name: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / f"{name}.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=64)
def _played_with(tiles: TileSet, design: Design) -> Game:
    if design.base in (None, "wwf" if tiles.name == "wwf" else "scrabble"):  # the tiles are this game's own
        points, bonus = tiles.points, tiles.bingo_bonus
    else:
        base = _bundled_file(design.base)
        points, bonus = _points(tiles, design.name, base["values"]), base["bingo_bonus"]
    bonus = bonus if design.bingo_bonus is None else design.bingo_bonus
    bundled = design.bag or _own_game(tiles)
    least = design.least_bag_to_exchange
    return Game(
        name=design.name,
        layout=design.layout,
        bingo_bonus=bonus,
        points=points,
        bag_size=_bag_size(tiles, design),
        bag=_bag(tiles, bundled),
        base=bundled,
        leaves_of=_bundled_file(bundled).get("leaves_of", bundled),
        least_bag_to_exchange=_rule(tiles, bundled, "least_bag_to_exchange", RACK_TILES) if least is None else least,
        ending=design.ending or _rule(tiles, bundled, "ending", GOING_OUT),
    )


def _rule(tiles: TileSet, game: str, key: str, usual: object) -> Any:
    """What a bundled game, or else its base, says for the language of these tiles."""
    given = _bundled_file(game)
    rule = given.get(key, _bundled_file(given.get("base", game)).get(key, usual))
    return rule.get(language_of(tiles), usual) if isinstance(rule, dict) else rule


def _own_game(tiles: TileSet) -> str:
    return tiles.name if tiles.name in _GAME_TILE_SETS else "scrabble"


def _bag(tiles: TileSet, game: str) -> dict[str, int] | None:
    if game == _own_game(tiles):
        return tiles.counts | {BLANK: tiles.blanks}
    written = _bundled_file(game).get("counts", {}).get(language_of(tiles), "")
    by_face = {face: int(count) for face, count in re.findall(r"([^\d ]+)(\d+)", written)}
    if not by_face or by_face.keys() - {*tiles.code_of, BLANK}:
        return None
    return {code: by_face.get(face, 0) for face, code in tiles.code_of.items()} | {BLANK: by_face[BLANK]}


def games_to_try(names: list[str]) -> str:
    """The end of a message, such as "; try --game super". It is empty if there are no names."""
    return Message("; try ", joined(" or ", (Option("game", name) for name in names))) if names else ""


def _bag_size(tiles: TileSet, design: Design) -> int | None:
    size = _bundled_file(design.bag).get("bag_size") if design.bag else None
    if isinstance(size, dict):
        size = size.get(language_of(tiles))
    return None if size == "unknown" else size or sum(tiles.counts.values()) + tiles.blanks


def _points(tiles: TileSet, game: str, values: dict[str, str]) -> dict[str, int]:
    written = values.get(language_of(tiles), "")
    by_face = {face: int(points) for face, points in re.findall(r"([^\d ]+)(\d+)", written)}
    # A letter with no tile in the bag is only ever a blank, so it needs no value.
    if not by_face or any(tiles.counts[code] and face not in by_face for face, code in tiles.code_of.items()):
        raise InputError(
            f"the game {game} has no values for this lexicon's {tiles.name} tiles, only for the bundled"
            f" {listed(sorted(values))} tiles; ",
            Option("game", "scrabble"),
            " takes any tiles",
            Advice(own_file := ", and so does a game file with no base, on any layout", python=own_file),
        )
    return {code: by_face.get(face, 0) for face, code in tiles.code_of.items()} | {BLANK: 0}


def _check_design(name: str, given: dict[str, Any]) -> Design:
    for key in given:
        if key not in _KEYS:
            raise InputError(f"unknown key {quoted(key)}; the keys are {', '.join(_KEYS)}")
    layout, base, bonus, least, ending = map(given.get, _KEYS)
    if not isinstance(layout, list) or not all(isinstance(row, str) for row in layout):
        raise InputError('layout must be a list of rows in quotes, as ["T.d", ".D.", "d.T"]')
    if base is not None and not (isinstance(base, str) and base.lower() in bundled_names()):
        raise InputError(f"base must be one of the games: {', '.join(bundled_names())}")
    if bonus is not None and not (type(bonus) is int and 0 <= bonus <= MAX_BONUS):
        raise InputError(f"bingo_bonus must be a whole number from 0 to {MAX_BONUS}")
    if least is not None and not (type(least) is int and 0 <= least <= MAX_LEAST_BAG):
        raise InputError(f"least_bag_to_exchange must be a whole number from 0 to {MAX_LEAST_BAG}")
    if ending is not None and ending not in ENDINGS:
        raise InputError(f"ending must be {listed(list(map(quoted, ENDINGS)), 'or')}")
    values_of, bag = (bundled_design(base).base, base.lower()) if base else (None, None)
    return Design(name, "", _check_layout(layout), values_of, bonus, bag, least, ending)


def _check_layout(given: list[str]) -> tuple[str, ...]:
    rows = tuple("".join(row.split()) for row in given)
    limits = f"a board has {MIN_SIDE} to {MAX_SIDE}"
    if not MIN_SIDE <= len(rows) <= MAX_SIDE:
        raise InputError(f"the layout has {counted(len(rows), 'row')}; {limits}")
    width = max(map(len, rows), key=list(map(len, rows)).count)  # the commonest, so that an error names the odd row
    for number, row in enumerate(rows, 1):
        if not MIN_SIDE <= len(row) <= MAX_SIDE:
            raise InputError(f"row {number} of the layout has {counted(len(row), 'square')}; {limits}")
        if len(row) != width:
            raise InputError(f"row {number} of the layout has {len(row)} squares, where others have {width}")
        if rest := row.lstrip(_SIGNS):
            square = f"row {number}, column {column_name(len(row) - len(rest))}"
            raise InputError(f"{quoted(rest[0])} at {square} of the layout is not one of the signs {' '.join(_SIGNS)}")
    return rows
