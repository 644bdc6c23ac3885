import io
import json
import pickle
import uuid
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise, permutations

import pytest

import wordindex

from support import make_lexicon, random_words

START = datetime(2030, 1, 1, 12, tzinfo=UTC)
WORDS = "cat act scat cats at dog god emu owl low hen"
REPLIES = {"ACT": "cat act", "DGO": "dog god", "EMU": "emu", "LOW": "low owl", "EHN": "hen"}


def day(number):
    return START + timedelta(days=number)


def quiz_of(index, added="cat dog emu owl hen"):
    quiz = make_lexicon(index, WORDS).quiz()
    quiz.add(added.split())
    return quiz


def sit(quiz, now, misses=(), **options):
    asked, misses = [], set(misses)
    while question := quiz.next_question(now=now, **options):
        asked.append(text := question.question)
        assert quiz.answer(question, "" if text in misses else REPLIES[text], now=now).correct == (text not in misses)
        misses.discard(text)
    return asked


def listed(quiz):
    return [(each.question, each.answers) for each in quiz.questions()]


def exported(index, **options):
    index.export_quiz(file := io.StringIO(), **options)
    return file.getvalue()


def test_adding_and_removing(index):
    quiz = make_lexicon(index, WORDS).quiz()
    assert quiz.add(["owl", "Cat", "act", "dgo"]) == 3
    assert quiz.add(length=3, sort="list", reverse=True, limit=2) == 1
    assert quiz.add(["emu", "act", "cat", "at"], kind="hooks", length=3) == 1
    assert listed(quiz) == [("LOW", 2), ("ACT", 2), ("DGO", 2), ("EHN", 1), ("CAT", 2)]
    with pytest.raises(wordindex.InputError, match='word 2, "zzz"'):
        quiz.add(["emu", "zzz"])
    with pytest.raises(wordindex.InputError, match="name some words"):
        quiz.add()
    with pytest.raises(wordindex.NotFoundError):
        quiz.remove(["low", "emu"])
    assert quiz.answer("cat", "scat cats").kind == "hooks"
    assert (quiz.remove(["cat", "god"]), len(quiz)) == (2, 3)
    quiz.add(["at"]), quiz.add(["at"], kind="hooks")
    with pytest.raises(wordindex.InputError, match="give its kind"):
        quiz.remove(["at"])
    index.check()


def test_marking(file_index):
    quiz = quiz_of(file_index)
    for reply in ("cat act", " ACT,Cat ", "act;cat/act", "[cat]\t[act]", "cát\0act", ["act", "cat"]):
        assert quiz.answer("ACT", reply).correct
    assert not quiz.answer("ACT", "").correct
    review = quiz.answer("ACT", "cat tac")
    assert (review.correct, review.missed, review.wrong, review.words[1].back_hooks) == (False, ["ACT"], ["TAC"], ["S"])
    for result in (review, quiz.stats(), quiz.questions()):
        assert pickle.loads(pickle.dumps(result)) == result
    assert len(pickle.loads(pickle.dumps(quiz))) == 5


def test_a_miss_returns_after_two_others(index):
    quiz = quiz_of(index)
    assert sit(quiz, START, ["ACT", "LOW"], new=4) == ["ACT", "DGO", "EMU", "ACT", "LOW", "LOW"]
    assert sit(quiz, "2030-01-01T23:00Z", new=4) == []
    assert sit(quiz, "2030-01-02T01:00+02:00", new=4) == ["ACT", "LOW", "EHN"]


def test_months_of_reviews(file_index):
    quiz, days = quiz_of(file_index, "cat dog"), {"ACT": [], "DGO": []}
    for number in range(270):
        for question in set(sit(quiz, day(number), ["DGO"] if len(days["DGO"]) == 3 else [])):
            days[question].append(number)
    steady, lapsed = ([later - earlier for earlier, later in pairwise(each)] for each in days.values())
    assert len(steady) >= 4
    assert all(shorter < longer for shorter, longer in pairwise(steady))
    assert lapsed[:3] == steady[:3]
    assert lapsed[3] < lapsed[2] / 4
    assert lapsed[3] < lapsed[4] < lapsed[5]


def test_stats(index):
    quiz = quiz_of(index)
    sit(quiz, day(0), ["DGO"], new=2)
    sit(quiz, day(1), new=1)
    stats = quiz.stats(now=day(2))
    assert (stats.questions, stats.new, stats.due, stats.reviews, stats.share_right, stats.streak) == (
        5,
        2,
        1,
        5,
        0.8,
        2,
    )
    assert (list(stats.recent.values())[-3:], sum(stats.coming.values())) == ([(3, 2), (2, 2), (0, 0)], 3)
    assert ([each.question for each in stats.most_missed], quiz.stats(now=day(3)).streak) == (["DGO"], 0)


