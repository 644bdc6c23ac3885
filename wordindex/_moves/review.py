"""Compares each turn of a game with the strongest move, and warns if the lexicon or the board seems wrong."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wordindex._board import rules
from wordindex._board.game import Game
from wordindex._board.game_files import GameChoice, games_to_try
from wordindex._board.gcg import games_that_fit, replayed, scores_fit
from wordindex._board.gcg_events import Record, read_record
from wordindex._board.move import HUNDREDTHS, Situation
from wordindex._board.replay import RecordedTurn
from wordindex._board.unseen import is_late
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._moves.analysis import judged
from wordindex._moves.equity import leaves_by_number, with_equity
from wordindex._moves.finder import find_bingo_words, find_moves, find_strongest, spans_of
from wordindex._moves.results import Turn
from wordindex._text import listed, quoted


def warnings_about(record: Record, turns: list[RecordedTurn], lexicon: Snapshot, game: Game) -> Iterator[str]:
    if record.lexicon and _plain_name(record.lexicon) != _plain_name(lexicon.name):
        yield (
            f"The record names the lexicon {quoted(record.lexicon)}, but is reviewed with {quoted(lexicon.name)}:"
            " a word may be valid in only one of them."
        )
    if not scores_fit(turns, game):
        if others := [other.name for other in games_that_fit(turns, game, lexicon.tiles)]:
            yield f"The recorded scores do not fit the game {game.name}" + games_to_try(others) + "."
        elif sum(turn.placement is not None for turn in turns) > 1:
            yield f"Most scores differ from those of {game.name}: the game may have had another board or other values."


def _plain_name(name: str) -> str:
    """A lexicon's name without case, punctuation or century, so that NWL2023 and nwl-23 are the same."""
    return re.sub(r"20(?=\d\d$)", "", re.sub(r"[\W_]", "", name.casefold()))


class ReviewedGame(NamedTuple):
    game: Game
    turns: list[Turn]
    warnings: list[str]


class NoSuchPlayerError(InputError):
    """The record is sound, but it is a game between other players."""


def review_game(lexicon: Snapshot, text: str, game: GameChoice, player: str | None) -> ReviewedGame:
    record = read_record(text)
    seats = record.players if player is None else _seats_of(record, player)
    chosen, replay = replayed(record, lexicon.notation, game)
    turns = replay.turns
    reviewed = [
        _reviewed(lexicon, record.seats(), Situation(chosen, lexicon.tiles, turn.position, turn.rack), number, turn)
        for number, turn in enumerate(turns, 1)
        if turn.event.seat in seats
    ]
    return ReviewedGame(chosen, reviewed, [*warnings_about(record, turns, lexicon, chosen), *replay.notes])


def _seats_of(record: Record, player: str) -> list[int]:
    if isinstance(player, str) and (seats := record.seats_of(player)):
        return seats
    nicknames = dict.fromkeys(quoted(name.split()[0]) for name in record.players.values())
    raise NoSuchPlayerError(f"the record has no player {quoted(player)}, only {listed(nicknames)}")


def _reviewed(lexicon: Snapshot, players: int, situation: Situation, number: int, turn: RecordedTurn) -> Turn:
    check_deadline()
    game, placement, late = situation.game, turn.placement, is_late(situation, players)
    if turn.is_whole_rack:  # with only part of the rack the leave is unknown, so the move has no equity
        situation = with_equity(lexicon, situation)
    move = judged(lexicon, situation, placement) if placement else None
    best = missed = missed_bingos = strongest = equity_lost = None
    if turn.is_whole_rack:
        spans = spans_of(lexicon, situation)
        best = next(iter(find_moves(lexicon, situation, 1, spans=spans)), None)
        scored = move.score if move and not turn.withdrawn else 0
        missed = max(best.score - scored, 0) if best else 0
        # A bingo scores at least its bonus, so a lower best score shows that there is none.
        could_miss = best and best.score >= game.bingo_bonus and not (move and move.bingo)
        missed_bingos = find_bingo_words(lexicon, spans) if could_miss else []
        if situation.worths is not None and not late:  # equity looks no turn ahead, so it misjudges an endgame
            strongest = next(iter(find_strongest(lexicon, situation, 1, spans=spans)), None)
            if best and strongest:
                worth = max(situation.worths[leave] for leave in _possible_leaves(turn))
                equity_lost = round(max(0.0, (strongest.equity or 0) - scored - worth / HUNDREDTHS), 2)
    return Turn(
        turn=number,
        player=turn.event.player,
        rack=lexicon.tiles.shown(turn.rack) or None,
        kind=turn.kind,
        move=move,
        recorded_score=turn.event.score,
        withdrawn=turn.withdrawn,
        invalid_words=move.invalid_words if move else [],
        best=best,
        missed=missed,
        missed_bingos=missed_bingos,
        seat=turn.event.seat + 1,
        total=turn.total,
        strongest=strongest,
        equity_lost=equity_lost,
        late=late,
    )


def _possible_leaves(turn: RecordedTurn) -> list[str]:
    """The tiles that the player kept. There are several choices only for an exchange whose tiles are not recorded."""
    if turn.kind == "pass" or turn.withdrawn:
        return [rules.leave(turn.rack, "")]
    if used := rules.tiles_laid(turn.position, turn.placement) if turn.placement else turn.exchanged:
        return [rules.leave(turn.rack, used)]
    written = turn.event.exchanged
    kept = len(turn.rack) - (int(written) if written.isdecimal() else len(written))
    leaves = [leave for leave in leaves_by_number(turn.rack).values() if len(leave) < len(turn.rack)]
    return [leave for leave in leaves if len(leave) == kept] or leaves
