"""A sitting: choosing the next question, and marking the reply. It has no state but the tables."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, func, insert, select

from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.answers import answers_to, lengths_of, words_of
from wordindex._quiz.questions import Selection
from wordindex._quiz.results import Question, Review
from wordindex._quiz.rows import (
    QuestionRow,
    as_question,
    columns,
    find,
    reused,
    reviews_of,
    start_of,
    update_review,
    update_rows,
)
from wordindex._quiz.schedule import Clock, PastReview, Schedule, in_order
from wordindex._search.word_info import word_infos
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import questions, reviews
from wordindex._text import quoted

_OTHERS_BEFORE_A_MISS_RETURNS = 2
_FAR_AHEAD = timedelta(days=365)


def next_question(
    clock: Clock, new_per_day: int, selection: Selection, lexicon: Snapshot, connection: Connection
) -> Question | None:
    """The question to ask next. It is quick at any size, since each statement reads only the front of an index."""
    chosen = selection.tests(connection, lexicon)

    def front(queue: str, most: int, *tests: ColumnElement[bool]) -> list[QuestionRow]:
        waiting = select(questions).filter_by(queue=queue).where(*chosen, *tests)
        return list(connection.execute(waiting.order_by(questions.c.due, questions.c.id).limit(most)))

    so_far = reviews.c.lexicon == lexicon.name, reviews.c.reviewed_at <= clock.now

    def misdated() -> list[QuestionRow]:
        ids = misdated_ids(connection, lexicon, clock)
        return front("learned", 1, questions.c.id.in_(one_of(ids, Integer()))) if ids else []

    def new() -> list[QuestionRow]:
        today = reviews.c.reviewed_at >= clock.start_of(clock.today)
        begun = connection.execute(select(func.count()).where(*so_far, today, reviews.c.is_first)).scalar_one()
        return front("new", 1) if begun < new_per_day else []

    latest = select(reviews.c.question_id).where(*so_far).order_by(reviews.c.reviewed_at.desc(), reviews.c.id.desc())
    just_asked = list(connection.scalars(latest.limit(_OTHERS_BEFORE_A_MISS_RETURNS)))
    missed = front("missed", _OTHERS_BEFORE_A_MISS_RETURNS + 1)
    rows = (
        [row for row in missed if row.id not in just_asked]
        or front("learned", 1, is_due(clock))
        or misdated()
        or new()
        or sorted(missed, key=lambda row: -just_asked.index(row.id))
    )
    return as_question(rows[0]) if rows else None


def is_due(clock: Clock) -> ColumnElement[bool]:
    """A learned question is due from the start of its day: one due at 20:05 is asked at breakfast."""
    row = questions.c
    # On the day that the clocks go back, 24 hours after a review at 00:30 is still that day.
    was_not_learned_today = (row.reviewed_at < clock.start_of(clock.today)) | (row.due <= clock.now)
    return (row.due < clock.start_of(clock.today + timedelta(1))) & was_not_learned_today


def misdated_ids(connection: Connection, lexicon: Snapshot, clock: Clock) -> set[int]:
    """The questions whose last review is dated over a year from now. A reply to one puts its schedule right."""
    limit = clock.now + _FAR_AHEAD
    ahead = select(reviews.c.question_id).filter_by(lexicon=lexicon.name).where(reviews.c.reviewed_at > limit)
    last_review = select(questions.c.reviewed_at).filter_by(id=reviews.c.question_id).scalar_subquery()
    return set(connection.scalars(ahead.where(last_review > limit)))


def store_reply(
    handle: Handle, question: str, kind: str | None, reply: str, clock: Clock, uuid: str, seen_reviews: int | None
) -> Review:
    """The question is read under the write lock. So two replies at once both count, or with `seen_reviews` only one."""

    def work(lexicon: Snapshot, connection: Connection) -> Review:
        row, given = find(connection, lexicon, question, kind), words_of(reply, lexicon.notation)
        same_uuid = connection.execute(select(reviews).filter_by(uuid=uuid)).all()
        if earlier := next((each for each in same_uuid if each.lexicon == lexicon.name), None):
            if (earlier.question_id, earlier.reply) != (row.id, " ".join(given)):
                raise reused(uuid)
            is_correct, (answers, due) = earlier.is_correct, _first_result(connection, row, earlier)
        elif seen_reviews not in (None, as_question(row).reviews):
            raise InputError(
                f"{quoted(row.question)} was answered elsewhere meanwhile, so this reply does not count",
                option="reviews",
            )
        else:
            [answers] = answers_to(connection, lexicon, row.kind, [row.question])
            if not answers:
                raise InputError(
                    f"{quoted(row.question)} has no answers in {quoted(lexicon.name)} now, and is set aside"
                )
            is_correct = set(given) == set(answers)
            review = PastReview(uuid, clock.now, is_correct, " ".join(given), clock.utc_offset)
            due = _store(connection, lexicon, row, review, answers)
        missed, wrong = [word for word in answers if word not in given], [word for word in given if word not in answers]
        words = word_infos(answers, lexicon.notation, handle, blanks=2)
        return Review(uuid, row.question, row.kind, is_correct, missed, wrong, due.replace(tzinfo=UTC), words)

    return handle.write(work)


def _store(
    connection: Connection, lexicon: Snapshot, row: QuestionRow, new: PastReview, answers: list[str]
) -> datetime:
    """Store the review as the question's last, even if others are dated later. Returns when the question is due."""
    past = []
    for review in reviews_of(connection, [row.id])[row.id]:
        past.append(marked := review.found_ahead(new.reviewed_at))
        if marked != review:
            update_review(connection, lexicon.name, marked)
    new = new._replace(place=1 + max((review.place or 0 for review in past), default=0))
    schedule = Schedule.replayed(start_of(row), [*past, new])
    assert schedule.due
    [length] = lengths_of([row.question], row.kind, lexicon.notation)
    update_rows(connection, {row.id: columns(schedule, answers) | {"length": length}})
    result = json.dumps({"answers": answers, "due": schedule.due.isoformat()}, ensure_ascii=False)
    context = {"lexicon": lexicon.name, "question_id": row.id, "is_first": row.due is None, "result": result}
    connection.execute(insert(reviews), new._asdict() | context)
    return schedule.due


def _first_result(connection: Connection, row: QuestionRow, stored: Any) -> tuple[list[str], datetime]:
    """The answers and the due time that a stored review was first given.

    An imported review has no stored result, and nor do the oldest ones. If it was right, its reply lists the answers.
    For a miss, the best that is known is the answers at the question's last review.
    """
    if stored.result:
        result = json.loads(stored.result)
        return result["answers"], datetime.fromisoformat(result["due"])
    given, seen = stored.reply.split(), row.seen_answers.split()
    answers = sorted(given) if stored.is_correct and set(given) != set(seen) else seen
    past = [review for _, review in in_order(reviews_of(connection, [row.id])[row.id])]
    due = Schedule.replayed(start_of(row), past[: [review.uuid for review in past].index(stored.uuid) + 1]).due
    assert due
    return answers, due
