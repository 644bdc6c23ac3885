"""Signs that a game is being reviewed with other words, or on another board, than it was played with."""

import re
from collections.abc import Iterator

from wordindex._board.game import Game
from wordindex._board.gcg import games_that_fit, scores_fit
from wordindex._board.gcg_events import Record
from wordindex._board.replay import RecordedTurn
from wordindex._lexicons.snapshot import Snapshot
from wordindex._text import listed, quoted


def warnings_about(record: Record, turns: list[RecordedTurn], lexicon: Snapshot, game: Game) -> Iterator[str]:
    if record.lexicon and _plain_name(record.lexicon) != _plain_name(lexicon.name):
        yield (
            f"The record names the lexicon {quoted(record.lexicon)}, but is reviewed with {quoted(lexicon.name)}:"
            " a word may be valid in only one of them."
        )
    if not scores_fit(turns, game):
        if others := [other.name for other in games_that_fit(turns, game, lexicon.tiles)]:
            yield f"The recorded scores fit the game {listed(others, 'or')}, and not {game.name}."
        elif sum(turn.placement is not None for turn in turns) > 1:
            yield f"Most scores differ from those of {game.name}: the game may have had another board or other values."


def _plain_name(name: str) -> str:
    """A lexicon's name without case, punctuation or century, so that NWL2023 and nwl-23 are the same."""
    return re.sub(r"20(?=\d\d$)", "", re.sub(r"[\W_]", "", name.casefold()))
