"""Zyzzyva's card box, Anagrams.db, as the lines of an export."""

from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from wordindex._errors import InputError
from wordindex._files.archives import Unpacked
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.answers import answers_to, codes_of, question_of
from wordindex._quiz.quiz_file import QuestionLine
from wordindex._quiz.schedule import Start
from wordindex._storage.foreign import is_sqlite, read_table
from wordindex._text import quoted

_KIND = "anagram"
_COLUMNS = "question", "cardbox", "last_correct", "next_scheduled"
# Zyzzyva's defaults: each box's interval, and by how much it varies at random. A higher box counts as the last.
_DAYS_IN_BOX = 1, 4, 7, 12, 20, 30, 60, 90, 150, 270, 480
_DAYS_VARIED = 0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50
_EPOCH = datetime(1970, 1, 1)
_SECONDS = range(10**8, 3 * 10**10)  # the years 1973 to 2920, so that an export's reader accepts every start


class Card(NamedTuple):
    question: str
    is_studied: bool
    start: Start | None  # None if it has no times, and so is new


def read_cards(file: Unpacked) -> list[Card] | None:
    """None if it is no SQLite file."""
    if not is_sqlite(file.content):
        return None
    if (rows := read_table(file.content, file.name, "questions", _COLUMNS)) is None:
        raise InputError(f"{file.name} is not a Zyzzyva card box: it has no table questions({', '.join(_COLUMNS)})")
    cards = []
    for number, row in enumerate(rows, 1):
        try:
            cards.append(_card(*row))
        except InputError as fault:
            raise InputError(f"{file.name}, row {number}: {fault}; nothing was imported") from None
    return cards


def _card(question: object, box: object, last_correct: object, next_scheduled: object) -> Card:
    if not isinstance(question, str):
        raise InputError(f"the question must be text, not {quoted(question)}")
    if box is None:
        return Card(question, False, None)
    if not isinstance(box, int) or box < 0:
        raise InputError(f"cardbox must be a whole number, 0 or more, not {quoted(box)}")
    box = min(box, len(_DAYS_IN_BOX) - 1)
    usual = timedelta(days=_DAYS_IN_BOX[box])
    longest = usual + timedelta(days=_DAYS_VARIED[box] + 1)  # the extra day allows for the time of day
    last = _time(last_correct, "last_correct")
    if (due := _time(next_scheduled, "next_scheduled") or (last and last + usual)) is None:
        return Card(question, True, None)
    # The time since the last right answer is the card's strength, with two exceptions. A card in box 0 has been missed
    # since. And after a break, players shift the whole box: that puts the due times off, with nothing learned.
    return Card(question, True, Start(last if box and last and due - longest <= last < due else due - usual, due))


def _time(seconds: object, column: str) -> datetime | None:
    if seconds in (None, 0):
        return None
    if not isinstance(seconds, int | float) or not _SECONDS.start <= seconds < _SECONDS.stop:
        raise InputError(f"{column} must be a time in Unix seconds, not {quoted(seconds)}")
    return _EPOCH + timedelta(seconds=int(seconds))


def as_lines(handle: Handle, cards: list[Card]) -> tuple[list[QuestionLine], dict[str, int]]:
    """The questions that the lexicon can answer, and how many were left out for each reason."""
    return handle.read(partial(_as_lines, cards))


def _as_lines(
    cards: list[Card], lexicon: Snapshot, connection: Connection
) -> tuple[list[QuestionLine], dict[str, int]]:
    notation, studied = lexicon.notation, [card for card in cards if card.is_studied]
    texts = [lexicon.tiles.case.capitals(card.question.strip()) for card in studied]
    letters = set("".join(lexicon.tiles.code_of))
    # No letter is folded: with English tiles, a German card's Ö would become an O, and so another question.
    spelled = [
        (question_of(codes, _KIND, notation), card.start)
        for card, text, codes in zip(studied, texts, codes_of(texts, _KIND, notation), strict=True)
        if codes and all(char in letters for char in text if char.isalpha())
    ]
    found = answers_to(connection, lexicon, _KIND, [question for question, _ in spelled])
    lines = [
        QuestionLine(lexicon.name, _KIND, question, answers, [], start)
        for (question, start), answers in zip(spelled, found, strict=True)
        if answers
    ]
    return lines, {
        "not_studied": len(cards) - len(studied),
        "no_answer": len(spelled) - len(lines),
        "unknown_tiles": len(studied) - len(spelled),
    }
