"""Checking the questions again before they are used, if something has changed behind the quiz's back.

A question's row holds what follows from the lexicon (its length, and how many answers it has) and from its reviews (its
schedule). Editing a lexicon does not update those, and an earlier release may have stored them by other rules. So the
quiz looks for three signs:

- `quizzes.lexicon_id` or `revision` is not the lexicon's: the words have changed.
- `quizzes.rules` is not `RULES`: an earlier release last checked the questions.
- `questions.checked_reviews` is not `reviews`: the question was imported, or an earlier release stored it.
"""

from collections import namedtuple
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection, Select, insert, select, update

from wordindex._deadline import check_deadline
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._options.queries import KINDS
from wordindex._quiz.answers import answers_to, lengths_of
from wordindex._quiz.rows import UNCHECKED, QuestionRow, reviews_of, start_of, update_rows
from wordindex._quiz.schedule import RULES, Schedule
from wordindex._storage.schema import questions, quizzes

T = TypeVar("T")

_QUESTIONS_PER_TRANSACTION = 5000
# A question's row as a plain tuple, whose fields are read many times as fast as those of SQLAlchemy's rows.
_PlainRow = namedtuple("_PlainRow", questions.c.keys())  # type: ignore[misc]


def run_fresh(handle: Handle, work: Callable[[Snapshot, Connection], T], *, writes: bool = False) -> T:
    """Run `work` once the questions are up to date. A read-only database is read as it was last left."""
    database = handle.database

    def attempt(lexicon: Snapshot, connection: Connection) -> list[T]:
        return [work(lexicon, connection)] if database.read_only or _is_fresh(connection, lexicon) else []

    while not (result := (handle.write if writes else handle.read)(attempt)):
        check_deadline()
        handle.write(_check_some)
    return result[0]


def start_quiz(connection: Connection, lexicon_name: str, lexicon_id: int = 0, revision: int = 0) -> None:
    """Add the quiz's row, unless it has one. The id 0 is no lexicon's, so the first use checks every question."""
    if _quiz(connection, lexicon_name) is None:
        values = {"lexicon": lexicon_name, "lexicon_id": lexicon_id, "revision": revision, "rules": RULES}
        connection.execute(insert(quizzes), values)


def _quiz(connection: Connection, lexicon_name: str) -> Any:
    return connection.execute(select(quizzes).filter_by(lexicon=lexicon_name)).first()


def _checked_up_to(quiz: Any, lexicon: Snapshot) -> int | None:
    """The id of the last question that has been checked against the lexicon's present words, or None if all have."""
    return quiz.checked_up_to if (quiz.lexicon_id, quiz.revision) == (lexicon.id, lexicon.revision) else 0


def _unchecked(lexicon: Snapshot) -> Select[*tuple[Any, ...]]:
    differs = questions.c.checked_reviews != questions.c.reviews
    return select(questions).filter_by(lexicon=lexicon.name).where(differs).order_by(questions.c.id)


def _is_fresh(connection: Connection, lexicon: Snapshot) -> bool:
    quiz = _quiz(connection, lexicon.name)
    return quiz is None or (
        quiz.rules == RULES
        and _checked_up_to(quiz, lexicon) is None
        and not connection.execute(_unchecked(lexicon).limit(1)).first()
    )


def _check_some(lexicon: Snapshot, connection: Connection) -> None:
    """Do one transaction's worth of the check. Progress is stored, so a check that is cut short goes on later."""
    if (quiz := _quiz(connection, lexicon.name)) is None:
        return
    note = update(quizzes).filter_by(lexicon=lexicon.name)
    if quiz.rules != RULES:
        connection.execute(update(questions).filter_by(lexicon=lexicon.name).values(checked_reviews=UNCHECKED))
        connection.execute(note.values(rules=RULES))
    if (last_id := _checked_up_to(quiz, lexicon)) is None:
        _check(connection, lexicon, connection.execute(_unchecked(lexicon).limit(_QUESTIONS_PER_TRANSACTION)).all())
        return
    following = select(questions).where(questions.c.id > last_id).order_by(questions.c.id)
    rows = connection.execute(following.limit(_QUESTIONS_PER_TRANSACTION)).all()
    _check(connection, lexicon, [row for row in rows if row.lexicon == lexicon.name])
    up_to = rows[-1].id if len(rows) == _QUESTIONS_PER_TRANSACTION else None
    connection.execute(note.values(lexicon_id=lexicon.id, revision=lexicon.revision, checked_up_to=up_to))


def _check(connection: Connection, lexicon: Snapshot, stored: Sequence[QuestionRow]) -> None:
    rows: list[Any] = list(map(_PlainRow._make, stored))
    # A stored schedule is kept, unless it is unchecked or a new answer once brought its due time forward.
    stale = {row.id for row in rows if row.checked_reviews != row.reviews or row.due == row.reviewed_at}
    past = reviews_of(connection, stale)
    changes = {}
    for kind in KINDS:
        some = [row for row in rows if row.kind == kind]
        texts = [row.question for row in some]
        found = answers_to(connection, lexicon, kind, texts), lengths_of(texts, kind, lexicon.notation)
        for row, answers, length in zip(some, *found, strict=True):
            schedule = Schedule.replayed(start_of(row), past[row.id]) if row.id in stale else Schedule.of(row)
            values = schedule._asdict() | {"checked_reviews": schedule.reviews, "length": length}
            values |= {"answer_count": len(answers), "queue": schedule.queue(bool(answers))}
            if not set(answers) <= set(row.seen_answers.split()):
                values["due"] = schedule.reviewed_at  # the player has not seen every answer, so it is due at once
            if any(getattr(row, name) != value for name, value in values.items()):
                changes[row.id] = values
    update_rows(connection, changes)
