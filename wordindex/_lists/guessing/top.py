"""What stands above a list: titles, a count, and a header. Each shows by being unlike the rows below it."""

import re
from itertools import pairwise

from wordindex._errors import InputError, Message, Option
from wordindex._files.text_file import Line
from wordindex._lists.entries import (
    cleaned,
    is_in_capitals,
    is_number,
    letter_case,
    looks_like_phrase,
    looks_like_word,
    share,
)
from wordindex._lists.guessing.fits import SPACED, UNMARKED, Reading, is_telling, readers
from wordindex._lists.guessing.sample import FEW, HALF, HEAD_LINES, TOP_LINES, ListSource, most, nearly_all, over_half
from wordindex._lists.guessing.table import Table, filled, is_export_header, is_sorted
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
_TITLE_OR_ENTRY = Message("a title or an entry; say ", Option("skip_rows"), ", even 0")
_HEADER_OR_ENTRY = Message("a header or an entry; say ", Option("header", True), " or ", Option("header", False))
_ROWS_PER_LABEL = 10
_LONGEST_TITLE = 20  # words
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
    """A title shows two signs, such as a word like "list" and a gap below. An entry may show one by chance."""
    if is_number(line) or _UNDERLINE.match(line) or line.endswith(":"):
        return True
    if not line or (len(words := separated_words(line)) > 1 and all(map(looks_like_word, words))):
        return False
    (head, *rest), is_open = line.split(), source.options.format is None
    heads, case = [cleaned(text.split()[0]) for text in below], letter_case(head)
    is_header = _is_known_header(line.split()) and ("  " in line or heading(rest[-1]) in DEFINITION_HEADINGS)
    is_worded = bool(is_header or _TITLE_WORDS.search(line)) if rest else heading(head) in WORD_HEADINGS
    is_styled = len(line) > 1 and case not in ("", "lower") and case not in map(letter_case, heads[FEW:] or heads)
    shared = _shared_readings(line, below) if rest else []
    if shared and not is_header and is_styled + is_worded + (is_set_apart and (is_styled or is_worded)) < 2:
        # UNMARKED and SPACED fit almost any text, titles too. So an entry must also be in order, or fill a row.
        is_full_row = "  " in line or (shared[0] == SPACED and len(rest) >= min(2 * FEW, len(below[0].split()) - 1))
        is_odd = is_worded or is_set_apart or not (is_full_row or _leads(head, heads))
        if (is_styled or (is_odd and len(rest) < _LONGEST_TITLE)) and shared[0] in (UNMARKED, SPACED) and is_open:
            raise _doubt(source, line)
        return False
    if line.islower() and not is_worded:
        return False
    is_unlike = not shared if rest else is_worded and source.file.suffix in _TABLE_SUFFIXES
    is_unlike = is_unlike and (is_worded or is_styled or len(below) > FEW)
    may_head = is_worded and len(heads) > FEW + 1
    is_out_of_order = may_head and is_sorted(heads) and head.lower() > heads[0].lower()
    is_alone = not rest and (is_styled or is_worded) and nearly_all(map(is_telling, below)) and len(below) > 1
    signs = is_worded + is_styled + is_set_apart + is_unlike + is_out_of_order + is_alone
    if signs == 1 and may_head and not rest and not is_sorted(heads) and is_open:
        raise _doubt(source, line)
    return signs > 1


def _leads(word: str, below: list[str]) -> bool:
    return word.lower() <= below[0].lower() and is_sorted([word, *below])


def _shared_readings(line: str, below: list[str]) -> list[Reading]:
    """The readings that fit the lines below best, and that also find a word in this line."""
    telling, reads = [text.strip() for text in below if is_telling(text)], readers(below, phrases=False)
    shares = {reading: share(map(read, telling)) for reading, read in reads.items()}
    best = max(HALF, *shares.values())
    found = [it for it in reads if shares[it] == best]
    return [it for it in found if (it != UNMARKED or it == found[0]) and any(map(looks_like_word, reads[it](line)))]


