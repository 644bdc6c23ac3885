"""Reviewed turns, as plain lines and as tables."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import wordindex
from wordindex._board.game import LATE_BAG
from wordindex._cli.failures import tell
from wordindex._cli.output import BOLD, GREEN, YELLOW, Column, Output, write_lines
from wordindex._text import counted, printable

_NONE = "-"
_BINGOS_SHOWN = 3
_FILE, _TURN, _PLAYER, _RACK = Column("File"), Column("Turn", right=True), Column("Player"), Column("Rack")
_SCORE = Column("Score", right=True)


def plain_line(turn: wordindex.Turn) -> str:
    lost = _NONE if turn.equity_lost is None else f"{turn.equity_lost:.2f}"
    fields = [*_place(turn), _named(turn.move), _score(turn), *_with_score(turn.best), _named(turn.strongest), lost]
    return "\t".join(printable(str(field)) for field in fields)


def show_tables(output: Output, reviewed: wordindex.ReviewedGames) -> None:
    """One game's turns and totals; or for several files the totals, the worst turns and the bingos missed."""
    turns = reviewed.turns
    if not turns:
        return
    has_values = any(turn.strongest for turn in turns)
    if turns[0].file is None:
        _show_turns(output, turns, has_values)
        write_lines([""])
        _show_totals(output, reviewed, has_values)
    else:
        _show_totals(output, reviewed, has_values)
        if worst := reviewed.worst_turns():
            write_lines(["", output.styled("Worst turns", BOLD)])
            _show_turns(output, worst, has_values)
        if missed := [[*_place(turn), _bingos(turn)] for turn in turns if turn.missed_bingos]:
            write_lines(["", output.styled("Bingos missed", BOLD)])
            output.table([_FILE, _TURN, _PLAYER, _RACK, Column("Words", GREEN)], missed)
    if partial := sum(turn.missed is None for turn in turns):
        tell(f"{counted(partial, 'turn')} could not be compared: the record does not give the whole rack.")
    if late := sum(turn.late for turn in turns):
        tell(f"{counted(late, 'late turn is', 'late turns are')} not judged: the bag had {LATE_BAG} tiles or fewer.")
    if any(turn.best and not turn.strongest and not turn.late for turn in turns):
        tell("Without leave values, moves are ranked by score alone. `wordindex leaves learn` works them out.")


def note_wrong_scores(turns: list[wordindex.Turn]) -> None:
    """Name each wrong score of one game, or the first in each of several files."""
    for file, group in groupby((turn for turn in turns if turn.recorded_score != _score(turn)), lambda turn: turn.file):
        notes = [
            f"Turn {turn.turn}: {_named(turn.move) if turn.move else f'the {turn.kind}'} "
            f"is recorded as {turn.recorded_score}, but scores {_score(turn)}."
            for turn in group
        ]
        if file is not None:
            others = f" {counted(len(notes) - 1, 'more score differs', 'more scores differ')}." if notes[1:] else ""
            notes = [f"{file}: {notes[0]}{others}"]
        for note in notes:
            tell(note)


def _show_turns(output: Output, turns: Sequence[wordindex.Turn], has_values: bool) -> None:
    def row(turn: wordindex.Turn) -> list[object]:
        advice, loss = (turn.strongest, _equity(turn.equity_lost)) if has_values else (turn.best, turn.missed)
        move = _named(turn.move) if turn.move else turn.kind
        notes = _notes(turn, names_best=has_values)
        return [*_place(turn), move, _score(turn), *_with_score(advice), _NONE if loss is None else loss, notes]

    place = [_FILE] * (turns[0].file is not None) + [_TURN, _PLAYER, _RACK]
    advice = Column("Strongest" if has_values else "Best", GREEN)
    loss = Column("Equity lost" if has_values else "Missed", YELLOW, right=True)
    output.table([*place, Column("Move", BOLD), _SCORE, advice, _SCORE, loss, Column("Notes")], list(map(row, turns)))


def _show_totals(output: Output, reviewed: wordindex.ReviewedGames, has_values: bool) -> None:
    def figures(each: wordindex.PlayerTotals) -> dict[str, object]:
        games = {} if reviewed.turns[0].file is None else {"Games": each.games}
        loss = {"Equity lost": _equity(each.equity_lost)} if has_values else {"Missed": each.missed}
        counts = {"Total": each.total, "Turns": each.turns, "Compared": each.compared}
        return {**games, **counts, **loss, "Bingos missed": each.bingos_missed, "Invalid words": each.invalid_words}

    players = reviewed.players
    columns = [Column("Player", BOLD), *(Column(heading, right=True) for heading in figures(players[0]))]
    output.table(columns, [[each.player, *figures(each).values()] for each in players])


def _place(turn: wordindex.Turn) -> list[object]:
    return [*([] if turn.file is None else [turn.file]), turn.turn, turn.player, turn.rack or _NONE]


def _named(move: wordindex.Move | None) -> str:
    return f"{move.square or 'exchange'} {move.played}" if move else _NONE


def _with_score(move: wordindex.Move | None) -> list[object]:
    return [_named(move), move.score if move else _NONE]


def _score(turn: wordindex.Turn) -> int:
    return turn.move.score if turn.move else 0


def _equity(value: float | None) -> str:
    return _NONE if value is None else f"{value:.1f}"


def _bingos(turn: wordindex.Turn) -> str:
    bingos = turn.missed_bingos or []
    others = len(bingos) - _BINGOS_SHOWN
    return " ".join(bingos[:_BINGOS_SHOWN]) + (f" +{others}" if others > 0 else "")


def _notes(turn: wordindex.Turn, names_best: bool) -> str:
    """`names_best` is for a table with no column for the highest score, which is all that a late turn has to show."""
    notes = ["withdrawn"] if turn.withdrawn else []
    if turn.late:
        notes.append(f"late, top score: {_named(turn.best)} {turn.best.score}" if names_best and turn.best else "late")
    if turn.invalid_words:
        notes.append(f"invalid: {' '.join(turn.invalid_words)}")
    if turn.missed_bingos:
        notes.append(f"bingos missed: {_bingos(turn)}")
    return "; ".join(notes)