def test_questions_follow_their_lexicon(index):
    quiz, lexicon = quiz_of(index, "cat dog emu"), index.lexicon()
    sit(quiz, START)
    lexicon.add_words(["ume", "yak"])
    lexicon.remove_words(["dog", "god", "act"])
    assert listed(quiz) == [("ACT", 1), ("DGO", 0), ("EMU", 2)]
    assert quiz.answer(quiz.next_question(now=START), "emu ume", now=START).correct
    assert quiz.next_question(now=START) is None
    with pytest.raises(wordindex.InputError, match="set aside"):
        quiz.answer("DGO", "dog")
    index.delete_lexicon("test")
    assert exported(index).count("\n") == 3
    make_lexicon(index, "cat dog god emu meu", "spanish")
    assert listed(quiz) == [("ACT", 1), ("DGO", 2), ("EMU", 2)]
    assert quiz.answer(quiz.next_question(now=START), "emu meu", now=START).correct
    assert (quiz.next_question(now=START), [each.reviews for each in quiz.questions()]) == (None, [1, 1, 3])
    index.check()


def test_an_answer_that_goes_again_leaves_the_schedule_as_it_was(index):
    quiz = quiz_of(index, "cat emu")
    sit(quiz, day(0), ["EMU"])
    sit(quiz, day(3))
    before = quiz.questions()
    make_lexicon(index, f"{WORDS} tac ume")
    assert quiz.stats(now=day(3)).due == 2
    make_lexicon(index, WORDS)
    assert (quiz.questions(), quiz.next_question(now=day(3))) == (before, None)
    index.check()


def test_longer_tiles(file_index):
    quiz = make_lexicon(file_index, "chao ocha año", "spanish").quiz()
    quiz.add(["chao", "año"])
    assert listed(quiz) == [("A[CH]O", 2), ("AÑO", 1)]
    assert quiz.answer("a[ch]o", "[ch]ao, Ocha").correct
    assert quiz.answer("año", "ano").wrong == ["ANO"]
    make_lexicon(file_index, "chao ocha")
    assert listed(quiz) == [("A[CH]O", 2), ("AÑO", 0)]


def test_a_change_reaches_every_question_of_a_long_quiz(file_index):
    quiz = make_lexicon(file_index, words := random_words(7000)).quiz()
    assert quiz.add(words) > 5000
    make_lexicon(file_index, words[-1:])
    assert quiz.stats().new == 1


def test_a_repeated_write_is_stored_once(index):
    quiz, (one, two, three) = quiz_of(index, "cat"), (uuid.uuid4() for _ in range(3))
    assert [quiz.add(["dog"], uuid=one) for _ in range(2)] == [1, 1]
    assert quiz.answer("ACT", "cat", uuid=two) == quiz.answer("ACT", "cat", uuid=two)
    assert [quiz.remove(["dog"], uuid=three) for _ in range(2)] == [1, 1]
    quiz.add(["dog"], uuid=one)
    assert [(each.question, each.reviews) for each in quiz.questions()] == [("ACT", 1)]
    for reuse in (lambda: quiz.add(["emu"], uuid=one), lambda: quiz.answer("ACT", "act", uuid=two)):
        with pytest.raises(wordindex.InputError, match="another write"):
            reuse()


def test_exports_join(index, tmp_path):
    quiz = quiz_of(index)
    sit(quiz, day(0), ["ACT"], new=3)
    with wordindex.connect(tmp_path / "other.db") as other:
        assert [other.import_quiz(io.BytesIO(exported(index).encode())) for _ in range(2)] == [(5, 4), (0, 0)]
        theirs = make_lexicon(other, WORDS).quiz()
        assert theirs.questions() == quiz.questions()
        sit(theirs, day(3))
        sit(quiz, day(5), ["DGO"])
        for source, target in ((index, other), (other, index)):
            target.import_quiz(io.BytesIO(exported(source).encode()))
            target.check()
        assert theirs.questions() == quiz.questions()
    assert index.import_quiz(io.BytesIO(exported(index, lexicon="test").encode()), lexicon="copy")[0] == 5


def test_a_question_with_many_reviews_can_be_imported(file_index):
    quiz = quiz_of(file_index, "cat")
    for _ in range(60):
        quiz.answer("ACT", "x" * 2000)
    assert file_index.import_quiz(io.BytesIO(exported(file_index).encode()), lexicon="copy") == (1, 60)
    file_index.check()


