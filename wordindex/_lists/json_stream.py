"""JSON as a stream, since a list may be a single line of many megabytes.

`ijson.items` will not do. Its paths cannot say "every group", so it would hold a whole group in memory, and it takes
the key "a.b" for "b" within "a".
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import ijson

from wordindex._files.text_file import MAX_ENTRY_CHARACTERS, TextFile
from wordindex._text import printable, quoted

MAX_JSON_DEPTH = 32
STARTS, _ENDS = ("start_map", "start_array"), ("end_map", "end_array")
_FED_CHARACTERS = 4096
_OUTLINED_CHARACTERS = 80
_OUTLINED_MEMBERS = 17  # of an inner container: one more than a record may have keys
_OUTLINED_DEPTH = 4  # from here down, the outline has one member of each container

Item = tuple[int, str | None, Any]
"""A line number, the key if the item is a member of an object, and the value."""


class JsonStream:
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
        """ijson calls this. It gets at most a line at a time, so `line` is always the one that it is parsing."""
        return next(self._feed, "").encode(errors="replace") if size else b""

    def event(self) -> tuple[str, Any]:
        try:
            kind, value = next(self._events, ("end", None))
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            cause = printable(str(error).partition("\n")[0].removeprefix("b'").partition("\\n")[0][:100])
            raise self._file.fault(self.line, f"this is not valid JSON ({cause})") from None
        self._depth += (kind in STARTS) - (kind in _ENDS)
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
        if kind not in STARTS:
            return value
        members = [(key, self.value(*event)) for key, *event in self.children(new_entries=False)]
        return dict(members) if kind == "start_map" else [member for _, member in members]

    def skip(self, kind: str) -> None:
        if kind in STARTS:
            for _, inner, _ in self.children():
                self.skip(inner)

    def outline(self, kind: str, value: Any, width: int, wanted: str | None = None) -> Any:
        """The value with only the first few members of each container, and any whose key is `wanted`."""
        if kind not in STARTS:
            return value[:_OUTLINED_CHARACTERS] if isinstance(value, str) else value
        members: list[tuple[str | None, Any]] = []
        for key, inner_kind, inner in self.children():
            if len(members) < width or (len(members) == width and wanted is not None and key == wanted):
                inner_width = _OUTLINED_MEMBERS if self._depth < _OUTLINED_DEPTH else 1
                members.append((key, self.outline(inner_kind, inner, inner_width, wanted)))
            else:
                self.skip(inner_kind)
        return dict(members) if kind == "start_map" else [member for _, member in members]

    def items(self, path: Sequence[str | None] = ()) -> Iterator[Item]:
        """The members of the open container, or of those at a path of keys below it; None is every key."""
        for key, kind, value in self.children():
            if not path:
                yield self.line, key, self.value(kind, value)
            elif kind in STARTS and path[0] in (None, key):
                yield from self.items(path[1:])
            elif path[0] is None and value is not None:
                raise self._file.fault(self.line, f"expected a list of words, not {quoted(value)}")
            else:
                self.skip(kind)
