"""Marking a reply, and storing it as a review."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, insert, select

from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.answers import answers_to
from wordindex._quiz.clock import Clock
from wordindex._quiz.receipts import reused
from wordindex._quiz.results import Review
from wordindex._quiz.reviews import reviews_of, update_review
from wordindex._quiz.rows import QuestionRow, columns, find, start_of, update_rows
from wordindex._quiz.schedule import PastReview, Schedule, in_order
from wordindex._quiz.wording import lengths_of, words_of
from wordindex._search.word_info import word_infos
from wordindex._storage.schema import reviews
from wordindex._text import quoted


def store_reply(handle: Handle, question: str, kind: str | None, reply: str, clock: Clock, uuid: str) -> Review:
    """The question is read under the write lock, so two replies at once both count."""

    def work(lexicon: Snapshot, connection: Connection) -> Review:
        row, given = find(connection, lexicon, question, kind), words_of(reply, lexicon.notation)
        same_uuid = connection.execute(select(reviews).filter_by(uuid=uuid)).all()
        if earlier := next((each for each in same_uuid if each.lexicon == lexicon.name), None):
            if (earlier.question_id, earlier.reply) != (row.id, " ".join(given)):
                raise reused(uuid)
            is_correct, (answers, due) = earlier.is_correct, _first_result(connection, row, earlier)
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

    A review from an import or from release 2c74d59 has no stored result. If it was right, its reply lists the answers.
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
