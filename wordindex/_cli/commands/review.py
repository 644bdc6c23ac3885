"""review."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

import wordindex
from wordindex._cli.failures import BAD_INPUT, tell
from wordindex._cli.inputs import open_index, path_or_stdin, standard_input
from wordindex._cli.options import Db, LexiconName
from wordindex._cli.output import Output, write_lines
from wordindex._cli.turns import note_wrong_scores, plain_line, show_tables
from wordindex._text import counted, json_line


def review(
    output: Output,
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="GCG records, folders of .gcg files, or - for stdin.")
    ],
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="Such as super or wwf; else the record's, or the lexicon's tiles'."),
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NICK", help="Only this player's turns.")] = None,
    add_to_quiz: Annotated[bool, typer.Option("--add-to-quiz", help="Add the missed bingos to the quiz.")] = False,
    lexicon: LexiconName = None,
    db: Db = None,
) -> None:
    """Compare each turn of some games with the strongest move."""
    with open_index(db) as index:
        words = index.lexicon(lexicon)
        reviewed = _reviewed(words, files, game, player)
        # Before the output, as a reader such as `head` may end the command by closing the pipe.
        added = words.quiz().add(reviewed.missed_bingos) if add_to_quiz else None
    if output.on_terminal:
        show_tables(output, reviewed)
    else:
        write_lines(json_line(turn.as_dict()) if output.as_json else plain_line(turn) for turn in reviewed.turns)
    if not reviewed.turns and not reviewed.failures:
        tell("There is no turn to review.")
    note_wrong_scores(reviewed.turns)
    for warning in reviewed.warnings:
        tell(warning)
    if added is not None:
        tell(f"Added {counted(added, 'new question')} for {counted(len(reviewed.missed_bingos), 'missed bingo')}.")
    for failure in reviewed.failures:
        tell("wordindex: " + failure)
    if reviewed.failures:
        raise typer.Exit(BAD_INPUT)


def _reviewed(
    lexicon: wordindex.Lexicon, files: list[str], game: str | None, player: str | None
) -> wordindex.ReviewedGames:
    if len(files) > 1 or (files != ["-"] and os.path.isdir(files[0])):
        return lexicon.review_games(map(path_or_stdin, files), game=game, player=player)
    warnings: list[str] = []
    record = standard_input() if files == ["-"] else Path(files[0])
    return wordindex.ReviewedGames(lexicon.review(record, game=game, player=player, warn=warnings.append), warnings)


def register(app: typer.Typer) -> None:
    app.command()(review)