def test_a_question_with_very_many_answers_can_be_imported(file_index):
    make_lexicon(file_index, list(map("".join, islice(permutations("abcdefghijklmno"), 6000)))).quiz().add(length=15)
    text = exported(file_index)
    assert len(text) > 100_000
    assert file_index.import_quiz(io.BytesIO(text.encode()), lexicon="copy") == (1, 0)
    assert exported(file_index, lexicon="copy") == text.replace('"test"', '"copy"')


def test_a_review_sent_again_after_an_edit_gets_its_first_answer(index):
    quiz, lexicon = quiz_of(index, "cat dog"), index.lexicon()
    sent = [("ACT", "cat act", uuid.uuid4()), ("DGO", "dog", uuid.uuid4())]
    first = [quiz.answer(question, reply, uuid=own, now=START) for question, reply, own in sent]
    lexicon.add_words(["tac"])
    lexicon.remove_words(["god"])
    sit_again = quiz.answer("ACT", "cat act tac", now=day(5)), quiz.answer("DGO", "dog", now=day(5))
    assert all(review.correct for review in sit_again)
    assert [quiz.answer(question, reply, uuid=own) for question, reply, own in sent] == first


def test_choosing_by_kind_and_length(index):
    quiz = make_lexicon(index, "chao ocha chaos ala alas sol", "spanish").quiz()
    quiz.add(["alas", "chao", "sol"]), quiz.add(["chao"], kind="hooks")
    assert [each.question for each in quiz.questions(length=3)] == ["A[CH]O", "LOS", "CHAO"]
    assert [quiz.next_question(kind="hooks").question, quiz.next_question(length="4-").question] == ["CHAO", "AALS"]
    assert quiz.next_question(kind="hooks", length=4) is None
    assert (quiz.remove([]), quiz.remove(["sol"], length=4), quiz.count(kind="anagram")) == (0, 0, 3)
    make_lexicon(index, "chao ocha chaos ala alas sol")  # in English, CH is two tiles
    assert quiz.remove(all=True, kind="anagram", length=4) == 2
    assert listed(quiz) == [("LOS", 1), ("CHAO", 1)]
    assert (quiz.remove(all=True), quiz.stats().questions) == (2, 0)
    index.check()


def test_a_wrong_argument_removes_nothing(file_index):
    quiz = quiz_of(file_index)
    mistakes = [{"questions": bad} for bad in (None, 1, True, b"", [None], ["cat", 1])]
    mistakes += [{"all": bad} for bad in (None, 1, "no")]
    mistakes += [{"all": True, key: bad} for key in ("kind", "length", "questions") for bad in ("", [], True)]
    for mistake in mistakes:
        with pytest.raises(wordindex.InputError):
            quiz.remove(**mistake)
    assert len(quiz) == 5


def test_a_bad_line_imports_nothing(file_index):
    review = {"uuid": "1" * 32, "reviewed_at": "2030-01-01", "correct": True, "reply": ""}
    good = {"lexicon": "x", "question": "ACT", "kind": "anagram", "seen_answers": ["CAT"], "reviews": [review]}
    faults = [{key: bad} for key in good for bad in (None, "", "\0", "\ud800", [1])]
    faults += [{"reviews": [review | {key: bad}]} for key in ("utc_offset", "place", "ahead_at") for bad in (2**40, "")]
    faults += [{"reviews": [review | {key: bad}]} for key in review for bad in (1, "\0")]
    for fault in [*faults, {"reviews": [review | {"reviewed_at": "9999-12-31"}]}]:
        with pytest.raises(wordindex.InputError, match="line 2"):
            file_index.import_quiz(io.BytesIO(f"{json.dumps(good)}\n{json.dumps(good | fault)}".encode()))
    assert exported(file_index) == ""


def test_backup_restore_and_check(file_index, tmp_path):
    quiz = quiz_of(file_index)
    sit(quiz, START)
    before = quiz.questions()
    file_index.backup(copy := tmp_path / "copy.db")
    with wordindex.connect(copy, read_only=True) as read_only:
        assert read_only.lexicon().quiz().questions() == before
    with file_index._database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM reviews WHERE id = 1")
    with pytest.raises(wordindex.StorageError, match="1 question has reviews that differ"):
        file_index.check()
    file_index.restore(copy)
    assert quiz.questions() == before


def test_a_reply_to_a_question_that_was_answered_meanwhile_is_refused(index):
    quiz, first = quiz_of(index, "cat"), uuid.uuid4()
    assert quiz.answer("ACT", "cat", uuid=first, reviews=0) == quiz.answer("ACT", "cat", uuid=first, reviews=0)
    with pytest.raises(wordindex.InputError, match="answered elsewhere"):
        quiz.answer("ACT", "cat act", reviews=0)
    assert quiz.answer("ACT", "cat act", reviews=1).correct
    assert quiz.stats().reviews == 2
