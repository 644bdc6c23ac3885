"""The table `letter_counts`: the statement that filters it for a rack, and which of its keys to try."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from math import comb
from typing import Any, NamedTuple, TypeVar

from wordindex._storage.database import Database
from wordindex._tiles.tile_set import TileSet

T = TypeVar("T")

_MOST_BLANKS_FILTERED = 3  # the filter doubles in size with each blank
_ROWS_SCANNED_PER_PROBE = 12  # a probe is one search of the index, and takes as long as scanning these
_MOST_PROBES = 100_000  # bounds the memory of a query


def most_probes(word_count: int) -> int:
    """How many searches of the index are worth making. With more, it is quicker to scan the whole lexicon."""
    return min(max(word_count // _ROWS_SCANNED_PER_PROBE, 128), _MOST_PROBES)


class Consonants:
    """The sets of consonants that a word from some tiles could have. They are the keys to probe."""

    def __init__(self, tiles: TileSet, required: str, optional: str, blanks: int) -> None:
        self._required = tiles.consonants(required) if required else 0
        self.held = tiles.consonants(optional) & ~self._required
        self._others = tiles.consonant_mask & ~self._required & ~self.held
        self._blanks = blanks

    def count_by_blanks(self) -> int:
        others = self._others.bit_count()
        return sum(comb(others, count) for count in range(self._blanks + 1)) if self._blanks else 1

    def by_blanks(self) -> list[int]:
        """The masks that use none of the optional consonants: just the required ones, and any that blanks add."""
        bits, masks = _bits(self._others) if self._blanks else [], [self._required]
        for count in range(1, self._blanks + 1):
            masks += [self._required + sum(some) for some in combinations(bits, count)]
        return masks


def _bits(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask -= bits[-1]
    return bits


class CountFilter(NamedTuple):
    """The words that a rack might make, as far as `letter_counts` can tell."""

    masks: tuple[int, int, int]  # the tiles held at least once, twice and three times
    blanks: int
    lengths: tuple[int, int]
    glob: str


def filter_counts(
    database: Database,
    lexicon_id: int,
    revision: int,
    by: CountFilter,
    consonant_masks: list[int] | None,
    least_points: int,
    read: Callable[[Iterator[Any]], T],
) -> T:
    """Each row has a word's face value negated, its position, and the word. Without masks, the lexicon is scanned."""
    once, twice, thrice = by.masks
    parameters = {
        "id": lexicon_id,
        "revision": revision,
        "points": least_points,
        "consonants": str(consonant_masks),
        "not_once": ~once,
        "not_twice": ~twice,
        "not_thrice": ~thrice,
        "shortest": by.lengths[0],
        "longest": by.lengths[1],
        "pattern": by.glob if database.dialect == "sqlite" else glob_as_regex(by.glob),
    }
    probing = consonant_masks is not None
    statement = counts_statement(database.dialect, probing, by.blanks, bool(by.glob), least_points > 0)
    return database.query(statement, parameters, read)


@cache
def counts_statement(dialect: str, probing: bool, blanks: int, fitting: bool, has_floor: bool = False) -> str:
    is_sqlite = dialect == "sqlite"
    probe = "probe.value" if is_sqlite else "probe.value::bigint"
    tests = ["lexicon_id = lexicons.id", "length BETWEEN :shortest AND :longest"]
    if probing:
        tests.append(f"consonants = {probe}")
    if has_floor:
        tests.append("points >= :points")
    if not blanks:
        tests += ["once & :not_once = 0", "twice & :not_twice = 0", "thrice & :not_thrice = 0"]
    elif blanks <= _MOST_BLANKS_FILTERED:
        lacking = "((once & :not_once) | (twice & :not_twice))"
        for _ in range(blanks):
            lacking = f"({lacking} & ({lacking} - 1))"  # each blank clears one bit
        tests.append(f"{lacking} = 0")
    if fitting:  # given a bare parameter, SQLite would prepare the statement again for each pattern
        tests.append("word GLOB (:pattern || '')" if is_sqlite else "word ~ :pattern")
    where, columns = " AND ".join(tests), "-points, position, word"
    this = "lexicons.id = :id AND lexicons.revision = :revision"
    if is_sqlite:
        probes = "CROSS JOIN json_each(:consonants) AS probe" if probing else ""
        return f"SELECT {columns} FROM lexicons {probes} CROSS JOIN letter_counts WHERE {this} AND {where}"
    probes = "json_array_elements_text(:consonants::json) AS probe (value)," if probing else ""
    found = f"LATERAL (SELECT * FROM letter_counts WHERE {where} OFFSET 0) AS found"
    return re.sub(r"(?<!:):(\w+)", r"%(\1)s", f"SELECT {columns} FROM lexicons, {probes} {found} WHERE {this}")


def glob_as_regex(glob: str) -> str:
    """For a GLOB over tile codes."""
    return "^" + glob.replace("?", ".").replace("*", ".*") + "$"
