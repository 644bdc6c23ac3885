"""The part of a file that the plan is made from: its first lines, and others from all through it."""

from collections.abc import Callable, Iterator
from itertools import dropwhile, islice
from typing import TypeVar

from wordindex._files.text_file import Line
from wordindex._lists.entries import is_ignored
from wordindex._lists.formats import SEPARATORS
from wordindex._lists.guessing.thresholds import (
    FEW,
    HEAD_LINES,
    MOST_COLUMNS,
    SAMPLE_CHARACTERS,
    SPREAD_LINES,
    TOP_LINES,
)
from wordindex._lists.rows import NumberedRow
from wordindex._lists.source import ListSource

T = TypeVar("T")


def unskipped(source: ListSource, numbered: Iterator[tuple[int, T]]) -> Iterator[tuple[int, T]]:
    skip_rows = source.options.skip_rows
    return dropwhile(lambda item: item[0] <= skip_rows, numbered) if skip_rows else numbered


def sample_lines(source: ListSource) -> list[Line]:
    """Reading them also meets every fault of encoding. What looks like a comment near the top may be a header."""
    lines = unskipped(source, source.file.lines(cut_at=SEPARATORS + " "))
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
