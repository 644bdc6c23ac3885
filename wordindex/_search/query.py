"""A search as its filters build it up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._options import RANGE, Declaration
from wordindex._ranges import one_or_many
from wordindex._tiles.tile_set import MAX_WORD_TILES

if TYPE_CHECKING:
    from wordindex._search.patterns import Flags
    from wordindex._search.words import Confirmation, Words

_MOST_REPEATS = 30  # of one filter


@dataclass
class Query:
    """Filters narrow it in five ways. Those are listed, and applied, from the quickest to the slowest."""

    lexicon: Snapshot
    others: dict[str, Snapshot]  # the lexicons that filters name
    probability_blanks: int
    whole_families: bool  # if so, the filter `probability` also keeps the anagrams of each word that passes it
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
        """A word must have these tiles. For "EE", words with one E may still pass, so a repeated tile needs a test."""
        self.required |= Counter(codes)

    def confirm_each(self, test: Callable[[str], object]) -> None:
        """Adds a test in Python, which takes one word's codes."""

        def passes(word: str) -> object:
            check_deadline()
            return test(word)

        self.confirmations.append(lambda words: list(filter(passes, words)))

    def candidates(self) -> Iterator[Words]:
        """The words of each length in turn, shortest first. They have passed everything except `confirmations`."""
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


class Filter(Declaration):
    """An option that narrows a query. It may be given several times, unless it takes a range."""

    def __init__(
        self, narrow: Callable[[Query, Any], None], metavar: str, help: str, names_lexicon: bool = False
    ) -> None:
        super().__init__(metavar, help, kind=str if metavar == RANGE else list, check=self._values)
        self.narrow = narrow
        self.names_lexicon = names_lexicon  # whether its value is the name of another lexicon

    def _values(self, given: object, name: str) -> list[Any]:
        """A list is several values, except for a range: there [2, 5] means from 2 to 5."""
        values = one_or_many(given) if self.is_repeatable else [given]
        if len(values) > _MOST_REPEATS:
            raise InputError(f"the filter {name} may be given at most {_MOST_REPEATS} times")
        return values
