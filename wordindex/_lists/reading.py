"""Follows a plan through the whole file, and yields its entries."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from wordindex._files.text_file import Line
from wordindex._lists import lines, rows
from wordindex._lists.dictionary import read_dictionary
from wordindex._lists.entries import Entry, ParsedList
from wordindex._lists.formats import (
    COMMENT,
    DELIMITERS,
    GAPS,
    JSON_FORMATS,
    LINE_FORMATS,
    REPEATED_HEADER,
    SEPARATORS,
    WORDLESS,
)
from wordindex._lists.headings import EXPORT_HEADINGS
from wordindex._lists.json_rows import json_items, json_rows
from wordindex._lists.plan import Plan
from wordindex._lists.rows import NumberedRow, cell
from wordindex._lists.source import ListSource
from wordindex._lists.weights import WeightReader, without_total
from wordindex._text import counted, quoted, unguarded_cell


def read_list(source: ListSource, plan: Plan) -> ParsedList:
    if plan.format == "hunspell":
        words, notes = read_dictionary(source.file, source.options.expand, source.reject)
        return ParsedList(((line, word, None, None, None) for line, word in words), notes)
    reading = _Reading(source, plan)
    return ParsedList(reading.entries(), reading.notes)


class _Reading:
    def __init__(self, source: ListSource, plan: Plan) -> None:
        self._file, self._reject, self._plan = source.file, source.reject, plan
        self._weights = WeightReader(plan.decimal_mark, plan.brackets_negate)
        self._passed: Counter[str] = Counter()
        self._first_passed: dict[str, Line] = {}
        self.notes = list(plan.notes)

    def entries(self) -> Iterator[Entry]:
        plan = self._plan
        if (plan.format, plan.style) in LINE_FORMATS:
            yield from lines.pattern_entries(self._lines(), plan, self._weights, self._leave_out)
        elif plan.format == "words":
            filled = lines.without_comments(self._lines(cut_at=SEPARATORS + " "), self._leave_out)
            yield from lines.word_entries(filled, plan.style)
        elif plan.line_regex is not None:
            matched = lines.regex_rows(self._file, self._lines(), plan.line_regex, self._leave_out)
            yield from self._entries(matched, replace(plan, column=0, weight_column=1, definition_column=2))
        else:
            read = self._entries if plan.entry_column is None else self._exported_entries
            entries = read(self._rows(), plan)
            is_export = plan.entry_column is not None
            yield from entries if plan.weight_column is None else without_total(entries, self.notes, is_export)
        self.notes += self._weights.notes()
        for reason, (line, text) in self._first_passed.items():
            count = counted(self._passed[reason], "line was", "lines were each")
            self.notes.append(f"{count} read as {reason}, such as line {line}: {quoted(text)}")

    def _leave_out(self, line: int, reason: str, text: str) -> None:
        """What never was an entry goes into a note, and is not counted as skipped. An empty row needs neither."""
        if reason not in (COMMENT, REPEATED_HEADER, WORDLESS):
            self._reject(line, reason, text)
        elif reason != COMMENT or "#" in text or "/" in text:
            self._passed[reason] += 1
            self._first_passed.setdefault(reason, (line, text))

    def _lines(self, cut_at: str = "") -> Iterator[Line]:
        file, plan = self._file, self._plan
        body = file.lines(cut_at=cut_at)
        if plan.skip_rows:
            body = dropwhile(lambda line: line[0] <= plan.skip_rows, body)
        return lines.without_bullets(body, file.suffix, self._leave_out) if plan.bullets else body

    def _rows(self) -> Iterator[NumberedRow]:
        file, plan = self._file, self._plan
        if plan.format == "frequency":
            filled = lines.without_comments(self._lines(), self._leave_out)
            return rows.frequency_rows(filled, *plan.numbers, plan.style)
        if plan.format in JSON_FORMATS:
            items = json_items(file, plan)
            if plan.style == "arrays" and plan.header is not None:
                next(items, None)
            return json_rows(items, plan)
        if plan.format == "markdown":
            return self._below_header(rows.markdown_rows(self._lines(), self._leave_out))
        if plan.style == "exact":
            exact = rows.exact_rows(file, DELIMITERS.get(plan.format, "\t"))
            return self._below_header(dropwhile(lambda row: row[0] <= plan.skip_rows, exact))
        delimiter = GAPS if plan.style == "gaps" else DELIMITERS[plan.format]
        return self._mended(self._below_header(rows.split_rows(self._lines(), delimiter, self._leave_out)), delimiter)

    def _below_header(self, table: Iterator[NumberedRow]) -> Iterator[NumberedRow]:
        """Files that were joined end to end each bring their header."""
        _, header = (0, ()) if self._plan.header is None else next(table, (0, ()))
        for row in table:
            if row[1] == header and len(header) > 1:
                self._leave_out(row[0], REPEATED_HEADER, ", ".join(header))
            else:
                yield row

    def _mended(self, table: Iterator[NumberedRow], delimiter: str) -> Iterator[NumberedRow]:
        """Rows with too many cells: an indent, or delimiters that nobody quoted in the last column."""
        plan, width = self._plan, self._plan.width
        for number, row in table:
            if len(row) > width and delimiter == "\t" and plan.column == 0 and not row[0].strip():
                row = row[1:]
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
