"""What stands above a list: titles, a count, and a header. Each shows by being unlike the rows below it."""

import re
from itertools import pairwise

from wordindex._files.text_file import Line
from wordindex._lists.entries import cleaned, is_in_capitals, is_number, looks_like_phrase, looks_like_word
from wordindex._lists.guessing.sample import ListSource
from wordindex._lists.guessing.table import Table, filled, is_export_header, is_sorted, letter_case
from wordindex._lists.guessing.thresholds import FEW, HEAD_LINES, PHRASE_WORDS, TOP_LINES, most, nearly_all, over_half
from wordindex._lists.headings import (
    DEFINITION_HEADINGS,
    KNOWN_HEADINGS,
    WORD_HEADINGS,
    heading,
    heading_words,
    is_part_of_speech,
)
from wordindex._lists.lines import ARRAY_START, separated_words, without_remark
from wordindex._lists.options import ReadingOptions
from wordindex._lists.rows import Row, cell
from wordindex._lists.weights import is_missing

_TITLE_WORDS = re.compile(
    r"\b(words?|(word)?lists?|dictionary|lexicon|vocabulary|edition|version|copyright|export(ed)?|generated|report"
    r"|top|(19|20)\d\d(?!$))\b|©",
    re.I,
)
_UNDERLINE = re.compile(r"[-=_*~]{3,}\s*$")
_TABLE_SUFFIXES = (".csv", ".tsv")


def count_titles(source: ListSource, sample: list[Line]) -> int:
    """How many of the first lines are no entries, in a list that is no table. The sample has no comments."""
    options = source.options
    titles = 1 if options.header else 0
    if options.header is False or options.skip_rows is not None:
        return titles
    # A lexicon's plain export is all in capitals, and its first word may well be WORD.
    keeps_words = options.format == "plain" or all(is_in_capitals(text) for _, text in sample)
    gaps = [after > number + 1 for (number, _), (after, _) in pairwise(sample[:HEAD_LINES])]  # where lines were empty
    for at, (_, text) in enumerate(sample[:-1][:TOP_LINES]):
        line, below = without_remark(text).strip(), [text for _, text in sample[at + 1 : at + HEAD_LINES]]
        is_set_apart = gaps[at] and not over_half(gaps[at + 1 :])
        may_be_phrase = options.phrases and " " in line and not is_set_apart and not line.endswith(":")
        if may_be_phrase or ARRAY_START.match(line):
            break
        is_kept = keeps_words and looks_like_word(line) and not line.endswith(":")
        if not is_kept and _is_title(line, below, is_set_apart, source.file.suffix in _TABLE_SUFFIXES):
            titles = at + 1
        elif looks_like_word(line) and not _UNDERLINE.match(below[0]):
            break
        elif _is_spaced(line) and over_half(map(_is_spaced, below)):
            break  # an entry like those below it
    return titles


def _is_title(line: str, below: list[str], is_set_apart: bool, is_table_file: bool) -> bool:
    """Most titles need two signs, one of which is their wording (`Word list`) or a letter case unlike the entries'."""
    if is_number(line) or _UNDERLINE.match(line) or line.endswith(":"):
        return True
    if not line or (len(words := separated_words(line)) > 1 and all(map(looks_like_word, words))):
        return False
    head, *rest = line.split()
    if _is_known_header(line.split()) and ("  " in line or heading(rest[-1]) in DEFINITION_HEADINGS):
        return True  # `word meaning`, but not `value number`, which may be a word and its definition
    heads, case = [cleaned(text.split()[0]) for text in below], letter_case(head)
    is_worded = bool(_TITLE_WORDS.search(line)) if rest else heading(head) in WORD_HEADINGS
    is_styled = case not in ("", "lower") and case not in map(letter_case, heads[FEW:] or heads)
    if _is_numbered(line) and over_half(map(_is_numbered, below)):  # `Top 100`, or an entry with its count
        return is_worded and (len(rest) >= PHRASE_WORDS or is_styled)
    later = below[FEW - 1 :] or below  # below any other titles
    if not is_worded and not rest:
        return is_styled and is_set_apart and len(heads) > 1
    if not is_worded:
        is_defined = rest[0].lower() in ("a", "an")  # `Cat a pet`, with a capital that an editor put in
        return is_styled and (is_set_apart or (not is_defined and (len(rest) > 1 or over_half(map(_is_spaced, later)))))
    is_out_of_order = is_sorted(heads) and cleaned(head).lower() > heads[0].lower() and bool(rest or heads[FEW + 1 :])
    is_only_phrase = case != "upper" and most(not _is_spaced(text) for text in later)
    return is_styled or is_set_apart or is_out_of_order or (is_only_phrase if rest else is_table_file)


def _is_numbered(line: str) -> bool:
    return is_number(line.split()[0]) or is_number(line.split()[-1])


