"""A whole game, with each turn beside the highest-scoring move."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from wordindex._board import rules
from wordindex._board.game import RACK_TILES, Game
from wordindex._board.game_files import GameChoice, choose_game
from wordindex._board.gcg import game_of
from wordindex._board.gcg_events import Record, TurnKind, read_record
from wordindex._board.move import Move, Situation
from wordindex._board.replay import RecordedTurn, Replay
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._moves.finder import find_bingo_words, find_moves
from wordindex._moves.review_warnings import warnings_about
from wordindex._storage.lookups import known_words
from wordindex._text import listed, quoted


@dataclass(frozen=True)
class Turn:
    """A play, exchange or pass. `best`, `missed` and `missed_bingos` are None if the record lacks part of the rack."""

    turn: int
    player: str
    rack: str | None
    kind: TurnKind
    move: Move | None
    recorded_score: int
    withdrawn: bool
    invalid_words: list[str]
    best: Move | None
    missed: int | None
    missed_bingos: list[str] | None
    seat: int  # 1 for #player1, 2 for #player2; two players may share a nickname
    total: int  # as recorded, with the bonuses and penalties up to the player's next turn
    strongest: Move | None = None
    equity_lost: float | None = None
    file: str | None = None  # only when several files are reviewed

    def as_dict(self) -> dict[str, Any]:
        return ({} if self.file is None else {"file": self.file}) | {
            name: value.as_dict() if isinstance(value, Move) else value
            for name, value in vars(self).items()
            if name not in ("seat", "total", "file")
        }


class ReviewedGame(NamedTuple):
    game: Game
    turns: list[Turn]
    warnings: list[str]


class NoSuchPlayerError(InputError):
    """The record is sound, but it is a game between other players."""


def review_game(lexicon: Snapshot, text: str, game: GameChoice, player: str | None) -> ReviewedGame:
    record = read_record(text)
    seats = record.players if player is None else _seats_of(record, player)
    chosen = choose_game(lexicon.tiles, game_of(record, lexicon.tiles, game))
    turns = Replay(record, lexicon.notation, chosen).turns
    reviewed = [
        _reviewed(lexicon, chosen, number, turn) for number, turn in enumerate(turns, 1) if turn.event.seat in seats
    ]
    return ReviewedGame(chosen, reviewed, list(warnings_about(record, turns, lexicon, chosen)))


def _seats_of(record: Record, player: str) -> list[int]:
    if isinstance(player, str) and (seats := record.seats_of(player)):
        return seats
    nicknames = dict.fromkeys(quoted(name.split()[0]) for name in record.players.values())
    raise NoSuchPlayerError(f"the record has no player {quoted(player)}, only {listed(nicknames)}")


def _reviewed(lexicon: Snapshot, game: Game, number: int, turn: RecordedTurn) -> Turn:
    check_deadline()
    situation, placement = Situation(game, lexicon.tiles, turn.position, turn.rack), turn.placement
    move = None
    if placement:
        score = rules.score(game, turn.position, placement)
        move = Move(situation, placement.start, placement.word, placement.blanks, score)
    best = missed = missed_bingos = None
    if turn.is_whole_rack:
        best = next(iter(find_moves(lexicon, situation, limit=1)), None)
        scored = move.score if move and not turn.withdrawn else 0
        missed = max(best.score - scored, 0) if best else 0
        could_miss = len(turn.rack) == RACK_TILES and not (move and move.bingo)
        missed_bingos = find_bingo_words(lexicon, situation) if could_miss else []
    return Turn(
        turn=number,
        player=turn.event.player,
        rack=lexicon.tiles.shown(turn.rack) or None,
        kind=turn.kind,
        move=move,
        recorded_score=turn.event.score,
        withdrawn=turn.withdrawn,
        invalid_words=_invalid_words(lexicon, turn),
        best=best,
        missed=missed,
        missed_bingos=missed_bingos,
        seat=turn.event.seat + 1,
        total=turn.total,
    )


def _invalid_words(lexicon: Snapshot, turn: RecordedTurn) -> list[str]:
    if turn.placement is None:
        return []
    made = dict.fromkeys(each.word for each in [turn.placement, *rules.cross_words(turn.position, turn.placement)])
    known = known_words(lexicon.database, lexicon.id, list(made))
    return [lexicon.tiles.written(word) for word in made if word not in known]
