"""Follows a plan through the whole file, and yields its entries."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from wordindex._files.text_file import Line, TextFile
from wordindex._lists import lines, rows
from wordindex._lists.dictionary import read_dictionary
from wordindex._lists.entries import Entry, RejectSink, unheeded
from wordindex._lists.formats import (
    ANY_SEPARATOR,
    COMMENT,
    DELIMITERS,
    JSON_FORMATS,
    LINE_FORMATS,
    REPEATED_HEADER,
    WORDLESS,
)
from wordindex._lists.headings import EXPORT_HEADINGS
from wordindex._lists.json_rows import json_items, json_rows
from wordindex._lists.plan import Plan
from wordindex._lists.rows import NumberedRow, cell
from wordindex._lists.weights import WeightReader, without_total
from wordindex._text import counted, quoted, unguarded_cell


def read_list(file: TextFile, plan: Plan, reject: RejectSink = unheeded) -> tuple[Iterator[Entry], list[str]]:
    """The entries, and notes on the reading. More notes are added until the last entry has been read."""
    if plan.format == "hunspell":
        words, notes = read_dictionary(file, plan.style == "expanded", reject)
        return ((line, word, None, None, None) for line, word in words), notes
    reading = _Reading(file, plan, reject)
    return reading.entries(), reading.notes


class _Reading:
    def __init__(self, file: TextFile, plan: Plan, reject: RejectSink) -> None:
        self._file, self._plan, self._reject = file, plan, reject
        self._weights = WeightReader(plan.decimal_mark, plan.brackets_negate)
        self._passed: Counter[str] = Counter()
        self._first_passed: dict[str, Line] = {}
        self.notes: list[str] = []

    def entries(self) -> Iterator[Entry]:
        return chain.from_iterable(self._runs_of_entries())  # so no code of this class runs for each entry

    def _runs_of_entries(self) -> Iterator[Iterable[Entry]]:
        plan = self._plan
        if (plan.format, plan.style) in LINE_FORMATS:
            yield from lines.pattern_runs(self._lines(), plan, self._weights, self._leave_out)
        elif plan.format == "words":
            filled = rows.without_comments(self._lines(cut_at=ANY_SEPARATOR), self._leave_out)
            yield lines.word_entries(filled, plan.style)
        elif plan.line_regex is not None:
            matched = lines.regex_rows(self._file, self._lines(), plan.line_regex, self._leave_out)
            yield self._entries(matched, replace(plan, column=0, weight_column=1, definition_column=2))
        else:
            is_export = plan.entry_column is not None
            entries = (self._exported_entries if is_export else self._entries)(self._rows(), plan)
            yield entries if plan.weight_column is None else without_total(entries, self.notes, is_export)
        self.notes += self._weights.notes()
        for reason, (line, text) in self._first_passed.items():
            count = counted(self._passed[reason], "line was", "lines were each")
            self.notes.append(f"{count} read as {reason}, such as line {line}: {quoted(text)}")

    def _leave_out(self, line: int, reason: str, text: str) -> None:
        """What never was an entry goes into a note, and is not counted as skipped."""
        if reason not in (COMMENT, REPEATED_HEADER, WORDLESS):
            self._reject(line, reason, text)
        elif reason != COMMENT or "#" in text or "/" in text:  # else it is an empty row, such as ,,
            self._passed[reason] += 1
            self._first_passed.setdefault(reason, (line, text))

    def _lines(self, cut_at: str = "") -> Iterator[Line]:
        file, plan = self._file, self._plan
        body = rows.after_line(plan.skip_rows, file.lines(cut_at=cut_at))
        return lines.without_bullets(body, file.suffix, self._leave_out) if plan.bullets else body

    def _rows(self) -> Iterator[NumberedRow]:
        file, plan = self._file, self._plan
        if plan.format == "frequency":
            filled = rows.without_comments(self._lines(), self._leave_out)
            return rows.frequency_rows(filled, *plan.numbers, plan.style)
        if plan.format in JSON_FORMATS:
            table = json_rows(json_items(file, plan), plan)
            return self._below_header(table) if plan.style == "arrays" else table  # other styles' headings are keys
        table = self._below_header(rows.table_rows(file, plan, self._lines(), self._leave_out))
        return self._mended(table) if plan.width else table

    def _below_header(self, table: Iterator[NumberedRow]) -> Iterator[NumberedRow]:
        """Files that were joined end to end each bring their header."""
        _, header = (0, ()) if self._plan.header is None else next(table, (0, ()))
        for row in table:
            if row[1] == header and len(header) > 1:
                self._leave_out(row[0], REPEATED_HEADER, ", ".join(header))
            else:
                yield row

    def _mended(self, table: Iterator[NumberedRow]) -> Iterator[NumberedRow]:
        """Rows with too many cells: an indent, or delimiters that nobody quoted in the last column."""
        plan, width = self._plan, self._plan.width
        delimiter = "  " if plan.style == "gaps" else DELIMITERS[plan.format]
        for number, row in table:
            if len(row) > width and delimiter == "\t" and plan.column == 0 and not row[0].strip():
                row = row[1:]
            if len(row) > width and plan.style == "even":  # between spaces, a longer row has a phrase
                start = plan.column or 0
                end = start + len(row) - width + 1
                row = [*row[:start], " ".join(row[start:end]), *row[end:]]
            if len(row) > width and plan.is_open_ended:
                row = [*row[: width - 1], delimiter.join(row[width - 1 :]).strip(delimiter + " ")]
            yield number, row

    def _entries(self, table: Iterator[NumberedRow], plan: Plan) -> Iterator[Entry]:
        word, weight, definition, weights = plan.column or 0, plan.weight_column, plan.definition_column, self._weights
        for line, row in table:
            yield (
                line,
                cell(row, word),
                None if definition is None else cell(row, definition).strip() or None,
                None if weight is None else weights.weight(line, cell(row, weight)),
                None,
            )

    def _exported_entries(self, table: Iterator[NumberedRow], plan: Plan) -> Iterator[Entry]:
        """Our own export comes back exactly. One that has been rearranged is trimmed like any table."""
        is_intact, is_guarded = plan.header == EXPORT_HEADINGS, plan.format not in JSON_FORMATS
        columns = plan.column, plan.entry_column, plan.definition_column
        for line, row in table:
            texts = ("" if at is None else cell(row, at) if is_intact else cell(row, at).strip() for at in columns)
            word, entry, definition = map(unguarded_cell, texts) if is_guarded else texts
            weight = None if plan.weight_column is None else self._weights.weight(line, cell(row, plan.weight_column))
            yield line, word, definition or None, weight, entry or None
