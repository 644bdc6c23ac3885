"""The options of phrases, boards, searches, the quiz and the history."""

import os
from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from wordindex._errors import InputError
from wordindex._options import Declaration, bounds, choice, count, flag
from wordindex._options.racks import LIMIT_HELP, Weight
from wordindex._ranges import Range
from wordindex._text import quoted
from wordindex._times import Moment, parse_moment

KINDS = ("anagram", "hooks")  # of questions in a quiz
_SEARCH_ORDERS = ("alpha", "length", "score", "probability", "weight", "list", "random")


class PhraseOptions(TypedDict, total=False):
    words: Annotated[Range, bounds("How many words a phrase has.", default="1-3")]
    min_length: Annotated[int, count("No word of fewer tiles.", default=1)]
    including: Annotated[
        str | Sequence[str] | None, Declaration("WORD", "A word that each phrase must have.", kind=list)
    ]
    weight: Weight
    limit: Annotated[int | None, count(LIMIT_HELP, default=100)]


class CompleteOptions(TypedDict, total=False):
    limit: Annotated[int | None, count(LIMIT_HELP, default=10)]
    weight: Weight


class PositionOptions(TypedDict, total=False):
    game: Annotated[
        str | os.PathLike[str] | None, Declaration("NAME_OR_FILE", "See `games`; else the game of the lexicon's tiles.")
    ]
    layout: Annotated[str | None, Declaration("ROWS", "Other premium squares, in .dtqDTQ with / between the rows.")]
    turn: Annotated[int | None, Declaration("N", "The position before this turn of a GCG record.", kind=int)]


class MoveOptions(PositionOptions, total=False):
    sort: Annotated[
        Literal["score", "equity"],
        choice("ORDER", ("score", "equity"), "Equity adds the leave's value, and lists exchanges too.", "score"),
    ]
    through: Annotated[str | None, Declaration("SQUARE", "Only the plays whose main word covers this square, as H8.")]
    limit: Annotated[int | None, count(LIMIT_HELP, default=20)]
    weight: Weight


def _blanks(value: object, name: str) -> object:
    if value not in (0, 1, 2):
        raise InputError(f"the blanks for probability must be 0, 1 or 2, not {quoted(value)}")
    return value


class InfoOptions(TypedDict, total=False):
    probability_blanks: Annotated[
        int, Declaration("0|1|2", "The blanks that probability may use.", kind=int, default=2, check=_blanks)
    ]


class _Ordering(InfoOptions, total=False):
    reverse: Annotated[bool, flag("Reverse the order.")]
    seed: Annotated[int | str | None, Declaration("S", "The same seed gives the same random order.")]


class SearchOrder(_Ordering, total=False):
    sort: Annotated[str, choice("ORDER", _SEARCH_ORDERS, "The order of the words.", "alpha")]
    limit: Annotated[int | None, count(LIMIT_HELP)]


class Grouping(TypedDict, total=False):
    group: Annotated[str | None, choice("KEY", ("alphagram",), "A study list, with one result for each alphagram.")]


class NewQuestions(_Ordering, total=False):
    sort: Annotated[str | None, choice("ORDER", _SEARCH_ORDERS, "The order in which they are first asked.")]
    limit: Annotated[int | None, count("Take only the first so many words.")]
    kind: Annotated[str, choice("KIND", KINDS, "Ask for an alphagram's words, or a word's hooks.", "anagram")]


class QuestionFilters(TypedDict, total=False):
    kind: Annotated[str | None, choice("KIND", KINDS, "Only the questions of this kind.")]
    length: Annotated[Range | None, bounds("Only the questions with this many tiles.")]


class SittingOptions(QuestionFilters, total=False):
    new: Annotated[int, count("The most new questions in a day.", default=20)]


class HistoryFilters(TypedDict, total=False):
    since: Annotated[
        Moment | None, Declaration("DATE", "Only deals from this day or time on (ISO 8601).", check=parse_moment)
    ]
    card: Annotated[str | None, Declaration("CARD", "Only deals with this card, such as SP3F.")]
    sets: Annotated[Range | None, bounds("Only deals with this many sets.")]
    label: Annotated[str | None, Declaration("TEXT", "Only deals with this in their label.")]
