"""Which column of a table, or field of a JSON record, holds the words, and which the definitions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wordindex._errors import InputError
from wordindex._lists.entries import cleaned, is_number, looks_like_word, share
from wordindex._text import listed, quoted


def _vocabulary(words: str) -> set[str]:
    return set(words.split())


WORD_HEADINGS = _vocabulary("""
    word words wordlist headword term terms entry entries lemma token spelling answer vocabulary mot mots wort
    wörter palabra palabras paraula słowo słowa wyraz woord ord parola parole
""")
DEFINITION_HEADINGS = _vocabulary("""
    definition definitions def meaning meanings gloss description clue définition bedeutung definición definició
    definicja definitie definizione betydelse
""")
_OTHER_HEADINGS = _vocabulary("""
    count frequency freq rank score points value length id index number n pos part type category notes note source
    name text example translation language english french german spanish catalan polish dutch swedish norwegian
    italian singular plural synonym antonym alphagram probability playability
""")
_PARTS_OF_SPEECH = _vocabulary("""
    n v a r noun verb adj adjective adv adverb pron pronoun prep preposition conj conjunction interj det true false
""")
KNOWN_HEADINGS = WORD_HEADINGS | DEFINITION_HEADINGS | _OTHER_HEADINGS | {"part of speech", "dispersion"}
_MISSING_NUMBERS = {"", "-", "?", "na", "n/a", "nan", "null", "none", "unknown"}

Row = Sequence[str]


class Columns(NamedTuple):
    word: int
    definition: int | None


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def cells(rows: Sequence[Row], column: int) -> list[str]:
    return [text for row in rows if (text := cell(row, column).strip())]


def numeric_columns(rows: Sequence[Row]) -> set[int]:
    filled = ((column, cells(rows, column)) for column in range(min(max(map(len, rows), default=0), 100)))
    return {column for column, texts in filled if 2 * len(texts) >= len(rows) and _are_numbers(texts)}


def _are_numbers(texts: list[str]) -> bool:
    return share(is_number(text) for text in texts if text.lower() not in _MISSING_NUMBERS) >= 0.7


def is_tags(texts: Sequence[str]) -> bool:
    """Parts of speech, or other labels that keep coming back."""
    return share(text.lower().strip(".") in _PARTS_OF_SPEECH for text in texts) > 0.7 or 2 * len(set(texts)) <= len(
        texts
    )


def _heading(text: str) -> str:
    return cleaned(text).lower().rstrip(":")


def _heading_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def is_grid_of_words(rows: Sequence[Row]) -> bool:
    """Words beside words, as opposed to words beside numbers, tags or definitions."""
    later = [text.strip() for row in rows for text in row[1:] if text.strip()]
    if not later or (len(rows) > 1 and (is_tags(later) or is_tags(cells(rows, 1)))):
        return False
    return share(map(looks_like_word, later)) > (0.5 if max(map(len, rows)) > 3 else 0.8)


def is_known_header(row: Row) -> bool:
    """Every cell is a heading that tables often have."""
    headings = [_heading(text) for text in row if text.strip()]
    return len(headings) > 1 and all(heading in KNOWN_HEADINGS for heading in headings)


def is_header(row: Row, below: Sequence[Row], column: str | None) -> bool:
    """`word,count` is a header; `word,5` and `word,a unit of language` are not."""
    headings = [_heading(text) for text in row if text.strip()]
    if len(headings) < 2 or any(map(is_number, headings)):
        return False
    if is_known_header(row) or (column is not None and _heading(column) in headings):
        return True
    above_numbers = [_heading(cell(row, number)) for number in numeric_columns(below)]
    if any(text not in _MISSING_NUMBERS and not text[0].isdigit() for text in above_numbers):
        return True
    if not below or (len(headings) > 2 and is_grid_of_words(below)):
        return False
    is_short = all(len(heading.split()) <= 3 and not heading.startswith(("a ", "an ", "the ")) for heading in headings)
    is_styled = all(text.strip()[:1].isupper() for text in row if text.strip())
    is_styled = is_styled and share(text[0].islower() for text in cells(below, 0) + cells(below, 1)) > 0.9
    names_words = bool(WORD_HEADINGS & set(headings))
    is_terse = all(" " not in heading or _heading_words(heading) & KNOWN_HEADINGS for heading in headings)
    return bool(DEFINITION_HEADINGS & set(headings[1:])) or (is_short and (is_styled or (names_words and is_terse)))


def choose_columns(name: str, header: Row | None, rows: Sequence[Row], column: str | None) -> Columns:
    headings = [_heading(text) for text in header or ()]
    width = min(max(map(len, [[""], headings, *rows])), 100)
    numeric = numeric_columns(rows)
    textual = [at for at in range(width) if at not in numeric and cells(rows, at)]
    if column is not None:
        word = _named_column(name, column, headings, width)
    else:
        word = _word_column(name, headings, rows, textual)
    if header is not None:
        defining = (at for at, heading in enumerate(headings) if _heading_words(heading) & DEFINITION_HEADINGS)
        return Columns(word, next((at for at in defining if at != word), None))
    prose = [
        at for at in textual if at > word and (len(rows) < 2 or not is_tags(cells(rows, at)) or _is_prose(rows, at))
    ]
    return Columns(word, max(prose, key=lambda at: sum(map(len, cells(rows, at))), default=None))


def _is_prose(rows: Sequence[Row], column: int) -> bool:
    return share(" " in text for text in cells(rows, column)) >= 0.5


def _named_column(name: str, column: str, headings: list[str], width: int) -> int:
    if _heading(column) in headings:
        return headings.index(_heading(column))
    if re.fullmatch("[0-9]{1,3}", column) and 1 <= int(column) <= width:
        return int(column) - 1
    choices = listed([*map(quoted, headings[:20]), f"a number from 1 to {width}"], "or")
    raise InputError(f"{name} has no column {quoted(column)}; --column takes {choices}")


def _word_column(name: str, headings: list[str], rows: Sequence[Row], textual: list[int]) -> int:
    named = [at for at, heading in enumerate(headings) if heading in WORD_HEADINGS]
    candidates = [at for at in named if at in textual] or [at for at in named if not cells(rows, at)][:1]
    if not candidates:
        wordy = [
            at
            for at in textual
            if share(map(looks_like_word, cells(rows, at))) >= 0.7
            and not _heading_words(cell(headings, at)) & DEFINITION_HEADINGS
        ]
        full = [at for at in wordy if 2 * len(cells(rows, at)) >= len(rows)]
        candidates = [at for at in full if not is_tags(cells(rows, at))] or full[:1] or textual[:1] or [0]
        if not headings and _is_in_capitals(rows, candidates[0]):  # as tournament lists set off their words
            candidates = [at for at in candidates if _is_in_capitals(rows, at)]
    if len(candidates) > 1:
        choices = [f"{at + 1} ({quoted(cell(headings, at) or cells(rows, at)[0])})" for at in candidates[:10]]
        raise InputError(
            f"{name} has words in columns {listed(choices)}; choose one with --column"
            + ("" if headings else ", or take them all with --format words")
        )
    return candidates[0]


def _is_in_capitals(rows: Sequence[Row], column: int) -> bool:
    return share(text.isupper() for text in cells(rows, column)) > 0.9
