"""The words that are still in a search, and the questions that filters and orders ask of them all at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.snapshot import Snapshot
from wordindex._search.patterns import Codes, Flags, Indexes, admits, matching
from wordindex._storage import lookups
from wordindex._storage.blocks import CODES_ENCODING, slots_of
from wordindex._tiles.code_tables import by_code

Numbers = NDArray[Any]
Spellings = NDArray[np.bytes_]
"""Each word's codes as one item, so that NumPy can sort words and look them up."""
Confirmation = Callable[[list[str]], list[str]]
"""Given the codes of some words, it returns those that pass."""

_STRINGS_PER_BATCH = 4096


class Words:
    """Some of the words of one length. An array that a method returns has an item for each of them."""

    __slots__ = ("_codes", "_indexes", "_part", "length")

    def __init__(self, part: Part, indexes: Indexes) -> None:
        self._part, self._indexes, self.length = part, indexes, part.longest
        self._codes: Codes | None = None

    def __len__(self) -> int:
        return len(self._indexes)

    def __iter__(self) -> Iterator[str]:
        spellings = self.spellings()
        for start in range(0, len(spellings), _STRINGS_PER_BATCH):
            yield from as_strings(spellings[start : start + _STRINGS_PER_BATCH])

    def share(self) -> float:
        """What fraction they are of all the words of their length."""
        return len(self) / len(self._part.slots)

    def where(self, passes: Flags) -> Words:
        return self.at(passes.nonzero()[0])

    def at(self, places: Indexes | Sequence[int]) -> Words:
        return Words(self._part, self._indexes.take(places))

    def confirmed(self, confirmations: list[Confirmation], most: int | None = None) -> Words:
        """Those that pass tests in Python. It tries ever larger batches, and may stop once `most` have passed."""
        if not confirmations:
            return self
        kept: list[int] = []
        spellings, start, most = self.spellings(), 0, most or len(self)
        while start < len(self) and len(kept) < most:
            check_deadline()
            passing = batch = as_strings(spellings[start : start + min(most + start, _STRINGS_PER_BATCH)])
            for confirmation in confirmations:
                passing = confirmation(passing)
            kept += compress(count(start), map(set(passing).__contains__, batch))
            start += len(batch)
        return self.at(np.array(kept[:most], np.intp))

    def codes(self) -> Codes:
        """A row for each word, and a column for each of its tiles."""
        if self._codes is None:
            self._codes = self._part.codes(self.length).take(self._indexes, axis=0)
        return self._codes

    def spellings(self) -> Spellings:
        return spellings_of(self.codes())

    def column(self, of_length: Callable[[Part], Numbers]) -> Numbers:
        """These words' items of an array that has one for every word of their length."""
        return of_length(self._part).take(self._indexes)

    def positions(self) -> Numbers:
        return self._part.positions.take(self._indexes)

    def weights(self) -> Numbers:
        """NaN for a word that has none."""
        return self._part.derived(_weights).take(self._indexes)

    def scores(self) -> Numbers:
        return self._part.derived(_scores).take(self._indexes)

    def family_sizes(self) -> Numbers:
        """How many words of the lexicon have the same tiles."""
        return self._part.derived(_family_sizes).take(self._indexes)

    def signatures(self) -> Spellings:
        return _signatures(self.codes())

    def count_families(self) -> int:
        return len(np.unique(self.signatures()))

    def count(self, codes: str) -> Numbers:
        """How many of a word's tiles are among these."""
        is_among = admits(codes, self.codes())
        counts: Numbers = np.einsum("ij->i", is_among.view(np.uint8))  # quicker than `sum` along short rows
        return counts

    def kinds_beyond(self, codes: str) -> Numbers:
        """How many kinds of tile a word has that are not among these."""
        tiles = self._part.lexicon.tiles
        others = self._part.slots.take(self._indexes) & (tiles.mask(tiles.codes) - tiles.mask(codes))
        return np.asarray(np.bitwise_count(others))

    def take_hook(self, square: str, in_front: bool) -> Flags:
        """Whether a word is a longer word's stem: for the back hook S, CATS has the stem CAT."""
        longer = _codes_of(self._part.lexicon, self.length + 1)
        hooks, stems = (longer[:, 0], longer[:, 1:]) if in_front else (longer[:, -1], longer[:, :-1])
        hooks = np.ascontiguousarray(hooks)  # a column is slow to compare where it lies
        return self._are_among(spellings_of(stems[admits(square, hooks)]))

    def are_in(self, other: Snapshot) -> Flags:
        """For a lexicon whose tiles have the same codes."""
        return self._are_among(spellings_of(_codes_of(other, self.length)))

    def are_among(self, words: list[str]) -> Flags:
        """For words of this length."""
        return self._are_among(spellings_from(words, self.length))

    def have_anagram(self, test: Callable[[Words], Flags]) -> Flags:
        """Whether any word of the lexicon with the same tiles, the word itself included, passes the test."""
        every = Words(self._part, np.arange(len(self._part.slots)))
        return np.isin(self.signatures(), every.where(test(every)).signatures())

    def _are_among(self, wanted: Spellings) -> Flags:
        indexes, is_there = look_up(self._part, wanted)
        is_wanted = np.zeros(len(self._part.slots), np.bool_)
        is_wanted[indexes[is_there]] = True
        return is_wanted.take(self._indexes)