def _doubt(source: ListSource, text: str, choice: str = _TITLE_OR_ENTRY) -> InputError:
    return InputError(f"{source.file.name} starts with {quoted(text)}, which may be ", choice)


def table_top(source: ListSource, rows: list[Row], has_header: bool | None, is_sure: bool) -> tuple[int, bool]:
    """How many of a table's first rows are titles, and whether the next is a header.

    `is_sure` says that this is surely a table, which cells between spaces may not be. Only then is a doubt refused.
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
    titles = 0
    is_entry = looks_like_phrase if options.phrases else looks_like_word
    for at, row in enumerate(top):
        below, text = Table(rows[at + 1 : at + HEAD_LINES]), ", ".join(filled(row))
        is_narrow = options.skip_rows is None and bool(below.rows) and all(len(row) < len(it) for it in below.rows)
        is_caption = is_narrow and " " in row[0].strip()  # Vocabulary list, week 3
        is_numbered = is_number(row[0]) or is_missing(row[0])
        if is_sure and is_narrow and below.is_grid and not all(map(looks_like_word, filled(row))):
            pass  # a title: it fits neither a table of words nor a wrapped list
        elif is_header(row, below, options) and not is_caption:
            if not below.rows or not is_header(below.rows[0], Table(below.rows[1:]), options):
                return at, True
        elif not below.rows or options.skip_rows is not None:
            break
        elif len(filled(row)) < 2 and is_entry(text):
            is_like = any(it[0].istitle() for it in below.rows) and heading(text) not in WORD_HEADINGS
            if text.istitle() and is_like and not below.numeric and is_sure and is_narrow and len(below.rows) >= FEW:
                raise _doubt(source, text)
            if letter_case(text) != "title" or (is_like and not below.numeric):
                break
        elif " " in row[0].strip() and not (options.phrases or looks_like_phrase(text) or below.numeric):
            if not most(looks_like_word(it[0]) for it in below.rows):
                break
        elif len(filled(row)) > 1 and (is_numbered or below.columns[0] not in below.numeric):
            if any(looks_like_phrase(cell(row, it.at)) for it in below.wordy or below.columns) and not is_caption:
                break  # the first entry
            continue
        titles = at + 1
    if is_sure and has_header is None and _may_be_header(rows[titles], Table(rows[titles + 1 : titles + HEAD_LINES])):
        raise _doubt(source, ", ".join(rows[titles]), _HEADER_OR_ENTRY)
    return titles, bool(has_header)


def _may_be_header(row: Row, below: Table) -> bool:
    """Whether the row is single words, and one is unlike its column, as `kind` is above `noun` and `verb`."""
    if len(below.rows) < 2 or len(filled(row)) < 2 or not all(map(looks_like_word, filled(row))):
        return False
    is_in_order = len(below.rows) > FEW and _leads(row[0], [it[0] for it in below.rows])
    return any(
        _is_no_label(text, it.texts)
        or (not is_in_order and len(it.texts) >= FEW and nearly_all(" " in other for other in it.texts))
        or (it.at > 0 and text.istitle() and nearly_all(map(str.islower, it.texts)))
        for it in below.columns
        if (text := cell(row, it.at).strip())
    )


def _is_no_label(text: str, column: list[str]) -> bool:
    if nearly_all(map(is_part_of_speech, column)):
        return bool(text) and not is_part_of_speech(text.strip())
    return bool(text) and text.strip() not in column and 0 < len(set(column)) * _ROWS_PER_LABEL <= len(column)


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
    has_prose = any(text.startswith(("a ", "an ", "the ")) for text in headings)
    if not below.rows or has_prose or (len(headings) > 2 and below.is_grid):
        return False
    is_terse = over_half(" " not in text or text in familiar for text in headings)
    return bool(DEFINITION_HEADINGS & set(headings[1:]) or (is_terse and WORD_HEADINGS & set(headings)))
