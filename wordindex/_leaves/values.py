"""Which leave values a lexicon has for a game. This module loads NumPy."""

import shlex
from functools import cache, lru_cache
from pathlib import Path

from wordindex._board import rules
from wordindex._board.game import RACK_TILES, Game
from wordindex._board.game_files import GameChoice, choose_game
from wordindex._errors import Advice, InputError, Message
from wordindex._leaves.model import LeaveValues, read_model, read_stored
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage import lookups
from wordindex._storage.database import DamageError
from wordindex._text import quoted
from wordindex._tiles.tile_files import load_tile_set
from wordindex._tiles.tile_set import TileSet

SHIPPED = Path(__file__).parent / "data"
_ENGLISH_TILE_SETS = ("english", "wwf", "super")


def values_for(lexicon: Snapshot, game: Game) -> LeaveValues | None:
    """The values learned for the lexicon with its present tiles, or else those that ship for English."""
    if row := lookups.leave_values(lexicon.database, lexicon.name, game.leaves_of):
        if not (learned := read_stored(*row)):
            fault = f"{lexicon.database.name} is damaged: the leave values of {lexicon.name} cannot be read"
            raise DamageError(fault, Message(_learning(lexicon, game), " replaces them"))
        if learned.kinds.tiles.plays_like(lexicon.tiles):
            return learned
    return _shipped(game.leaves_of) if _is_english(lexicon.tiles) else None


def required_values(lexicon: Snapshot, game: Game) -> LeaveValues:
    if values := values_for(lexicon, game):
        return values
    learn = _learning(lexicon, game)
    raise InputError(f"{lexicon.name} has no leave values for {game.leaves_of}; ", learn, " works them out")


def valued_leaves(lexicon: Snapshot, leaves: list[str], game: GameChoice) -> list[tuple[str, float]]:
    """Each leave that a user typed, as moves show it, with its value."""
    kept = [_read_leave(lexicon, leave) for leave in leaves]
    values = required_values(lexicon, choose_game(lexicon.tiles, game)).values(kept)
    return list(zip(map(lexicon.tiles.shown, kept), values.tolist(), strict=True))


def _read_leave(lexicon: Snapshot, text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"a leave must be text, not {quoted(text)}")
    codes = lexicon.notation.rack(text) if text.strip() else ""
    if len(codes) > RACK_TILES:
        raise InputError(f"the leave {quoted(text)} has {len(codes)} tiles; a rack holds {RACK_TILES}")
    return rules.leave(codes, "")


def _learning(lexicon: Snapshot, game: Game) -> Advice:
    return Advice(
        command := f"`wordindex leaves learn --lexicon {shlex.quote(lexicon.name)} --game {game.leaves_of}`",
        python="`Lexicon.learn_leaves`",
        http=f"{command}, on the server,",
    )


@lru_cache(maxsize=32)
def _is_english(tiles: TileSet) -> bool:
    """Whether these are the English tiles. The name cannot tell, since a user's own file may have it too."""
    return tiles.name in _ENGLISH_TILE_SETS and tiles.plays_like(load_tile_set(tiles.name))


@cache
def _shipped(game: str) -> LeaveValues | None:
    path = SHIPPED / f"{game}.json"
    return read_model(path.read_text("utf-8"), load_tile_set("english")) if path.exists() else None
