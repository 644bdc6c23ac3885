"""The sample that a plan is made from, and the numbers by which it is judged."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from wordindex._files.text_file import Line, TextFile
from wordindex._lists.entries import is_ignored, share
from wordindex._lists.formats import ANY_SEPARATOR
from wordindex._lists.options import ReadingOptions
from wordindex._lists.plan import Plan
from wordindex._lists.rows import NumberedRow, after_line
from wordindex._tiles.speller import Speller

T = TypeVar("T")

HEAD_LINES = 200  # from the top of the file
SPREAD_LINES = 1000  # at least, from all through the rest
SAMPLE_CHARACTERS = 2000  # of a line or a cell
MOST_COLUMNS = 100
TOP_LINES = 6  # titles and a header are among these
RECORD_KEYS = 16  # a JSON object with more keys is neither one word's record nor a wrapper around the list

# The signs of a layout are weighed on this scale, as a share of the sample's lines or cells.
RARE = 0.05
SOME = 0.3
HALF = 0.5
MOST = 0.7
NEARLY_ALL = 0.9
GRID_SHARE = 0.8  # of the later cells of a narrow table; up to here, the single words may be short definitions
FEW = 3  # so many rows or entries may be alike by chance
PHRASE_WORDS = 3  # a heading or a phrase seldom has more words, and a definition often has
LETTERS_PER_STRAY_DIGIT = 4  # 1, 2 and 3 are no Spanish tiles where CH, LL and RR are so many times commoner


def half(tests: Iterable[object]) -> bool:
    return share(tests) >= HALF


def over_half(tests: Iterable[object]) -> bool:
    return share(tests) > HALF


def most(tests: Iterable[object]) -> bool:
    return share(tests) >= MOST


def nearly_all(tests: Iterable[object]) -> bool:
    return share(tests) >= NEARLY_ALL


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
    """The first lines, and others from all through. Comments near the top stay, since `#,Word` may be a header."""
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
