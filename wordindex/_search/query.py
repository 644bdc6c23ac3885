"""A search as its filters build it up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wordindex._deadline import check_deadline
from wordindex._lexicons.snapshot import Snapshot
from wordindex._ranges import one_or_many
from wordindex._tiles.tile_set import MAX_WORD_TILES

if TYPE_CHECKING:
    from wordindex._search.patterns import Flags
    from wordindex._search.words import Confirmation, Words

RANGE = "RANGE"


@dataclass
class Query:
    """Filters narrow it in five ways. They are listed, and applied, from the cheapest to the dearest."""

    lexicon: Snapshot
    others: dict[str, Snapshot]  # the lexicons that filters name
    probability_blanks: int
    whole_families: bool  # a range of probability also keeps the anagrams of the words in it
    lengths: range = range(1, MAX_WORD_TILES + 1)
    required: Counter[str] = field(default_factory=Counter)  # tiles that a word must have, and how often at least
    forbidden: str = ""  # tiles that it must lack
    patterns: list[list[str]] = field(default_factory=list)  # each as its squares
    tests: list[Callable[[Words], Flags]] = field(default_factory=list)  # each says which of many words pass
    confirmations: list[Confirmation] = field(default_factory=list)
    regex_seconds: float = 0  # spent so far on the user's regular expressions
    regex_parts: int = 0  # their compiled size so far

    def limit_length(self, shortest: int, longest: int = MAX_WORD_TILES) -> None:
        self.lengths = range(max(self.lengths.start, shortest), min(self.lengths.stop, longest + 1))

    def require(self, codes: Iterable[str]) -> None:
        """The word has these tiles. Only the first of each is sure to be checked, so a repeated one needs a test."""
        self.required |= Counter(codes)

    def confirm_each(self, test: Callable[[str], object]) -> None:
        """Adds a test in Python, which takes one word's codes."""

        def passes(word: str) -> object:
            check_deadline()
            return test(word)

        self.confirmations.append(lambda words: list(filter(passes, words)))

    def candidates(self) -> Iterator[Words]:
        """The words that pass all but the confirmations, a length at a time and shortest first."""
        from wordindex._search.words import words_having  # NumPy is slow to load

        check_deadline()
        required = "".join(self.required.elements())
        for words in words_having(self.lexicon, self.lengths, required, self.forbidden, self.patterns):
            for test in self.tests:
                if words:
                    check_deadline()
                    words = words.where(test(words))
            if words:
                yield words


@dataclass(frozen=True)
class Filter:
    """How a filter narrows a query, and how the command line and the OpenAPI document describe it."""

    narrow: Callable[[Query, Any], None]
    metavar: str
    help: str
    names_lexicon: bool = False  # its value is the name of another lexicon

    @property
    def is_repeatable(self) -> bool:
        """Whether a list means several values. For a range it does not: [2, 5] means from 2 to 5."""
        return self.metavar != RANGE

    def values(self, given: Any) -> list[Any]:
        return one_or_many(given) if self.is_repeatable or given is None else [given]
