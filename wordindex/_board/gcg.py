"""A GCG record as a source of a game and of positions."""

import re

from wordindex._board.declared import declared_game
from wordindex._board.game import Game
from wordindex._board.game_files import GameChoice
from wordindex._board.gcg_events import Record, fault
from wordindex._board.position import Position
from wordindex._board.replay import Replay
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._text import counted, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import TileSet

_SIGN_OF_GCG = re.compile(r"^[ \t]*(>.*:|#(player[1-4]|rack[1-4]|character-encoding)\b)", re.MULTILINE | re.IGNORECASE)
_SUBJECTS = {"board-layout": "board", "game-type": "variant", "tile-distribution": "tile_set", "tile-set": "tile_set"}


def is_gcg(text: str) -> bool:
    return bool(_SIGN_OF_GCG.search(text))


def game_of(record: Record, tiles: TileSet, game: GameChoice) -> GameChoice:
    """The user's `game`, or else the one that the record names. Other rules and other tiles are refused."""
    chosen = game
    for line, pragma, value in record.declarations:
        check_deadline()
        try:
            named = declared_game(tiles, game, **{_SUBJECTS[pragma]: value})
        except InputError as cause:
            raise fault(line, cause) from None
        if named and chosen and named != chosen:
            raise fault(line, f"{quoted(value)} is of {named}, but an earlier line names {chosen}; choose with --game")
        chosen = chosen or named
    return chosen


def position_in(record: Record, notation: Notation, game: Game, turn: int | None) -> tuple[Position, str]:
    """The position before a turn, counted from 1, or at the end; and as much of the mover's rack as is given."""
    replay = Replay(record, notation, game)
    if turn is not None:
        if type(turn) is not int or not 1 <= turn <= len(replay.turns) + 1:
            raise InputError(f"there is no turn {quoted(turn)}: the record has {counted(len(replay.turns), 'turn')}")
        if turn <= len(replay.turns):
            return replay.turns[turn - 1].position, replay.turns[turn - 1].rack
    line, rack = record.last_racks.get(record.next_seat(), (0, ""))
    try:
        return replay.position, replay.rack(rack)
    except InputError as cause:
        raise fault(line, cause) from None
