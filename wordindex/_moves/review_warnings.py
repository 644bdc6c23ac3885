"""Signs that a game is being reviewed with other words, or on another board, than it was played with."""

import re
from collections.abc import Iterator
from contextlib import suppress

from wordindex._board import rules
from wordindex._board.game import Game
from wordindex._board.game_files import bundled_design, bundled_names, choose_game
from wordindex._board.gcg_events import Record
from wordindex._board.replay import RecordedTurn
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._text import listed, quoted
from wordindex._tiles.tile_set import TileSet


def warnings_about(record: Record, turns: list[RecordedTurn], lexicon: Snapshot, game: Game) -> Iterator[str]:
    if record.lexicon and _plain_name(record.lexicon) != _plain_name(lexicon.name):
        yield (
            f"The record names the lexicon {quoted(record.lexicon)}, but is reviewed with {quoted(lexicon.name)}:"
            " a word may be valid in only one of them."
        )
    if not _scores_fit(turns, game):
        if others := [other.name for other in _games_of_size(game, lexicon.tiles) if _scores_fit(turns, other)]:
            yield f"The recorded scores fit the game {listed(others, 'or')}, and not {game.name}."
        elif sum(turn.placement is not None for turn in turns) > 1:
            yield f"Most scores differ from those of {game.name}: the game may have had another board or other values."


def _plain_name(name: str) -> str:
    """A lexicon's name without case, punctuation or century, so that NWL2023 and nwl-23 are the same."""
    return re.sub(r"20(?=\d\d$)", "", re.sub(r"[\W_]", "", name.casefold()))


def _scores_fit(turns: list[RecordedTurn], game: Game) -> bool:
    """Whether most plays score what the record says. Players miscount, so a few may differ in the right game too."""
    check_deadline()
    agree = [rules.score(game, turn.position, turn.placement) == turn.event.score for turn in turns if turn.placement]
    return not agree or sum(agree) > len(agree) / 2


def _games_of_size(game: Game, tiles: TileSet) -> Iterator[Game]:
    for name in bundled_names():
        if bundled_design(name).size == (len(game.layout), len(game.layout[0])):
            with suppress(InputError):  # it has no values for these tiles
                yield choose_game(tiles, name)
