"""Many words as NumPy arrays, from which each stored format makes its rows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from wordindex._tiles.code_tables import by_code
from wordindex._tiles.tile_set import TileSet

_ROWS_PER_PAGE = 4096  # so that their Python objects stay in the processor's cache

CodeRows = NDArray[np.uint8]
"""A row for each word, with a byte for each code and zeros after the last."""


class WordArrays:
    """At least one word. Each array has an item for each word, in order of length and then of position."""

    def __init__(self, tiles: TileSet, positions: Sequence[int], words: str) -> None:
        """`words` has the codes of the word at each position, with a space between one word and the next."""
        codes = np.frombuffer(f"{words} ".encode("latin-1"), np.uint8)
        [ends] = (codes == ord(" ")).nonzero()
        lengths, places = np.diff(ends, prepend=-1) - 1, np.asarray(positions, np.int64)
        order = np.lexsort((places, lengths.astype(np.uint8)))  # NumPy sorts bytes fastest
        self.positions, self.lengths, starts = places[order], lengths[order], (ends - lengths)[order]
        bounds = np.searchsorted(self.lengths, range(self.lengths[-1] + 2)).tolist()
        self.spans = {
            length: slice(bounds[length], bounds[length + 1])
            for length in range(len(bounds) - 1)
            if bounds[length] < bounds[length + 1]
        }
        self.words: CodeRows = np.zeros((len(order), max(self.spans)), np.uint8)
        self.signatures: CodeRows = np.zeros(self.words.shape, np.uint8)
        self._sorted_columns: dict[int, NDArray[np.uint8]] = {}  # each length's signatures, with a column for each word
        self.points = np.zeros(len(order), np.int64)
        points = by_code(tiles.points, np.uint64)
        for length, span in self.spans.items():
            self.words[span, :length] = of_length = sliding_window_view(codes, length)[starts[span]]
            self.signatures[span, :length] = signatures = np.sort(of_length, axis=1)
            self._sorted_columns[length] = columns = signatures.T.copy()
            self.points[span] = sum(map(points.take, columns))

    def masks(self, bits: Mapping[str, int], times: int) -> NDArray[np.uint64]:
        """For each word, the bits of the tiles that it has at least so many times."""
        table, masks = by_code(bits, np.uint64), np.zeros(len(self.positions), np.uint64)
        for length, span in self.spans.items():
            columns = self._sorted_columns[length]
            for earlier, column in zip(columns, columns[times - 1 :], strict=False):
                masks[span] |= table.take(column * (column == earlier))
        return masks

    def order(self, letters: CodeRows) -> NDArray[np.intp]:
        """The indexes that sort the words by length, then by `letters` (words or signatures), then by position."""
        return np.concatenate(
            [span.start + np.lexsort(letters[span, :length].T[::-1]) for length, span in self.spans.items()]
        )

    def alphabetical_order(self) -> NDArray[np.intp]:
        """The indexes that sort the words by their codes, whatever their lengths."""
        return self.words.view(f"S{self.words.shape[1]}").ravel().argsort(kind="stable")

    @staticmethod
    def rows(lexicon_id: int, order: NDArray[np.intp], *columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
        """The lexicon's id and a value from each column, for each word in that order."""
        pages = np.split(order, range(_ROWS_PER_PAGE, len(order), _ROWS_PER_PAGE))
        return chain.from_iterable(
            zip([lexicon_id] * len(page), *(_values(column.take(page, axis=0)) for column in columns), strict=True)
            for page in pages
        )


def stable_order(numbers: NDArray[np.integer[Any]]) -> NDArray[np.intp]:
    """`argsort(kind="stable")`, three times as fast: NumPy has a radix sort only for numbers of up to 16 bits."""
    return np.lexsort(numbers.astype("<u8").view("<u2").reshape(-1, 4).T)


def _values(column: NDArray[Any]) -> list[Any]:
    if column.ndim > 1:
        column = column.astype(np.uint32).view(f"U{column.shape[1]}").ravel()
    values: list[Any] = column.tolist()
    return values
