"""The words of one revision as flat arrays, and the parts of them that queries get. Start at `arrays.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._errors import Advice, StorageError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.blocks import CODES_ENCODING, POSITIONS_TYPE, SLOTS_TYPE, Block, count_words, read_blocks
from wordindex._tiles.tile_set import MAX_WORD_TILES

_BYTES_BESIDE_CODES = 13  # a word's slots, position and length
_WIDEST = MAX_WORD_TILES + 1
_PADDING_AS_SPACES = bytes.maketrans(b"\0", b" ")
_FIRST_BYTES = np.tri(_WIDEST, _WIDEST, -1, np.uint8) * np.uint8(255)  # row n is a mask that keeps the first n bytes

# glibc hands large buffers back to the system when they are freed, and getting them again doubles a query's time.
# But once it has freed one buffer of some size, it keeps smaller ones for reuse. So make a big one, and drop it.
np.empty(8 * 2**20, np.uint8)


class HasSize(Protocol):
    @property
    def nbytes(self) -> int: ...


D = TypeVar("D", bound=HasSize)
MakeRoom = Callable[["Arrays", dict[Any, int]], bool]


class RevisionPassedError(Exception):
    """The lexicon changed while its arrays were being read. `Handle.run` then runs the query again."""


class Part:
    """All the words of some lengths: the shortest first, and those of one length in list order.

    `slots` (see `_storage/blocks.py`), `positions` and `lengths` have an item for each word. An index is a place in
    them. Other queries share these arrays, so never write to them.
    """

    __slots__ = ("_arrays", "_start", "lengths", "lexicon", "longest", "positions", "shortest", "slots")

    def __init__(self, arrays: Arrays, lexicon: Snapshot, start: int, end: int) -> None:
        self._arrays, self._start, self.lexicon = arrays, start, lexicon
        self.slots: NDArray[np.uint64] = arrays.slots[start:end]
        self.positions: NDArray[np.uint32] = arrays.positions[start:end]
        self.lengths: NDArray[np.uint8] = arrays.lengths[start:end]
        self.shortest: int = self.lengths.item(0)
        self.longest: int = self.lengths.item(-1)

    def span(self, length: int) -> slice:
        """The indexes of the words of one length, from `shortest` to `longest`. It may be empty."""
        return slice(self._arrays.starts[length] - self._start, self._arrays.starts[length + 1] - self._start)

    def codes(self, length: int) -> NDArray[np.uint8]:
        """The words of `span(length)`: a row for each, and a column for each of its tiles."""
        starts = self._arrays.code_starts
        return self._arrays.codes[starts[length] : starts[length + 1]].reshape(-1, length)

    def by_length(self) -> Iterator[Part]:
        """A part for each length that has words."""
        for length in range(self.shortest, self.longest + 1):
            if part := self._arrays.part(self.lexicon, length, length):
                yield part

    def split(self, indexes: NDArray[np.intp]) -> Iterator[tuple[Part, NDArray[np.intp]]]:
        """For ascending indexes: the part of each length that has any of them, and their indexes in that part."""
        starts = [start - self._start for start in self._arrays.starts[self.shortest : self.longest + 2]]
        cuts = indexes.searchsorted(starts).tolist()
        for (start, end), (first, last) in zip(pairwise(starts), pairwise(cuts), strict=True):
            if first < last:
                part = Part(self._arrays, self.lexicon, self._start + start, self._start + end)
                yield part, indexes[first:last] - start

    def windows(self, indexes: NDArray[np.intp], width: int) -> NDArray[np.uint8]:
        """A row of `width` bytes for each index, in any order: the word's codes, and whatever follows them."""
        codes, lengths = self._arrays.codes, self.lengths.take(indexes).astype(np.intp)
        # Item n of `from_each_byte` is the bytes from n on, so one lookup fetches a whole word.
        from_each_byte: NDArray[np.void] = np.ndarray(len(codes) - width, f"V{width}", codes, strides=(1,))
        offsets = (indexes + self._start) * lengths + self._arrays.code_bases.take(lengths)
        rows: NDArray[np.uint8] = from_each_byte[offsets].view(np.uint8).reshape(-1, width)
        return rows

    def padded(self, indexes: NDArray[np.intp]) -> NDArray[np.uint8]:
        """A row of codes for each index, in any order, filled with zeros to `longest` + 1 columns."""
        rows = self.windows(indexes, width := self.longest + 1)
        rows &= _FIRST_BYTES[:width, :width].take(self.lengths.take(indexes), axis=0)
        return rows

    def spaced(self, indexes: NDArray[np.intp]) -> str:
        """The codes of these words as one text, with one space or more after each."""
        return self.padded(indexes).tobytes().translate(_PADDING_AS_SPACES).decode(CODES_ENCODING)

    def words(self, indexes: NDArray[np.intp]) -> list[str]:
        """The codes of each of these words."""
        return self.spaced(indexes).split()

    def derived(self, make: Callable[[Part], D]) -> D:
        """`make(self)`, kept with the revision if the cap allows: an array, or any other index that has `nbytes`.

        It is kept under `make`, which must be a module's function or class, and this part's lengths. So ask the parts
        of `by_length` for a column that any range of lengths may need. `make` may read the database. What it returns
        must not refer to the part or its lexicon.
        """
        arrays, key = self._arrays, (make, self.shortest, self.longest)
        made: D | None = arrays.derived.get(key)
        if made is None:
            made = make(self)
            _confirm(self.lexicon)
            if arrays.make_room and arrays.make_room(arrays, {key: made.nbytes}):
                arrays.derived[key] = made
        return made


