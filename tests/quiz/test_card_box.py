import io
import json
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

import wordindex

from support import make_lexicon, obey_permissions, run

NOW = datetime(2030, 1, 1, 12, tzinfo=UTC)
WORDS = "cat act dog god emu owl low hen"
# question, box, and the days from now to when it was last right and to when it is due
CARDS = [
    ("ACT", 8, -150, 0),
    ("DGO", 0, -300, 0),
    ("EMU", 3, None, 5),
    ("EHN", 0, None, None),
    ("LOW", None, -3, None),
    ("QXZ", 2, -1, 6),
    ("LWÖ", 2, -1, 6),
]


def day(number):
    return NOW + timedelta(days=number)


def card_box(path, cards=CARDS, then=""):
    with closing(sqlite3.connect(path, isolation_level=None)) as box:
        box.execute(
            "CREATE TABLE questions(question, correct, incorrect, streak, last_correct, difficulty, cardbox,"
            " next_scheduled)"
        )
        for question, number, *days in cards:
            last, due = (0 if each is None else int(day(each).timestamp()) for each in days)
            box.execute("INSERT INTO questions VALUES (?, 1, 0, 1, ?, 0, ?, ?)", (question, last, number, due))
        box.executescript(then)
    return path


def due_times(quiz):
    return {each.question: each.due for each in quiz.questions()}


def test_due_days_and_strength_are_kept_also_through_an_export(index, tmp_path):
    quiz, copy = (make_lexicon(index, WORDS, name=name).quiz() for name in ("test", "copy"))
    box, left_out = card_box(tmp_path / "Anagrams.db"), {}
    assert [index.import_quiz(box, lexicon="test", report=left_out.update) for _ in range(2)] == [(4, 0), (0, 0)]
    assert left_out == {"not_studied": 1, "no_answer": 1, "unknown_tiles": 1}
    index.export_quiz(tmp_path / "quiz.jsonl", lexicon="test")
    index.import_quiz(tmp_path / "quiz.jsonl", lexicon="copy")
    for each in quiz, copy:
        assert due_times(each) == {"ACT": day(0), "DGO": day(0), "EMU": day(5), "EHN": None}
        assert each.stats(now=NOW).due == 2
        assert day(250) < each.answer("ACT", "cat act", now=NOW).due < day(600)
        assert day(1) < each.answer("DGO", "dog god", now=NOW).due < day(8)
        assert each.next_question(now=NOW, new=1).question == "EHN"
    assert due_times(quiz) == due_times(copy)
    index.import_quiz(box, lexicon="test")
    assert due_times(quiz) == due_times(copy)
    index.check()


@pytest.mark.parametrize(("box", "interval"), [(1, 4), (4, 20), (10, 480), (14, 480)])
@pytest.mark.parametrize("shift", [60, 300])
def test_a_shift_after_a_break_adds_no_strength(file_index, tmp_path, box, interval, shift):
    quiz = make_lexicon(file_index, WORDS).quiz()
    cards = [("EMU", box, -interval - shift, 0), ("EHN", box, -interval, 0)]
    file_index.import_quiz(card_box(tmp_path / "Anagrams.db", cards), lexicon="test")
    assert due_times(quiz) == {"EMU": NOW, "EHN": NOW}
    assert quiz.answer("EMU", "emu", now=NOW).due == quiz.answer("EHN", "hen", now=NOW).due < day(5 * interval)


def test_importing_a_shifted_box_again_mends_a_start_that_was_stored_too_strong(file_index, tmp_path):
    quiz, start = make_lexicon(file_index, WORDS).quiz(), {"reviewed_at": str(day(-304)), "due": str(NOW)}
    record = {"lexicon": "test", "question": "EMU", "kind": "anagram", "seen_answers": ["EMU"], "reviews": []}
    (export := tmp_path / "quiz.jsonl").write_text(json.dumps(record | {"start": start}))
    file_index.import_quiz(export)
    assert quiz.answer("EMU", "emu", now=NOW).due > day(600)
    for file in card_box(tmp_path / "Anagrams.db", [("EMU", 1, -304, 0)]), export:
        file_index.import_quiz(file, lexicon="test")
        assert day(4) < due_times(quiz)["EMU"] < day(20)


