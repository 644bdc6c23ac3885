"""From what a position or a record says of itself (its board, variant and tile set) to the game to play."""

import re

from wordindex._board.game_files import GameChoice, bundled_names, language_of
from wordindex._errors import InputError, Option
from wordindex._text import quoted
from wordindex._tiles.tile_set import TileSet

# What macondo and MAGPIE call the bundled games' boards, as `_key` writes them.
_BOARDS = {
    "crosswordgame": "scrabble",
    "standard": "scrabble",
    "standard15": "scrabble",
    "supercrosswordgame": "super",
    "standard21": "super",
    "crossplaygame": "crossplay",
}
# The variants with the usual rules, and the game that each implies, if any.
_VARIANTS = {"classic": None, "classicsuper": "super"}


def declared_game(
    tiles: TileSet, game: GameChoice, *, board: str = "", variant: str = "", tile_set: str = ""
) -> GameChoice:
    """The game to pass to `choose_game`. `game` is the user's choice, which overrules the board.

    Other rules, other tiles than the lexicon's, and an unknown board are refused.
    """
    if variant and _key(variant) not in _VARIANTS:
        raise InputError(f"the variant {quoted(variant)} is not supported; only the classic rules are")
    of_tiles = _game_of_tile_set(tiles, tile_set) if tile_set else None
    if game is not None:
        return game
    of_board = _game_of_board(board) if board else None
    named = [name for name in (of_board, _VARIANTS.get(_key(variant)), of_tiles) if name]
    if len(set(named)) > 1:
        games = " and ".join(dict.fromkeys(named))
        raise InputError(
            f"the board, variant and tile set belong to different games, {games}; choose one with ", Option("game")
        )
    return named[0] if named else None


def _game_of_board(board: str) -> str:
    known = _BOARDS | {_key(name): name for name in bundled_names()}
    if _key(board) not in known:
        choices = ", ".join(bundled_names())
        unknown = f"the board {quoted(board)} is not known"
        raise InputError(unknown, "; choose a game with ", Option("game"), f": {choices}, or a file")
    return known[_key(board)]


def _game_of_tile_set(tiles: TileSet, tile_set: str) -> str | None:
    """A tile set is named by a language, a game or both: "english", "English set", "wwf" or "english_super"."""
    if _key(tile_set) == _key(tiles.name):
        return None
    words = set(re.findall(r"[^\W_]+", tile_set.casefold())) - {"set"}
    games = words & set(bundled_names())
    if len(games) > 1 or (words - games or {"english"}) != {language_of(tiles)}:
        raise InputError(f"the tile set {quoted(tile_set)} is named, but this lexicon has {tiles.name} tiles")
    return games.pop() if games else None


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
