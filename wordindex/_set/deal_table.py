"""A CSV with a `cards` column and a deal a row, as `set export` writes it or a spreadsheet saves it."""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from wordindex._errors import InputError
from wordindex._files.text_file import TextFile
from wordindex._set.cards import SMALLEST_DEAL
from wordindex._set.deal_text import CODE, JSON_START, count_cards, is_blank
from wordindex._text import unguarded_cell
from wordindex._times import DateColumn

_SEPARATORS = ",;\t|"
_LAST_HEADER_LINE = 20
_DATE_COLUMNS = ("date", "solved_at")

Row = dict[str, str]
"""The cells that are not empty, by their column's name in lower case."""


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def find_header(file: TextFile) -> Header | None:
    """The row that names a `cards` column, if one comes before any card."""
    lines = [(number, line) for number, line in islice(file.lines(",", False), _LAST_HEADER_LINE) if not is_blank(line)]
    for place, (number, line) in enumerate(lines):
        if CODE.search(line) or JSON_START.match(line):
            break
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            names = [cell.strip().lower().replace(" ", "_") for cell in cells]
            while names and not names[-1]:
                names.pop()
            if "cards" in names:
                # "Cards" alone, above one card a line, is a title.
                is_title = len(names) == 1 and any(
                    0 < count_cards(below) < SMALLEST_DEAL for _, below in lines[place + 1 : place + 2]
                )
                return None if is_title else Header(number, separator, names)
    return None


def read_rows(file: TextFile, header: Header) -> Iterator[tuple[int, Row]]:
    """Each row with its line. Dates are in ISO 8601, and a label has lost the guard that an export gave it."""
    for name in ("cards", "label", "uuid", *_DATE_COLUMNS):
        if header.names.count(name) > 1:
            raise file.fault(header.line, f'two columns are named "{name}"')
    date_name = next((name for name in _DATE_COLUMNS if name in header.names), "")
    dates = DateColumn(lambda: (row.get(date_name, "") for _, row in _rows(file, header)))
    for number, row in _rows(file, header):
        if "label" in row:
            row["label"] = unguarded_cell(row["label"])
        if date_name and date_name in row:
            try:
                row[date_name] = dates.as_iso(row[date_name])
            except InputError as fault:
                raise file.fault(number, fault.message) from None
        yield number, row


def _rows(file: TextFile, header: Header) -> Iterator[tuple[int, Row]]:
    names, width = header.names, len(header.names)
    lines = islice(file.exact_lines(), header.line, None)
    reader = csv.reader(lines, delimiter=header.separator, strict=True)
    number = header.line + 1
    try:
        for cells in reader:
            if len(cells) > width and "".join(cells[width:]).strip():
                if names[-1] != "cards":
                    raise file.fault(number, f"the row has more cells than the header's {width}")
                cells[width - 1] = ",".join(cells[width - 1 :])  # a card a cell
            # A label keeps its spaces, so that an export comes back as it was.
            row = {
                name: cell if name == "label" else text
                for name, cell in zip(names, cells, strict=False)
                if (text := cell.strip())
            }
            if row and row.get("cards", "").lower() != "cards":  # files that were joined repeat the header
                yield number, row
            number = header.line + reader.line_num + 1
    except csv.Error as fault:
        raise file.fault(number, f"this is not valid CSV ({fault}); check its quotes") from None
