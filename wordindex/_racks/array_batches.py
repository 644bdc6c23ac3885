"""Thousands of short racks at once: NumPy looks up every part of each among the signatures of the short words.

A part is some of a rack's tiles; 7 tiles have 128 parts. Each kind of tile has a prime, and the key of a part or a word
is the product of its tiles' primes: CAB is 5 * 2 * 3. Only anagrams share a key, and a key of 7 tiles fits in 64 bits.

A sort key is another number, which orders plays as in `array_racks`: the word's place in the list - (score << 32).
"""

from itertools import count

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
from wordindex._tiles.tile_set import BLANK, CODES, TileSet

TILES = 7
_RACKS_PER_TURN = 512  # racks looked up together: few enough that their arrays stay in the processor's cache
_PRIMES = (number for number in count(2) if all(number % smaller for smaller in range(2, number)))
_PRIME_OF = by_code(dict(zip(CODES + BLANK, _PRIMES, strict=False)), np.uint64)
_NO_TILE = "\0"  # pads a rack to 7 tiles; a part that has it gets the key 0, which no word has
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio: multiplying by it spreads keys evenly
_SIEVE_BITS = 22  # the bits of a key's hash
_NO_PLAY = 2**POSITION_BITS - 1  # a sort key that comes after every play's
_NO_OWNER = 2**62  # for a key that no word has; so large that no score brings its sort key below `_NO_PLAY`

Codes = NDArray[np.uint8]
Keys = NDArray[np.uint64]
Numbers = NDArray[np.int64]


def best_of_each(lexicon: Snapshot, racks: list[Rack]) -> list[Play | None]:
    """For racks of up to seven tiles, at most two of them blanks, that all have the same bonus."""
    text = "".join([(BLANK * rack.blanks + rack.letters).ljust(TILES, _NO_TILE) for rack in racks])
    tiles = np.frombuffer(text.encode(CODES_ENCODING), np.uint8).reshape(-1, TILES).T
    best_keys = np.full(len(racks), _NO_PLAY)
    best: list[Play | None] = [None] * len(racks)
    for part in arrays_of(lexicon, 1, TILES):
        table = part.derived(_TableWithBlanks if BLANK in text else _Table)
        turns = (tiles[:, start : start + _RACKS_PER_TURN] for start in range(0, len(racks), _RACKS_PER_TURN))
        keys = np.concatenate([table.best_sort_keys(some, lexicon.tiles, racks[0].bonus) for some in turns])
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
    """Finds a key's owner: the earliest word that has that key. It gives the word's place in `in_list_order`."""

    def __init__(self, part: Part) -> None:
        self.in_list_order = part.positions.argsort()
        keys, owners = self._keys_and_owners(part.padded(self.in_list_order).T)
        order = np.argsort(keys)
        keys = keys[order]
        [starts] = np.concatenate([[True], keys[1:] != keys[:-1]]).nonzero()
        self._keys, self._owners = keys[starts], np.minimum.reduceat(owners[order], starts)
        # True at the hash of every key. Most parts spell no word, and this says so ten times as fast as a search.
        self._sieve = np.zeros(2**_SIEVE_BITS, bool)
        self._sieve[_hashed(self._keys)] = True
        self.nbytes = sum(array.nbytes for array in (self.in_list_order, self._keys, self._owners, self._sieve))

    def _keys_and_owners(self, codes: Codes) -> tuple[Keys, Numbers]:
        """`codes` has a column for each word, with zeros after its end."""
        return np.where(codes, _PRIME_OF[codes], 1).prod(axis=0), np.arange(codes.shape[1])

    def best_sort_keys(self, tiles: Codes, tile_set: TileSet, bonus: int) -> Numbers:
        """The sort key of each rack's best play, or `_NO_PLAY`. `tiles` has a column for each rack, blanks first."""
        check_deadline()
        keys = np.ones((2**TILES, tiles.shape[1]), np.uint64)  # row 0b101 is the part with tiles 0 and 2
        score_terms = np.zeros(keys.shape, np.int64)  # each part's sort key, before its word's place is added
        primes, points = _PRIME_OF[tiles], by_code(tile_set.points)[tiles] << POSITION_BITS
        for place in range(TILES):  # copy the parts so far, and add this tile to the copies
            half = 2**place
            keys[half : 2 * half] = keys[:half] * primes[place]
            score_terms[half : 2 * half] = score_terms[:half] - points[place]
        score_terms[-1] -= bonus << POSITION_BITS  # the last part is the whole rack
        best = (score_terms + self._owners_of(keys)).min(axis=0)

        # No key has two blanks, so the second is tried as each tile, in the parts that could beat the best so far.
        if (has_two := tiles[1] == ord(BLANK)).any():
            keys, score_terms = keys[3::4], score_terms[3::4]  # rows that end in 0b11 have both blanks
            matters = has_two & (score_terms <= best)
            with_one = keys[matters] // _PRIME_OF[ord(BLANK)]
            owners = self._owners_of(np.outer(_PRIME_OF[list(map(ord, tile_set.codes))], with_one)).min(axis=0)
            np.minimum.at(best, matters.nonzero()[1], score_terms[matters] + owners)
        return np.asarray(best.clip(max=_NO_PLAY))

    def _owners_of(self, keys: Keys) -> Numbers:
        [likely] = self._sieve.take(_hashed(keys.ravel())).nonzero()
        wanted = keys.take(likely)
        at = np.searchsorted(self._keys, wanted).clip(max=len(self._keys) - 1)
        owners = np.full(keys.size, _NO_OWNER)
        owners[likely] = np.where(self._keys.take(at) == wanted, self._owners.take(at), _NO_OWNER)
        return owners.reshape(keys.shape)


class _TableWithBlanks(_Table):
    """Also has the keys by which a rack with one blank finds each word: to ACT, it adds ?AC, ?AT and ?CT."""

    def _keys_and_owners(self, codes: Codes) -> tuple[Keys, Numbers]:
        keys, owners = super()._keys_and_owners(codes)
        places, words = codes.nonzero()
        with_blank = keys[words] // _PRIME_OF[codes[places, words]] * _PRIME_OF[ord(BLANK)]
        return np.concatenate([keys, with_blank]), np.concatenate([owners, words])


def _hashed(keys: Keys) -> Numbers:
    return (keys * _SCATTER >> 64 - _SIEVE_BITS).view(np.int64)
