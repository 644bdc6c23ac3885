"""The facts about a batch of words: their hooks, ranks, definitions and so on.

A fact that needs the database is fetched when it is first read, and then for the whole batch. So reading the hooks of
a thousand words takes a query for each length, not one for each word.

NumPy is slow to load, so it is imported only by the facts that need it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import Any

from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage import lookups
from wordindex._storage.details import Details, plain_number
from wordindex._tiles.notation import Notation
from wordindex._tiles.probability import combinations_counter
from wordindex._tiles.tile_set import signature_of

# In a lexicon of 200,000 words, scanning those of one length takes about as long as 200,000 / 200 lookups.
_WORDS_PER_LOOKUP = 200

ByLength = dict[int, list[str]]


class Facts:
    """For each attribute of `WordInfo`, a function of that name which takes one of the batch's words."""

    # Each of these is a dict's `get`, which `__getattr__` sets when it is first read.
    front_hooks: Callable[[str], tuple[str, ...] | None]
    back_hooks: Callable[[str], tuple[str, ...] | None]
    probability_rank: Callable[[str], int | None]
    definition: Callable[[str], str | None]
    weight: Callable[[str], float | None]
    entry: Callable[[str], str | None]
    anagrams: Callable[[str], tuple[str, ...] | None]

    def __init__(self, written: list[str], notation: Notation, handle: Handle, blanks: int) -> None:
        self._written = written
        self._notation = notation
        self._handle = handle
        self._blanks = blanks
        self._count_combinations: Callable[[str], int] | None = None

    def score(self, word: str) -> int:
        return self._notation.tiles.score(self._notation.codes_of(word))

    def alphagram(self, word: str) -> str:
        return self._notation.tiles.shown(signature_of(self._notation.codes_of(word)))

    def combinations(self, word: str) -> int:
        if self._count_combinations is None:
            self._count_combinations = combinations_counter(self._notation.tiles, self._blanks)
        return self._count_combinations(self._notation.codes_of(word))

    def __getattr__(self, fact: str) -> Any:
        if fact not in Facts.__annotations__:
            raise AttributeError(fact)
        for name, by_word in self._handle.run(self._fetch, fact).items():
            setattr(self, name, by_word.get)
        return getattr(self, fact)

    def _fetch(self, lexicon: Snapshot, fact: str) -> dict[str, dict[str, Any]]:
        """That fact, and any that come with it, each by written word."""
        spelled = sorted(filter(str.isalpha, lexicon.notation.speller.spell_all(self._written)), key=len)
        by_length = {length: list(group) for length, group in groupby(spelled, len)}
        found: dict[str, dict[str, Any]]
        if fact in Details._fields:
            found = _details(lexicon, spelled)
        elif fact == "probability_rank":
            from wordindex._search.ranks import ranks_of

            found = {fact: ranks_of(lexicon, by_length, self._blanks)}
        elif fact == "anagrams":
            found = {fact: _anagrams(lexicon, by_length)}
        else:
            found = {fact: _hooks(lexicon, by_length, in_front=fact == "front_hooks")}
        if lexicon.tiles.codes_are_faces:
            return found
        written = lexicon.tiles.written
        return {name: {written(codes): value for codes, value in each.items()} for name, each in found.items()}


def _details(lexicon: Snapshot, words: list[str]) -> dict[str, dict[str, Any]]:
    rows = lookups.details_of(lexicon.database, lexicon.id, words)
    plain = cache(plain_number)  # most lists have few different weights
    return {
        "definition": {word: definition for word, definition, _, _ in rows if definition is not None},
        "weight": {word: plain(weight) for word, _, weight, _ in rows if weight is not None},
        "entry": {word: entry for word, _, _, entry in rows if entry is not None},
    }


def _hooks(lexicon: Snapshot, by_length: ByLength, in_front: bool) -> dict[str, tuple[str, ...]]:
    """Of those words that take any."""
    hooks: dict[str, tuple[str, ...]] = {}
    faces = lexicon.tiles.face_of
    for group in by_length.values():
        for longer in sorted(_hooked(lexicon, group, in_front)):
            hook, word = (longer[0], longer[1:]) if in_front else (longer[-1], longer[:-1])
            hooks[word] = (*hooks.get(word, ()), faces[hook])
    return hooks


def _hooked(lexicon: Snapshot, group: list[str], in_front: bool) -> Iterator[str]:
    """The words that a hook makes of these. For a few, it looks up each with every tile; for many, it scans."""
    codes, length = lexicon.tiles.codes, len(group[0]) + 1
    if len(codes) * len(group) * _WORDS_PER_LOOKUP < lexicon.word_count:
        tried = [code + word if in_front else word + code for word in group for code in codes]
        yield from lookups.known_words(lexicon.database, lexicon.id, tried)
        return
    import numpy as np

    from wordindex._search.words import spellings_from, spellings_of

    words = np.sort(spellings_from(group, length - 1))
    for part in arrays_of(lexicon, length, length):
        every = part.codes(length)[:, 1:] if in_front else part.codes(length)[:, :-1]
        # A batch from a sorted search has few initials, and that rules out most stems at once.
        likely = np.flatnonzero((every[:, 0] >= words[0][0]) & (every[:, 0] <= words[-1][0]))
        stems = spellings_of(every[likely])
        yield from part.words(likely[words.take(words.searchsorted(stems), mode="clip") == stems])


def _anagrams(lexicon: Snapshot, by_length: ByLength) -> dict[str, tuple[str, ...]]:
    tiles, members = lexicon.tiles, defaultdict(list)
    consonants = {signature_of(word): tiles.consonants(word) for group in by_length.values() for word in group}
    for signature, word in sorted(lookups.words_of_signatures(lexicon.database, lexicon.id, consonants)):
        members[signature].append(word)
    return {
        word: tuple(tiles.written(other) for other in members[signature_of(word)] if other != word)
        for group in by_length.values()
        for word in group
    }
