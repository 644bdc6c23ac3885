import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from support import COMMAND, make_lexicon, run

LAYOUT = ["--layout", "T..d/..../t..D"]


@pytest.fixture(autouse=True)
def _lexicon(file_index):
    make_lexicon(file_index, "cat cats at as")


def on_terminal(*arguments):
    ours, theirs = pty.openpty()
    subprocess.run([*COMMAND, *arguments], stdout=theirs, env=os.environ | {"NO_COLOR": "1"}, check=True, timeout=120)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as screen, suppress(OSError):  # Linux ends a terminal's output with an error
        while more := screen.read(4096):
            shown += more
    return shown.decode().splitlines()


def test_moves_from_a_file_stdin_and_an_argument(tmp_path):
    (tmp_path / "board").write_text("....\nCaT.\n....\n")
    assert run("moves", "board", "sq", "--limit", 1, *LAYOUT, cwd=tmp_path).stdout == "2A\tCaTS\t5\tQ\n"
    result = run("moves", "-", "--json", *LAYOUT, stdin="4/CaT1/4 S/ 0/0 0")
    after = "4/CaTS/4 / 0/0 0 layout T..d/..../t..D;"
    assert (json.loads(result.stdout.splitlines()[0])["after"], result.stderr) == (after, "")
    result = run("moves", "4/dog1/4", "q", *LAYOUT)
    assert (result.returncode, result.stdout) == (1, "")
    assert "not in test: 2A DOG" in result.stderr
    assert "3 tiles on the board are in lower case" in result.stderr
    result = run("moves", "boards/missing.txt", "q")
    assert (result.returncode, "boards/missing.txt" in result.stderr) == (2, True)


def test_score_and_its_statuses():
    results = [run("score", "4/CaT1/4", *given, *LAYOUT) for given in (["2A ...S", "sq"], ["2D Q"], ["2D S", "q"])]
    assert [(each.returncode, each.stdout) for each in results] == [
        (0, "2A\tCaTS\t5\tQ\n"),
        (1, "2A\tCaTQ\t14\t-\n"),
        (2, ""),
    ]
    assert "Not in test: CATQ" in results[1].stderr
    assert "lacks S" in results[2].stderr


def test_score_with_no_rack_loads_no_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "wordindex", "score", "empty", "H8 CAT", "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(result.stdout)["score"] == 10
    assert "wordindex._board.plays" in result.stderr
    assert "numpy" not in result.stderr


@pytest.mark.parametrize(("on_board", "is_late"), [(78, False), (79, True)])
def test_equity_says_when_it_looks_no_turn_ahead(on_board, is_late):
    board = "/".join(["E" * 15] * 5 + ["E" * (on_board - 75) + str(90 - on_board)] + ["15"] * 9)
    tiles = iter("A" * 9 + "E" * 12 + "I" * 9 + "O" * 8 + "NRT" * 6 + "DLSU" * 4 + "GGGBBCC")
    board = "".join(next(tiles) if sign == "E" else sign for sign in board)
    assert ("looks no turn ahead" in run("moves", board, "FFHHMMP", "--sort", "equity").stderr) is is_late


def test_a_terminal_gets_the_board_with_the_best_move_and_it_reads_back():
    shown = on_terminal("moves", "4/CaT1/4 S/", *LAYOUT)
    assert shown[:4] == ["    A  B  C  D", " 1  =  .  .  '", " 2  C  a  T [S]", ' 3  "  .  .  -']
    assert "2A      CaTS        5" in shown
    assert run("moves", "\n".join(shown[:4]), "a", *LAYOUT).stdout == run("moves", "4/CaTS/4 A", *LAYOUT).stdout != ""


def test_games():
    assert "wwf-fast\t11x11\t35\t" in run("games").stdout
    assert run("games", "wwf-fast").stdout.splitlines()[0] == "t.T.....T.t"
    assert on_terminal("games", "super")[1].startswith(" 1  ~  .  .  '")
    assert run("games", "chess").returncode == 2


def test_moves_loads_nothing_slow():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "moves", "-", "ca?"]
    loaded = subprocess.run(command, input="empty", capture_output=True, text=True, check=True).stderr
    assert [name for name in ("sqlalchemy", "chardet", "rich") if f" {name}\n" in loaded] == []