def test_our_own_reviews_are_not_set_back(index, tmp_path):
    quiz = make_lexicon(index, WORDS).quiz()
    quiz.add(["cat", "dog", "emu"])
    for number in (-60, -55, -30):
        quiz.answer("DGO", "dog god", now=day(number))
    quiz.answer("ACT", "", now=day(-1))
    before = due_times(quiz)
    index.import_quiz(card_box(tmp_path / "Anagrams.db"), lexicon="test")
    assert due_times(quiz) == before | {"EMU": day(5), "EHN": None}


def test_a_newer_card_box_moves_a_question_on_and_an_older_one_does_not(file_index, tmp_path):
    quiz = make_lexicon(file_index, WORDS).quiz()
    old, new = card_box(tmp_path / "old.db"), card_box(tmp_path / "new.db", [("ACT", 9, 0, 270)])
    for box in old, new, old:
        file_index.import_quiz(box, lexicon="test")
    assert due_times(quiz)["ACT"] == day(270)


def test_a_question_returns_to_its_start_when_a_new_answer_goes(file_index, tmp_path):
    lexicon = make_lexicon(file_index, WORDS)
    file_index.import_quiz(card_box(tmp_path / "Anagrams.db"), lexicon="test")
    lexicon.add_words(["meu"])
    assert due_times(lexicon.quiz())["EMU"] < NOW
    lexicon.remove_words(["meu"])
    assert due_times(lexicon.quiz())["EMU"] == day(5)


def test_digits_stand_for_longer_tiles(file_index, tmp_path):
    quiz = make_lexicon(file_index, "chao", "spanish").quiz()
    file_index.import_quiz(card_box(tmp_path / "Anagrams.db", [("A1O", 1, 0, 4)]), lexicon="test")
    assert due_times(quiz) == {"A[CH]O": day(4)}


def test_the_command_reads_a_read_only_folder_and_stdin(file_index, tmp_path):
    make_lexicon(file_index, WORDS)
    (folder := tmp_path / "disc").mkdir()
    box = card_box(folder / "Anagrams.db", then="PRAGMA journal_mode = WAL")
    content = box.read_bytes()
    box.chmod(0o444)
    folder.chmod(0o555)
    result = run("quiz", "import", box, "-l", "test", "--json", preexec_fn=obey_permissions)
    assert json.loads(result.stdout) == {"added": 4, "reviews": 0, "not_studied": 1, "no_answer": 1, "unknown_tiles": 1}
    assert (os.listdir(folder), box.read_bytes()) == (["Anagrams.db"], content)
    result = run("quiz", "import", "-", "-l", "test", stdin=content)
    assert "Added 0 new questions and 0 reviews. Left out: 1 not being studied, 1" in result.stdout + result.stderr
    assert run("quiz", "import", "-", "-l", "test", stdin=content[:5000]).returncode == 2


@pytest.mark.parametrize(
    ("then", "size", "message"),
    [
        ("", 5000, "is damaged"),
        ("", 17, "is damaged"),
        ("ALTER TABLE questions RENAME TO cards", None, "not a Zyzzyva card box"),
        ("ALTER TABLE questions DROP COLUMN cardbox", None, "not a Zyzzyva card box"),
        ("UPDATE questions SET next_scheduled = 'soon' WHERE rowid = 3", None, 'row 3: next_scheduled .* "soon"'),
        ("UPDATE questions SET last_correct = 1e18", None, "row 1: last_correct"),
        ("UPDATE questions SET cardbox = -1", None, "row 1: cardbox"),
    ],
)
def test_a_damaged_or_foreign_file_adds_nothing(file_index, tmp_path, then, size, message):
    quiz = make_lexicon(file_index, WORDS).quiz()
    content = card_box(tmp_path / "Anagrams.db", then=then).read_bytes()[:size]
    with pytest.raises(wordindex.InputError, match=message):
        file_index.import_quiz(io.BytesIO(content), lexicon="test")
    assert len(quiz) == 0
