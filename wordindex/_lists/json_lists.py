"""Lists in JSON, read as a stream, since one may be a single line of many megabytes."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import ijson

from wordindex._errors import InputError
from wordindex._files.text_file import MAX_ENTRY_CHARACTERS, TextFile
from wordindex._lists.columns import DEFINITION_HEADINGS, WORD_HEADINGS, cell, choose_columns
from wordindex._lists.entries import Entry, Reading, looks_like_word, share
from wordindex._text import listed, printable, quoted

MAX_JSON_DEPTH = 32
_FED_CHARACTERS = 4096
_SAMPLE_ITEMS = 200
_MOST_KEYS_IN_A_WRAPPER = 16
_LIST_KEYS = WORD_HEADINGS | {"data", "items", "list", "dictionary", "lexicon", "results", "records", "rows"}
_STARTS, _ENDS = ("start_map", "start_array"), ("end_map", "end_array")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")

Item = tuple[int, str | None, Any]
"""A line number, the key if the item is a member of an object, and the value."""


def is_json(file: TextFile) -> bool:
    start = next((piece.lstrip() for piece in file.pieces() if piece.strip()), "")
    if file.suffix in (".json", ".jsonl", ".ndjson"):
        return start.startswith(("[", "{", '"'))
    return re.match(r'\[\s*["\[{\]]|\{\s*["}]', start) is not None  # not [CH]ICO


class _Parser:
    """Knows its line, and refuses an entry that is too long or too deep before it is in memory."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self.line = 1
        self._depth = 0
        self._entry_characters = 0
        self._feed = self._small_pieces()
        self._events = ijson.basic_parse(self, multiple_values=True)

    def _small_pieces(self) -> Iterator[str]:
        for piece in self._file.pieces():
            for line in re.findall(rf"[^\n]{{0,{_FED_CHARACTERS}}}\n?", piece):
                if line:
                    self._entry_characters += len(line.strip())
                    if self._entry_characters > MAX_ENTRY_CHARACTERS + _FED_CHARACTERS:
                        raise self._file.too_long(self.line)
                    yield line
                    self.line += line.endswith("\n")

    def read(self, size: int) -> bytes:
        """For ijson, which gets a line at a time so that `line` is where it is."""
        return next(self._feed, "").encode(errors="replace") if size else b""

    def event(self) -> tuple[str, Any]:
        try:
            kind, value = next(self._events, ("end", None))
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            cause = printable(str(error).partition("\n")[0].removeprefix("b'").partition("\\n")[0][:100])
            raise self._file.fault(self.line, f"this is not valid JSON ({cause})") from None
        self._depth += (kind in _STARTS) - (kind in _ENDS)
        if self._depth > MAX_JSON_DEPTH:
            raise self._file.fault(self.line, f"the JSON is nested deeper than the limit of {MAX_JSON_DEPTH}")
        return kind, value

    def children(self, new_entries: bool = True) -> Iterator[tuple[str | None, str, Any]]:
        """The key and first event of each member of the open container. The caller consumes the rest of each."""
        while True:
            if new_entries:
                self._entry_characters = 0
            key, (kind, value) = None, self.event()
            if kind == "map_key":
                key, (kind, value) = value, self.event()
            if kind in (*_ENDS, "end"):
                return
            yield key, kind, value

    def value(self, kind: str, value: Any) -> Any:
        if kind not in _STARTS:
            return value
        members = [(key, self.value(*event)) for key, *event in self.children(new_entries=False)]
        return dict(members) if kind == "start_map" else [member for _, member in members]

    def skip(self, kind: str) -> None:
        if kind in _STARTS:
            for _, inner, _ in self.children():
                self.skip(inner)

    def items(self) -> Iterator[Item]:
        return ((self.line, key, self.value(kind, value)) for key, kind, value in self.children())


def read_json(file: TextFile, column: str | None) -> Reading:
    parser = _Parser(file)
    kind, _ = parser.event()
    members = _first_members(parser) if kind == "start_map" else {}
    is_lines = kind not in _STARTS
    if kind == "start_array" or (kind == "start_map" and len(members) <= _MOST_KEYS_IN_A_WRAPPER):
        parser.skip(kind if kind == "start_array" else "")
        is_lines = parser.event()[0] != "end"
    elif kind == "start_map":
        is_lines = file.suffix in (".jsonl", ".ndjson") and bool(WORD_HEADINGS & members.keys())
    is_one_record = kind == "start_map" and _is_one_record(members, file.suffix)
    if is_lines or is_one_record:
        return Reading("jsonl", _entries(file.name, _Parser(file).items(), column))
    lists = _list_keys(file.name, members, column)
    notes = [f"The words were taken from {listed(map(quoted, lists))}."] if lists else []
    return Reading("json", _entries(file.name, _items(file, lists), None if column in lists else column), notes)


