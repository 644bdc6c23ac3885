"""The part of a file that the plan is made from: its first lines, and others from all through it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from wordindex._files.text_file import Line, TextFile
from wordindex._lists.entries import is_ignored
from wordindex._lists.formats import ANY_SEPARATOR
from wordindex._lists.guessing.thresholds import (
    FEW,
    HEAD_LINES,
    MOST_COLUMNS,
    SAMPLE_CHARACTERS,
    SPREAD_LINES,
    TOP_LINES,
)
from wordindex._lists.options import ReadingOptions
from wordindex._lists.plan import Plan
from wordindex._lists.rows import NumberedRow, after_line
from wordindex._tiles.speller import Speller

T = TypeVar("T")


class ListSource(NamedTuple):
    """All that a guess has to go by."""

    file: TextFile
    options: ReadingOptions
    speller: Speller

    def lines(self, cut_at: str = ANY_SEPARATOR) -> Iterator[Line]:
        return after_line(self.options.skip_rows or 0, self.file.lines(cut_at=cut_at))

    def new_plan(self, list_format: str, style: str = "") -> Plan:
        return Plan(list_format, style, self.options.skip_rows or 0, decimal_mark=self.options.decimal_mark or ".")


def sample_lines(lines: Iterator[Line]) -> list[Line]:
    """Comments near the top are kept, since one may be a header, as `#,Word` is."""
    filled = enumerate(line for line in lines if line[1].strip())
    head = islice((line for at, line in filled if at < FEW * TOP_LINES or not is_ignored(line[1])), HEAD_LINES)
    return [*map(_short_line, head), *_spread(lines, _short_line)]


def sample_rows(rows: Iterator[NumberedRow]) -> list[NumberedRow]:
    return [*map(_short_row, islice(rows, HEAD_LINES)), *_spread(rows, _short_row)]


def _short_line(line: Line) -> Line:
    return line[0], line[1][:SAMPLE_CHARACTERS]


def _short_row(row: NumberedRow) -> NumberedRow:
    return row[0], [text[:SAMPLE_CHARACTERS] for text in row[1][:MOST_COLUMNS]]


def _spread(items: Iterator[T], shorten: Callable[[T], T]) -> list[T]:
    """A sample of bounded size from all through the items, in order."""
    sample: list[T] = []
    stride = 1
    while picked := list(map(shorten, islice(items, 0, stride * SPREAD_LINES, stride))):
        sample += picked
        if len(sample) >= 2 * SPREAD_LINES:
            sample, stride = sample[::2], 2 * stride
    return sample
