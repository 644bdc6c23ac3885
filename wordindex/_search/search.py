"""Running a search: filter, sort, group and page."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._search.filters import FILTERS
from wordindex._search.query import Query
from wordindex._search.word_info import Family
from wordindex._text import listed, quoted
from wordindex._tiles.probability import MOST_PROBABILITY_BLANKS, sort_by_probability
from wordindex._tiles.tile_set import signature_of

T = TypeVar("T")

SORTS = ("alpha", "length", "score", "probability", "weight", "list", "random")
_MOST_REPEATS = 30  # of one filter


@dataclass(frozen=True)
class Search:
    filters: Mapping[str, Any]
    probability_blanks: int
    group: str | None = None
    sort: str = "alpha"
    seed: int | str | None = None
    limit: int = 0
    offset: int = 0
    reverse: bool = False

    def __post_init__(self) -> None:
        if unknown := self.filters.keys() - FILTERS.keys():
            raise InputError(f"unknown filter {quoted(min(unknown))}; the filters are {listed(FILTERS)}")
        for name, given in self.filters.items():
            if len(FILTERS[name].values(given)) > _MOST_REPEATS:
                raise InputError(f"the filter {name} may be given at most {_MOST_REPEATS} times")
        check_probability_blanks(self.probability_blanks)
        if self.sort not in SORTS:
            raise InputError(f"sort must be {listed(SORTS, 'or')}, not {quoted(self.sort)}")
        if self.group not in (None, "alphagram"):
            raise InputError(f"group must be alphagram, not {quoted(self.group)}")

    def run(self, handle: Handle, read: Callable[[Query], T]) -> T:
        """Applies the filters to a new query and passes it to `read`, which is `words`, `families` or `count`."""
        named = [(FILTERS[name], self.filters[name]) for name in FILTERS if name in self.filters]
        given = [(each, value) for each, values in named for value in each.values(values)]

        def narrowed(lexicon: Snapshot, others: dict[str, Snapshot]) -> T:
            query = Query(lexicon, others, self.probability_blanks, self.group is not None)
            for each, value in given:
                each.narrow(query, value)
            return read(query)

        return handle.run_beside([value for each, value in given if each.names_lexicon], narrowed)

    def words(self, query: Query) -> list[str]:
        """The words that pass, sorted and cut to the offset and the limit, as users write them."""
        from wordindex._search import orders  # NumPy is slow to load

        tiles, most = query.lexicon.tiles, self.offset + self.limit if self.limit else None
        if self.sort in orders.KEYS:
            found = orders.first(query, self.sort, most, self.reverse, self.offset)
        elif self.sort == "random" and self.seed is None and most:
            found = orders.drawn(query, most)[self.offset :]
        else:
            found = self._page(self._all(query))
        return found if tiles.codes_are_faces else list(map(tiles.written, found))

    def families(self, query: Query) -> list[Family]:
        members: dict[str, list[str]] = {}
        for word in self._all(query):
            check_deadline()
            members.setdefault(signature_of(word), []).append(word)
        signatures = sorted(members) if self.sort in ("alpha", "length", "random") else list(members)
        if self.sort == "length":
            signatures.sort(key=len)
        shown, written = query.lexicon.tiles.shown, query.lexicon.tiles.written
        return [Family(shown(key), list(map(written, sorted(members[key])))) for key in self._page(signatures)]

    def count(self, query: Query) -> int:
        found = (words.confirmed(query.confirmations) for words in query.candidates())
        return sum(words.count_families() if self.group else len(words) for words in found)

    def _all(self, query: Query) -> list[str]:
        """Every word that passes, in order. For `random` that is by alphabet, which a seed's shuffle starts from."""
        from wordindex._search import orders

        found = orders.first(query, self.sort if self.sort in orders.KEYS else "alpha")
        if self.sort == "probability":
            sort_by_probability(found, query.lexicon.tiles, self.probability_blanks)
        return found

    def _page(self, items: list[T]) -> list[T]:
        if self.sort == "random":
            random.Random(None if self.seed is None else ascii(str(self.seed))).shuffle(items)
        if self.reverse:
            items.reverse()
        return items[self.offset : self.offset + self.limit if self.limit else None]


def check_probability_blanks(blanks: int) -> None:
    if blanks not in range(MOST_PROBABILITY_BLANKS + 1):
        raise InputError(f"the blanks for probability must be 0, 1 or 2, not {quoted(blanks)}")
