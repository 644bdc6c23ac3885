"""Questions with their reviews as JSON Lines, to carry them between databases."""

import json
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, Integer, Text, func, insert, select, update

from wordindex._errors import InputError, NotFoundError
from wordindex._files.lines_out import Writable, write_out
from wordindex._files.spool import spooled_lines
from wordindex._files.text_file import MAX_ENTRY_CHARACTERS, TextFile
from wordindex._quiz.clock import Clock, as_text
from wordindex._quiz.freshness import start_over
from wordindex._quiz.rows import columns, new_row, update_rows, with_keys
from wordindex._quiz.schedule import Schedule
from wordindex._quiz.wording import MAX_REPLY_LENGTH, check_kind, key_of
from wordindex._storage.database import Database
from wordindex._storage.expressions import one_of
from wordindex._storage.pool import reclaiming
from wordindex._storage.schema import lexicons, questions, reviews
from wordindex._text import check_storable, quoted
from wordindex._uuids import parse_uuid

_QUESTIONS_PER_BATCH = 500
_MAX_NAME_LENGTH = 400
_JSON_NAMES = {str: "text", list: "an array", bool: "true or false"}

ReviewRow = dict[str, Any]


class Line(NamedTuple):
    lexicon: str
    kind: str
    question: str
    seen_answers: list[str]
    reviews: list[ReviewRow]

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.lexicon, self.kind, key_of(self.question, self.kind)


@reclaiming
def export(database: Database, target: str | os.PathLike[str] | Writable, lexicon: str | None) -> int:
    chosen = [] if lexicon is None else [questions.c.lexicon == _name(lexicon, "the lexicon")]

    def lines(connection: Connection) -> Iterator[str]:
        batch, last_id = select(questions).where(*chosen).order_by(questions.c.id).limit(_QUESTIONS_PER_BATCH), 0
        while rows := connection.execute(batch.where(questions.c.id > last_id)).all():
            past = _reviews_of(connection, (row.id for row in rows))
            yield "\n".join(line for row in rows for line in _json_lines(row, past[row.id]))
            last_id = rows[-1].id

    with database.reading() as connection:
        count = connection.execute(select(func.count()).select_from(questions).where(*chosen)).scalar_one()
        if chosen and not count and not connection.scalar(select(lexicons.c.id).filter_by(name=lexicon)):
            raise NotFoundError(f"there is no lexicon or quiz {quoted(lexicon)}")
        spooled = spooled_lines(lines(connection))
    write_out(spooled, target)
    return count


def _reviews_of(connection: Connection, ids: Iterable[int]) -> dict[int, list[ReviewRow]]:
    """In the order in which they were stored."""
    found = defaultdict(list)
    for row in connection.execute(select(reviews).where(reviews.c.question_id.in_(one_of(ids, Integer())))):
        found[row.question_id].append(row._asdict())
    return defaultdict(list, {each: sorted(some, key=itemgetter("id")) for each, some in found.items()})


def _json_lines(row: Any, past: list[ReviewRow]) -> list[str]:
    """Several, if one would be too long to import."""
    shown = [
        {"uuid": r["uuid"], "reviewed_at": as_text(r["reviewed_at"]), "correct": r["is_correct"], "reply": r["reply"]}
        for r in past
    ]
    question = {"lexicon": row.lexicon, "question": row.question, "kind": row.kind}
    line, half = json.dumps(question | {"seen_answers": row.seen_answers.split(), "reviews": shown}), len(past) // 2
    if len(line) <= MAX_ENTRY_CHARACTERS or not half:
        return [line]
    return _json_lines(row, past[:half]) + _json_lines(row, past[half:])


def read_lines(file: TextFile, lexicon: str | None) -> Iterator[Line]:
    """`lexicon` takes the place of each line's own."""
    lexicon = None if lexicon is None else _name(lexicon, "the lexicon")
    for number, text in file.lines(rare_ends=False):
        if text.strip():
            try:
                yield _line(text, lexicon)
            except InputError as fault:
                raise file.fault(number, f"{fault}; nothing was imported") from None


