import json
import os
import subprocess
import sys

import pytest

from support import TWELVE_CARDS, make_lexicon, random_words, run, start


@pytest.fixture
def _pets(file_index):
    make_lexicon(file_index, "cat act dog zyzzyva retains", name="pets")


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_import_and_the_lexicon_commands(db, tmp_path):
    (tmp_path / "pets.txt").write_text("dog\ncat\nit's\ndog\n")
    first = run("import", tmp_path / "pets.txt")
    assert (first.stdout, first.returncode) == ("", 0)
    assert "2 kept, 1 repeated, 1 skipped" in first.stderr
    second = run("import", "-", "--name", "birds", "--json", stdin="owl,3\nemu,2\n")
    counts = {"words": 2, "duplicates": 0, "skipped": 0}
    [summary] = objects(second)
    assert (summary.pop("plan")["format"], summary.pop("notes"), summary.pop("rejections")) == ("csv", [], [])
    assert summary == {"name": "birds", "tiles": "english", **counts, "format": "csv", "encoding": "utf-8"}
    assert "wordindex lexicon use birds" in second.stderr
    assert run("lexicon", "use", "birds").returncode == 0
    assert run("lexicon", "add-words", "pets", "za", "--from", "-", stdin="qi").returncode == 0
    assert run("lexicon", "remove-words", "pets", "cat").returncode == 0
    assert run("lexicon", "export", "pets").stdout == "DOG\nZA\nQI\n"
    assert "edited\tyes" in run("lexicon", "show", "pets").stdout
    assert run("lexicon", "delete", "pets").returncode == 0
    assert objects(run("lexicon", "list", "--json")) == [
        {"name": "birds", "tiles": "english", "words": 2, "current": True}
    ]


@pytest.mark.usefixtures("_pets")
def test_best_and_words():
    assert run("best", "zyyva??", "q").stdout == "ZYZZYVA\t23\tZYzzYVA\n-\t0\t-\n"
    play = {"word": "RETAINS", "score": 56, "played": "RETAINs", "leave": "Q", "bingo": True}
    assert objects(run("best", "retain_q", "--bingo", "--json")) == [{"rack": "retain_q", "lexicon": "pets", **play}]
    assert run("words", "tacdog", "--limit", 2, "--length", "2-3").stdout == "CAT\t5\tCAT\nACT\t5\tACT\n"
    assert run("words", "at", "--fit", "C*").stdout == "CAT\t5\tCAT\n"
    assert run("words", "q").returncode == 1


@pytest.mark.usefixtures("_pets")
@pytest.mark.parametrize("rack", ["ta?", "q", "c'", ""])
def test_the_short_cut_agrees_with_typer(rack, db):
    results = [run("best", rack), run("best", rack, "--db", db), run("--db", db, "best", rack, "--plain")]
    assert len({(result.returncode, result.stdout, result.stderr) for result in results}) == 1


@pytest.mark.parametrize("text", ["cat\nice cream\ndog\n", "123\n"])
def test_the_short_cut_for_an_import_agrees_with_typer(text, tmp_path):
    quick = run("import", "-", "--db", tmp_path / "quick.db", stdin=text)
    full = run("import", "-", "--db", tmp_path / "full.db", "--plain", stdin=text)
    assert (quick.returncode, quick.stdout, quick.stderr) == (full.returncode, full.stdout, full.stderr)


