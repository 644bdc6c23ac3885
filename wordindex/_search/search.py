"""Running a search: filter, sort, group and page."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TypeVar

from wordindex._deadline import check_deadline
from wordindex._errors import about
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._options.queries import Grouping, InfoOptions, SearchOrder
from wordindex._search.filters import FILTERS, SearchFilters
from wordindex._search.query import Query
from wordindex._search.word_info import Family
from wordindex._tiles.tile_set import signature_of

T = TypeVar("T")


class SearchOptions(SearchFilters, SearchOrder, total=False):
    pass


class CountOptions(SearchFilters, InfoOptions, Grouping, total=False):
    pass


@dataclass(frozen=True)
class Search:
    options: SimpleNamespace  # checked `SearchOptions`; to count needs only the filters and `probability_blanks`
    is_grouped: bool = False
    offset: int = 0

    def run(self, handle: Handle, read: Callable[[Query], T]) -> T:
        """Applies the filters to a new query and passes it to `read`, which is `words`, `families` or `count`."""
        given = [(name, value) for name in FILTERS for value in getattr(self.options, name) or ()]

        def narrowed(lexicon: Snapshot, others: dict[str, Snapshot]) -> T:
            query = Query(lexicon, others, self.options.probability_blanks, self.is_grouped)
            for name, value in given:
                with about(name):
                    FILTERS[name].narrow(query, value)
            return read(query)

        return handle.run_beside([value for name, value in given if FILTERS[name].names_lexicon], narrowed)

    def words(self, query: Query) -> list[str]:
        """The words that pass, sorted and cut to the offset and the limit, as users write them."""
        from wordindex._search import orders  # NumPy is slow to load

        tiles, sort = query.lexicon.tiles, self.options.sort
        if sort in orders.KEYS:
            found = orders.first(query, sort, self._end, self.options.reverse, self.offset)
        elif sort == "random" and self.options.seed is None and self._end:
            found = orders.drawn(query, self._end)[self.offset :]
        else:
            found = self._page(self._all(query))
        return found if tiles.codes_are_faces else list(map(tiles.written, found))

    def families(self, query: Query) -> list[Family]:
        from wordindex._search.orders import in_first_families

        by_words = None if self.options.sort in ("alpha", "length", "random") else self.options.sort
        if (most := self._end) and self.options.sort != "random" and not query.confirmations:
            reverse = self.options.reverse  # of each length, only the families that could make the page become strings
            query.tests.append(lambda words: in_first_families(words, query, by_words, most, reverse))
        members: dict[str, list[str]] = {}
        for word in self._all(query):
            check_deadline()
            members.setdefault(signature_of(word), []).append(word)
        signatures = list(members) if by_words else sorted(members)
        if self.options.sort == "length":
            signatures.sort(key=len)
        shown, written = query.lexicon.tiles.shown, query.lexicon.tiles.written
        return [Family(shown(key), list(map(written, sorted(members[key])))) for key in self._page(signatures)]

    def count(self, query: Query) -> int:
        found = (words.confirmed(query.confirmations) for words in query.candidates())
        return sum(words.count_families() if self.is_grouped else len(words) for words in found)

    def _all(self, query: Query) -> list[str]:
        """Every word that passes, in order. For `random` they are by alphabet, ready for `_page` to shuffle."""
        from wordindex._search import orders

        return orders.first(query, self.options.sort if self.options.sort in orders.KEYS else "alpha")

    def _page(self, items: list[T]) -> list[T]:
        if self.options.sort == "random":
            random.Random(None if self.options.seed is None else ascii(str(self.options.seed))).shuffle(items)
        if self.options.reverse:
            items.reverse()
        return items[self.offset : self._end]

    @property
    def _end(self) -> int | None:
        return self.offset + self.options.limit if self.options.limit else None
