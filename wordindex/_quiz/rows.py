"""Questions as rows."""

from collections.abc import Iterable, Sequence
from datetime import UTC
from typing import Any

from sqlalchemy import Connection, Row, Text, bindparam, select, update

from wordindex._errors import InputError, NotFoundError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.results import Question
from wordindex._quiz.schedule import Schedule, Start
from wordindex._quiz.wording import KINDS, check_kind, key_of, question_of
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import questions
from wordindex._text import quoted

# Up to this many keys are listed in the statement. PostgreSQL guesses that `one_of` holds a hundred values, and for
# that many it would scan the whole of a table that it has not yet analysed.
_MOST_LISTED_KEYS = 100

UNCHECKED = -1  # as `checked_reviews`, it has `freshness` work the row out before it is used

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
