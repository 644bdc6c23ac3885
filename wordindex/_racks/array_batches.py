"""Thousands of short racks at once: NumPy looks up every part of each among the signatures of the short words.

A part is some of a rack's tiles; 7 tiles have 128 parts. The key of a part or a signature is its codes read as one
64-bit number: ACT is 0x414354. Different signatures always have different keys.
"""

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.snapshot import Snapshot
from wordindex._racks.array_racks import POSITION_BITS
from wordindex._storage.blocks import CODES_ENCODING
from wordindex._tiles.code_tables import by_code
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.tile_set import BLANK

TILES = 7
_KEY_BYTES = 8
_RACKS_PER_TURN = 512  # racks looked up together: few enough that their arrays stay in the processor's cache
_NO_TILE = "\x01"  # pads a rack to 7 tiles; it is in no word, so a part that has it finds nothing
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio: multiplying by it spreads keys evenly
_SIEVE_BITS = 22  # the bits of a key's hash
_NO_PLAY = 2**POSITION_BITS - 1  # a sort key that comes after every play's

Keys = NDArray[np.uint64]


def best_of_each(lexicon: Snapshot, racks: list[Rack]) -> list[Play | None]:
    """For racks of up to seven tiles, at most one of them a blank, that all have the same bonus."""
    text = "".join([(BLANK * rack.blanks + rack.letters).rjust(TILES, _NO_TILE) for rack in racks])
    tiles = np.frombuffer(text.encode(CODES_ENCODING), np.uint8).reshape(-1, TILES).T
    points = by_code(lexicon.tiles.points)
    best_keys = np.full(len(racks), _NO_PLAY)
    best: list[Play | None] = [None] * len(racks)
    for part in arrays_of(lexicon, 1, TILES):
        table = part.derived(_TableWithBlanks if BLANK in text else _Table)
        turns = (tiles[:, start : start + _RACKS_PER_TURN] for start in range(0, len(racks), _RACKS_PER_TURN))
        keys = np.concatenate([table.best_sort_keys(some, points, racks[0].bonus) for some in turns])
        [found] = (keys != _NO_PLAY).nonzero()
        indexes, scores = table.in_list_order[keys[found] % 2**POSITION_BITS], -(keys[found] >> POSITION_BITS)
        keys = part.positions[indexes] - (scores << POSITION_BITS)  # by position, to compare with other parts' plays
        is_better = keys < best_keys[found]
        found, words = found[is_better], part.words(indexes[is_better])
        best_keys[found] = keys[is_better]
        for at, word, score in zip(found.tolist(), words, scores[is_better].tolist(), strict=True):
            best[at] = racks[at].play(word, score)
    return best


class _Table:
    """Finds, for a key, its owner: the earliest word in the list that has it, as a place in `in_list_order`."""

    def __init__(self, part: Part) -> None:
        self.in_list_order = part.positions.argsort()
        signatures = np.zeros((len(part.positions), _KEY_BYTES), np.uint8)
        signatures[:, : part.longest + 1] = part.padded(self.in_list_order)
        signatures.sort(axis=1)  # zeros sort to the front
        keys, owners = self._keys_and_owners(signatures.view(">u8").ravel().astype(np.uint64))
        order = np.argsort(keys)
        keys = keys[order]
        [starts] = np.concatenate([[True], keys[1:] != keys[:-1]]).nonzero()
        self._keys, self._owners = keys[starts], np.minimum.reduceat(owners[order], starts)
        # True at the hash of every key. Most parts spell no word, and this says so ten times as fast as a search.
        self._sieve = np.zeros(2**_SIEVE_BITS, bool)
        self._sieve[_hashed(self._keys)] = True
        self.nbytes = sum(array.nbytes for array in (self.in_list_order, self._keys, self._owners, self._sieve))

    def _keys_and_owners(self, keys: Keys) -> tuple[Keys, NDArray[np.int64]]:
        return keys, np.arange(len(keys))

    def best_sort_keys(self, tiles: NDArray[np.uint8], points: NDArray[np.int64], bonus: int) -> NDArray[np.int64]:
        """The sort key of each rack's best play, or `_NO_PLAY`. `tiles` has a column for each rack."""
        check_deadline()
        keys = np.zeros((2**TILES, tiles.shape[1]), np.uint64)
        score_terms = np.zeros(keys.shape, np.int64)
        for place, tile in enumerate(tiles):  # copy the parts so far, and add this tile to the copies
            half = 2**place
            keys[half : 2 * half] = keys[:half] << 8 | tile
            score_terms[half : 2 * half] = score_terms[:half] - (points[tile] << POSITION_BITS)
        score_terms[-1] -= bonus << POSITION_BITS  # the last part is the whole rack
        [likely] = self._sieve[_hashed(keys.ravel())].nonzero()
        wanted = keys.ravel()[likely]
        at = np.searchsorted(self._keys, wanted).clip(max=len(self._keys) - 1)
        is_there = self._keys[at] == wanted
        hits = likely[is_there]
        sort_keys = np.full(keys.size, _NO_PLAY)
        sort_keys[hits] = score_terms.ravel()[hits] + self._owners[at[is_there]]
        best: NDArray[np.int64] = sort_keys.reshape(keys.shape).min(axis=0)
        return best


class _TableWithBlanks(_Table):
    """Also has the keys by which a rack with one blank finds each word: to ACT, it adds ?AC, ?AT and ?CT."""

    def _keys_and_owners(self, keys: Keys) -> tuple[Keys, NDArray[np.int64]]:
        length = np.count_nonzero(keys.view(np.uint8).reshape(-1, _KEY_BYTES), axis=1).astype(np.uint64)
        all_keys, owners = [keys], [np.arange(len(keys))]
        for place in range(TILES):
            [reaching] = (length > place).nonzero()
            key, below = keys[reaching], 8 * place
            without_tile = key >> below + 8 << below | key % 2**below  # the bytes above that tile close the gap
            all_keys.append((ord(BLANK) << 8 * (length[reaching] - 1)) | without_tile)
            owners.append(reaching)
        return np.concatenate(all_keys), np.concatenate(owners)


def _hashed(keys: Keys) -> NDArray[np.int64]:
    return (keys * _SCATTER >> 64 - _SIEVE_BITS).view(np.int64)
