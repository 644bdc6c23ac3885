"""The facts about a batch of words: their hooks, ranks, definitions and so on.

A fact that needs the database is fetched when it is first read, and then for the whole batch. So reading the hooks of
a thousand words takes a query for each length, not one for each word.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Row, Text, func, select

from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._search.ranks import ranks_of
from wordindex._storage.expressions import is_among, one_of
from wordindex._storage.schema import letter_counts, words
from wordindex._storage.word_rows import Details, plain_number
from wordindex._tiles.notation import Notation
from wordindex._tiles.probability import combinations_counter
from wordindex._tiles.tile_set import signature_of

# In a lexicon of 200,000 words, scanning those of one length takes about as long as 200,000 / 4 lookups.
_WORDS_PER_LOOKUP = 4

ByLength = dict[int, list[str]]
Hooks = tuple[list[str], list[str]]
"""The front hooks and the back hooks."""


class Facts:
    """Each public method gives the attribute of `WordInfo` that has its name."""

    def __init__(self, written: list[str], notation: Notation, handle: Handle, blanks: int) -> None:
        self._written = written
        self._notation = notation
        self._handle = handle
        self._blanks = blanks
        self._fetched: dict[Callable[..., Any], dict[str, Any]] = {}
        self._count_combinations: Callable[[str], int] | None = None

    def score(self, word: str) -> int:
        return self._notation.tiles.score(self._notation.codes_of(word))

    def alphagram(self, word: str) -> str:
        return self._notation.tiles.shown(signature_of(self._notation.codes_of(word)))

    def combinations(self, word: str) -> int:
        if self._count_combinations is None:
            self._count_combinations = combinations_counter(self._notation.tiles, self._blanks)
        return self._count_combinations(self._notation.codes_of(word))

    def front_hooks(self, word: str) -> list[str]:
        return list(self._all(_hooks).get(word, ([], []))[0])

    def back_hooks(self, word: str) -> list[str]:
        return list(self._all(_hooks).get(word, ([], []))[1])

    def probability_rank(self, word: str) -> int | None:
        return self._all(ranks_of, self._blanks, self._handle.progress).get(word)

    def definition(self, word: str) -> str | None:
        return self._details(word).definition

    def weight(self, word: str) -> float | None:
        return plain_number(self._details(word).weight)

    def entry(self, word: str) -> str | None:
        return self._details(word).entry

    def anagrams(self, word: str) -> list[str]:
        return [other for other in self._all(_families).get(word, ()) if other != word]

    def _details(self, word: str) -> Details:
        return self._all(_details).get(word) or Details()

    def _all(self, fetch: Callable[..., dict[str, Any]], *arguments: Any) -> dict[str, Any]:
        """One fact for every word of the batch, by written word. `fetch` runs only the first time."""

        def query(lexicon: Snapshot) -> dict[str, Any]:
            by_length = defaultdict(list)
            for codes in filter(str.isalpha, lexicon.notation.speller.spell_all(self._written)):
                by_length[len(codes)].append(codes)
            found = fetch(lexicon, by_length, *arguments)
            return {lexicon.tiles.written(codes): value for codes, value in found.items()}

        if fetch not in self._fetched:
            self._fetched[fetch] = self._handle.run(query)
        return self._fetched[fetch]


def _rows(lexicon: Snapshot, length: int, test: ColumnElement[bool], *more: str) -> Sequence[Row[*tuple[Any, ...]]]:
    of_length = select(*words.c["word", *more]).where(words.c.lexicon_id == lexicon.id, words.c.length == length)
    with lexicon.database.connection() as connection:
        return connection.execute(of_length.where(test)).all()


def _details(lexicon: Snapshot, by_length: ByLength) -> dict[str, Details]:
    return {
        row.word: Details(*row[1:])
        for length, group in by_length.items()
        for row in _rows(lexicon, length, words.c.word.in_(one_of(group, Text())), *Details._fields)
    }


def _hooks(lexicon: Snapshot, by_length: ByLength) -> dict[str, Hooks]:
    tiles = lexicon.tiles
    hooks: dict[str, Hooks] = {word: ([], []) for group in by_length.values() for word in group}
    for length, group in by_length.items():
        # For a few words, look up each with every tile at either end. For many, scan the words one tile longer.
        if 2 * len(tiles.codes) * len(group) * _WORDS_PER_LOOKUP < lexicon.word_count:
            hooked = (longer for word in group for code in tiles.codes for longer in (code + word, word + code))
            test: ColumnElement[bool] = words.c.word.in_(one_of(hooked, Text()))
        else:
            front, back = (func.substr(words.c.word, start, length).in_(one_of(group, Text())) for start in (2, 1))
            test = front | back
        for (longer,) in sorted(_rows(lexicon, length + 1, test)):
            if longer[1:] in hooks:
                hooks[longer[1:]][0].append(tiles.face_of[longer[0]])
            if longer[:-1] in hooks:
                hooks[longer[:-1]][1].append(tiles.face_of[longer[-1]])
    return hooks


def _families(lexicon: Snapshot, by_length: ByLength) -> dict[str, list[str]]:
    """For each word, all the words with the same tiles, itself included."""
    tiles, row, members = lexicon.tiles, letter_counts.c, defaultdict(list)
    with lexicon.database.connection() as connection:
        for length, group in by_length.items():
            found = select(row.signature, row.word).where(
                row.lexicon_id == lexicon.id,
                row.consonants.in_(one_of(set(map(tiles.consonants, group)), BigInteger())),
                row.length == length,
                is_among(row.signature, set(map(signature_of, group))),
            )
            for signature, word in sorted(connection.execute(found).all()):
                members[signature].append(tiles.written(word))
    return {word: members[signature_of(word)] for group in by_length.values() for word in group}
