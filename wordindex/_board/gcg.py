"""A GCG record as a source of a game and of positions."""

import re
from contextlib import suppress

from wordindex._board import rules
from wordindex._board.declared import declared_game
from wordindex._board.game import Game
from wordindex._board.game_files import GameChoice, bundled_design, bundled_names, choose_game
from wordindex._board.gcg_events import Record, fault
from wordindex._board.position import Position
from wordindex._board.replay import RecordedTurn, Replay
from wordindex._deadline import check_deadline
from wordindex._errors import InputError, Option
from wordindex._text import counted, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import TileSet

_SIGN_OF_GCG = re.compile(r"^[ \t]*(>.*:|#(player[1-4]|rack[1-4]|character-encoding)\b)", re.MULTILINE | re.IGNORECASE)
_FEWEST_TELLING_PLAYS = 3  # with fewer, one miscount could look like another game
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
            conflict = f"{quoted(value)} is of {named}, but an earlier line names {chosen}"
            raise fault(line, conflict, "; choose with ", Option("game"))
        chosen = chosen or named
    return chosen


def replayed(record: Record, notation: Notation, game: GameChoice, layout: str | None = None) -> tuple[Game, Replay]:
    """Play the record through. The game is the user's choice, else the record's, else one that fits its scores."""
    named = game_of(record, notation.tiles, game)
    chosen = choose_game(notation.tiles, named, layout)
    replay = Replay(record, notation, chosen)
    plays = [turn for turn in replay.turns if turn.placement]
    if named is None and layout is None and len(plays) >= _FEWEST_TELLING_PLAYS and not scores_fit(plays, chosen):
        others = games_that_fit(plays, chosen, notation.tiles)
        if len(others) == 1:
            return others[0], Replay(record, notation, others[0])
    return chosen, replay


def scores_fit(turns: list[RecordedTurn], game: Game) -> bool:
    """Whether most plays score what the record says. Players miscount, so a few may differ in the right game too."""
    check_deadline()
    agree = [rules.score(game, turn.position, turn.placement) == turn.event.score for turn in turns if turn.placement]
    return not agree or sum(agree) > len(agree) / 2


def games_that_fit(turns: list[RecordedTurn], like: Game, tiles: TileSet) -> list[Game]:
    """The bundled games that give the recorded scores, of those whose board has the same size."""
    games = []
    for name in bundled_names():
        if bundled_design(name).size == (len(like.layout), len(like.layout[0])):
            with suppress(InputError):  # it has no values for these tiles
                games.append(choose_game(tiles, name))
    return [game for game in games if scores_fit(turns, game)]


def position_in(record: Record, replay: Replay, turn: int | None) -> tuple[Position, str]:
    """The position before a turn, counted from 1, or at the end; and as much of the mover's rack as is given."""
    if turn is not None:
        if type(turn) is not int or not 1 <= turn <= len(replay.turns) + 1:
            raise InputError(f"there is no turn {quoted(turn)}: the record has {counted(len(replay.turns), 'turn')}")
        if turn <= len(replay.turns):
            return replay.turns[turn - 1].position, replay.turns[turn - 1].rack
    line, rack = record.last_racks.get(record.next_seat(), (0, ""))
    try:
        return replay.position, replay.rack(line, rack)
    except InputError as cause:
        raise fault(line, cause) from None
