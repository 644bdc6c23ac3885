import json

import pytest

from support import TWELVE_CARDS, as_file, make_lexicon, on_terminal, run, weighted_lexicon

MARKUP = "[/x] [ch] :smile: \x1b[31mred\x9b"


@pytest.fixture
def _words(file_index):
    file_index.import_lexicon(as_file(["at", f"cat\t{MARKUP}", "cats", "act", "scat"]), "words")


@pytest.mark.usefixtures("_words")
def test_search_info_judge_and_diff(file_index):
    assert run("search", "--pattern", "*AT", "--sort", "length", "--limit", 2).stdout == "AT\nCAT\n"
    assert run("search", "--length", 3, "--group", "alphagram").stdout == "ACT\tACT CAT\n"
    assert run("search", "--anagram", "Q").returncode == 1
    assert json.loads(run("info", "cat", "--json").stdout) == {
        **{"word": "CAT", "score": 5, "alphagram": "ACT", "front_hooks": ["S"], "back_hooks": ["S"]},
        **{"combinations": 293, "probability_rank": 2, "definition": MARKUP, "anagrams": ["ACT"]},
        **{"weight": None, "entry": None},
    }
    assert run("info", "dog").returncode == 1
    judged = run("judge", "cat", "dog", "it's")
    assert (judged.stdout, judged.returncode) == ("CAT\tvalid\nDOG\tinvalid\nIT'S\tinvalid\n", 1)
    make_lexicon(file_index, "at cat cats act za", name="new")
    assert run("lexicon", "diff", "words", "new").stdout == "+ZA\n-SCAT\n"


@pytest.mark.usefixtures("_words")
def test_a_terminal_gets_a_study_sheet_with_users_text_as_text():
    assert "\x1b[1mCAT" in on_terminal("search", "--anagram", "CAT")
    sheet = on_terminal("search", "--anagram", "CAT", NO_COLOR="1")
    assert sheet.splitlines()[2].split(maxsplit=6) == [
        "s",
        "CAT",
        "s",
        "ACT",
        "5",
        "2",
        r"[/x] [ch] :smile: \x1b[31mred\x9b",
    ]
    assert "\x1b" not in sheet


def test_an_import_shows_progress_on_a_terminal(db, tmp_path):
    path = tmp_path / "[red]:smile:\x1b.txt"
    path.write_text("cat")
    sent = on_terminal("import", str(path))
    assert r"Importing [red]:smile:\x1b" in sent


def test_cards_can_be_told_apart_without_colour(db):
    drawn = on_terminal("set", "solve", "DR1O", "OP2H", "SG3F", "--label", MARKUP, NO_COLOR="1")
    for part in ("< >", "(≡) (≡)", "{█} {█} {█}", "red", "purple", "green", r"[/x] [ch] :smile: \x1b"):
        assert part in drawn
    assert "\x1b" not in drawn + on_terminal("set", "history", NO_COLOR="1")


def test_check_and_deal():
    assert run("set", "check", "SP3F SR1H SG2O").returncode == 0
    failed = run("set", "check", "SP3F", "SR1H", "SG2F")
    assert (failed.returncode, "shading: two alike" in failed.stdout, "SG2O" in failed.stdout) == (1, True, True)
    puzzle = run("set", "deal", "--sets", 6, "--seed", "2026-01-01").stdout
    assert len(run("set", "solve", "--no-save", stdin=puzzle).stdout.splitlines()) == 6
    assert run("set", "deal", "--sets", 15).returncode == 2


def test_history_commands(db, tmp_path):
    run("set", "solve", TWELVE_CARDS)
    assert "solved before, as deal 1" in run("set", "solve", TWELVE_CARDS).stderr
    assert "3.23%" in run("set", "stats").stdout
    assert json.loads(run("set", "stats", "--json").stdout)["deals"] == 1
    assert "solved before, as deal 2" in run("set", "solve", TWELVE_CARDS, "--no-save").stderr
    assert json.loads(run("set", "delete", 1, "--json").stdout)["cards"] == TWELVE_CARDS.split()
    history = run("set", "export").stdout
    assert "Added 1 new deal" in run("set", "import", "-", "--db", tmp_path / "other.db", stdin=history).stderr


def test_the_new_ways_to_find_words(file_index):
    weighted_lexicon(file_index, {"quiz": 3, "quit": 9, "qi": None, "it": 8, "quits": 1, "us": 2})
    for arguments, expected in [
        ("search --includes q --includes z", "QUIZ"),
        ("search --weight -2.5- --length 4- --sort weight --reverse", "QUITS|QUIZ|QUIT"),
        ("search --pattern q?* --no-back-hook s --columns word,weight,back-hooks", "QI\t\t|QUITS\t1\t|QUIZ\t3\t"),
        ("best quitzs --weight 5-", "QUIT\t13\tQUIT"),
        ("words quitzs --sort longest --limit 1", "QUITS\t14\tQUITS"),
        ("anagram quit, us --words 2", "QUIT US"),
        ("judge qi,it", "QI\tvalid|IT\tvalid"),
    ]:
        result = run(*arguments.split())
        assert (result.returncode, "|".join(result.stdout.splitlines())) == (0, expected), result.stderr
    judged = run("judge", "-", stdin="qi za\r\n\nit,us\n")
    assert (judged.returncode, judged.stdout) == (1, "QI\tvalid\nZA\tinvalid\nIT\tvalid\nUS\tvalid\n")
    for arguments, hint in [(["search", "c?t"], "--pattern 'c?t'"), (["search", "--columns", "wrod"], "alphagram")]:
        result = run(*arguments)
        assert (result.returncode, hint in result.stderr) == (2, True)
    annotated = run("lexicon", "annotate", "test", "--from", "-", "--json", stdin="qi 7\nza 6\n")
    assert annotated.stdout.startswith('{"name": "test", "matched": 1, ')