@pytest.mark.usefixtures("_pets")
@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["import", "-"], {"typer", "rich", "alembic"}),
        (["best", "cat"], {"typer", "rich", "sqlalchemy", "alembic"}),
        (["words", "catsanddogs"], {"sqlalchemy", "alembic"}),
        (["search", "--pattern", "*a*", "--json"], {"sqlalchemy", "alembic", "regex"}),
        (["--help"], {"sqlalchemy", "numpy"}),
    ],
)
def test_quick_commands_import_nothing_slow(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "wordindex", *arguments]
    report = subprocess.run(command, input="cat", capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "sqlite3" in imported
    assert not imported & unwanted


@pytest.mark.usefixtures("_pets")
def test_a_stream_answers_every_line():
    result = run("best", "-", stdin=b"\xef\xbb\xbftac\r\n\nc4t\n" + b"a" * 10**6 + b"\n\xff\ngod")
    assert result.stdout.splitlines() == ["CAT\t5\tCAT", *["-\t0\t-"] * 4, "DOG\t5\tDOG"]
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == [" line 3", " line 4", " line 5"]
    assert result.returncode == 2
    [bad, good] = objects(run("best", "-", "--json", stdin="c4t\ncat\n"))
    assert (bad["word"], "error" in bad, "error" in good) == (None, True, False)


@pytest.mark.usefixtures("_pets")
@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["best", "cat", "test'"], "", "apostrophe"),
        (["best", "cat", "-l", "nope"], "", 'choose "pets"'),
        (["words", "cat", "--length", "5-3"], "", "range"),
        (["--db", "", "lexicon", "delete", "pets"], "", "empty"),
        (["import", "no-such-file"], "", "No such file"),
        (["import", "-", "--tiles", "klingon"], "cat", "english, finnish"),
        (["import", "-", "--name", "pets"], "emu", "--replace"),
        (["set", "solve"], "SP3F\nSR1H\nSG2X\n", "line 3"),
        (["set", "solve", "no-such-file"], "", "No such file"),
        (["set", "show", "7"], "", "no deal"),
        (["codingame"], "3\ncat\ndog\ncat\n", "line 1: the count is 3"),
        (["codingame"], "1\ncat\nc4t\n", "line 3"),
    ],
)
def test_bad_input_gets_one_message(arguments, stdin, cause):
    result = run(*arguments, stdin=stdin)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_query_creates_no_named_database(db):
    for command in (["best", "cat"], ["set", "history"], ["lexicon", "list"]):
        result = run(*command)
        assert (result.returncode, "does not exist; `wordindex db upgrade` creates it" in result.stderr) == (2, True)
    assert run("set", "solve", TWELVE_CARDS, "--no-save").returncode == 0
    assert not db.parent.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other data folders")
def test_the_default_database_is_in_the_data_folder(tmp_path):
    assert run("import", "-", stdin="cat").returncode == 0
    assert (tmp_path / "home" / "wordindex" / "wordindex.db").exists()


def test_codingame_leaves_the_database_alone(db):
    assert run("codingame", stdin="3\r\nzoo\r\nTacs\r\ncats\r\nstacked\r\n").stdout == "Tacs\n"
    nothing = run("codingame", stdin="1\nzoo\nstacked")
    assert (nothing.stdout, nothing.returncode) == ("\n", 1)
    assert not db.exists()


def test_a_solved_deal_comes_back_whole(db):
    solved = run("set", "solve", *TWELVE_CARDS.split(), "--label", "mine", "--date", "2026-01-02", "--json")
    assert run("set", "show", 1, "--json").stdout == solved.stdout
    [deal] = objects(solved)
    assert (deal["cards"], deal["label"], deal["sets"][0]) == (TWELVE_CARDS.split(), "mine", ["DR1O", "DR1H", "DR1F"])
    assert run("set", "show", 1).stdout.splitlines() == [" ".join(cards) for cards in deal["sets"]]
    assert run("set", "history").stdout == f"1\t2026-01-02T00:00:00Z\t{len(deal['sets'])}\t{TWELVE_CARDS}\n"
    without = run("set", "solve", "DR1O", "DR1H", "DR2F")
    assert (without.returncode, without.stdout, "deal 2" in without.stderr) == (0, "", True)


def test_tiles():
    assert len(run("tiles").stdout.splitlines()) == 18
    assert "CH\t1\t5\n" in run("tiles", "spanish").stdout


def test_a_closed_pipe_ends_the_command_quietly(file_index):
    make_lexicon(file_index, random_words(100))
    reader, writer = os.pipe()
    os.close(reader)
    for command in (["best", "???"], ["words", "???"], ["lexicon", "export"]):
        with start(*command, stdout=writer) as process:
            assert (process.communicate()[1], process.returncode) == ("", 141)
    os.close(writer)
