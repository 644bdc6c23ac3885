"""A search as its filters build it up."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Table, select

from wordindex._lexicons.snapshot import Snapshot
from wordindex._progress import Progress
from wordindex._ranges import one_or_many
from wordindex._storage.schema import words
from wordindex._tiles.tile_set import MAX_WORD_TILES

RANGE = "RANGE"


@dataclass
class Query:
    lexicon: Snapshot
    others: dict[str, Snapshot]  # the lexicons that filters name
    progress: Progress
    table: Table  # `words` or `letter_counts`: both have a row a word
    probability_blanks: int
    whole_families: bool
    lengths: range = range(1, MAX_WORD_TILES + 1)
    clauses: list[ColumnElement[bool]] = field(default_factory=list)
    confirmations: list[Callable[[str], bool]] = field(default_factory=list)  # tests that SQL can only approximate

    @property
    def row(self) -> Any:
        return self.table.c

    def detail(self, name: str) -> ColumnElement[Any]:
        """A column that only `words` has."""
        if self.table is words:
            return words.c[name]
        same_word = [key == self.row[key.name] for key in words.primary_key]
        return select(words.c[name]).where(*same_word).scalar_subquery()

    def limit_length(self, shortest: int, longest: int = MAX_WORD_TILES) -> None:
        self.lengths = range(max(self.lengths.start, shortest), min(self.lengths.stop, longest + 1))

    def where(self) -> list[ColumnElement[bool]]:
        # The lengths as a list, not a range, so that the index still serves the columns after the length.
        length, lengths = self.row.length, self.lengths
        has_length = length == lengths[0] if len(lengths) == 1 else length.in_(lengths)
        return [self.row.lexicon_id == self.lexicon.id, has_length, *self.clauses]


@dataclass(frozen=True)
class Filter:
    """How a filter narrows a query, and how the command line and the OpenAPI document describe it."""

    narrow: Callable[[Query, Any], None]
    metavar: str
    help: str
    by_letters: bool = False  # is served by the key of `letter_counts`
    names_lexicon: bool = False

    @property
    def is_repeatable(self) -> bool:
        """All but ranges, for which a list is a pair of bounds."""
        return self.metavar != RANGE

    def values(self, given: Any) -> list[Any]:
        return one_or_many(given) if self.is_repeatable or given is None else [given]
