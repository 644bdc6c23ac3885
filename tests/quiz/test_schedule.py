"""Days, wrong clocks, and the order in which reviews arrive."""

import io
import json
from datetime import UTC, datetime, timedelta
from itertools import count
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordindex._quiz.schedule import Schedule

START = datetime(2030, 1, 1, 20, 5, tzinfo=UTC)
DAY, TEN_YEARS = timedelta(days=1), timedelta(days=3652)


def quiz_of(index, name="test"):
    index.import_lexicon(io.BytesIO(b"cat\ncats\ndog\n"), name=name)
    quiz = index.lexicon(name).quiz()
    quiz.add(["cat"])
    return quiz


def learn(quiz, now):
    """After a miss, the first interval is one day."""
    quiz.answer("ACT", "", now=now)
    return quiz.answer("ACT", "cat", now=now).due


def exported(index, name="test"):
    index.export_quiz(text := io.StringIO(), lexicon=name)
    return json.loads(text.getvalue().splitlines()[0])


def take_in(index, record, name):
    index.import_quiz(io.BytesIO(json.dumps(record).encode()), lexicon=name)


def test_a_question_is_asked_from_the_start_of_its_day_and_its_interval_grows(index):
    quiz = quiz_of(index)
    assert learn(quiz, "2030-01-01T20:05-08:00") == datetime.fromisoformat("2030-01-02T20:05-08:00")
    assert quiz.next_question(now="2030-01-01T23:59-08:00") is None
    assert quiz.next_question(now="2030-01-02T00:00-08:00").question == "ACT"
    early = datetime.fromisoformat("2030-01-02T20:00-08:00")
    assert quiz.stats(now=early).due == quiz.stats(now=early).coming[early.date()] == 1
    assert quiz.answer("ACT", "cat", now=early).due == early + 2 * DAY
    assert quiz.next_question(now=early) is None


def test_a_day_of_25_hours_does_not_ask_twice(file_index):
    quiz, night = quiz_of(file_index), datetime(2030, 10, 27, 0, 30, tzinfo=ZoneInfo("Europe/Berlin"))
    learn(quiz, night)
    assert quiz.next_question(now=night) is None


@pytest.mark.parametrize("reply", ["cat", ""])
def test_a_clock_ten_years_ahead_does_not_hide_a_question(index, reply):
    quiz = quiz_of(index)
    quiz.answer("ACT", reply, now=START + TEN_YEARS)
    assert (quiz.next_question(now=START).question, quiz.stats(now=START).due) == ("ACT", 1)
    due = quiz.answer("ACT", "cat", now=START).due
    assert START < due <= START + 2 * DAY
    assert (quiz.next_question(now=START), quiz.next_question(now=due).question) == (None, "ACT")
    assert due + DAY < quiz.answer("ACT", "cat", now=due).due < due + 30 * DAY


def test_a_clock_ten_years_behind_does_not_erase_what_was_learned(file_index):
    quiz, now = quiz_of(file_index), START
    for _ in range(4):
        now = quiz.answer("ACT", "cat", now=now).due
    quiz.answer("ACT", "cat", now=START - TEN_YEARS)
    assert quiz.answer("ACT", "cat", now=now).due > now + 300 * DAY


def test_the_intervals_are_those_of_every_release(file_index):
    quiz, now, days = quiz_of(file_index), START, []
    for reply in ("cat", "cat", "cat", "", "cat", "cat"):
        due = quiz.answer("ACT", reply, now=now).due
        days.append((due - now).days)
        now = due
    assert days == [2, 11, 46, 0, 3, 8]


def test_any_order_of_arrival_gives_one_schedule(file_index):
    names = (f"quiz{number}" for number in count())
    times = st.sampled_from([START + shift for shift in (0 * DAY, -DAY / 24, DAY * 0.99, 9 * DAY, TEN_YEARS)])
    replies = st.tuples(st.sampled_from([0, 1]), times, st.sampled_from(["cat", ""]))

    @settings(max_examples=15)
    @given(st.lists(replies, min_size=2, max_size=6), st.data())
    def check(sittings, data):
        one, other, third = next(names), next(names), next(names)
        quizzes = [quiz_of(file_index, name) for name in (one, other, third)]
        for number, (computer, now, reply) in enumerate(sittings):
            quizzes[computer].answer("ACT", reply, now=now, uuid=UUID(int=number))
        ours, theirs = exported(file_index, one), exported(file_index, other)
        take_in(file_index, ours, other)
        take_in(file_index, theirs, one)
        for review in data.draw(st.permutations(ours["reviews"] + theirs["reviews"])):
            take_in(file_index, ours | {"reviews": [review]}, third)
        assert quizzes[0].questions() == quizzes[1].questions() == quizzes[2].questions()
        assert len({quiz.answer("ACT", "cat", now=START + 20 * DAY).due for quiz in quizzes}) == 1

    check()
    file_index.check()


def test_a_copy_that_an_earlier_release_passed_on_is_completed(file_index):
    quiz, copy = quiz_of(file_index), quiz_of(file_index, "copy")
    quiz.answer("ACT", "cat", now=START + TEN_YEARS)
    learn(quiz, START)
    record = exported(file_index)
    bare = [{key: each[key] for key in ("uuid", "reviewed_at", "correct", "reply")} for each in record["reviews"]]
    take_in(file_index, record | {"reviews": bare}, "copy")
    assert copy.questions() != quiz.questions()
    take_in(file_index, record, "copy")
    assert copy.questions() == quiz.questions()


def reviewed(record, count):
    """The record once for each of that many reviews, an hour apart."""
    for number in range(count):
        review = {"uuid": str(UUID(int=number)), "reviewed_at": (START + number * DAY / 24).isoformat()}
        yield record | {"reviews": [review | {"correct": number % 3 > 0, "reply": "CAT"}]}


def test_an_import_works_through_each_review_once_however_its_lines_lie(index, monkeypatch):
    quiz, copy = quiz_of(index), quiz_of(index, "copy")
    record, steps, step = exported(index), [], Schedule._after_one
    lines = list(reviewed(record, 900))
    others = [record | {"question": chr(0x4E00 + number)} for number in range(len(lines))]
    scattered = "\n".join(json.dumps(line) for pair in zip(reversed(lines), others, strict=True) for line in pair)
    monkeypatch.setattr(Schedule, "_after_one", lambda *arguments: steps.append(1) or step(*arguments))
    assert index.import_quiz(io.BytesIO(scattered.encode())) == (900, 900)
    assert len(steps) == 900
    whole = exported(index)
    assert len(whole["reviews"]) == 900  # on one line, though it is long
    take_in(index, whole, "copy")
    assert copy.questions() == quiz.questions(1)
    index.check()


def test_of_a_questions_lines_the_latest_review_tells_which_answers_were_seen(file_index):
    quiz_of(file_index)
    early, late = reviewed(exported(file_index), 2)
    lines = [late | {"seen_answers": ["ACT", "CAT"]}, early]
    file_index.import_quiz(io.BytesIO("\n".join(map(json.dumps, lines)).encode()))
    assert exported(file_index)["seen_answers"] == ["ACT", "CAT"]
