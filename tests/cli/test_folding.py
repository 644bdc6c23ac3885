"""Wherever typed letters are folded, one note on stderr says so."""

import pytest

from wordindex._api.answers import verdict_as_dict

from support import make_lexicon, run

NOTE = "Note: letters were folded (Ö to O), as test has english tiles.\n"
LAYOUT = ["--layout", "..../..../...."]


@pytest.fixture(autouse=True)
def lexicon(file_index):
    return make_lexicon(file_index, "so sol")


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["best", "sö", "söl"], ""),
        (["best", "-"], "sö\nsöl\n"),
        (["best", "s", "--fit", "?ö"], ""),
        (["words", "sö"], ""),
        (["judge", "-"], "sö\nsöl\n"),
        (["anagram", "sö"], ""),
        (["search", "--anagram", "sö"], ""),
        (["search", "--pattern", "?ö"], ""),
        (["info", "sö"], ""),
        (["moves", "empty", "sö"], ""),
        (["moves", "4/Sö2/4", "l", *LAYOUT], ""),
        (["moves", "4/4/4 sö/", *LAYOUT], ""),
        (["moves", "-", "l", *LAYOUT], "# Åsa\n....\nSö..\n....\n"),
    ],
)
def test_the_note_goes_to_stderr_and_the_answer_is_the_same(arguments, stdin):
    folded = run(*arguments, stdin=stdin)
    plain = run(*(each.replace("ö", "o") for each in arguments), stdin=stdin.replace("ö", "o"))
    assert (folded.returncode, folded.stderr, plain.stderr) == (0, NOTE, "")
    assert folded.stdout.replace("Ö", "O") == plain.stdout


def test_only_letters_that_were_read_as_others_are_named(file_index):
    assert "(Æ to AE, ß to SS and Ö to O)" in run("best", "æßo\u0308").stderr
    assert run("moves", "4/4/4 so/é 0/0 0 lex Åland;", *LAYOUT).stderr == ""
    assert "(Ö to O), as the puzzle has english" in run("codingame", stdin="1\nso\nsö\n").stderr
    make_lexicon(file_index, "sö", "swedish")
    assert run("best", "sö").stderr == ""


def test_a_valid_word_is_judged_in_one_statement(lexicon, monkeypatch):
    database, statements = type(lexicon._handle.database), []
    rows = database.rows
    lexicon.judge("so")
    monkeypatch.setattr(database, "rows", lambda *given: statements.append(given) or rows(*given))
    assert verdict_as_dict(lexicon, " so") == {"word": "SO", "valid": True, "lexicon": "test"}
    assert len(statements) == 1
