"""Choosing, adding, listing and removing questions."""

from functools import partial
from types import SimpleNamespace

from sqlalchemy import ColumnElement, Connection, Integer, delete, func, insert, select

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.answers import answers_to, key_of, lengths_of, present, question_of
from wordindex._quiz.freshness import start_quiz
from wordindex._quiz.results import Question
from wordindex._quiz.rows import Receipt, as_question, find, new_row, with_keys
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import questions
from wordindex._text import quoted
from wordindex._tiles.speller import Speller


class Selection:
    """The questions that pass some filters."""

    def __init__(self, filters: SimpleNamespace) -> None:
        self.kind: str | None = filters.kind
        self.lengths: tuple[int, int] | None = filters.length

    def tests(self, connection: Connection, lexicon: Snapshot) -> list[ColumnElement[bool]]:
        """The SQL conditions that a chosen question passes."""
        row = questions.c
        tests = [row.lexicon == lexicon.name]
        if self.kind:
            tests.append(row.kind == self.kind)
        if self.lengths:
            # A question from an earlier release may have no stored length until it is checked, which a read-only
            # database cannot do.
            low, high = self.lengths
            unmeasured = select(row.id, row.kind, row.question).where(*tests, row.checked_reviews != row.reviews)
            also = [
                each.id
                for each in connection.execute(unmeasured).all()
                if low <= lengths_of([each.question], each.kind, lexicon.notation)[0] <= high
            ]
            fits = row.length.between(low, high)
            tests.append(fits | row.id.in_(one_of(also, Integer())) if also else fits)
        return tests


_QUESTIONS_PER_TRANSACTION = 5000


def known_words(spelled: list[str], kind: str, lexicon: Snapshot, connection: Connection) -> set[str]:
    """The given words that the lexicon has. For anagrams, a word's tiles may be in any order."""
    known = present(connection, lexicon, spelled)
    if kind == "anagram":
        others = list(set(spelled) - known)
        answers = answers_to(connection, lexicon, kind, [question_of(each, kind, lexicon.notation) for each in others])
        known |= {codes for codes, some in zip(others, answers, strict=True) if some}
    return known


def checked_words(given: list[str], kind: str, lexicon: Snapshot, connection: Connection) -> list[str]:
    """The words as the lexicon writes them. Each must be in it; for anagrams, its tiles may be in any order."""
    speller = Speller(lexicon.tiles.strict())
    spelled = [speller.spell(word.strip()) or "" for word in given]
    known = known_words(spelled, kind, lexicon, connection)
    for place, (word, codes) in enumerate(zip(given, spelled, strict=True), 1):
        if codes not in known:
            raise InputError(f"word {place}, {quoted(word)}, is not in {quoted(lexicon.name)}; nothing was added")
    return list(map(lexicon.tiles.written, spelled))


def add(handle: Handle, words: list[str], kind: str, receipt: Receipt) -> int:
    """Add in short transactions, so that other writers get in. If it is interrupted, running it again finishes it."""
    added = 0

    def add_some(start: int, lexicon: Snapshot, connection: Connection) -> int:
        if (earlier := receipt.earlier_count(connection)) is not None:
            return earlier
        end = start + _QUESTIONS_PER_TRANSACTION
        total = added + _insert_new(connection, lexicon, words[start:end], kind)
        if end >= len(words):
            receipt.store(connection, total)
        return total

    for start in range(0, len(words) or 1, _QUESTIONS_PER_TRANSACTION):
        check_deadline()
        added = handle.write(partial(add_some, start))
    return added


def _insert_new(connection: Connection, lexicon: Snapshot, words: list[str], kind: str) -> int:
    spelled = filter(str.isalpha, lexicon.notation.speller.spell_all(words))
    by_key = {key_of(text, kind): text for text in (question_of(codes, kind, lexicon.notation) for codes in spelled)}
    stored = with_keys(connection, by_key)
    new = [text for key, text in by_key.items() if (lexicon.name, kind, key) not in stored]
    found = answers_to(connection, lexicon, kind, new), lengths_of(new, kind, lexicon.notation)
    rows = [
        new_row(lexicon.name, kind, text, answers) | {"length": length}
        for text, answers, length in zip(new, *found, strict=True)
        if answers
    ]
    if rows:
        start_quiz(connection, lexicon.name, lexicon.id, lexicon.revision)
        connection.execute(insert(questions), rows)
    return len(rows)


def remove(
    texts: list[str] | None, selection: Selection, receipt: Receipt, lexicon: Snapshot, connection: Connection
) -> int:
    """Remove those of the named questions that are in the selection. With None for `texts`, remove all of it."""
    if (earlier := receipt.earlier_count(connection)) is not None:
        return earlier
    tests = selection.tests(connection, lexicon)
    if texts is not None:
        ids = {find(connection, lexicon, text, selection.kind).id for text in texts}
        tests.append(questions.c.id.in_(one_of(ids, Integer())))
    removed = connection.execute(delete(questions).where(*tests)).rowcount
    receipt.store(connection, removed)
    return removed


def page(limit: int, offset: int, selection: Selection, lexicon: Snapshot, connection: Connection) -> list[Question]:
    in_order = select(questions).where(*selection.tests(connection, lexicon)).order_by(questions.c.id)
    return list(map(as_question, connection.execute(in_order.limit(limit or None).offset(offset))))


def count(selection: Selection, lexicon: Snapshot, connection: Connection) -> int:
    return connection.execute(select(func.count()).where(*selection.tests(connection, lexicon))).scalar_one()
