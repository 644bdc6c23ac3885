"""The words that a rack is only a few tiles short of, read from the blocks once for a whole position."""

from collections.abc import Iterator
from itertools import accumulate, islice, pairwise

import numpy as np

from wordindex._deadline import check_deadline
from wordindex._lexicons.snapshot import Snapshot
from wordindex._racks.array_racks import spaced_codes
from wordindex._storage.blocks import POSITIONS_TYPE, SLOTS_TYPE, Block, read_blocks, slots_of


class NearWords:
    def __init__(self, lexicon: Snapshot, letters: str, blanks: int, short_by: int) -> None:
        self._tiles, self._letters, self._blanks = lexicon.tiles, letters, blanks
        lacking, longest = ~self._slots(letters), len(letters) + blanks + short_by
        masks, positions, words = [np.empty(0, SLOTS_TYPE)], [np.empty(0, POSITIONS_TYPE)], [np.empty(0, "S1")]
        sizes = [0] * (longest + 1)

        def read(blocks: Iterator[Block]) -> None:
            for block in sorted(blocks, key=lambda block: block.length):
                check_deadline()
                slots = np.frombuffer(block.slots, SLOTS_TYPE)
                [near] = (np.bitwise_count(slots & lacking) <= blanks + short_by).nonzero()
                masks.append(slots[near])
                positions.append(np.frombuffer(block.positions, POSITIONS_TYPE)[near])
                words.append(np.frombuffer(block.codes, f"S{block.length}")[near])
                sizes[block.length] += len(near)

        read_blocks(lexicon.database, lexicon.id, lexicon.revision, (2, longest), read)
        self._masks, self._positions = np.concatenate(masks), np.concatenate(positions)
        self._starts = [0, *accumulate(sizes)]  # where the words of each length start in the arrays
        self._words = np.concatenate(words, dtype=f"S{longest + 1}")

    def through(self, on_board: str, lengths: tuple[int, int]) -> dict[int, dict[str, int]]:
        """The words that the rack may make with these tiles of the board, as {length: {word: place in the list}}."""
        starts = self._starts[lengths[0] : lengths[1] + 2]
        start, end = starts[0], starts[-1]
        masks, required = self._masks[start:end], self._slots(on_board)
        is_within = np.bitwise_count(masks & ~self._slots(self._letters + on_board)) <= self._blanks
        found = (is_within & (masks & required == required)).nonzero()[0] + start
        placed = zip(spaced_codes(self._words[found]).split(), self._positions[found].tolist(), strict=True)
        cuts = enumerate(pairwise(found.searchsorted(starts).tolist()), lengths[0])
        return {length: dict(islice(placed, last - first)) for length, (first, last) in cuts if last > first}

    def _slots(self, codes: str) -> np.uint64:
        return np.uint64(slots_of(self._tiles).of(*self._tiles.tally(codes)[:3]))
