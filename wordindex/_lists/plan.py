"""How a list is to be read, and the account of a reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Plan:
    """All that a reader needs to know. Columns count from 0, and are None in a format that has none to choose from."""

    format: str
    style: str = ""  # which form of the format, such as "set off" for definitions after a colon
    skip_rows: int = 0  # lines above the header, or above the first entry
    header: tuple[str, ...] | None = None
    column: int | None = None
    weight_column: int | None = None
    definition_column: int | None = None
    entry_column: int | None = None  # only an export of ours has one
    decimal_mark: str = "."
    brackets_negate: bool = False  # (5) is an accountant's -5
    are_digits_stray: bool = False  # the 3 of mp3 is no tile, though other Spanish lists write RR so

    # Lists that are read line by line.
    bullets: bool = False
    line_regex: str | None = None
    replacements: Mapping[str, str] = field(default_factory=dict)  # such as 2 for NY
    # Tables.
    width: int = 0  # of a usual row, in text whose rows may have stray delimiters
    is_open_ended: bool = False  # the last column takes in any cells beyond the width
    numbers: tuple[int, int] = (0, 1)  # in a frequency list, how many stand before each entry and after it
    # JSON.
    path: tuple[str | None, ...] = ()  # the keys that lead to the list; None is each of several groups
    fields: tuple[str, ...] = ()  # the keys of a word's record

    # For people.
    labels: Mapping[str, str] = field(default_factory=dict)  # of the columns of the word, weight and definition
    notes: tuple[str, ...] = ()
    is_guess: bool = False  # neither a heading nor an option said where the words are
    column_option: str | None = None  # what --column must say for this plan, if anything

    def as_dict(self) -> dict[str, str | int | bool | None]:
        """As reading options, so that a client can correct one and send them all back."""
        return {
            "format": self.format,
            "skip_rows": self.skip_rows,
            "header": self.header is not None,
            "column": self.column_option,
            "weight_column": None if self.weight_column is None else str(self.weight_column + 1),
            "definition_column": None if self.definition_column is None else str(self.definition_column + 1),
            "decimal_mark": self.decimal_mark,
            **({} if self.line_regex is None else {"line_regex": self.line_regex}),
        }


class Rejected(NamedTuple):
    reason: str
    entries: int
    examples: tuple[tuple[int, str], ...]  # the line and the text of the first few


@dataclass(frozen=True)
class Account:
    """What became of a list. `kept` leaves out the repeats, which are among the `rejections`."""

    plan: Plan
    encoding: str
    notes: tuple[str, ...]
    kept: int
    repeated: int
    skipped: int
    rejections: tuple[Rejected, ...]  # the commonest reason first