class Arrays:
    """Has a place for every word, but the system gives memory only to the places that have been filled."""

    def __init__(self, name: str, counts: dict[int, int], make_room: MakeRoom | None) -> None:
        self.name, self.counts, self.make_room = name, counts, make_room  # `counts` has the words of each length
        self.read: set[int] = set()  # the lengths that are filled
        self.derived: dict[object, Any] = {}
        self.sizes: dict[Any, int] = {}  # the bytes of each length and derived index
        self.last_use = 0
        self.database: object = None  # a weak reference, whose callback drops these arrays
        each = [counts.get(length, 0) for length in range(_WIDEST)]
        self.starts = [0, *accumulate(each)]
        self.code_starts = [0, *accumulate(length * count for length, count in enumerate(each))]
        # A word's codes start at code_bases[length] + length * its place in the arrays.
        self.code_bases = np.array(self.code_starts) - np.arange(_WIDEST + 1) * self.starts
        self.slots = np.empty(self.starts[-1], np.uint64)
        self.positions = np.empty(self.starts[-1], np.uint32)
        self.lengths = np.empty(self.starts[-1], np.uint8)
        self.codes = np.empty(self.code_starts[-1] + _WIDEST, np.uint8)

    @classmethod
    def of(cls, lexicon: Snapshot, make_room: MakeRoom) -> Arrays:
        counts = count_words(lexicon.database, lexicon.id, lexicon.revision)
        _confirm(lexicon, is_whole=sum(counts.values()) == lexicon.word_count)
        return cls(lexicon.name, counts, make_room)

    def bytes_of(self, length: int) -> int:
        return self.counts[length] * (_BYTES_BESIDE_CODES + length)

    def unread(self, shortest: int, longest: int) -> list[int]:
        return [length for length in self.counts.keys() - self.read if shortest <= length <= longest]

    def part(self, lexicon: Snapshot, shortest: int, longest: int) -> Part | None:
        start, end = self.starts[min(shortest, _WIDEST)], self.starts[min(longest + 1, _WIDEST)]
        return Part(self, lexicon, start, end) if start < end else None

    def part_alone(self, lexicon: Snapshot, length: int) -> Part:
        """One length, in arrays that are not kept unless these have it already."""
        if length in self.read:
            return Part(self, lexicon, self.starts[length], self.starts[length + 1])
        alone = Arrays(self.name, {length: self.counts[length]}, None)
        alone.fill(lexicon, [length])
        return Part(alone, lexicon, 0, self.counts[length])

    def fill(self, lexicon: Snapshot, lengths: list[int]) -> None:
        def copy(blocks: Iterator[Block]) -> bool:
            ends = {length: self.starts[length] for length in lengths}
            for length, _, slots, positions, codes in blocks:
                check_deadline()
                if length not in ends:
                    continue
                start, count = ends[length], len(positions) // 4
                end = ends[length] = start + count
                is_sound = (len(slots), len(positions), len(codes)) == (8 * count, 4 * count, length * count)
                if not is_sound or end > self.starts[length + 1]:
                    return False
                places = np.frombuffer(positions, POSITIONS_TYPE)
                # An import stores a block in list order, but a migration does not.
                order = slice(None) if (places[:-1] < places[1:]).all() else places.argsort()
                self.slots[start:end] = np.frombuffer(slots, SLOTS_TYPE)[order]
                self.positions[start:end] = places[order]
                self.lengths[start:end] = length
                first = self.code_bases[length] + length * start
                self.codes[first : first + len(codes)] = np.frombuffer(codes, f"V{length}")[order].view(np.uint8)
            return all(end == self.starts[length + 1] for length, end in ends.items())

        _confirm(
            lexicon, read_blocks(lexicon.database, lexicon.id, lexicon.revision, (min(lengths), max(lengths)), copy)
        )
        self.read.update(lengths)


def _confirm(lexicon: Snapshot, is_whole: bool = True) -> None:
    if not lexicon.is_up_to_date():
        raise RevisionPassedError
    if not is_whole:
        raise StorageError(
            f"{lexicon.database.name} is damaged: an index of {lexicon.name} is incomplete",
            Advice("; run `wordindex db repair`", python="; `Index.repair` rebuilds it"),
        )
