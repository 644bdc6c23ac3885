"""moves, score, unseen and games."""

import os
import re
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

import wordindex
from wordindex._api.answers import board_analysis, last_notation, unseen_in
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.inputs import open_index, standard_input
from wordindex._cli.options import Db, LexiconName, UnusedDb, takes
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, Column, Output, write_lines
from wordindex._cli.plays import FoldingNotes
from wordindex._options.queries import MoveOptions, PositionOptions
from wordindex._text import counted, json_line, listed

if TYPE_CHECKING:
    from wordindex._board.move import Situation
    from wordindex._moves.analysis import Analysis

_MOVE_COLUMNS = [
    Column("Square"),
    Column("Played", BOLD),
    Column("Score", CYAN, right=True),
    Column("Leave", DIM),
    Column("Cross words"),
    Column("", GREEN),
]
_EQUITY_COLUMNS = [*_MOVE_COLUMNS[:4], Column("Equity", CYAN, right=True), *_MOVE_COLUMNS[4:]]
# A path is under 100 characters with no slash (a longer text is a grid), or starts like one, or has an extension.
_LIKE_A_PATH = re.compile(r"[^/]{0,99}|(/|~|\.\.?/\w).*|\S*\w\.[a-z]{3,4}")
_MOST_WORDS_NOTED = 10

_Position = Annotated[
    str, typer.Argument(metavar="POSITION", help="empty, a line of CGP, or a file (or -) of CGP, a grid or GCG.")
]
_Rack = Annotated[
    str | None, typer.Argument(metavar="[RACK]", help="1 to 7 tiles; else the mover's in the CGP or GCG.")
]


@takes(MoveOptions)
def moves(
    output: Output, position: _Position, rack: _Rack = None, lexicon: LexiconName = None, db: Db = None, **options: Any
) -> None:
    """List the moves on a board, highest score or strongest first."""
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = board_analysis(chosen, _source(position), rack, **options)
        notation = last_notation(chosen)
    if output.on_terminal:
        _draw(output, found)
    if options["sort"] == "equity":
        output.show(found.moves, wordindex.Move.as_dict, _equity_line, _EQUITY_COLUMNS, _equity_row)
    else:
        output.show(found.moves, wordindex.Move.as_dict, _move_line, _MOVE_COLUMNS, _move_row)
    FoldingNotes(chosen.name).tell(notation, found.situation.typed)
    _tell_unknown_words(found.unknown_words, chosen.name)
    _tell_odd_tiles(found.situation)
    if options["sort"] == "equity":
        _tell_if_late(found.situation)
    if not found.moves:
        if output.on_terminal:
            tell("There is no move.")
        sys.exit(ANSWER_IS_NO)


@takes(PositionOptions)
def score(
    output: Output,
    position: _Position,
    move: Annotated[str, typer.Argument(metavar="MOVE", help="As '8H CaT' across, or 'H8 CaT' down; a is a blank.")],
    rack: _Rack = None,
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """Judge and score a move on a board."""
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        scored = chosen.score(_source(position), move, rack, **options)
        notation = last_notation(chosen)
    output.show([scored], wordindex.Move.as_dict, _move_line, _MOVE_COLUMNS, _move_row)
    FoldingNotes(chosen.name).tell(notation, scored._situation.typed)
    _tell_odd_tiles(scored._situation)
    if scored.invalid_words:
        tell(f"Not in {chosen.name}: {listed(scored.invalid_words)}.")
        sys.exit(ANSWER_IS_NO)


@takes(PositionOptions)
def unseen(
    output: Output, position: _Position, rack: _Rack = None, lexicon: LexiconName = None, db: Db = None, **options: Any
) -> None:
    """Count the tiles in the bag and on the opponent's rack."""
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        situation, counts = unseen_in(chosen, _source(position), rack, **options)
        notation = last_notation(chosen)
    output.facts(counts, counts)
    if output.on_terminal:
        write_lines([f"{counted(sum(counts.values()), 'tile')} unseen"])
    FoldingNotes(chosen.name).tell(notation, situation.typed)
    _tell_odd_tiles(situation)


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
    return f"{move.square or '-'}\t{move.played}\t{move.score}\t{_leave(move)}"


def _leave(move: "wordindex.Move") -> str:
    return "-" if move.leave is None else move.leave


def _move_row(move: "wordindex.Move") -> list[object]:
    remark = "exchange" if move.kind == "exchange" else "bingo" if move.bingo else ""
    return [move.square or "-", move.played, move.score, _leave(move), " ".join(move.cross_words), remark]


def _equity_line(move: "wordindex.Move") -> str:
    return f"{_move_line(move)}\t{move.equity:.2f}"


def _equity_row(move: "wordindex.Move") -> list[object]:
    row = _move_row(move)
    return [*row[:4], f"{move.equity:.2f}", *row[4:]]


def _tell_unknown_words(words: list[str], lexicon: str) -> None:
    if words:
        more = [f"{len(words) - _MOST_WORDS_NOTED} more"] if len(words) > _MOST_WORDS_NOTED else []
        tell(f"Note: on the board, but not in {lexicon}: {listed(words[:_MOST_WORDS_NOTED] + more)}.")


def _tell_if_late(situation: "Situation") -> None:
    from wordindex._board.unseen import is_late

    if is_late(situation):
        tell("Note: the bag has 7 tiles or fewer, and equity looks no turn ahead, so another move may be stronger.")


def _tell_odd_tiles(situation: "Situation") -> None:
    from wordindex._board.unseen import surplus_tiles

    for note in situation.notes:
        tell(f"Note: {note}")
    position, tiles = situation.position, situation.tiles
    on_board = sum(len(row.replace(".", "")) for row in position.rows)
    in_lower_case = sum("?" not in position.shown(square, tiles) for square in position.blanks)
    if in_lower_case > max(tiles.blanks, on_board // 2):
        tell(f"Note: {in_lower_case} tiles on the board are in lower case, so they are blanks and score 0.")
    if surplus := surplus_tiles(situation):
        counts = [f"{tiles.shown(tile)} ({seen}, not {most})" for tile, (seen, most) in surplus.items()]
        tell(f"Note: the board and the rack have more of a tile than {situation.game.name} has: {listed(counts)}.")


def games(
    output: Output,
    name: Annotated[str | None, typer.Argument(metavar="[NAME_OR_FILE]", help="A game, or a TOML file.")] = None,
    db: UnusedDb = None,
) -> None:
    """List the games, or draw the board of one."""
    from wordindex._board.game_files import bundled_names, load_design
    from wordindex._cli.board import drawn_layout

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
    for command in (moves, score, unseen, games):
        app.command()(command)
