"""Moves on a board, in the API and as a whole process."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import wordindex

from board_baseline import Board, BoardTrie, draw_positions
from harness import (
    BLANKS,
    PYTHON,
    Result,
    Workspace,
    cost,
    frozen_heap,
    on_page,
    output_of,
    side_by_side,
    speed,
    timed,
    worst,
)

_POSITIONS_PER_TURN = 5
_TWICE = """
import sys, time, wordindex
lexicon = wordindex.connect(sys.argv[1]).lexicon()
for _ in range(2):
    started = time.perf_counter()
    lexicon.moves(*sys.argv[2:], limit=10)
    print(time.perf_counter() - started)
"""


def measure(space: Workspace) -> Iterator[Result]:
    solver = BoardTrie(space.words)
    positions = [
        draw_positions(solver, space.count(60), blanks, seed=14)[::step] for blanks, step in enumerate([1, 3, 6])
    ]
    results = []
    with wordindex.connect(space.database) as index, frozen_heap():
        lexicon = index.lexicon()
        for board, rack in positions[0]:  # loads NumPy and the arrays, as a long-running process would have
            lexicon.moves(_cgp(board), rack, limit=0)

        def moves(board: Board, rack: str, limit: int) -> list[tuple[str, str, int]]:
            return [(move.square, move.played, move.score) for move in lexicon.moves(_cgp(board), rack, limit=limit)]

        def strongest(board: Board, rack: str, limit: int) -> list[tuple[str | None, str, int, float | None]]:
            found = lexicon.moves(_cgp(board), rack, limit=limit, sort="equity")
            return [(move.square, move.played, move.score, move.equity) for move in found[:10]]

        for blanks, some in enumerate(positions):
            theirs, every, top, strong = [], [], [], []
            for start in range(0, len(some), _POSITIONS_PER_TURN):
                turn = some[start : start + _POSITIONS_PER_TURN]
                expected = _run(solver.moves, turn, theirs, _folded)
                best = _run(partial(moves, limit=10), turn, top, repr)
                found = _run(
                    partial(moves, limit=0), turn, every, lambda found: (_in_capitals(found), repr(found[:10]))
                )
                ten = _run(partial(strongest, limit=10), turn, strong, list)
                first_ten_of_all = [strongest(*position, limit=0) for position in turn]
                if found != list(zip(expected, best, strict=True)) or ten != first_ten_of_all:
                    raise SystemExit(f"The moves differ in one of {[_cgp(board) for board, _ in turn]}.")
            for work, times, target in [
                ("the ten best", top, 8 if blanks else 2.5),
                ("all moves", every, 4 if blanks else 1.5),
                ("the ten strongest", strong, 4 if blanks else 1.5),
            ]:
                results.append(speed(f"`moves`, {work}, {BLANKS[blanks]}", (times, theirs), "`BoardTrie`", target))
        proposals = [
            (_cgp(board), f"{move.square} {move.played}", rack)
            for board, rack in positions[0]
            for move in lexicon.moves(_cgp(board), rack, limit=1)
        ]
        scoring = side_by_side(
            lambda each: lexicon.score(*each),
            lambda each: lexicon.moves(each[0], each[2], limit=1)[0],
            proposals,
            turn=len(proposals),
        )
    yield on_page(results[0])
    yield from results[1:]
    yield on_page(worst(results, f"{len(results)} kinds"))
    yield cost("`score` of a move, with its rack", scoring, "`moves(limit=1)`", 0.1)
    board, rack = positions[0][-1]
    first, later = map(float, output_of(*PYTHON, "-c", _TWICE, space.database, _cgp(board), rack).split())
    yield cost("a process's first `moves(limit=10)`, which loads NumPy", ([first], [later]), "a later one", None)
    for blanks in (0, 2):
        times = side_by_side(
            lambda position: space.command("moves", _cgp(position[0]), position[1]),
            lambda _: space.idle_typer(),
            positions[blanks][-4:],
            compare=False,
        )
        yield cost(f"`wordindex moves`, {BLANKS[blanks]}", times, "idle Typer", 1.7)


def _run(solve: Callable[..., Any], positions: list[tuple[Board, str]], times: list[float], digest: Callable) -> list:
    """Solve each position, add its time to `times`, and return the answers' digests.

    An answer is freed before the next is timed. Otherwise the garbage collector would spend timed work scanning it.
    """
    digests = []
    for position in positions:
        seconds, answer = timed(solve, *position)
        times.append(seconds)
        digests.append(digest(answer))
        del answer
    return digests


def _in_capitals(moves: list[tuple[str, str, int]]) -> str:
    return repr(sorted((square, played.upper(), score) for square, played, score in moves))


def _cgp(board: Board) -> str:
    return re.sub(r"\.+", lambda empty: str(len(empty[0])), "/".join(board)) + " / 0/0 0"


def _folded(placements: list[tuple[int, bool, int, int, str]]) -> str:
    """`BoardTrie`'s moves as wordindex lists them: of those that differ only in where a blank goes, just the best."""
    scores: dict[tuple[str, str], int] = {}
    for score, is_down, row, column, word in placements:
        square = f"{chr(65 + column)}{row + 1}" if is_down else f"{row + 1}{chr(65 + column)}"
        scores.setdefault((square, word.upper()), score)
    return repr(sorted((*place, score) for place, score in scores.items()))
