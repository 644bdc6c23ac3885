"""The most familiar words that start with a text.

The words that start with one tile are put in alphabet order when first needed, and kept with the arrays. Those that
start with any longer prefix are then one stretch of them, which a binary search finds.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import weight_bounds
from wordindex._ranges import WeightRange
from wordindex._search.words import spellings_of
from wordindex._storage import lookups
from wordindex._storage.blocks import CODES_ENCODING
from wordindex._tiles.tile_set import CODES


def completions(lexicon: Snapshot, text: str, limit: int, weight: WeightRange | None) -> list[str]:
    """Highest weight first, and then by alphabet. A `limit` of 0 means all."""
    bounds = None if weight is None else weight_bounds(lexicon, weight)
    prefixes = lexicon.notation.speller.prefixes(text)
    found: list[tuple[float, str]] = []
    for part in arrays_of(lexicon) if prefixes else ():
        for prefix in prefixes:
            found += _most_familiar(part, prefix, limit, bounds)
    return [lexicon.tiles.written(word) for _, word in sorted(found)[: limit or None]]


class _Chapter(NamedTuple):
    """A part's words that start with one tile, in alphabet order."""

    indexes: NDArray[np.int32]
    rarities: NDArray[np.float64]  # minus the weights, so that the lowest comes first; infinite for no weight

    @property
    def nbytes(self) -> int:
        return self.indexes.nbytes + (self.rarities.nbytes if self.rarities.flags.owndata else 0)


def _chapter(part: Part, code: str) -> _Chapter:
    check_deadline()
    indexes = np.flatnonzero(np.concatenate([each.codes(each.longest)[:, 0] == ord(code) for each in part.by_length()]))
    indexes = indexes[spellings_of(part.padded(indexes)).argsort(kind="stable")]
    rarities = np.broadcast_to(inf, len(indexes))  # which takes no memory
    if weights := lookups.weights_by_prefix(part.lexicon.database, part.lexicon.id, code, part.shortest, part.longest):
        rarities = np.array([-weights.get(word, -inf) for word in part.words(indexes)], float)
    return _Chapter(indexes.astype(np.int32), rarities)


_CHAPTER_OF = {code: partial(_chapter, code=code) for code in CODES}


def _most_familiar(
    part: Part, prefix: str, limit: int, bounds: tuple[float, float] | None
) -> Iterator[tuple[float, str]]:
    """The rarity and the codes of the best words with this prefix."""
    chapter = part.derived(_CHAPTER_OF[prefix[0]])
    stretch = _stretch(part, chapter, prefix.encode(CODES_ENCODING))
    indexes, rarities = chapter.indexes[stretch], chapter.rarities[stretch]
    if bounds:
        is_admitted = (rarities <= -bounds[0]) & (rarities >= -bounds[1]) & (rarities < inf)
        indexes, rarities = indexes[is_admitted], rarities[is_admitted]
    if 0 < limit < len(indexes):  # sort only those that are as familiar as the last one wanted
        contends = rarities <= np.partition(rarities, limit)[limit]
        indexes, rarities = indexes[contends], rarities[contends]
    best = rarities.argsort(kind="stable")[: limit or None]
    return zip(rarities[best].tolist(), part.words(indexes[best].astype(np.intp)), strict=True)


def _stretch(part: Part, chapter: _Chapter, prefix: bytes) -> slice:
    def start_of(index: int) -> bytes:
        length = part.lengths.item(index)
        return bytes(part.codes(length)[index - part.span(length).start].data[: len(prefix)])

    if len(prefix) == 1:
        return slice(None)
    indexes = chapter.indexes.data
    first = bisect_left(indexes, prefix, key=start_of)
    return slice(first, bisect_right(indexes, prefix, first, key=start_of))
