"""The facts about a batch of words: their hooks, ranks, definitions and so on.

A fact that needs the database is fetched when it is first read, and then for the whole batch. So reading the hooks of
a thousand words takes a query for each length, not one for each word.

NumPy and SQLAlchemy are slow to load, so each is imported only by the facts that need it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, groupby
from typing import Any

from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage import lookups
from wordindex._storage.blocks import CODES_ENCODING
from wordindex._storage.details import Details, plain_number
from wordindex._tiles.notation import Notation
from wordindex._tiles.probability import combinations_counter
from wordindex._tiles.tile_set import signature_of

# In a lexicon of 200,000 words, scanning those of one length takes about as long as 200,000 / 200 lookups.
_WORDS_PER_LOOKUP = 200

ByLength = dict[int, list[str]]


class Facts:
    """Each public method gives the attribute of `WordInfo` that has its name."""

    def __init__(self, written: list[str], notation: Notation, handle: Handle, blanks: int) -> None:
        self._written = written
        self._notation = notation
        self._handle = handle
        self._blanks = blanks
        self._fetched: dict[tuple[Callable[..., Any], tuple[Any, ...]], dict[str, Any]] = {}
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
        return list(self._all(_hooks, True).get(word, ()))

    def back_hooks(self, word: str) -> list[str]:
        return list(self._all(_hooks, False).get(word, ()))

    def probability_rank(self, word: str) -> int | None:
        return self._all(_ranks, self._blanks).get(word)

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
        found = self._fetched.get((fetch, arguments))
        if found is None:
            found = self._fetched[fetch, arguments] = self._handle.run(_fetch, self._written, fetch, arguments)
        return found


def _fetch(
    lexicon: Snapshot, written: list[str], fetch: Callable[..., dict[str, Any]], arguments: tuple[Any, ...]
) -> dict[str, Any]:
    spelled = sorted(filter(str.isalpha, lexicon.notation.speller.spell_all(written)), key=len)
    found = fetch(lexicon, {length: list(group) for length, group in groupby(spelled, len)}, *arguments)
    tiles = lexicon.tiles
    return found if tiles.codes_are_faces else {tiles.written(codes): value for codes, value in found.items()}


def _details(lexicon: Snapshot, by_length: ByLength) -> dict[str, Details]:
    rows = lookups.details_of(lexicon.database, lexicon.id, list(chain.from_iterable(by_length.values())))
    return {row[0]: Details._make(row[1:]) for row in rows}


def _ranks(lexicon: Snapshot, by_length: ByLength, blanks: int) -> dict[str, int]:
    from wordindex._search.ranks import ranks_of

    return ranks_of(lexicon, by_length, blanks)


def _hooks(lexicon: Snapshot, by_length: ByLength, in_front: bool) -> dict[str, list[str]]:
    """Of those words that take any."""
    hooks, faces = defaultdict(list), lexicon.tiles.face_of
    for group in by_length.values():
        for longer in sorted(_hooked(lexicon, group, in_front)):
            hook, word = (longer[0], longer[1:]) if in_front else (longer[-1], longer[:-1])
            hooks[word].append(faces[hook])
    return hooks


def _hooked(lexicon: Snapshot, group: list[str], in_front: bool) -> Iterator[str]:
    """The words that a hook makes of these. For a few, it looks up each with every tile; for many, it scans."""
    codes, length = lexicon.tiles.codes, len(group[0]) + 1
    if len(codes) * len(group) * _WORDS_PER_LOOKUP < lexicon.word_count:
        tried = [code + word if in_front else word + code for word in group for code in codes]
        yield from lookups.known_words(lexicon.database, lexicon.id, tried)
        return
    import numpy as np

    from wordindex._search.words import spellings_of

    words = np.sort(np.frombuffer("".join(group).encode(CODES_ENCODING), f"S{length - 1}"))
    for part in arrays_of(lexicon, length, length):
        stems = spellings_of(part.codes(length)[:, 1:] if in_front else part.codes(length)[:, :-1])
        yield from part.words(np.flatnonzero(words.take(words.searchsorted(stems), mode="clip") == stems))


def _families(lexicon: Snapshot, by_length: ByLength) -> dict[str, list[str]]:
    """For each word, all the words with the same tiles, itself included."""
    from sqlalchemy import BigInteger, select

    from wordindex._storage.expressions import is_among, one_of
    from wordindex._storage.schema import letter_counts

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
