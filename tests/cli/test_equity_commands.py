"""`moves --sort equity` and `unseen`, as commands."""

import json

from support import make_lexicon, on_terminal, run

TWO_ZS = "15/15/15/15/15/15/15/6ZZz6/15/15/15/15/15/15/15"


def test_equity_is_a_fifth_column(file_index):
    lexicon = make_lexicon(file_index, "at")
    lines = run("moves", "empty", "atq", "--sort", "equity").stdout.splitlines()
    assert {"-\tAQT\t0\t\t0.00", f"8G\tAT\t4\tQ\t{4 + lexicon.leave_value('Q'):.2f}"} < set(lines)
    assert run("moves", "empty", "atq", "--limit", 1).stdout == "8G\tAT\t4\tQ\n"
    screen = on_terminal("moves", "empty", "q", "--sort", "equity", NO_COLOR="1")
    assert "Equity" in screen
    assert "exchange" in screen
    assert "best move" not in screen


def test_too_many_of_a_tile_get_a_note_and_an_answer(file_index):
    lexicon = make_lexicon(file_index, "zzz zzzs")
    counted, moved = run("unseen", TWO_ZS, "s"), run("moves", TWO_ZS, "s", "--sort", "equity")
    for result in (counted, moved):
        assert result.returncode == 0
        assert "more of a tile than scrabble has: Z (2, not 1)." in result.stderr
    lines = counted.stdout.splitlines()
    assert (lines[0], lines[-2:]) == ("A\t9", ["Y\t2", "?\t1"])
    assert json.loads(run("unseen", TWO_ZS, "s", "--json").stdout) == lexicon.unseen(TWO_ZS, "s")
