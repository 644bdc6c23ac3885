import io
import json
import os
import pickle
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

import wordindex
from wordindex._web.board_routes import ReviewedTurns

from support import COMMAND, make_lexicon, run, serving

WORDS = "cat cats at retains nastier"
RECORD = """#player1 one First
#player2 two Second
>one: ACTVVWW 8H CAT +10 10
>two: AEINRST 8H ...E +6 6
>two: AEINRST -- -6 0
>one: QUVVWWX -VV +0 10
>two: S 8H ...S +9 9
>two: (challenge) +5 14
>one: - +0 10
"""


def test_each_turn_beside_the_best_move(index):
    turns = make_lexicon(index, WORDS).review(RECORD)
    opening, phony, exchange, partial, passed = turns
    assert (opening.move.score, opening.best.score, opening.missed, opening.missed_bingos) == (10, 10, 0, [])
    assert (phony.withdrawn, phony.invalid_words, phony.move.score, phony.move.played) == (True, ["CATE"], 6, "CATE")
    assert (phony.best.bingo, phony.missed) == (True, phony.best.score)
    assert sorted(phony.missed_bingos) == ["NASTIER", "RETAINS"]
    assert (exchange.kind, exchange.move, exchange.best, exchange.missed) == ("exchange", None, None, 0)
    assert (partial.move.score, partial.recorded_score, partial.total) == (6, 9, 14)
    assert (partial.best, partial.missed, partial.missed_bingos, passed.rack) == (None, None, None, None)
    assert pickle.loads(pickle.dumps(turns)) == turns


def test_sources_players_and_games(file_index, tmp_path):
    lexicon = make_lexicon(file_index, WORDS)
    (tmp_path / "game.gcg").write_text(RECORD)
    turns = lexicon.review(RECORD)
    assert lexicon.review(tmp_path / "game.gcg") == lexicon.review(io.BytesIO(RECORD.encode())) == turns
    assert lexicon.review(RECORD, player="TWO") == turns[1::2]
    assert lexicon.review(RECORD, game="wwf")[0].move.score == 6
    for record, player, message in [
        (RECORD, "three", 'only "one" and "two"'),
        ("game.gcg", None, r"pathlib\.Path"),
        (Path("absent.gcg"), None, "cannot read"),
        ("", None, "not a GCG record"),
        (None, None, "expected text"),
    ]:
        with pytest.raises(wordindex.InputError, match=message):
            lexicon.review(record, player=player)
    with pytest.raises(wordindex.TimeLimitError), file_index.time_limit(0):
        lexicon.review(RECORD)


def test_a_bingo_misses_none_and_a_cross_word_may_be_invalid(file_index):
    turn = make_lexicon(file_index, WORDS).review(">one: 8H CAT +10 10\n>two: AEINRST 9G RETAINS +99 99")[1]
    assert (turn.missed_bingos, turn.invalid_words) == ([], ["CE", "TA"])


def test_a_short_rack_is_whole_once_the_bag_is_empty(file_index, tmp_path):
    tiles = tmp_path / "tiny.toml"
    tiles.write_text("blanks = 0\n[tiles]\nA = { count = 8, points = 1 }\nT = { count = 7, points = 1 }\n")
    record = ">one: AT 8H AT +4 4\n>two: AAAT - +0 0\n>one: AAATT - +0 4\n>one: AAATTT - +0 4"
    turns = make_lexicon(file_index, "at", tiles).review(record)
    assert [turn.best is not None for turn in turns] == [False, False, False, True]


def test_plain_lines_json_and_a_wrong_score(file_index):
    turns = make_lexicon(file_index, WORDS).review(RECORD)
    result = run("review", "-", "--player", "one", stdin=RECORD)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        f"1\tone\tACTVVWW\t8H CAT\t10\t8F CAT\t10\texchange {turns[0].strongest.played}\t{turns[0].equity_lost:.2f}",
        f"3\tone\tQUVVWWX\t-\t0\t-\t-\texchange {turns[2].strongest.played}\t-",
        "5\tone\t-\t-\t0\t-\t-\t-\t-",
    ]
    result = run("review", "-", "--json", stdin=RECORD)
    assert list(map(json.loads, result.stdout.splitlines())) == [turn.as_dict() for turn in turns]
    assert result.stderr == "Turn 4: 8H CATS is recorded as 9, but scores 6.\n"


def test_a_terminal_gets_totals_and_no_control_from_a_nickname(file_index, tmp_path):
    lost = make_lexicon(file_index, WORDS).review(RECORD)[0].equity_lost
    (tmp_path / "game.gcg").write_text(RECORD.replace("one", "\x1b[2J"))
    reader, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": "1", "COLUMNS": "200"}
    subprocess.run([*COMMAND, "review", tmp_path / "game.gcg"], stdout=terminal, env=environment, check=True)
    os.close(terminal)
    shown = ""
    with open(reader, "rb", buffering=0) as screen, suppress(OSError):  # the end of a terminal is an error
        while chunk := screen.read(4096):
            shown += chunk.decode()
    assert "withdrawn; invalid: CATE; bingos missed: " in shown
    assert "\x1b" not in shown
    assert shown.splitlines()[-2].split() == ["\\x1b[2J", "10", "3", "2", f"{lost:.1f}", "0", "0"]


def test_the_route_stores_nothing_and_names_no_file(file_index, tmp_path):
    turns = make_lexicon(file_index, WORDS).review(RECORD, game="wwf", player="two")
    (tmp_path / "own.toml").write_text('layout = ["...", "...", "..."]')
    (tmp_path / "game.gcg").write_text(RECORD)
    with serving("--read-only") as client:
        response = client.post("/api/review", json={"record": RECORD, "game": "wwf", "player": "two"})
        answer = response.json()
        assert (answer["items"], answer["total"], answer["game"]) == ([turn.as_dict() for turn in turns], 2, "wwf")
        assert ReviewedTurns.model_validate_json(response.text).model_dump(exclude_unset=True) == answer
        for body in (
            {"record": "#player1 one", "game": str(tmp_path / "own.toml")},
            {"record": str(tmp_path / "game.gcg")},
            {"record": ">\ud800: - +0 0"},
        ):
            refused = client.post("/api/review", content=json.dumps(body), headers={"content-type": "application/json"})
            assert refused.status_code == 400, refused.text


def test_a_rack_that_cannot_be_right_is_noted_and_a_move_has_its_invalid_words(file_index):
    notes = []
    [turn] = make_lexicon(file_index, "at").review(">ann: ABCDEFGT 8H TA +4", warn=notes.append)
    assert (turn.rack, turn.total, turn.move.invalid_words) == (None, 4, ["TA"])
    assert turn.move.leave is None
    assert notes == ['The rack "ABCDEFGT" on line 1 of the record has 8 tiles, so it counts as unknown.']