def _first_members(parser: _Parser) -> dict[str, str]:
    """What kind of value each of an object's first keys has: "words", "array", "object" or "scalar"."""
    members = {}
    for key, kind, _ in parser.children():
        members[str(key)] = {"start_array": "array", "start_map": "object"}.get(kind, "scalar")
        if kind == "start_array":
            wordy = total = 0
            for _, inner, value in parser.children():
                total += 1
                wordy += inner in _STARTS or (inner == "string" and " " not in value.strip())
                parser.skip(inner)
            if wordy > total / 2:
                members[str(key)] = "words"
        else:
            parser.skip(kind)
        if len(members) > _MOST_KEYS_IN_A_WRAPPER:
            break
    return members


def _is_one_record(members: dict[str, str], suffix: str) -> bool:
    return members.get("word") == "scalar" and (
        suffix in (".jsonl", ".ndjson") or members.keys() <= {"word", "definition"}
    )


def _list_keys(name: str, members: dict[str, str], column: str | None) -> list[str]:
    """The keys under which an object keeps its words; "*" for all, and none if the keys are the words."""
    arrays = [key for key, kind in members.items() if kind == "words"]
    if column in members and members[column] != "scalar":
        return [column]
    is_grouped = all(len(key) == 1 or key.isdigit() for key in members)  # by initial or by length
    if arrays and is_grouped and set(members.values()) <= {"words", "array"}:
        return ["*"]
    if len(members) > _MOST_KEYS_IN_A_WRAPPER:
        return []
    named = [key for key, kind in members.items() if kind != "scalar" and key.lower() in _LIST_KEYS]
    if len(named) == 1 and (named[0] in arrays or len(members) < 5 or "scalar" in members.values()):
        return named
    if len(arrays) > 1:
        raise InputError(f"{name} holds several lists; choose {listed(map(quoted, arrays), 'or')} with --column")
    return arrays if "array" not in members.values() else []


def _items(file: TextFile, lists: list[str]) -> Iterator[Item]:
    parser = _Parser(file)
    parser.event()
    if not lists:
        yield from parser.items()
    else:
        for key, kind, _ in parser.children():
            if kind in _STARTS and (lists == ["*"] or key in lists):
                yield from parser.items()
            else:
                parser.skip(kind)
    if parser.event()[0] != "end":
        raise file.fault(parser.line, "more JSON follows the end of the list")


def _entries(name: str, items: Iterator[Item], column: str | None) -> Iterator[Entry]:
    sample = list(islice(items, _SAMPLE_ITEMS))
    items = chain(sample, items)
    keys = [key for _, key, _ in sample if key is not None]
    if keys and column is None and share(key.isdigit() for key in keys) < 0.9:
        yield from ((line, str(key), _definition(value)) for line, key, value in items)
        return
    records = [value for _, _, value in sample if isinstance(value, dict)]
    arrays = [list(map(_text, value)) for _, _, value in sample if isinstance(value, list)]
    fields = list(dict.fromkeys(chain(*records)))
    if not records and column is None and all(map(looks_like_word, chain(*arrays))) and set(map(len, arrays)) != {2}:
        for line, _, value in items:  # words, perhaps in groups
            yield from ((line, _text(word), None) for word in (value if isinstance(value, list) else [value]))
        return
    rows = [[_text(record.get(field)) for field in fields] for record in records] or arrays
    columns = choose_columns(name, fields or None, rows, column)
    for line, _, value in items:
        if isinstance(value, dict | list):
            row = [value.get(field) for field in fields] if isinstance(value, dict) else value
            defined = columns.definition is not None and columns.definition < len(row)
            definition = _definition(row[columns.definition or 0]) if defined else None
            yield line, cell(list(map(_text, row)), columns.word), definition
        else:
            yield line, _text(value), None


def _text(value: Any) -> str:
    """Only a string can be a word: true and null must not become TRUE and NONE."""
    if isinstance(value, str):
        return value
    return "" if value is None or isinstance(value, dict | list | bool) else str(value)


def _definition(value: Any) -> str | None:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key.lower() in DEFINITION_HEADINGS]
    if isinstance(value, list):
        value = "; ".join(filter(None, map(_definition, value)))
    return _NOT_TEXT.sub("\ufffd", value).strip() or None if isinstance(value, str) else None