def _is_spaced(line: str) -> bool:
    return len(line.split()) > 1


def table_top(source: ListSource, rows: list[Row], has_header: bool | None) -> tuple[int, bool]:
    """How many of a table's first rows are titles, and whether the next is a header."""
    options = source.options
    if has_header is False or not rows:
        return 0, False
    top = rows[: TOP_LINES if options.skip_rows is None else 1]
    if not any(len(filled(row)) > 1 for row in rows):
        at = _lone_heading(source, ["".join(row) for row in rows], len(top))
        return at or 0, at is not None or bool(has_header)
    for at, row in enumerate(top):  # known headings are a header below any title, but not below rows of words
        is_known = _is_known_header(row) and not Table(rows[:at]).is_grid
        if is_export_header(row) or (is_known and is_header(row, Table(rows[at + 1 : at + HEAD_LINES]), options)):
            return at, True
    titles, is_found = 0, False
    is_entry = looks_like_phrase if options.phrases else looks_like_word
    for at, row in enumerate(top):
        below, texts = Table(rows[at + 1 : at + HEAD_LINES]), filled(row)
        is_narrow = all(len(row) < len(later) for later in below.rows)
        if is_header(row, below, options):
            titles, is_found = at, True
            if not is_narrow and not below.numeric:  # else it may be a title, with the header still to come
                break
        elif is_found or not below.rows or options.skip_rows is not None:
            break
        elif len(texts) < 2:
            if not is_entry("".join(texts)) or (below.numeric and letter_case("".join(texts)) == "title"):
                titles = at + 1
        elif is_narrow:
            if below.columns[0] in below.numeric and not is_number(row[0]):  # `My list 2024` above `1 cat n 50`
                titles = at + 1
        elif any(looks_like_phrase(cell(row, it.at)) for it in below.wordy or below.columns):
            break  # the first entry
    return titles, is_found or bool(has_header)


def _lone_heading(source: ListSource, texts: list[str], among: int) -> int | None:
    """Which of the first rows, if any, heads a single column: the name that --column gives, or one like `word`."""
    column = source.options.column
    may_be_any = (column is not None or source.file.suffix in _TABLE_SUFFIXES) and not all(map(is_in_capitals, texts))
    for at, text in enumerate(texts[:among]):
        if (column is not None and heading(text) == heading(column)) or (may_be_any and heading(text) in WORD_HEADINGS):
            return at
        may_be_any = may_be_any and not looks_like_word(text)
    return None


def _is_known_header(row: Row) -> bool:
    return len(filled(row)) > 1 and all(heading(text) in KNOWN_HEADINGS for text in filled(row))


def is_header(row: Row, below: Table, options: ReadingOptions) -> bool:
    """`word,count` is a header; `word,5`, `word,noun` and `word,a unit of language` are not."""
    headings = [heading(text) for text in filled(row)]
    if len(headings) < 2 or any(map(is_number, headings)):
        return False
    if any(is_part_of_speech(cell(row, it.at)) and most(map(is_part_of_speech, it.texts)) for it in below.columns):
        return False
    asked = (options.column, options.weight_column, options.definition_column)
    if _is_known_header(row) or any(heading(name) in headings for name in asked if name is not None):
        return True
    familiar = [text for text in headings if heading_words(text) & KNOWN_HEADINGS]
    above_numbers = [heading(cell(row, it.at)) for it in below.numeric]
    names = [text for text in above_numbers if not is_missing(text) and not text[0].isdigit()]
    if any(familiar or not any(map(is_number, text.split())) for text in names):  # "count 2020", but not "about 20"
        return True
    if not below.rows or (len(headings) > 2 and below.is_grid):
        return False
    is_short = all(len(it.split()) <= PHRASE_WORDS and not it.startswith(("a ", "an ", "the ")) for it in headings)
    is_styled = _differs_in_case(filled(row), [text for it in below.columns[:2] for text in it.texts])
    is_terse = over_half(" " not in text or text in familiar for text in headings)
    names_words = is_terse and bool(WORD_HEADINGS & set(headings))
    return bool(DEFINITION_HEADINGS & set(headings[1:])) or (is_short and (is_styled or names_words))


def _differs_in_case(headings: list[str], entries: list[str]) -> bool:
    """`Vocab,Back` above `cat,a pet`, or `alphagram,vocab` above `ACT,CAT`."""
    if nearly_all(map(str.isupper, entries)):  # someone may have added `cat,pet`, so a known heading is needed too
        is_familiar = any(heading(text) in KNOWN_HEADINGS for text in headings)
        return is_familiar and all(text.strip().isalpha() and not text.isupper() for text in headings)
    return all(text.strip()[0].isupper() for text in headings) and nearly_all(text[0].islower() for text in entries)
