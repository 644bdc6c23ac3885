"""Running a search: filter, sort, group and page."""

import random
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, func, select

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._ranges import LARGEST
from wordindex._search.filters import FILTERS
from wordindex._search.query import Query
from wordindex._search.results import Family
from wordindex._storage.schema import letter_counts, words
from wordindex._text import listed, quoted
from wordindex._tiles.probability import MOST_PROBABILITY_BLANKS, sort_by_probability
from wordindex._tiles.tile_set import signature_of

T = TypeVar("T")

SORTS = ("alpha", "length", "score", "probability", "weight", "list", "random")
_MOST_REPEATS = 30  # of one filter
_WORDS_PER_BATCH = 10_000
_JOINED = {table: func.aggregate_strings(table.c.word, " ") for table in (words, letter_counts)}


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
        given = [(each, value) for name, each in FILTERS.items() for value in each.values(self.filters.get(name))]
        table = letter_counts if any(each.by_letters for each, _ in given) else words

        def narrowed(lexicon: Snapshot, others: dict[str, Snapshot]) -> T:
            query = Query(lexicon, others, handle.progress, table, self.probability_blanks, self.group is not None)
            for each, value in given:
                each.narrow(query, value)
            return read(query)

        return handle.run_beside([value for each, value in given if each.names_lexicon], narrowed)

    def words(self, query: Query) -> list[str]:
        """The words that pass, sorted and cut to the offset and the limit, as users write them."""
        lexicon = query.lexicon
        is_sorted_in_sql = self.sort not in ("probability", "random") and not self.reverse
        found = _fetch(query, self.sort, self.offset + self.limit if self.limit and is_sorted_in_sql else 0)
        if self.sort == "probability":
            sort_by_probability(found, lexicon.tiles, self.probability_blanks)
        found = self._page(found)
        return found if lexicon.tiles.codes_are_faces else list(map(lexicon.tiles.written, found))

    def families(self, query: Query) -> list[Family]:
        lexicon, found = query.lexicon, _fetch(query, self.sort)
        if self.sort == "probability":
            sort_by_probability(found, lexicon.tiles, self.probability_blanks)
        members: dict[str, list[str]] = {}
        for word in found:
            check_deadline()
            members.setdefault(signature_of(word), []).append(word)
        signatures = sorted(members) if self.sort in ("alpha", "length", "random") else list(members)
        if self.sort == "length":
            signatures.sort(key=len)
        shown, written = lexicon.tiles.shown, lexicon.tiles.written
        return [Family(shown(key), list(map(written, sorted(members[key])))) for key in self._page(signatures)]

    def count(self, query: Query) -> int:
        if query.confirmations or not query.lengths:
            found = _fetch(query, "alpha")
            return len(set(map(signature_of, found))) if self.group else len(found)
        counted = func.count(query.row.signature.distinct()) if self.group else func.count()
        with query.lexicon.database.connection() as connection:
            return connection.execute(select(counted).select_from(query.table).where(*query.where())).scalar_one()

    def _page(self, items: list[T]) -> list[T]:
        if self.sort == "random":
            random.Random(None if self.seed is None else ascii(str(self.seed))).shuffle(items)
        if self.reverse:
            items.reverse()
        return items[self.offset : self.offset + self.limit if self.limit else None]


def check_probability_blanks(blanks: int) -> None:
    if blanks not in range(MOST_PROBABILITY_BLANKS + 1):
        raise InputError(f"the blanks for probability must be 0, 1 or 2, not {quoted(blanks)}")


def _fetch(query: Query, sort: str, most: int = 0) -> list[str]:
    """The words that pass, in the order of `sort`. For `probability` and `random`, the caller must still sort them.

    If `most` is not 0, fetching stops once there are at least that many.
    """
    found: list[str] = []
    with query.lexicon.database.connection() as connection:
        is_whole = not most and sort in ("alpha", "length")
        batches = _whole(connection, query, sort) if is_whole else _in_order(connection, query, sort, most)
        with closing(batches):
            for batch in batches if query.lengths else ():
                for confirmation in query.confirmations:
                    check_deadline()
                    batch = list(filter(confirmation, batch))
                found += batch
                if 0 < most <= len(found):
                    break
    return found


def _in_order(connection: Connection, query: Query, sort: str, most: int) -> Generator[Sequence[str], None, None]:
    row = query.row
    orders: dict[str, list[Any]] = {
        "length": [row.length, row.word],
        "score": [-row.points, row.position],
        "weight": [query.detail("weight").desc().nulls_last(), row.word],
        "list": [row.position],
    }
    statement = select(row.word).where(*query.where()).order_by(*orders.get(sort, [row.word]))
    if most and not query.confirmations:
        statement = statement.limit(min(most, LARGEST))
    with connection.execute(statement) as result:
        yield from result.scalars().partitions(_WORDS_PER_BATCH)


def _whole(connection: Connection, query: Query, sort: str) -> Generator[Sequence[str], None, None]:
    """Fetches all the words joined in one string, which is quicker than a row for each, and sorts them here."""
    found = sorted((connection.scalar(select(_JOINED[query.table]).where(*query.where())) or "").split())
    if sort == "length":
        found.sort(key=len)
    for start in range(0, len(found), _WORDS_PER_BATCH):
        yield found[start : start + _WORDS_PER_BATCH]
