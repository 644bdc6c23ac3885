"""What stands above a list: titles, a count, and a header. Each shows by being unlike the rows below it."""

import re
from itertools import pairwise

from wordindex._errors import InputError
from wordindex._files.text_file import Line
from wordindex._lists.entries import cleaned, is_in_capitals, is_number, looks_like_phrase, looks_like_word, share
from wordindex._lists.guessing.fits import UNMARKED, Reading, is_telling, readers
from wordindex._lists.guessing.sample import ListSource
from wordindex._lists.guessing.table import Table, filled, is_export_header, is_sorted, letter_case
from wordindex._lists.guessing.thresholds import (
    FEW,
    HALF,
    HEAD_LINES,
    PHRASE_WORDS,
    ROWS_PER_LABEL,
    TOP_LINES,
    most,
    nearly_all,
    over_half,
)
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
from wordindex._text import quoted

_TITLE_WORDS = re.compile(
    r"\b(words?|(word)?lists?|dictionary|lexicon|vocabulary|edition|version|copyright|export(ed)?|generated|report"
    r"|^top|(19|20)\d\d(?!$))\b|©",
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
        if not is_kept and _is_title(source, line, below, is_set_apart):
            titles = at + 1
        elif not _UNDERLINE.match(below[0]) and (looks_like_word(line) or _shared_readings(line, below)):
            break
    return titles


def _is_title(source: ListSource, line: str, below: list[str], is_set_apart: bool) -> bool:
    """It takes two signs, since an entry may show any one by chance."""
    if is_number(line) or _UNDERLINE.match(line) or line.endswith(":"):
        return True
    if not line or (len(words := separated_words(line)) > 1 and all(map(looks_like_word, words))):
        return False
    head, *rest = line.split()
    heads, case = [cleaned(text.split()[0]) for text in below], letter_case(head)
    is_header = _is_known_header(line.split()) and ("  " in line or heading(rest[-1]) in DEFINITION_HEADINGS)
    is_worded = bool(is_header or _TITLE_WORDS.search(line)) if rest else heading(head) in WORD_HEADINGS
    if line.islower() and not is_worded:
        return False
    is_styled = case not in ("", "lower") and case not in map(letter_case, heads[FEW:] or heads)
    shared = _shared_readings(line, below) if rest else []
    if shared and not (is_styled or is_header or (is_worded and is_set_apart)):
        if shared == [UNMARKED] and (is_set_apart or is_worded) and case == "title":
            raise _title_or_entry(source, line)
        return False
    is_unlike = not shared if rest else is_worded and source.file.suffix in _TABLE_SUFFIXES
    may_head = is_worded and len(heads) > FEW + 1
    is_out_of_order = may_head and is_sorted(heads) and head.lower() > heads[0].lower()
    is_alone = not rest and is_styled and nearly_all(map(is_telling, below)) and len(below) > 1
    signs = is_worded + is_styled + is_set_apart + is_unlike + is_out_of_order + is_alone
    if signs == 1 and may_head and not rest and not is_sorted(heads) and source.options.format is None:
        raise _title_or_entry(source, line)
    return signs > 1


def _shared_readings(line: str, below: list[str]) -> list[Reading]:
    """Those of the readings that best fit the lines below that find a word in this one too."""
    telling, reads = [text.strip() for text in below if is_telling(text)], readers(below, phrases=False)
    shares = {reading: share(map(read, telling)) for reading, read in reads.items()}
    best = max(HALF, *shares.values())
    return [it for it, read in reads.items() if shares[it] == best and any(map(looks_like_word, read(line)))]


def _title_or_entry(source: ListSource, text: str) -> InputError:
    return InputError(
        f"{source.file.name} starts with {quoted(text)}, which may be a title or an entry; "
        "--skip-rows says how many lines to leave out, and may be 0"
    )


def table_top(source: ListSource, rows: list[Row], has_header: bool | None, is_sure: bool) -> tuple[int, bool]:
    """How many of a table's first rows are titles, and whether the next is a header.

    A doubt stops the import only if it `is_sure` that these are a table's rows, as it is not between spaces.
    """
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
            if not is_entry("".join(texts)) or _is_lone_title(source, "".join(texts), below, is_sure):
                titles = at + 1
        elif below.columns[0] in below.numeric and not is_number(row[0]) and not is_missing(row[0]):
            titles = at + 1  # `My list 2024` above `1 cat n 50`
        elif is_narrow:
            continue
        elif any(looks_like_phrase(cell(row, it.at)) for it in below.wordy or below.columns):
            break  # the first entry
    is_open = is_sure and not is_found and has_header is None
    if is_open and _may_be_header(rows[titles], rows[titles + 1 : titles + HEAD_LINES]):
        raise InputError(
            f"{source.file.name} starts with {quoted(', '.join(rows[titles]))}, which may be a header or an entry; "
            "say --header or --no-header"
        )
    return titles, is_found or bool(has_header)


def _is_lone_title(source: ListSource, text: str, below: Table, is_sure: bool) -> bool:
    """For a word with a capital, alone above a table. It may also be an entry whose other cells are empty."""
    if letter_case(text) != "title":
        return False
    if below.numeric or heading(text) in WORD_HEADINGS or not any(letter_case(it[0]) == "title" for it in below.rows):
        return True
    if is_sure and len(below.rows) >= FEW and all(len(filled(row)) > 1 for row in below.rows):
        raise _title_or_entry(source, text)
    return False


def _may_be_header(row: Row, below: list[Row]) -> bool:
    """Single words, one of which stands above a column that has only longer texts, or only other labels."""
    if len(below) < FEW or len(filled(row)) < 2 or not all(map(looks_like_word, filled(row))):
        return False
    is_in_order = len(below) > FEW and is_sorted([it[0] for it in below]) and row[0].lower() <= below[0][0].lower()
    return not is_in_order and any(_is_unlike(cell(row, it.at).strip(), it.texts) for it in Table(below).columns)


def _is_unlike(text: str, column: list[str]) -> bool:
    if nearly_all(map(is_part_of_speech, column)):
        return bool(text) and not is_part_of_speech(text)
    has_labels = 0 < len(set(column)) * ROWS_PER_LABEL <= len(column)
    return bool(text) and text not in column and (has_labels or nearly_all(" " in it for it in column))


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
