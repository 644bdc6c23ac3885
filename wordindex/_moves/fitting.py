"""Which words fit which spans. Each test is slower and more exact than the one before, and has fewer pairs to try."""

from collections.abc import Iterator

import numpy as np

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._moves.found import Found
from wordindex._moves.spans import Spans
from wordindex._moves.squares import Array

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
    """Join small arrays, since a call to NumPy costs as much as a thousand items."""
    batch, size = [], 0
    for spans, words in pairs:
        batch.append((spans, words))
        size += len(spans)
        if size >= _PAIRS_SCORED_AT_ONCE:
            yield np.concatenate(batch, axis=1)
            batch, size = [], 0
    if size:
        yield np.concatenate(batch, axis=1)
