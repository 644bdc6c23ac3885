"""The quiz's tables: the rows of questions, reviews and receipts, and whether they agree."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC
from typing import Any
from uuid import UUID

from sqlalchemy import Connection, Integer, Row, Text, bindparam, func, insert, select, update

from wordindex._errors import InputError, NotFoundError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._options.queries import KINDS
from wordindex._quiz.answers import check_kind, key_of, question_of
from wordindex._quiz.results import Question
from wordindex._quiz.schedule import PastReview, Schedule, Start
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import questions, quiz_receipts, quizzes, reviews
from wordindex._text import counted, quoted
from wordindex._uuids import parse_uuid

# Up to this many keys are listed in the statement. PostgreSQL guesses that `one_of` holds a hundred values, and for
# that many it would scan the whole of a table that it has not yet analysed.
_MOST_LISTED_KEYS = 100

UNCHECKED = -1  # a value of `checked_reviews` that makes `freshness` work the row out before it is used

QuestionRow = Row[*tuple[Any, ...]]


def as_question(row: QuestionRow) -> Question:
    due = row.due and row.due.replace(tzinfo=UTC)
    return Question(row.question, row.kind, row.answer_count, due, row.reviews, row.lapses)


def start_of(row: QuestionRow) -> Start | None:
    return Start(row.start_reviewed_at, row.start_due) if row.start_due else None


def start_columns(start: Start | None) -> dict[str, Any]:
    return {"start_reviewed_at": start and start.reviewed_at, "start_due": start and start.due}


def new_row(lexicon_name: str, kind: str, question: str, answers: Sequence[str]) -> dict[str, Any]:
    identity = {"lexicon": lexicon_name, "kind": kind, "question": question, "key": key_of(question, kind)}
    return identity | columns(Schedule(), answers)


def columns(schedule: Schedule, answers: Sequence[str]) -> dict[str, Any]:
    """The columns of a question that was just added or reviewed, when it had these answers."""
    seen = {"queue": schedule.queue(bool(answers)), "answer_count": len(answers), "seen_answers": " ".join(answers)}
    return schedule._asdict() | seen | {"checked_reviews": schedule.reviews}


def update_rows(connection: Connection, changes: dict[int, dict[str, Any]]) -> None:
    """`changes` maps a question's id to its new values. All must name the same columns."""
    if changes:
        statement = update(questions).where(questions.c.id == bindparam("changed"))
        connection.execute(statement, [values | {"changed": each} for each, values in changes.items()])


def with_keys(connection: Connection, keys: Iterable[str]) -> dict[tuple[str, str, str], QuestionRow]:
    """The questions that have these keys, in any quiz, by (lexicon, kind, key).

    The statement does not test the lexicon, or the database might choose that index and read the whole quiz.
    """
    wanted = set(keys)
    is_wanted = questions.c.key.in_(wanted if len(wanted) <= _MOST_LISTED_KEYS else one_of(wanted, Text()))
    rows = connection.execute(select(questions).where(is_wanted)).all()
    return {(row.lexicon, row.kind, row.key): row for row in rows}


def find(connection: Connection, lexicon: Snapshot, text: str, kind: str | None) -> QuestionRow:
    """The question that the text names: as it is listed (AET), or else by one of its words (tea)."""
    if not isinstance(text, str):
        raise InputError(f"a question must be text, not {quoted(text)}")
    kinds = KINDS if kind is None else [check_kind(kind)]
    shown = lexicon.tiles.case.capitals(text.strip()) if text.isprintable() else ""
    wanted = [(each, key_of(shown, each)) for each in kinds]
    if codes := lexicon.notation.speller.spell(shown):
        wanted += [(each, key_of(question_of(codes, each, lexicon.notation), each)) for each in kinds]
    stored = with_keys(connection, (key for _, key in wanted))
    rows = [row for each in dict.fromkeys(wanted) if (row := stored.get((lexicon.name, *each)))]
    rows = [row for row in rows if row.question == shown] or rows
    if not rows:
        raise NotFoundError(f"the quiz of {quoted(lexicon.name)} has no question {quoted(text)}")
    if len({row.kind for row in rows}) > 1:
        raise InputError(f"{quoted(text)} is both an anagram question and a hooks question; give its kind")
    return rows[0]


def reviews_of(connection: Connection, question_ids: Iterable[int]) -> defaultdict[int, list[PastReview]]:
    """The reviews of each question, in no particular order."""
    ids = list(question_ids)
    # For one question, a plain test lets PostgreSQL use the index before it has analysed the table.
    is_wanted = reviews.c.question_id.in_(ids if len(ids) == 1 else one_of(ids, Integer()))
    found = defaultdict(list)
    rows = connection.execute(select(*reviews.c["question_id", *PastReview._fields]).where(is_wanted)).all()
    for question_id, *fields in rows:
        found[question_id].append(PastReview(*fields))
    return found


def update_review(connection: Connection, lexicon_name: str, review: PastReview) -> None:
    connection.execute(update(reviews).filter_by(lexicon=lexicon_name, uuid=review.uuid).values(review._asdict()))


def reused(uuid: str) -> InputError:
    return InputError(f"the UUID {uuid} belongs to another write; give each its own")


class Receipt:
    """Remembers an addition or removal, and how many questions it changed. Without a UUID it does nothing."""

    def __init__(self, uuid: UUID | str | None, *request: object) -> None:
        self._uuid = None if uuid is None else parse_uuid(uuid)
        text = "" if uuid is None else json.dumps(request, sort_keys=True, default=str)
        self._digest = hashlib.sha256(text.encode()).hexdigest()

    def earlier_count(self, connection: Connection) -> int | None:
        if not (self._uuid and (row := connection.execute(select(quiz_receipts).filter_by(uuid=self._uuid)).first())):
            return None
        if row.digest != self._digest:
            raise reused(self._uuid)
        return int(row.changed)

    def store(self, connection: Connection, count: int) -> None:
        if self._uuid:
            connection.execute(insert(quiz_receipts).values(uuid=self._uuid, digest=self._digest, changed=count))


def quiz_faults(connection: Connection) -> list[str]:
    row = questions.c
    own = select(func.count()).where(reviews.c.question_id == row.id)
    is_miscounted = (row.reviews != own.scalar_subquery()) | (
        row.lapses != own.where(~reviews.c.is_correct).scalar_subquery()
    )
    tests = {
        "reviews that differ from the count": is_miscounted,
        "reviews but no schedule": (row.reviews > 0) & (row.due.is_(None) | row.stability.is_(None)),
        "no quiz": row.lexicon.not_in(select(quizzes.c.lexicon)),
    }
    return [
        f"{counted(count, 'question has', 'questions have')} {fault}"
        for fault, test in tests.items()
        if (count := connection.scalar(select(func.count()).select_from(questions).where(test)))
    ]
