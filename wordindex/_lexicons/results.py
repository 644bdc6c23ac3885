"""What imports, edits and listings return."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any


@dataclass(frozen=True)
class Rejection:
    """The entries of a list that were left out for one reason, with the line and text of the first few."""

    reason: str
    count: int
    examples: tuple[tuple[int, str], ...]

    def as_dict(self) -> dict[str, Any]:
        examples = [{"line": line, "entry": entry} for line, entry in self.examples]
        return {"reason": self.reason, "count": self.count, "examples": examples}


@dataclass(frozen=True)
class KeptWord:
    """A word of an import, with its line and all that the list said of it."""

    line: int
    word: str
    weight: float | None
    entry: str | None
    definition: str | None


@dataclass(frozen=True)
class ImportSummary:
    """`unchanged` means that the same list was there already, and it was not read; `dry_run`, that nothing was stored.

    `weights`, `definitions` and `phrases` count the words that have one. A column is named by its number and heading.
    `plan` holds the reading options that say how the list was read, or is None if it was not.
    """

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

    def as_dict(self) -> dict[str, Any]:
        keys = ("name", "tiles", "words", "duplicates", "skipped", "format", "encoding")
        summary = {key: getattr(self, key) for key in keys}
        if self.dry_run:
            summary |= {"dry_run": True, "first_words": list(map(asdict, self.first_words))}
            summary |= {key: getattr(self, key) for key in ("word_column", "weight_column", "definition_column")}
        return summary | _account(self)


@dataclass(frozen=True)
class EditSummary:
    """What became of the list that an edit or a quiz was given. The fields are those of `ImportSummary`.

    `words` counts the entries that were used. `updated` counts the words that took another weight or definition.
    If words were named and no list was given, `plan` is None, and only `updated` and `notes` say anything.
    """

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

    def as_dict(self) -> dict[str, Any]:
        """Empty if no list was read."""
        keys = ("words", "duplicates", "skipped", "format", "encoding")
        return {} if self.plan is None else {key: getattr(self, key) for key in keys} | _account(self)


def _account(summary: ImportSummary | EditSummary) -> dict[str, Any]:
    rejections = [each.as_dict() for each in summary.rejections]
    return {"plan": summary.plan, "notes": list(summary.notes), "rejections": rejections}


@dataclass(frozen=True)
class LexiconInfo:
    """`edited` means that words were added or removed by hand since the import."""

    name: str
    tiles: str
    words: int
    current: bool
    edited: bool
    format: str
    encoding: str
    imported_at: datetime

    def as_dict(self) -> dict[str, Any]:
        return {"name": self.name, "tiles": self.tiles, "words": self.words, "current": self.current}
