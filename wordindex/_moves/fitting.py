"""Pairing words with the spans that they fit. The moves stay in arrays until they are listed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from wordindex._board.move import HUNDREDTHS, Move, Situation
from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._moves.spans import Spans
from wordindex._moves.squares import Array, start_of

_MOVES_PER_CHECK = 5000


class Found(NamedTuple):
    """Each array has an item for each move."""

    scores: Array
    positions: Array  # of the word in the lexicon's list
    starts: Array  # where the word starts, as one of `Squares.start_numbers`
    words: Array  # strings of codes
    blanks: Array  # a bit for each place in the word where a blank is laid
    subracks: Array  # the tiles that it takes from the rack, as a number: see `equity.leaves_by_number`

    @classmethod
    def joined(cls, parts: list["Found"]) -> "Found":
        return cls(*map(np.concatenate, zip(*parts, strict=True))) if parts else cls(*np.zeros((6, 0), int))

    def only(self, chosen: Array) -> "Found":
        return Found(*[array[chosen] for array in self])

    def merits(self, worths: Array | None) -> Array:
        """What moves are ranked by: the score or, given a worth for each subrack, the equity in hundredths."""
        return self.scores if worths is None else self.scores * HUNDREDTHS + worths[self.subracks]

    def best(self, limit: int = 0, worths: Array | None = None) -> "Found":
        """Highest merit first. Ties go by list order, then across before down, row and column. 0 keeps all."""
        ties = self.positions.astype(int) << 11 | self.starts
        return self.only(np.lexsort((ties, -self.merits(worths)))[: limit or None])

    def as_moves(self, situation: Situation) -> Iterator[Move]:
        for first in range(0, len(self.scores), _MOVES_PER_CHECK):
            check_deadline()
            scores, _, starts, words, blanks, _ = [array[first : first + _MOVES_PER_CHECK].tolist() for array in self]
            yield from map(Move, repeat(situation), map(start_of, starts), words, map(_places, blanks), scores)


@lru_cache(maxsize=4096)
def _places(bits: int) -> tuple[int, ...]:
    return tuple(at for at in range(bits.bit_length()) if bits >> at & 1)


_FEW_TILES = 2

# These bound the memory, and the work between two looks at the deadline.
_PAIRS_TRIED_AT_ONCE = 100_000
_PAIRS_SCORED_AT_ONCE = 20_000


def fit(spans: Spans, chosen: Array, part: Part) -> Iterator[Found]:
    """The moves of the part's words in the chosen spans. Words and spans all have one length."""
    accepts, length, codes = spans.squares.accepts, part.longest, part.codes(part.longest)
    for span, word in _in_batches(_pairs_with_the_tiles(spans, chosen, part.slots)):
        place = spans.tightest[span]
        [kept] = accepts[spans.starts[span] + place, codes[word, place]].nonzero()
        span, word = span[kept], word[kept]

        [kept] = accepts[spans.starts[span] + np.arange(length)[:, None], codes.take(word, 0).T].all(axis=0).nonzero()
        span, word = span[kept], word[kept]
        if not len(span):
            continue

        scores, blanks, subracks = spans.score(span, codes.take(word, 0))
        [kept] = (np.bitwise_count(blanks) <= spans.blanks).nonzero()  # slots miss some repeats, such as a fourth E
        span, word = span[kept], word[kept]
        words = codes.take(word, 0).astype(np.uint32).view(f"U{length}").ravel()
        starts = spans.squares.start_numbers[spans.starts[span]]
        yield Found(scores[kept], part.positions[word], starts, words, blanks[kept], subracks[kept])


def _pairs_with_the_tiles(spans: Spans, chosen: Array, slots: Array) -> Iterator[tuple[Array, Array]]:
    """Pairs of a span and a word that has the span's own tiles, and takes the rest from the rack, in any order."""
    for group, near in _groups(spans, chosen, slots):
        own, not_held = spans.own_slots[group, None], ~spans.all_slots[group, None]
        step = _PAIRS_TRIED_AT_ONCE // len(group) + 1
        for first in range(0, len(near), step):
            check_deadline()
            words = near[first : first + step]
            needed = slots.take(words)
            if spans.blanks:
                is_pair = (needed & own == own) & (np.bitwise_count(needed & not_held) <= spans.blanks)
            else:
                is_pair = needed & (own | not_held) == own
            rows, columns = np.divmod(is_pair.ravel().nonzero()[0], len(words))
            yield group[rows], words[columns]


def _groups(spans: Spans, chosen: Array, slots: Array) -> Iterator[tuple[Array, Array]]:
    """The spans in two groups, each with the few words that are worth trying in it.

    Most spans have few tiles of their own, so the rack can lack only a few tiles of their words. The others lie along a
    handful of the board's words, so their words have only the tiles of those and of the rack.
    """
    own_counts = spans.lengths[chosen] - spans.laid[chosen]
    if len(group := chosen[own_counts <= _FEW_TILES]):
        yield group, (np.bitwise_count(slots & ~spans.rack_slots) <= spans.blanks + _FEW_TILES).nonzero()[0]
    if len(group := chosen[own_counts > _FEW_TILES]):
        at_hand = np.bitwise_or.reduce(spans.all_slots[group])
        yield group, (np.bitwise_count(slots & ~at_hand) <= spans.blanks).nonzero()[0]


def _in_batches(pairs: Iterator[tuple[Array, Array]]) -> Iterator[Array]:
    """Join small arrays, since each call to NumPy costs as much as working on a thousand items."""
    batch, size = [], 0
    for spans, words in pairs:
        batch.append((spans, words))
        size += len(spans)
        if size >= _PAIRS_SCORED_AT_ONCE:
            yield np.concatenate(batch, axis=1)
            batch, size = [], 0
    if size:
        yield np.concatenate(batch, axis=1)
