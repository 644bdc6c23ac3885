"""Results on stdout: a table for a terminal, plain lines for a pipe, or JSON."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from wordindex._cli.failures import OutputError, tell
from wordindex._errors import InputError
from wordindex._text import json_line, printable

T = TypeVar("T")

BOLD, DIM, RED, GREEN, YELLOW, PURPLE, CYAN = "1", "2", "31", "32", "33", "35", "36"
_LINES_PER_WRITE = 2000
_GAP = "  "
_NARROWEST_WRAP = 24


class Column(NamedTuple):
    heading: str
    style: str = ""
    right: bool = False


class Output:
    def __init__(self, as_json: bool = False, plain: bool = False) -> None:
        if as_json and plain:
            raise InputError("choose one of --json and --plain")
        self.as_json = as_json
        self.on_terminal = not as_json and not plain and sys.stdout is not None and sys.stdout.isatty()
        self._has_colour = self.on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        if sys.platform == "win32" and self._has_colour:
            from colorama import just_fix_windows_console

            just_fix_windows_console()  # or the console would print the escape codes

    def show(
        self,
        items: Iterable[T],
        as_dict: Callable[[T], Mapping[str, Any]],
        as_line: Callable[[T], str],
        columns: Sequence[Column] = (),
        as_row: Callable[[T], Sequence[object]] | None = None,
    ) -> None:
        """Write the items as JSON, as a table or as plain lines. Without `as_row`, a row is the plain line's fields."""
        if self.as_json:
            write_lines(json_line(as_dict(item)) for item in items)
        elif self.on_terminal and columns:
            self.table(columns, [as_row(item) if as_row else as_line(item).split("\t") for item in items])
        else:
            write_lines(map(as_line, items))

    def facts(self, as_dict: Mapping[str, Any], facts: Mapping[str, object]) -> None:
        """Describe one thing, such as a word: a line with the name and value of each fact, or one JSON object."""
        if self.as_json:
            write_lines([json_line(as_dict)])
        elif self.on_terminal:
            width = max(map(len, facts), default=0)
            write_lines(
                self.styled(name.ljust(width), DIM) + _GAP + printable(str(fact)) for name, fact in facts.items()
            )
        else:
            write_lines(f"{name}\t{printable(str(fact))}" for name, fact in facts.items())

    def done(self, message: str, as_dict: Mapping[str, Any]) -> None:
        """Report a change: the message goes to stderr, and stdout gets nothing unless JSON was asked for."""
        tell(message)
        if self.as_json:
            write_lines([json_line(as_dict)])

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._has_colour and style and text.strip() else text

    def table(self, columns: Sequence[Column], rows: Sequence[Sequence[object]]) -> None:
        """Write aligned columns, wrapping a long last one. Rich's tables would take minutes for a whole lexicon."""
        from textwrap import wrap

        if not rows:
            return
        if not any(row[-1] != "" for row in rows):
            columns, rows = columns[:-1], [row[:-1] for row in rows]
        texts = [[column.heading for column in columns], *([printable(str(cell)) for cell in row] for row in rows)]
        widths = [max(map(text_width, cells)) for cells in zip(*texts, strict=True)]
        indent = sum(widths[:-1]) + len(_GAP) * (len(widths) - 1)
        room = max(terminal_width() - indent, _NARROWEST_WRAP)

        def line(row: list[str]) -> str:
            cells = []
            for text, column, width in zip(row, columns, widths, strict=True):
                padding = " " * (width - text_width(text))
                if column is columns[-1] and len(text) > room:
                    text = ("\n" + " " * indent).join(wrap(text, room, break_long_words=False))
                shown = self.styled(text, DIM if row is texts[0] else column.style)
                cells.append(padding + shown if column.right else shown + padding)
            return _GAP.join(cells).rstrip()

        write_lines(map(line, texts))


def terminal_width() -> int:
    from shutil import get_terminal_size

    return get_terminal_size().columns


def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def write(text: str) -> None:
    try:
        if sys.stdout is None:
            raise BrokenPipeError
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        raise OutputError(error.strerror) from error


def write_export(text: str) -> None:
    """Write exported data: unchanged to a file or a pipe, and to a terminal with its control characters written out."""
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    write("\n".join(map(printable, text.split("\n"))) if is_terminal else text)


def write_lines(lines: Iterable[str]) -> None:
    lines = iter(lines)
    while some := list(islice(lines, _LINES_PER_WRITE)):
        write("\n".join(some) + "\n")
