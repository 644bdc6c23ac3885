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
    table: Table  # `words` or `letter_counts`; each has one row for every word
    probability_blanks: int
    whole_families: bool  # a range of probability also keeps the anagrams of the words in it
    lengths: range = range(1, MAX_WORD_TILES + 1)
    clauses: list[ColumnElement[bool]] = field(default_factory=list)
    # Tests that Python runs on the words that SQL finds, for what SQL cannot test exactly or quickly.
    confirmations: list[Callable[[str], bool]] = field(default_factory=list)

    @property
    def row(self) -> Any:
        return self.table.c

    def detail(self, name: str) -> ColumnElement[Any]:
        """A column that only `words` has, such as the weight. A search of `letter_counts` gets it by a subquery."""
        if self.table is words:
            return words.c[name]
        same_word = [key == self.row[key.name] for key in words.primary_key]
        return select(words.c[name]).where(*same_word).scalar_subquery()

    def limit_length(self, shortest: int, longest: int = MAX_WORD_TILES) -> None:
        self.lengths = range(max(self.lengths.start, shortest), min(self.lengths.stop, longest + 1))

    def where(self) -> list[ColumnElement[bool]]:
        # IN (5, 6, 7), not BETWEEN 5 AND 7: after a range, a database cannot search by the index's later columns.
        length, lengths = self.row.length, self.lengths
        has_length = length == lengths[0] if len(lengths) == 1 else length.in_(lengths)
        return [self.row.lexicon_id == self.lexicon.id, has_length, *self.clauses]


@dataclass(frozen=True)
class Filter:
    """How a filter narrows a query, and how the command line and the OpenAPI document describe it."""

    narrow: Callable[[Query, Any], None]
    metavar: str
    help: str
    by_letters: bool = False  # the search should read `letter_counts`, whose index finds words by their consonants
    names_lexicon: bool = False  # its value is the name of another lexicon

    @property
    def is_repeatable(self) -> bool:
        """Whether a list means several values. For a range it does not: [2, 5] means from 2 to 5."""
        return self.metavar != RANGE

    def values(self, given: Any) -> list[Any]:
        return one_or_many(given) if self.is_repeatable or given is None else [given]
