"""Learning, storing and showing leave values."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import wordindex
from wordindex._board.game_files import bundled_names

from support import make_lexicon, on_terminal, random_words, run, sql_client, start, wait_until

WORDS = random_words(1500)
LEAVES = ["?", "S", "Q", "AE", "ERST"]


def values(lexicon, **options):
    return [lexicon.leave_value(leave, **options) for leave in LEAVES]


def stored(location):
    with sql_client(location) as client:
        return client.execute("SELECT lexicon, game, model FROM leave_values").fetchall()


def workers_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


@pytest.mark.parametrize("tiles", ["english", "wwf", "super"])
def test_english_has_values_for_every_game(file_index, tiles):
    lexicon = make_lexicon(file_index, "cat", tiles)
    by_game = {game: values(lexicon, game=game) for game in bundled_names()}
    assert all(blank > s > 0 > q for blank, s, q, *_ in by_game.values())
    assert by_game.pop("wwf-fast") == by_game["wwf"]
    assert len(set(map(tuple, by_game.values()))) == len(by_game)
    assert values(lexicon) == by_game["scrabble" if tiles == "english" else tiles]


@pytest.mark.parametrize("game", bundled_names())
def test_shipped_values_level_off_for_many_copies(file_index, game):
    lexicon = make_lexicon(file_index, "cat")
    four, five, six = (lexicon.leave_value("E" * copies, game=game) for copies in (4, 5, 6))
    assert four > five > six > 2.5 * four


def test_two_blanks_are_not_kept_in_place_of_a_bingo(file_index):
    make_lexicon(file_index, ["ar", "abaters"])
    shown = run("moves", "/".join(["15"] * 15), "aerst??", "--sort", "equity", "--limit", 1, "--json").stdout
    assert json.loads(shown)["bingo"]


def test_a_game_file_has_the_values_of_its_base(file_index, tmp_path):
    (tmp_path / "mine.toml").write_text('base = "super"\nlayout = ["...", "...", "..."]')
    lexicon = make_lexicon(file_index, "cat")
    assert values(lexicon, game=tmp_path / "mine.toml") == values(lexicon, game="super") != values(lexicon)


def test_a_tile_set_that_is_only_named_english_has_none(file_index, tmp_path):
    (tmp_path / "english.toml").write_text("[tiles]\nA = {count = 5, points = 1}\nB = {count = 5, points = 1}")
    lexicon = make_lexicon(file_index, "ab", tmp_path / "english.toml")
    with pytest.raises(wordindex.InputError, match=r"for scrabble; `Lexicon\.learn_leaves`"):
        lexicon.leave_value("A")
    with pytest.raises(wordindex.InputError, match="the bag has 12 tiles"):
        lexicon.learn_leaves()


def test_values_last_as_long_as_the_name_and_the_tiles(index, location):
    lexicon = make_lexicon(index, WORDS)
    shipped, other_game = values(lexicon), values(lexicon, game="wwf")
    done = run("leaves", "learn", "--positions", 40, "--seed", 1, "--json")
    assert json.loads(done.stdout) == {"lexicon": "test", "game": "scrabble", "positions": 40, "seed": "1"}
    learned = values(lexicon)
    assert learned != shipped
    assert values(lexicon, game="wwf") == other_game
    assert values(make_lexicon(index, "cat", name="other")) == shipped

    lexicon.add_words(["zyzzyva"])
    assert values(lexicon) == values(make_lexicon(index, "dog")) == learned
    with pytest.raises(wordindex.InputError, match="no leave values"):
        values(make_lexicon(index, "chien", "french"))
    index.delete_lexicon("test")
    assert stored(location) == []


def test_values_serve_every_tile_set_that_could_be_merged_with_theirs(file_index, tmp_path):
    english = (Path(wordindex.__file__).parent / "_tiles" / "data" / "english.toml").read_text()
    (tmp_path / "club.toml").write_text(english.replace('name = "english"', ""))
    make_lexicon(file_index, WORDS).learn_leaves(positions=20)
    learned = values(file_index.lexicon("test"))
    make_lexicon(file_index, "cat", tmp_path / "club.toml", name="club")
    assert file_index.merge_lexicons("test", ["club", "test"], replace=True).tiles == "club"
    assert values(file_index.lexicon("test")) == learned


def test_a_seed_repeats_the_values_on_any_number_of_cores(file_index, db, monkeypatch):
    lexicon, models = make_lexicon(file_index, WORDS), []
    monkeypatch.setattr("wordindex._learning.learn._POSITIONS_PER_WORKER", 1)
    for cores, seed in [(1, 7), (3, "7"), (1, 8)]:
        monkeypatch.setattr("wordindex._learning.learn.cores", lambda cores=cores: cores)
        lexicon.learn_leaves(positions=90, seed=seed)
        models += stored(db)
    assert models[0] == models[1] != models[2]


def test_a_script_needs_no_main_guard_and_a_lexicon_no_moves(file_index, tmp_path):
    lexicon = make_lexicon(file_index, ["a" * 20])
    (tmp_path / "mine.py").write_text(
        "import wordindex\nprint('once')\nwordindex.connect().lexicon().learn_leaves(positions=20)"
    )
    ran = subprocess.run([sys.executable, tmp_path / "mine.py"], capture_output=True, text=True, timeout=60)
    assert (ran.stdout, ran.stderr) == ("once\n", "")
    assert values(lexicon) == [0] * len(LEAVES)


def test_tiles_of_several_letters(file_index):
    lexicon = make_lexicon(file_index, ["churro", "ocho", "calle", *WORDS[:400]], "spanish")
    assert "Learning leave values" in on_terminal("leaves", "learn", "--positions", "60", "--game", "wordfeud")
    one_tile, two_tiles = (lexicon.leave_value(leave, game="wordfeud") for leave in ("[CH]A?", "CH"))
    shown = run("leaves", "show", "?[ch]a", "hc", "", "--game", "wordfeud").stdout
    assert shown == f"A[CH]?\t{one_tile:.2f}\nCH\t{two_tiles:.2f}\n\t0.00\n"


@pytest.mark.parametrize("victim", ["interrupted", "worker", "tiles"])
def test_a_run_that_is_cut_short_stores_nothing_and_leaves_no_worker(file_index, db, victim):
    make_lexicon(file_index, WORDS)
    with start("leaves", "learn", "--positions", 200_000) as process:
        wait_until(lambda: len(workers_of(process)) == len(os.sched_getaffinity(0)))
        workers = workers_of(process)
        if victim == "tiles":
            make_lexicon(file_index, WORDS, "french")
        else:
            os.kill(*((process.pid, signal.SIGINT) if victim == "interrupted" else (int(workers[0]), signal.SIGKILL)))
        errors = process.communicate(timeout=60)[1]
    assert process.returncode in ((130, -signal.SIGINT) if victim == "interrupted" else (3,))
    assert {"interrupted": "", "worker": "has died", "tiles": "another tile set"}[victim] in errors
    assert "Traceback" not in errors
    assert stored(db) == []
    wait_until(lambda: not any(Path(f"/proc/{worker}").exists() for worker in workers))


def test_check_finds_damage_and_a_backup_undoes_it(file_index, db, tmp_path):
    lexicon = make_lexicon(file_index, WORDS)
    lexicon.learn_leaves(positions=20)
    learned = values(lexicon)
    file_index.backup(tmp_path / "copy.db")
    with sql_client(db) as client:
        client.execute("UPDATE leave_values SET model = replace(model, 'QU', 'qu')")
    for ask in (file_index.check, lambda: values(lexicon)):
        with pytest.raises(wordindex.StorageError, match=r"leave values of test .*learn"):
            ask()
    file_index.restore(tmp_path / "copy.db")
    assert values(lexicon) == learned


def test_bad_input(file_index, db):
    lexicon = make_lexicon(file_index, "cat")
    for options in ({"positions": 0}, {"positions": 10**9}, {"positions": "9"}, {"seed": 1.5}, {"game": "chess"}):
        with pytest.raises(wordindex.InputError, match=next(iter(options))):
            lexicon.learn_leaves(**options)
    for leave, cause in [("ABCDEFGH", "has 8 tiles"), ("A1", "1"), (None, "must be text")]:
        with pytest.raises(wordindex.InputError, match=cause):
            lexicon.leave_value(leave)
    with wordindex.connect(db, read_only=True) as index, pytest.raises(wordindex.StorageError, match="read-only"):
        index.lexicon().learn_leaves()
