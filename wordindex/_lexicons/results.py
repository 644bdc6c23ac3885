"""What imports, edits and listings return."""

from dataclasses import field
from datetime import datetime
from typing import Any, TypedDict

from wordindex._results import FrozenResult


class RejectedEntry(TypedDict):
    line: int
    entry: str


class Rejection(FrozenResult):
    """The entries of a list that were left out for one reason, with the line and text of the first few."""

    reason: str
    count: int
    examples: tuple[tuple[int, str], ...]

    @property
    def _examples_json(self) -> list[RejectedEntry]:
        return [{"line": line, "entry": entry} for line, entry in self.examples]


class KeptWord(FrozenResult):
    """A word of an import, with its line and all that the list said of it."""

    line: int
    word: str
    weight: float | None
    entry: str | None
    definition: str | None


_COUNT_KEYS = ("words", "duplicates", "skipped", "format", "encoding")
_READING_KEYS = ("plan", "notes", "rejections")


class ImportSummary(FrozenResult):
    """What an import did. If it is `unchanged`, the same list was there already and was not read again.

    A `dry_run` stores nothing. `weights`, `definitions` and `phrases` count the words that have one.
    `plan` holds the reading options that were used, or None if the list was not read.
    """

    _optional_keys = ("dry_run", "first_words", "word_column", "weight_column", "definition_column")
    _keys = ("name", "tiles", *_COUNT_KEYS, *_optional_keys, *_READING_KEYS)

    name: str
    tiles: str
    words: int
    duplicates: int
    skipped: int
    format: str
    encoding: str
    current: bool
    unchanged: bool = False
    rejections: tuple[Rejection, ...] = ()
    notes: tuple[str, ...] = ()
    dry_run: bool = False
    first_words: tuple[KeptWord, ...] = ()
    last_word: KeptWord | None = None
    word_column: str | None = None
    weight_column: str | None = None
    definition_column: str | None = None
    weights: int = 0
    definitions: int = 0
    phrases: int = 0
    plan: dict[str, Any] | None = field(default=None, hash=False)

    def keys(self) -> tuple[str, ...]:
        return tuple(key for key in self._keys if self.dry_run or key not in self._optional_keys)


class EditSummary(FrozenResult):
    """What became of the list that an edit or a quiz was given. The fields are those of `ImportSummary`.

    `words` counts the entries that were used. `updated` counts the words that took another weight or definition.
    If words were named and no list was given, `plan` is None, and only `updated` and `notes` say anything.
    """

    _keys = _optional_keys = (*_COUNT_KEYS, *_READING_KEYS)

    words: int = 0
    duplicates: int = 0
    skipped: int = 0
    format: str | None = None
    encoding: str | None = None
    plan: dict[str, Any] | None = field(default=None, hash=False)
    notes: tuple[str, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    word_column: str | None = None
    weight_column: str | None = None
    definition_column: str | None = None
    updated: int = 0

    def keys(self) -> tuple[str, ...]:
        return () if self.plan is None else self._keys


class LexiconInfo(FrozenResult):
    """`edited` means that words were added or removed by hand since the import."""

    _left_out = ("edited", "format", "encoding", "imported_at")

    name: str
    tiles: str
    words: int
    current: bool
    edited: bool
    format: str
    encoding: str
    imported_at: datetime
