"""Choosing the next question. A sitting has no state but the tables, so any process can go on with it."""

from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, Integer, func, select

from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.clock import Clock
from wordindex._quiz.results import Question
from wordindex._quiz.rows import QuestionRow, as_question
from wordindex._quiz.selection import Selection
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import questions, reviews

_OTHERS_BEFORE_A_MISS_RETURNS = 2
_FAR_AHEAD = timedelta(days=365)


def next_question(
    clock: Clock, new_per_day: int, selection: Selection, lexicon: Snapshot, connection: Connection
) -> Question | None:
    """Each statement reads an index from its front, and stops at the first questions of the selection."""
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
