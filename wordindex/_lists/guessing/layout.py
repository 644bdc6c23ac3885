"""The signs by which a sample shows its format. `texts` are its lines, without titles, comments or empty lines."""

import re
from collections import Counter
from itertools import chain, pairwise

from wordindex._files.text_file import Line, TextFile
from wordindex._lists.entries import is_in_capitals, is_number, looks_like_phrase, looks_like_word, share
from wordindex._lists.formats import MARKDOWN_SUFFIXES
from wordindex._lists.guessing.fits import has_frequencies, runs_on
from wordindex._lists.guessing.sample import FEW, NEARLY_ALL, RARE, SOME, TOP_LINES, half, most, nearly_all, over_half
from wordindex._lists.guessing.table import Table, filled
from wordindex._lists.lines import ARRAY_START, BULLET, separated_words
from wordindex._lists.options import ReadingOptions
from wordindex._lists.rows import MARKDOWN_RULE, SPACED_THOUSANDS, frequency_parts

_COUNT = re.compile(r"\s*\d+\s*(?:(?:#|//).*)?$")


def is_hunspell(file: TextFile, texts: list[str]) -> bool:
    """By its .aff file, or by two of these: its suffix, a count on top, and stems with flags."""
    has_count, flagged = any(map(_COUNT.match, texts[:FEW])), share("/" in text for text in texts[1:])
    if file.suffix == ".dic" and (has_count or flagged > SOME):
        return True
    return bool(file.affixes) or (has_count and flagged > RARE)


def has_markdown_table(texts: list[str]) -> bool:
    return any("|" in above and MARKDOWN_RULE.match(text) for above, text in pairwise(texts))


def has_bullets(texts: list[str], suffix: str) -> bool:
    if suffix in MARKDOWN_SUFFIXES:  # paragraphs may outnumber the items
        return sum(BULLET.match(text) is not None for text in texts) > sum(map(looks_like_word, texts))
    return most(BULLET.match(text) and not re.match(r"\s*\d+[.)]\t", text) for text in texts)  # 1. may be a cell


def is_crossword_list(lines: list[Line]) -> bool:
    """Every line is one word in capitals, alone or with a semicolon and a number."""
    parts = (text.strip().partition(";") for _, text in lines)
    return all(
        looks_like_word(word) and is_in_capitals(word) and (not sign or is_number(rest)) for word, sign, rest in parts
    )


def is_array(texts: list[str]) -> bool:
    """Whether the words are an array in a program's source."""
    if not any(start and "=" in start[0] for start in map(ARRAY_START.match, texts[:TOP_LINES])):
        return False
    return over_half(map(looks_like_phrase, chain(*(separated_words(it) for it in texts if re.search("[\"']", it)))))


def is_table(delimiter: str, table: Table, texts: list[str], options: ReadingOptions) -> bool:
    """Whether the delimiter, which gave this table, divides columns."""
    rows = list(map(filled, table.rows))
    is_telling = delimiter not in " :"  # spaces and colons are common in lists that are no tables
    if is_telling and len(table.header) > 1:
        return not rows or half(len(row) > 1 for row in table.rows)
    if is_telling and _has_words_amid_gaps(table, delimiter):
        return True
    if not half(len(row) > 1 for row in rows):
        return False
    if options.column is not None:
        return delimiter != ":" or bool(table.numeric)
    if not is_telling:
        is_even = len(rows) > 1 and max(Counter(map(len, rows)).values()) >= NEARLY_ALL * len(rows)
        has_entries = any(half(map(looks_like_phrase, it.texts)) for it in table.columns)
        # A header between spaces matters once there are several numbers to choose from.
        is_named = len(table.header) == max(map(len, table.rows)) and (table.width > 2 or options.weight_column)
        is_shaped = is_even and has_entries and any(half(map(is_number, it.texts)) for it in table.numeric)
        return is_shaped and bool(is_named or not has_frequencies(texts, options.phrases))
    if delimiter == "," and has_frequencies(texts, phrases=False):
        return False  # the commas are within numbers
    if table.numeric and (len(rows) > 1 or len(rows[0]) == 2):
        return True
    is_entry = looks_like_phrase if options.phrases else looks_like_word
    if delimiter not in "\t|" and not over_half(is_entry(row[0]) for row in rows if len(row) > 1):
        return False
    # Words beside words may be translations, or one wrapped list. Columns need rows that are alike.
    return not Table(rows).is_grid or (not runs_on(rows) and len(set(map(len, rows))) == 1)


def _has_words_amid_gaps(table: Table, delimiter: str) -> bool:
    """One column of words, beside others with empty cells, as hooks have. A wrapped list has no such gaps."""
    rows = table.rows
    has_gaps = delimiter == "\t" or (len(set(map(len, rows))) == 1 and any("" in row[:-1] for row in rows))
    is_divided = nearly_all(len(row) > 1 for row in rows) and any(len(filled(row)) > 1 for row in rows)
    return has_gaps and is_divided and len(table.wordy) == 1 and (table.wordy[0].at > 0 or len(rows) > FEW)


def frequency_shape(texts: list[str]) -> tuple[str, tuple[int, int]]:
    """The style, and how many numbers stand before each entry and after it.

    In `the 1 234` the two numbers are one if that leaves every line with as many as the others.
    """
    apart, joined = (
        Counter((len(before), len(after)) for before, _, after in map(frequency_parts, lines) if before or after)
        for lines in (texts, (SPACED_THOUSANDS.sub("", text) for text in texts))
    )
    is_joined = set(map(sum, joined)) == {1} and len(set(map(sum, apart))) > 1
    shapes = joined if is_joined else apart
    usual = (shape for shape, count in shapes.items() if count >= SOME * shapes.total())
    return "spaced thousands" if is_joined else "", max(usual, key=sum, default=(0, 1))
