"""The sample as a table. Each column is examined once, for all the guesses about it."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from wordindex._lists.entries import is_number, looks_like_phrase, looks_like_word, share
from wordindex._lists.guessing.sample import (
    FEW,
    GRID_SHARE,
    HALF,
    HEAD_LINES,
    MOST,
    MOST_COLUMNS,
    RARE,
    most,
    nearly_all,
)
from wordindex._lists.headings import EXPORT_HEADINGS, heading, heading_words, is_part_of_speech
from wordindex._lists.rows import Row, cell
from wordindex._lists.weights import is_missing
from wordindex._text import quoted


class ColumnProfile:
    def __init__(self, at: int, title: str, rows: Sequence[Row]) -> None:
        self.at, self.heading, self.heading_words = at, heading(title), heading_words(heading(title))
        self.label = f"{at + 1} ({quoted(title.strip())})" if title.strip() else str(at + 1)
        self.cells = [cell(row, at).strip() for row in rows]
        self.texts = filled(self.cells)
        self.is_full = len(self.texts) >= HALF * len(rows)

    @cached_property
    def has_numbers(self) -> bool:
        return most(is_number(text) for text in self.texts if not is_missing(text))

    @cached_property
    def has_words(self) -> bool:
        return most(map(looks_like_word, self.texts))

    @cached_property
    def has_phrases(self) -> bool:
        return most(map(looks_like_phrase, self.texts)) and not are_tags(self.texts)

    @cached_property
    def has_letter_sets(self) -> bool:
        """Letters in alphabetical order, as hooks and alphagrams are. A few may seem not to be, as with Spanish Ñ."""
        letters = (list(filter(str.isalpha, text.lower())) for text in self.texts)
        return not any(" " in text for text in self.texts) and share(each != sorted(each) for each in letters) < RARE

    def numbers_the_rows(self) -> bool:
        """Whether it runs 1, 2, 3, perhaps with a few gaps or ties."""
        matches = [re.fullmatch(r"#?([0-9]{1,9})[.):]?", text) for text in self.texts[:HEAD_LINES]]
        numbers = [int(match[1]) for match in matches if match]
        steps = [second - first for first, second in pairwise(numbers)]
        if not steps or not nearly_all(matches):
            return False
        is_ranking = numbers[0] <= 1 and min(steps) >= 0 and abs(sum(steps) / len(steps) - 1) < HALF
        return is_ranking or (len(steps) > FEW and most(step == 1 for step in steps))

    def gives_lengths_of(self, words: "ColumnProfile") -> bool:
        lengths = (text == str(len(word)) for text, word in zip(self.cells, words.cells, strict=True))
        return len(set(self.texts)) >= FEW and nearly_all(lengths)


class Table:
    def __init__(self, rows: Sequence[Row], header: Row | None = None) -> None:
        self.rows, self.header = rows, tuple(header or ())
        self.width = min(max(map(len, [[""], self.header, *rows])), MOST_COLUMNS)
        self.columns = [self.column(at) for at in range(self.width)]

    def column(self, at: int) -> ColumnProfile:
        return ColumnProfile(at, cell(self.header, at), self.rows)

    def named(self, name: str) -> ColumnProfile | None:
        """By its heading, or by its number from 1."""
        headed = [it for it in self.columns[: len(self.header)] if it.heading == heading(name)]
        return next(iter(headed + [it for it in self.columns if str(it.at + 1) == name.lstrip("0")]), None)

    def exported(self, name: str) -> ColumnProfile | None:
        """The column of that name, if the table is an export of ours."""
        return self.named(name) if is_export_header(self.header) else None

    @cached_property
    def numeric(self) -> list[ColumnProfile]:
        return [it for it in self.columns if it.is_full and it.has_numbers]

    @cached_property
    def wordy(self) -> list[ColumnProfile]:
        """The columns that nearly every row fills with varied words."""
        found = [it for it in self.columns if it.is_full and it.has_words and not are_tags(it.texts)]
        found = [it for it in found if len(it.texts) <= FEW or not it.has_letter_sets] or found
        return [it for it in found if all(len(it.texts) > MOST * len(other.texts) for other in found)]

    @cached_property
    def is_grid(self) -> bool:
        """Words beside words, as opposed to words beside numbers, tags or definitions."""
        later = [text for it in self.columns[1:] for text in it.texts]
        if not later or (len(self.rows) > 1 and (are_tags(later) or are_tags(self.columns[1].texts))):
            return False
        return share(map(looks_like_word, later)) > (HALF if self.width > FEW else GRID_SHARE)


def filled(row: Row) -> list[str]:
    return [text for text in row if text.strip()]


def is_export_header(row: Row) -> bool:
    """Whether it is our export's header, even if a spreadsheet has moved, added or dropped a column."""
    return set(map(heading, row)) & set(EXPORT_HEADINGS) > {"word", "entry"}


def are_tags(texts: Sequence[str]) -> bool:
    """Parts of speech, or other labels that keep coming back."""
    return len(set(texts)) <= HALF * len(texts) or most(map(is_part_of_speech, texts))


def is_sorted(words: Sequence[str]) -> bool:
    """A few may be out of order, since lists disagree on where capitals and accents go."""
    return nearly_all(first.lower() <= second.lower() for first, second in pairwise(words))
