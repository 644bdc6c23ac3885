"""What kind of thing fills a column of the sample."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wordindex._lists.entries import is_number, looks_like_word, share, vocabulary
from wordindex._lists.guessing.thresholds import FEW, HALF, HEAD_LINES, MOST, MOST_COLUMNS, most, nearly_all
from wordindex._lists.rows import Row, cell
from wordindex._lists.weights import is_missing

_PARTS_OF_SPEECH = vocabulary("""
    n v a r noun verb adj adjective adv adverb pron pronoun prep preposition conj conjunction interj det true false
""")


def cells(rows: Sequence[Row], column: int) -> list[str]:
    """Those that are filled."""
    return [text for row in rows if (text := cell(row, column).strip())]


def filled(row: Row) -> list[str]:
    return [text for text in row if text.strip()]


def width(rows: Sequence[Row]) -> int:
    return min(max(map(len, rows), default=0), MOST_COLUMNS)


def full_columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    """The cells of each column that half of the rows fill."""
    return {at: texts for at in range(width(rows)) if len(texts := cells(rows, at)) >= HALF * len(rows)}


def numeric_columns(rows: Sequence[Row]) -> list[int]:
    return [at for at, texts in full_columns(rows).items() if are_numbers(texts)]


def word_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that nearly every row fills with varied words."""
    columns = full_columns(rows)
    wordy = [at for at, texts in columns.items() if most(map(looks_like_word, texts)) and not is_tags(texts)]
    wordy = [at for at in wordy if len(columns[at]) <= FEW or not is_letter_sets(columns[at])] or wordy
    return [at for at in wordy if all(len(columns[at]) > MOST * len(columns[other]) for other in wordy)]


def are_numbers(texts: Sequence[str]) -> bool:
    return most(is_number(text) for text in texts if not is_missing(text))


def numbers_the_rows(texts: Sequence[str]) -> bool:
    """1, 2, 3, perhaps with a few gaps or ties."""
    matches = [re.fullmatch(r"#?([0-9]{1,9})[.):]?", text) for text in texts[:HEAD_LINES]]
    numbers = [int(match[1]) for match in matches if match]
    steps = [second - first for first, second in pairwise(numbers)]
    if not steps or not nearly_all(matches):
        return False
    is_ranking = numbers[0] <= 1 and min(steps) >= 0 and abs(sum(steps) / len(steps) - 1) < HALF
    return is_ranking or (len(steps) > FEW and most(step == 1 for step in steps))


def gives_lengths(rows: Sequence[Row], column: int, word_column: int) -> bool:
    lengths = (cell(row, column).strip() == str(len(cell(row, word_column).strip())) for row in rows)
    return len(set(cells(rows, column))) >= FEW and nearly_all(lengths)


def is_tags(texts: Sequence[str]) -> bool:
    """Parts of speech, or other labels that keep coming back."""
    return len(set(texts)) <= HALF * len(texts) or most(map(is_part_of_speech, texts))


def is_part_of_speech(text: str) -> bool:
    return text.lower().strip(".") in _PARTS_OF_SPEECH


def is_letter_sets(texts: Sequence[str]) -> bool:
    """Letters in alphabetical order, as hooks and alphagrams are."""
    letters = (list(filter(str.isalpha, text.lower())) for text in texts)
    return not any(" " in text for text in texts) and all(each == sorted(each) for each in letters)


def is_sorted(words: Sequence[str]) -> bool:
    """Nearly, since few lists agree on where capitals and accents go."""
    return nearly_all(first.lower() <= second.lower() for first, second in pairwise(words))


def letter_case(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "title" if word[:1].isupper() else ""


def is_grid_of_words(rows: Sequence[Row]) -> bool:
    """Words beside words, as opposed to words beside numbers, tags or definitions."""
    later = [text.strip() for row in rows for text in filled(row[1:])]
    if not later or (len(rows) > 1 and (is_tags(later) or is_tags(cells(rows, 1)))):
        return False
    return share(map(looks_like_word, later)) > (HALF if width(rows) > FEW else MOST)