def _line(text: str, lexicon: str | None) -> Line:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError("expected one JSON object a line, as `wordindex quiz export` writes")
    question = _word(_field(record, "question", str), "the question")
    return Line(
        lexicon or _name(_field(record, "lexicon", str), "the lexicon"),
        check_kind(_field(record, "kind", str)),
        question,
        [_word(word, "an answer") for word in _field(record, "seen_answers", list)],
        list(map(_review, _field(record, "reviews", list))),
    )


def _review(record: object) -> ReviewRow:
    if not isinstance(record, dict):
        raise InputError(f"a review must be an object, not {quoted(record)}")
    return {
        "uuid": parse_uuid(_field(record, "uuid", str)),
        "reviewed_at": Clock.at(_field(record, "reviewed_at", str), "reviewed_at").now,
        "is_correct": _field(record, "correct", bool),
        # Capitals can be longer than what was typed.
        "reply": check_storable(_field(record, "reply", str), "the reply", 4 * MAX_REPLY_LENGTH),
    }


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


@reclaiming
def store_new(database: Database, read: Iterator[Line]) -> tuple[int, int]:
    """How many questions and reviews were new. Running it again completes an interrupted import."""
    new_questions = new_reviews = 0
    while batch := list(islice(read, _QUESTIONS_PER_BATCH)):
        with database.writing() as connection:
            added = _insert_questions(connection, batch), _merge_reviews(connection, batch)
            for name in {line.lexicon for line in batch} if any(added) else ():
                start_over(connection, name)
        new_questions, new_reviews = new_questions + added[0], new_reviews + added[1]
    return new_questions, new_reviews


def _insert_questions(connection: Connection, batch: list[Line]) -> int:
    stored = with_keys(connection, (line.identity[-1] for line in batch))
    if new := {line.identity: new_row(*line[:4]) for line in batch if line.identity not in stored}:
        connection.execute(insert(questions), list(new.values()))
    return len(new)


def _merge_reviews(connection: Connection, batch: list[Line]) -> int:
    """A question that gains reviews is scheduled afresh from all of them, so two computers' histories join."""
    stored = with_keys(connection, (line.identity[-1] for line in batch))
    past = _reviews_of(connection, (row.id for row in stored.values()))
    is_given = reviews.c.uuid.in_(one_of((review["uuid"] for line in batch for review in line.reviews), Text()))
    known = {
        (lexicon, uuid) for lexicon, uuid in connection.execute(select(*reviews.c["lexicon", "uuid"]).where(is_given))
    }
    new, seen, changes = [], {}, {}
    for line in batch:
        row = stored[line.identity]
        for review in line.reviews:
            if (line.lexicon, review["uuid"]) not in known:
                known.add((line.lexicon, review["uuid"]))
                is_latest = not row.reviews or review["reviewed_at"] >= row.reviewed_at
                if is_latest or row.id not in seen:
                    seen[row.id] = line.seen_answers if is_latest else row.seen_answers.split()
                new.append(review | {"lexicon": line.lexicon, "question_id": row.id})
                past[row.id].append(new[-1])
    no_longer_first = []
    for question_id, answers in seen.items():
        schedule = Schedule()
        for review in sorted(past[question_id], key=itemgetter("reviewed_at")):
            if "id" in review and review["is_first"] and schedule.reviews:
                no_longer_first.append(review["id"])
            review["is_first"] = not schedule.reviews
            schedule = schedule.after(review["is_correct"], review["reviewed_at"])
        changes[question_id] = columns(schedule, answers)
    if new:
        connection.execute(insert(reviews), new)
        is_overtaken = reviews.c.id.in_(one_of(no_longer_first, Integer()))
        connection.execute(update(reviews).where(is_overtaken).values(is_first=False))
    update_rows(connection, changes)
    return len(new)
