"""Reviewing many games, and what there is to learn from their turns."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import field
from pathlib import Path
from typing import IO

from wordindex._board.game_files import GameChoice, choose_game
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._moves.analysis import text_of
from wordindex._moves.review import NoSuchPlayerError, Turn, review_game
from wordindex._ranges import parse_count
from wordindex._results import FrozenResult
from wordindex._text import counted, printable, quoted


class PlayerTotals(FrozenResult):
    player: str
    games: int
    total: int  # the sum of the recorded final scores
    turns: int
    compared: int  # the turns whose whole rack is recorded
    missed: int
    equity_lost: float | None  # None if no turn has one
    bingos_missed: int  # the turns on which a bingo was missed
    invalid_words: int


class ReviewedGames(FrozenResult):
    """The turns of several games; each turn names its `file`. `failures` says why any file was skipped."""

    turns: list[Turn]
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def players(self) -> list[PlayerTotals]:
        """Each nickname's totals, whatever its letter case. Namesakes in one game get their seats, as "ann (2)"."""
        sides: dict[tuple[str | None, str], dict[int, list[Turn]]] = defaultdict(lambda: defaultdict(list))
        for turn in self.turns:
            sides[turn.file, turn.player.casefold()][turn.seat].append(turn)
        games_of: dict[str, list[list[Turn]]] = defaultdict(list)
        names: dict[str, str] = {}
        for seats in sides.values():
            for seat, turns in sorted(seats.items()):
                name = f"{turns[0].player} ({seat})" if len(seats) > 1 else turns[0].player
                games_of[names.setdefault(name.casefold(), name)].append(turns)
        return [_totals(name, games) for name, games in games_of.items()]

    @property
    def missed_bingos(self) -> list[str]:
        """Each word once, in the order of the turns."""
        return list(dict.fromkeys(word for turn in self.turns for word in turn.missed_bingos or ()))

    def worst_turns(self, limit: int | None = 10) -> list[Turn]:
        """The turns that lost most equity or, without leave values, most points. A `limit` of 0 or None means all."""
        return sorted(filter(_loss, self.turns), key=_loss, reverse=True)[: parse_count(limit, "limit") or None]


def _loss(turn: Turn) -> float:
    return (turn.missed or 0) if turn.equity_lost is None else turn.equity_lost


def _totals(player: str, games: list[list[Turn]]) -> PlayerTotals:
    turns = [turn for game in games for turn in game]
    missed = [turn.missed for turn in turns if turn.missed is not None]
    lost = [turn.equity_lost for turn in turns if turn.equity_lost is not None]
    return PlayerTotals(
        player=player,
        games=len(games),
        total=sum(game[-1].total for game in games),
        turns=len(turns),
        compared=len(missed),
        missed=sum(missed),
        equity_lost=round(sum(lost), 2) if lost else None,
        bingos_missed=sum(bool(turn.missed_bingos) for turn in turns),
        invalid_words=sum(len(turn.invalid_words) for turn in turns),
    )


RecordFile = str | os.PathLike[str] | IO[bytes]
_STREAM = "-"


def review_files(handle: Handle, given: Iterable[RecordFile], game: GameChoice, player: str | None) -> ReviewedGames:
    """A bad file is passed over, and so is a game that `player` was not in."""
    choose_game(handle.latest().tiles, game)  # refuse an unknown game once, before every file is blamed for it
    records, failures = _records(given)
    turns: list[Turn] = []
    files_by_warning: dict[str, list[str]] = defaultdict(list)
    without_player = 0
    for done, (name, record) in enumerate(records):
        handle.progress("Reviewing games", done / len(records))
        try:
            reviewed = handle.run_long(review_game, text_of(record, handle), game, player)
        except NoSuchPlayerError:
            without_player += 1
        except InputError as cause:
            failures.append(f"{printable(name)}: {cause}")
        else:
            turns += (turn._replace(file=name) for turn in reviewed.turns)
            for warning in reviewed.warnings:
                files_by_warning[warning].append(name)
    handle.progress("Reviewing games", 1.0)
    if without_player and not turns:
        failures.append(f"no record has a turn by the player {quoted(player)}")
    return ReviewedGames(turns, [f"{_named(files)}: {text}" for text, files in files_by_warning.items()], failures)


def _named(files: list[str]) -> str:
    return printable(files[0]) + (f" and {counted(len(files) - 1, 'other file')}" if files[1:] else "")


def _records(given: Iterable[RecordFile]) -> tuple[list[tuple[str, Path | IO[bytes]]], list[str]]:
    """Each record once, with its name; and a message for each folder that is empty or cannot be read."""
    if isinstance(given, str | os.PathLike) or hasattr(given, "read") or not isinstance(given, Iterable):
        raise InputError(f"records must be a list of files and folders, not {quoted(given)}")
    records: dict[object, tuple[str, Path | IO[bytes]]] = {}
    failures: list[str] = []
    for source in given:
        if not isinstance(source, str | os.PathLike):
            records[id(source)] = _STREAM, source
            continue
        for name in _records_in(os.fspath(source), failures) if os.path.isdir(source) else [os.fspath(source)]:
            records.setdefault(os.path.abspath(name), (name, Path(name)))
    return list(records.values()), failures


def _records_in(folder: str, failures: list[str]) -> list[str]:
    """The .gcg files at any depth. Hidden ones are left out, such as the ._game.gcg that macOS puts beside a copy."""
    found: list[str] = []
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += (os.path.join(parent, name) for name in files if name.lower().endswith(".gcg") and name[0] != ".")
    failures += (f"{printable(error.filename)}: cannot read the folder: {error.strerror}" for error in unreadable)
    if not found and not unreadable:
        failures.append(f"{printable(folder)}: the folder has no .gcg file")
    return sorted(found)
