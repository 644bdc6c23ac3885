"""Questions with their reviews as JSON Lines, to carry them between databases."""

import json
import os
import pickle
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, bindparam, func, insert, select, update

from wordindex._errors import Advice, InputError, NotFoundError
from wordindex._files.exports import Writable, read_records, split_record, write_out
from wordindex._files.spool import spooled, spooled_lines
from wordindex._files.text_file import TextFile
from wordindex._quiz.answers import MAX_REPLY_LENGTH, check_kind, key_of
from wordindex._quiz.freshness import start_quiz
from wordindex._quiz.rows import (
    UNCHECKED,
    columns,
    new_row,
    reviews_of,
    start_columns,
    start_of,
    update_review,
    update_rows,
    with_keys,
)
from wordindex._quiz.schedule import Clock, PastReview, Schedule, Start, as_text, in_order
from wordindex._ranges import LARGEST
from wordindex._storage.database import Database
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import lexicons, questions, reviews
from wordindex._text import check_storable, quoted
from wordindex._uuids import parse_uuid

_QUESTIONS_PER_BATCH = 500
_MAX_NAME_LENGTH = 400
_JSON_NAMES = {str: "text", list: "an array", dict: "an object", bool: "true or false"}
_OFFSETS = range(1 - 24 * 3600, 24 * 3600)
_PLACES = range(LARGEST // 2)  # leaves room for the places of later reviews


class QuestionLine(NamedTuple):
    """One line of an export: a question, with all or some of its reviews."""

    lexicon: str
    kind: str
    question: str
    seen_answers: list[str]
    reviews: list[PastReview]
    start: Start | None

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.lexicon, self.kind, key_of(self.question, self.kind)


def export(database: Database, target: str | os.PathLike[str] | Writable, lexicon: str | None) -> int:
    chosen = [] if lexicon is None else [questions.c.lexicon == _name(lexicon, "the lexicon")]

    def lines(connection: Connection) -> Iterator[str]:
        batch, last_id = select(questions).where(*chosen).order_by(questions.c.id).limit(_QUESTIONS_PER_BATCH), 0
        while rows := connection.execute(batch.where(questions.c.id > last_id)).all():
            past = reviews_of(connection, (row.id for row in rows))
            yield "\n".join(line for row in rows for line in _json_lines(row, past[row.id]))
            last_id = rows[-1].id

    def work(connection: Connection) -> tuple[int, Iterator[str]]:
        count = connection.execute(select(func.count()).select_from(questions).where(*chosen)).scalar_one()
        if chosen and not count and not connection.scalar(select(lexicons.c.id).filter_by(name=lexicon)):
            raise NotFoundError(f"there is no lexicon or quiz {quoted(lexicon)}")
        return count, spooled_lines(lines(connection))

    count, spooled = database.read(work)
    write_out(spooled, target)
    return count


def _json_lines(row: Any, past: list[PastReview]) -> list[str]:
    record = {"lexicon": row.lexicon, "question": row.question, "kind": row.kind}
    record |= {"seen_answers": row.seen_answers.split(), "reviews": [_as_json(review) for _, review in in_order(past)]}
    if start := start_of(row):
        record["start"] = {key: as_text(moment) for key, moment in start._asdict().items()}
    return split_record(record, "reviews")


def _as_json(review: PastReview) -> dict[str, Any]:
    ahead_at = review.ahead_at and as_text(review.ahead_at)
    optional = {"utc_offset": review.utc_offset, "place": review.place, "ahead_at": ahead_at}
    return {
        "uuid": review.uuid,
        "reviewed_at": as_text(review.reviewed_at),
        "correct": review.is_correct,
        "reply": review.reply,
        **{key: value for key, value in optional.items() if value is not None},
    }


def read_lines(file: TextFile, lexicon: str | None) -> Iterator[QuestionLine]:
    """If `lexicon` is given, it replaces the name that each line has."""
    name = None if lexicon is None else _name(lexicon, "the lexicon")
    command = Advice("`wordindex quiz export`", python="an export", http="an export")
    return read_records(file, command, lambda _, record: _line(record, name))


def _line(record: dict[str, Any], lexicon: str | None) -> QuestionLine:
    question = _word(_field(record, "question", str), "the question")
    return QuestionLine(
        lexicon or _name(_field(record, "lexicon", str), "the lexicon"),
        check_kind(_field(record, "kind", str)),
        question,
        [_word(word, "an answer") for word in _field(record, "seen_answers", list)],
        list(map(_review, _field(record, "reviews", list))),
        None if record.get("start") is None else _start(_field(record, "start", dict)),
    )


def _start(record: dict[str, Any]) -> Start:
    start = Start(_time(record, "reviewed_at"), _time(record, "due"))
    if start.due <= start.reviewed_at:
        raise InputError("the start's due must be later than its reviewed_at")
    return start


def _review(record: object) -> PastReview:
    if not isinstance(record, dict):
        raise InputError(f"a review must be an object, not {quoted(record)}")
    return PastReview(
        parse_uuid(_field(record, "uuid", str)),
        _time(record, "reviewed_at"),
        _field(record, "correct", bool),
        # A stored reply is in capitals, which can be longer than what was typed: ß becomes SS.
        check_storable(_field(record, "reply", str), "the reply", 4 * MAX_REPLY_LENGTH),
        _optional_number(record, "utc_offset", _OFFSETS),
        _optional_number(record, "place", _PLACES),
        None if record.get("ahead_at") is None else _time(record, "ahead_at"),
    )


def _time(record: dict[str, Any], key: str) -> datetime:
    return Clock.at(_field(record, key, str), key).now


def _optional_number(record: dict[str, Any], key: str, allowed: range) -> int | None:
    value = record.get(key)
    if value is None or (type(value) is int and value in allowed):
        return value
    raise InputError(f"{key} must be a whole number from {allowed[0]:,} to {allowed[-1]:,}, not {quoted(value)}")


def _field(record: dict[str, Any], key: str, kind: type) -> Any:
    if key not in record:
        raise InputError(f"{key} is missing")
    if not isinstance(record[key], kind):
        raise InputError(f"{key} must be {_JSON_NAMES[kind]}, not {quoted(json.dumps(record[key]))}")
    return record[key]


def _name(text: object, what: str) -> str:
    name = check_storable(text, what, _MAX_NAME_LENGTH)
    if not name or name != name.strip() or not name.isprintable():
        raise InputError(f"{what} {quoted(name)} is empty, or has stray spaces or control characters")
    return name


def _word(text: object, what: str) -> str:
    word = unicodedata.normalize("NFC", _name(text, what))
    if re.search(r"[a-z\s]", word):
        raise InputError(f"{what} {quoted(word)} must be in capitals, with no spaces")
    return word


def store_new(database: Database, lines: Iterable[QuestionLine]) -> tuple[int, int]:
    """How many questions and reviews were new. Running it again completes an interrupted import."""
    new_questions = new_reviews = 0
    read = _one_line_a_question(lines)
    while batch := list(islice(read, _QUESTIONS_PER_BATCH)):
        added = database.write(_store_batch, batch)
        new_questions, new_reviews = new_questions + added[0], new_reviews + added[1]
    database.open()  # an empty export makes a missing database too
    return new_questions, new_reviews


def _one_line_a_question(lines: Iterable[QuestionLine]) -> Iterator[QuestionLine]:
    """Join each question's lines, wherever they stand, so that its schedule is worked out only once.

    All the lines are read and set aside before the first is given, so a bad one stops an import before it stores any.
    """
    offsets: defaultdict[tuple[str, str, str], list[int]] = defaultdict(list)

    def pickled() -> Iterator[bytes]:
        offset = 0
        for line in lines:
            offsets[line.identity].append(offset)
            yield (data := pickle.dumps(line))
            offset += len(data)

    with spooled(pickled()) as spool:
        for of_question in offsets.values():
            parts = []
            for offset in of_question:
                spool.seek(offset)
                parts.append(pickle.load(spool))
            yield _joined(parts)


def _joined(parts: list[QuestionLine]) -> QuestionLine:
    """The lines of one question as one. Its answers are those of the line that has the latest review."""
    past: dict[str, PastReview] = {}
    line_of: dict[str, QuestionLine] = {}
    for part in parts:
        for review in part.reviews:
            past[review.uuid] = past[review.uuid].joined(review) if review.uuid in past else review
            line_of.setdefault(review.uuid, part)
    latest = line_of[in_order(past.values())[-1][1].uuid] if past else parts[-1]
    start = max((part.start for part in parts if part.start), default=None)
    return latest._replace(reviews=list(past.values()), start=start)


def _store_batch(connection: Connection, batch: list[QuestionLine]) -> tuple[int, int]:
    added = _insert_questions(connection, batch), _merge_reviews(connection, batch)
    for name in {line.lexicon for line in batch}:
        start_quiz(connection, name)
    return added


def _insert_questions(connection: Connection, batch: list[QuestionLine]) -> int:
    stored = with_keys(connection, (line.identity[-1] for line in batch))
    if new := {line.identity: new_row(*line[:4]) for line in batch if line.identity not in stored}:
        connection.execute(insert(questions), [row | {"checked_reviews": UNCHECKED} for row in new.values()])
    return len(new)


def _merge_reviews(connection: Connection, batch: list[QuestionLine]) -> int:
    """Add the lines' reviews and starts, and reschedule what changed. Returns how many reviews were new."""
    stored = with_keys(connection, (line.identity[-1] for line in batch))
    past = reviews_of(connection, (row.id for row in stored.values()))
    is_given = reviews.c.uuid.in_(one_of((review.uuid for line in batch for review in line.reviews), Text()))
    rows = connection.execute(select(*reviews.c["lexicon", "uuid"]).where(is_given))
    known = {(lexicon, uuid) for lexicon, uuid in rows}
    new, rejoined, firsts, changes = [], [], [], {}
    for line in batch:
        row = stored[line.identity]
        question_id = row.id
        before = {review.uuid: review for review in past[question_id]}
        merged = dict(before)
        for review in line.reviews:
            if review.uuid in before:
                merged[review.uuid] = merged[review.uuid].joined(review)
            elif (line.lexicon, review.uuid) not in known:
                known.add((line.lexicon, review.uuid))
                merged[review.uuid] = review
                new.append(review._asdict() | {"lexicon": line.lexicon, "question_id": question_id, "is_first": False})
        start = max(filter(None, (start_of(row), line.start)), default=None)
        if merged == before and start == start_of(row):
            continue
        rejoined += [(line.lexicon, merged[uuid]) for uuid in before if merged[uuid] != before[uuid]]
        ordered = [review for _, review in in_order(merged.values())]
        # A question with a start was never one of a day's new ones.
        firsts.append({"question": question_id, "first": "" if start else ordered[0].uuid})
        # If the line brings the question's latest news, its answers are the ones that the player last saw.
        seen = row.seen_answers.split() if ordered and ordered[-1].uuid in before else line.seen_answers
        schedule = Schedule.replayed(start, ordered)
        changes[question_id] = columns(schedule, seen) | start_columns(start) | {"checked_reviews": UNCHECKED}
    if new:
        connection.execute(insert(reviews), new)
    for lexicon, review in rejoined:
        update_review(connection, lexicon, review)
    if firsts:
        of_question = update(reviews).filter_by(question_id=bindparam("question"))
        connection.execute(of_question.values(is_first=reviews.c.uuid == bindparam("first")), firsts)
    update_rows(connection, changes)
    return len(new)
