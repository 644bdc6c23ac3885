"""From lines to rows of cells: delimited text, sheets, Markdown's tables and frequency lists."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice, pairwise, takewhile, tee
from typing import TypeVar

from wordindex._files.text_file import MAX_ENTRY_CHARACTERS, Line, TextFile
from wordindex._lists.entries import NUMBER, RejectSink, is_ignored, unheeded
from wordindex._lists.formats import COMMENT, DELIMITERS, OUTSIDE
from wordindex._lists.plan import Plan
from wordindex._lists.weights import SPREADSHEET_ERROR

MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*--)[-:|\s]+$")
SPACED_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_NUMBER = re.compile(rf"\(?{NUMBER}:?")
_TOKEN = re.compile(r"(?:\S|(?<=\d)[\xa0\u202f](?=\d))+")
_GAP = re.compile(r"\s{2,}|\t")
_MOST_LINES_IN_A_ROW = 500

Row = Sequence[str]
NumberedRow = tuple[int, Row]
T = TypeVar("T")


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def after_line(last: int, numbered: Iterator[tuple[int, T]]) -> Iterator[tuple[int, T]]:
    return dropwhile(lambda item: item[0] <= last, numbered) if last else numbered


def table_rows(
    file: TextFile, plan: Plan, lines: Iterable[Line], leave_out: RejectSink = unheeded
) -> Iterator[NumberedRow]:
    """The lines as the plan's format divides them. The style "exact" reads the file itself, for its line ends."""
    if plan.format == "markdown":
        return _markdown_rows(lines, leave_out)
    delimiter = DELIMITERS.get(plan.format, "\t")  # a sheet comes with tabs
    if plan.style == "exact":
        return after_line(plan.skip_rows, _exact_rows(file, delimiter))
    if delimiter == " ":
        split = _GAP.split if plan.style == "gaps" else str.split
        return ((number, split(text.strip())) for number, text in without_comments(lines, leave_out))
    return _split_rows(lines, delimiter, leave_out)


def without_comments(lines: Iterable[Line], leave_out: RejectSink) -> Iterator[Line]:
    for line in lines:
        if line[1][:1].isalnum() or not is_ignored(line[1]):
            yield line
        else:
            leave_out(line[0], COMMENT, line[1])


def _exact_rows(file: TextFile, delimiter: str) -> Iterator[NumberedRow]:
    """For text that a program of ours wrote: nothing in a cell is altered. A sheet's rows keep their own numbers."""
    reader = csv.reader(file.exact_lines(), delimiter=delimiter, strict=True)
    number = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                if max(map(len, row)) > MAX_ENTRY_CHARACTERS:
                    raise file.too_long(number)
                yield number, row
            number = (number if file.sheet else reader.line_num) + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise file.too_long(number) from None
        raise file.fault(number, f"this is not valid CSV ({error})") from None


def _split_rows(lines: Iterable[Line], delimiter: str, leave_out: RejectSink) -> Iterator[NumberedRow]:
    """Each row with the number of its first line."""
    lines = iter(lines)
    while line := next(lines, None):
        number, text = line
        if is_ignored(text) and not _starts_with_a_cell(text, delimiter):
            leave_out(number, COMMENT, text)
        elif '"' not in text:
            yield number, text.split(delimiter)
        else:
            lines, ahead = tee(lines)
            row = _quoted_row(text, (later for _, later in islice(ahead, _MOST_LINES_IN_A_ROW)), delimiter)
            for _ in range(sum(it.count("\n") for it in row)):
                next(lines)
            yield number, row


def _quoted_row(text: str, below: Iterator[str], delimiter: str) -> list[str]:
    """A reader for each row: with one for the whole file, a stray quote would swallow the words below it."""
    record = (re.sub('" +$', '"', line) + "\n" for line in chain([text], below))
    try:
        row = next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return text.split(delimiter)
    continued = [line for it in row for line in it.split("\n")[1:]]
    is_stray = sum(map(len, row)) > MAX_ENTRY_CHARACTERS or _are_rows_of_their_own(text, continued, delimiter)
    return text.split(delimiter) if is_stray else row


def _starts_with_a_cell(text: str, delimiter: str) -> bool:
    """No comment, though it looks like one: # may head a column, and #N/A fill a cell."""
    return text.startswith("#" + delimiter) or SPREADSHEET_ERROR.match(text) is not None


def _are_rows_of_their_own(opening: str, continued: list[str], delimiter: str) -> bool:
    """Whether the lines between two quotes are rows, so that the quotes are strays, such as ditto marks."""
    parts = [text.partition(delimiter) for text in continued]
    rows = [found and '"' not in first and " " not in first.strip() and rest[:1] != " " for first, found, rest in parts]
    is_suspect = delimiter == "\t" or opening.endswith(delimiter + '"')  # few cells hold a tab, or start with a break
    return any(rows) if is_suspect else len(rows) > 2 and all(rows)


def _markdown_rows(lines: Iterable[Line], leave_out: RejectSink) -> Iterator[NumberedRow]:
    """The rows of all the tables, under the header of the first."""
    is_in_table = has_header = False
    for (number, line), (_, below) in pairwise(chain(lines, [(0, "")])):
        is_header = "|" in line and MARKDOWN_RULE.match(below) is not None
        is_in_table = is_header or (is_in_table and "|" in line)
        if not is_in_table:
            leave_out(number, COMMENT if is_ignored(line) else OUTSIDE, line)
        elif not MARKDOWN_RULE.match(line) and not (is_header and has_header):
            has_header = True
            row = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
            yield number, [text.strip().replace("\\|", "|") for text in row]


def frequency_parts(line: str) -> tuple[list[str], list[str], list[str]]:
    """The numbers at the start, what follows them, and the numbers at the end."""
    tokens = _TOKEN.findall(line)
    before = list(takewhile(_NUMBER.fullmatch, tokens))
    end = len(tokens) - len(list(takewhile(_NUMBER.fullmatch, reversed(tokens[len(before) :]))))
    return before, tokens[len(before) : end], tokens[end:]


def frequency_rows(lines: Iterable[Line], before: int, after: int, style: str) -> Iterator[NumberedRow]:
    """`before` and `after` count the numbers around an entry. A line with more, as `catch 22 5`, is one phrase."""
    is_usual = (before, after) == (0, 1)
    for number, text in lines:
        row = text.split()
        if is_usual and len(row) == 2 and row[0].isalpha() and row[1].isdigit():  # most lines, quickly
            yield number, row
            continue
        line = SPACED_THOUSANDS.sub("", text) if style == "spaced thousands" else text
        first, entry, last = frequency_parts(line)
        if not entry or len(first + last) > before + after:
            yield number, [*[""] * before, " ".join(line.split())]
        else:
            numbers = first + last if len(first + last) == before + after else [*first, *[""] * before][:before] + last
            yield number, [*numbers[:before], " ".join(entry).rstrip(":"), *numbers[before:]]
