"""How a list is to be read, and the account of a reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Plan:
    """Columns count from 0. `labels` names those of the word, the weight and the definition, for people."""

    format: str
    skip_rows: int = 0
    header: tuple[str, ...] | None = None
    column: int | None = None
    weight_column: int | None = None
    definition_column: int | None = None
    decimal_mark: str = "."
    labels: Mapping[str, str] = field(default_factory=dict)

    def as_dict(self) -> dict[str, str | int | bool | None]:
        """As reading options, so that a client can correct one and send them all back."""
        columns = {name: getattr(self, name) for name in ("column", "weight_column", "definition_column")}
        return {
            "format": self.format,
            "skip_rows": self.skip_rows,
            "header": self.header is not None,
            **{name: None if at is None else str(at + 1) for name, at in columns.items()},
            "decimal_mark": self.decimal_mark,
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