def words_having(
    lexicon: Snapshot, lengths: range, required: str, forbidden: str, patterns: list[list[str]]
) -> Iterator[Words]:
    """The words with all the required tiles, none of the forbidden and every pattern, by length and shortest first."""
    has, lacks = slots_of(lexicon.tiles).of_codes(required), lexicon.tiles.mask(forbidden)
    if has & lacks or not lengths:
        return
    for whole in arrays_of(lexicon, lengths[0], lengths[-1]):
        [indexes] = (whole.slots & (has | lacks) == has).nonzero()
        for squares in patterns:
            indexes = matching(whole, indexes, squares)
        yield from starmap(Words, whole.split(indexes))


def look_up(part: Part, wanted: Spellings) -> tuple[Indexes, Flags]:
    """For each word, its index in a part of its length, and whether it is there at all."""
    every, order = spellings_of(part.codes(part.longest)), part.derived(alphabet_order)
    nearest = order.take(every.searchsorted(wanted, sorter=order), mode="clip")
    return nearest, every.take(nearest) == wanted


def spellings_from(words: list[str], length: int) -> Spellings:
    return np.frombuffer("".join(words).encode(CODES_ENCODING), f"S{length}")


def as_strings(spellings: Spellings) -> list[str]:
    strings: list[str] = []
    for start in range(0, len(spellings), _STRINGS_PER_BATCH):
        some = spellings[start : start + _STRINGS_PER_BATCH]
        strings += some.view(np.uint8).astype(np.uint32).view(f"U{some.itemsize}").tolist()  # a code is its own number
    return strings


def _codes_of(lexicon: Snapshot, length: int) -> Codes:
    part = next(arrays_of(lexicon, length, length), None)
    return np.empty((0, length), np.uint8) if part is None else part.codes(length)


def spellings_of(codes: Codes) -> Spellings:
    return np.ascontiguousarray(codes).view(f"S{codes.shape[1]}").ravel()


def _signatures(codes: Codes) -> Spellings:
    return spellings_of(np.sort(codes, axis=1))


# Columns for all the words of one length. Each is worked out when first needed, and kept with the arrays.


def alphabet_order(part: Part) -> Indexes:
    return spellings_of(part.codes(part.longest)).argsort(kind="stable")


def _scores(part: Part) -> Numbers:
    points = by_code(part.lexicon.tiles.points, np.int32)
    return np.asarray(sum(points.take(column) for column in part.codes(part.longest).T))


def _family_sizes(part: Part) -> Numbers:
    _, families, sizes = np.unique(_signatures(part.codes(part.longest)), return_inverse=True, return_counts=True)
    return sizes.astype(np.int32).take(families)


def _weights(part: Part) -> Numbers:
    rows = lookups.weights_by_position(part.lexicon.database, part.lexicon.id, part.longest)
    positions, known = np.array(rows, np.float64).reshape(-1, 2).T
    weights = np.full(len(part.positions), np.nan)
    weights[part.positions.searchsorted(positions.astype(np.uint32))] = known
    return weights
