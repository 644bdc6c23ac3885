"""Reviewing many files and folders of games."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

from wordindex._board.game_files import GameChoice, choose_game
from wordindex._errors import InputError, Message
from wordindex._lexicons.handle import Handle
from wordindex._moves.analysis import text_of
from wordindex._moves.results import ReviewedGames, Turn
from wordindex._moves.review import NoSuchPlayerError, review_game
from wordindex._text import counted, printable, quoted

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
            failures.append(Message(f"{printable(name)}: ", cause))
        else:
            turns += (turn._replace(file=name) for turn in reviewed.turns)
            for warning in reviewed.warnings:
                files_by_warning[warning].append(name)
    handle.progress("Reviewing games", 1.0)
    if without_player and not turns:
        failures.append(f"no record has a turn by the player {quoted(player)}")
    return ReviewedGames(turns, [_named(files) + ": " + text for text, files in files_by_warning.items()], failures)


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
            records.setdefault(_identity(name), (name, Path(name)))
    return list(records.values()), failures


def _identity(name: str) -> object:
    """The same for a file and for every link to it."""
    with suppress(OSError, ValueError):  # the file is named as a failure when it is read
        status = os.stat(name)
        if status.st_ino:  # some network drives give 0 for every file
            return status.st_dev, status.st_ino
    return os.path.abspath(name)


def _records_in(folder: str, failures: list[str]) -> list[str]:
    """The .gcg files at any depth. Hidden ones are left out, such as the ._game.gcg that macOS puts beside a copy."""
    found: list[str] = []
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (os.path.join(parent, name) for name in files if name.lower().endswith(".gcg") and name[0] != ".")
        # Reading a named pipe would wait for ever. A broken link stays, so that it is named as a failure.
        found += (path for path in paths if os.path.isfile(path) or not os.path.exists(path))
    failures += (f"{printable(error.filename)}: cannot read the folder: {error.strerror}" for error in unreadable)
    if not found and not unreadable:
        failures.append(f"{printable(folder)}: the folder has no .gcg file")
    return sorted(found)
