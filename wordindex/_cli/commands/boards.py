"""moves and games."""

import os
import re
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

import wordindex
from wordindex._api.answers import board_analysis, last_notation
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.folding import FoldingNotes
from wordindex._cli.inputs import open_index, standard_input
from wordindex._cli.options import AsJson, Db, LexiconName, Limit, Plain, UnusedDb, Weight
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, Column, Output, write_lines
from wordindex._text import json_line, listed

if TYPE_CHECKING:
    from wordindex._moves.analysis import Analysis

_MOVE_COLUMNS = [
    Column("Square"),
    Column("Played", BOLD),
    Column("Score", CYAN, right=True),
    Column("Leave", DIM),
    Column("Cross words"),
    Column("", GREEN),
]
_LIKE_A_PATH = re.compile(r"[^/]*|(/|~|\.\.?/\w).*|\S*\w\.[a-z]{3,4}")
_MOST_WORDS_NOTED = 10


def moves(
    position: Annotated[
        str, typer.Argument(metavar="POSITION", help="empty, a line of CGP, or a file (or -) of CGP, a grid or GCG.")
    ],
    rack: Annotated[
        str | None, typer.Argument(metavar="[RACK]", help="1 to 7 tiles; else the mover's in the CGP or GCG.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FILE", help="See `games`; else the game of the lexicon's tiles.")
    ] = None,
    layout: Annotated[
        str | None, typer.Option(metavar="ROWS", help="Other premium squares, in .dtqDTQ with / between the rows.")
    ] = None,
    turn: Annotated[int | None, typer.Option(metavar="N", help="The position before this turn of a GCG.")] = None,
    limit: Limit = 20,
    weight: Weight = None,
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """List the moves on a board, highest score first."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = board_analysis(
            chosen, _source(position), rack, game=game, layout=layout, turn=turn, limit=limit, weight=weight
        )
        notation = last_notation(chosen)
    if output.on_terminal:
        _draw(output, found)
    output.show(found.moves, wordindex.Move.as_dict, _move_line, _MOVE_COLUMNS, _move_row)
    FoldingNotes(chosen.name).tell(notation, found.situation.typed)
    _tell_doubts(found, chosen.name)
    if not found.moves:
        if output.on_terminal:
            tell("There is no move.")
        sys.exit(ANSWER_IS_NO)


def _source(argument: str) -> str | Path | IO[bytes]:
    """A file, or the position itself. CGP has slashes too, so a missing file must look like a path to count as one."""
    if argument == "-":
        return standard_input()
    is_text = argument.strip().lower() in ("", "empty") or "\n" in argument
    return (
        Path(argument) if not is_text and (os.path.exists(argument) or _LIKE_A_PATH.fullmatch(argument)) else argument
    )


def _draw(output: Output, found: "Analysis") -> None:
    from wordindex._cli.board import drawn_position

    situation = found.situation
    caption = f"Rack {situation.tiles.shown(situation.rack)}, {situation.game.name}"
    write_lines([*drawn_position(output, situation, next(iter(found.moves), None)), "", caption])


def _move_line(move: "wordindex.Move") -> str:
    return f"{move.square}\t{move.played}\t{move.score}\t{move.leave}"


def _move_row(move: "wordindex.Move") -> list[object]:
    return [move.square, move.played, move.score, move.leave, " ".join(move.cross_words), "bingo" if move.bingo else ""]


def _tell_doubts(found: "Analysis", lexicon: str) -> None:
    if words := found.unknown_words:
        more = [f"{len(words) - _MOST_WORDS_NOTED} more"] if len(words) > _MOST_WORDS_NOTED else []
        tell(f"Note: on the board, but not in {lexicon}: {listed(words[:_MOST_WORDS_NOTED] + more)}.")
    position, tiles = found.situation.position, found.situation.tiles
    on_board = sum(len(row.replace(".", "")) for row in position.rows)
    in_lower_case = sum("?" not in position.shown(square, tiles) for square in position.blanks)
    if in_lower_case > max(tiles.blanks, on_board // 2):
        tell(f"Note: {in_lower_case} tiles on the board are in lower case, so they are blanks and score 0.")


def games(
    name: Annotated[str | None, typer.Argument(metavar="[NAME_OR_FILE]", help="A game, or a TOML file.")] = None,
    db: UnusedDb = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """List the games, or draw the board of one."""
    from wordindex._board.game_files import bundled_names, load_design
    from wordindex._cli.board import drawn_layout

    output = Output(as_json, plain)
    if name is None:
        columns = [Column("Name", BOLD), Column("Board"), Column("Bingo", right=True), Column("Description")]
        designs = [load_design(each).as_dict() for each in bundled_names()]
        output.show(designs, dict, _game_line, [*columns, Column("Languages")])
        return
    design = load_design(name)
    if output.as_json:
        write_lines([json_line(design.as_dict())])
    elif output.on_terminal:
        _, size, bonus, description, languages = _game_line(design.as_dict()).split("\t")
        caption = f"{description or design.name}: {size}. Bingo bonus: {bonus}. Languages: {languages}."
        write_lines([*drawn_layout(output, design.layout, {}, []), caption])
    else:
        write_lines(design.layout)


def _game_line(game: dict[str, Any]) -> str:
    bonus = "as the tile set" if game["bingo_bonus"] is None else game["bingo_bonus"]
    languages = ", ".join(game["languages"] or ["any"])
    return f"{game['name']}\t{game['rows']}x{game['columns']}\t{bonus}\t{game['description']}\t{languages}"


def register(app: typer.Typer) -> None:
    for command in (moves, games):
        app.command()(command)
