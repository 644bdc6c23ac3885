"""Short racks, from a table of the short words' signatures in memory: one rack's list, or many racks' best plays.

A part is some of a rack's tiles; 7 tiles have 128 parts. Each kind of tile has an odd prime, and the key of a part or a
word is the product of its tiles' primes: CAB is 7 * 3 * 5. That fits in 64 bits, so only anagrams share a key.
Every key is also multiplied by one odd constant. That keeps keys distinct, and spreads their top bits evenly.

A sort key is another number, which orders plays as in `array_racks`: the word's place in the list - (score << 32).
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product, repeat
from operator import eq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordindex._deadline import check_deadline
from wordindex._lexicons.array_parts import Part
from wordindex._lexicons.arrays import arrays_of, kept_index
from wordindex._lexicons.snapshot import Snapshot
from wordindex._racks.array_racks import POSITION_BITS
from wordindex._storage.blocks import CODES_ENCODING
from wordindex._storage.signatures import SIGNATURE_TILES as TILES
from wordindex._tiles.code_tables import by_code
from wordindex._tiles.many_plays import BatchPlay, ListedPlay, RackReader
from wordindex._tiles.notation import BETWEEN_RACKS
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.speller import NO_TILE
from wordindex._tiles.tile_set import BINGO_TILES, BLANK, CODES, TileSet

_RACKS_PER_TURN = 256  # racks looked up together: few enough that their arrays stay in the processor's cache
_SIEVE_SPARE_BITS = 4  # the sieve has 2**4 places or more for each key
_MOST_BITS = 22  # of the sieve, which then takes 4 MB
_PRIMES = (number for number in count(3) if all(number % smaller for smaller in range(2, number)))
_PRIME = dict(zip(CODES + BLANK, _PRIMES, strict=False))
_PRIME_OF = by_code(_PRIME, np.uint64)
_PADDING = 255  # fills a rack up to 7 tiles. It sorts last, and a part that has it gets the key 0, which no word has
_SCATTER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio
_PLACE = 2**POSITION_BITS - 1  # the mask of a sort key's place
_BYTES_PER_STRING = 80

Codes = NDArray[np.uint8]
Keys = NDArray[np.uint64]
Numbers = NDArray[np.int64]


def plays(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int] | None) -> list[Play] | None:
    """Every play of a rack with no blank, best first. None if its keys pass 64 bits, or its table the memory cap."""
    longest = max(rack.size, TILES)
    if _PRIME[rack.tiles.codes[-1]] ** longest >= 2**64 or (table := kept_index(lexicon, longest, _Table)) is None:
        return None
    letters = rack.letters
    parts = _distinct_parts(tuple(map(eq, letters, letters[1:])), lengths or (1, longest))
    primes = np.array([*map(_PRIME.__getitem__, letters), 1, _SCATTER], np.uint64)
    sort_keys = table.sort_keys_of_all(primes.take(parts).prod(axis=0))
    if rack.bonus:
        sort_keys[table.lengths.take(sort_keys & _PLACE) >= BINGO_TILES] -= rack.bonus << POSITION_BITS
    sort_keys.sort()
    sort_keys = sort_keys[: limit or None]
    words, scores = table.words.take(sort_keys & _PLACE), -(sort_keys >> POSITION_BITS)
    return list(map(ListedPlay, words.tolist(), scores.tolist(), repeat(rack)))


@lru_cache(maxsize=512)
def _distinct_parts(is_like_next: tuple[bool, ...], lengths: tuple[int, int]) -> NDArray[np.intp]:
    """A column for each part of a sorted rack, with the indexes of its factors in [tile, ..., tile, 1, _SCATTER].

    Of equal tiles a part takes the first ones, so that the part AB of ABB comes only once.
    """
    size = len(is_like_next) + 1
    parts = [
        [*(at if is_taken else size for at, is_taken in enumerate(taken)), size + 1]
        for taken in product((False, True), repeat=size)
        if lengths[0] <= sum(taken) <= lengths[1]
        and not any(is_like and taken[at + 1] > taken[at] for at, is_like in enumerate(is_like_next))
    ]
    return np.array(parts, np.intp).reshape(-1, size + 1).T.copy()


def best_of_each(lexicon: Snapshot, texts: list[str], bingo: bool) -> tuple[list[Play | None], list[int]]:
    """The best play of each rack, and the places of those that are left out: bad or long ones, or with three blanks."""
    tiles, is_left_out = _as_columns(lexicon.notation.racks(texts))
    bonus = lexicon.tiles.bingo_bonus if bingo else 0
    best, words = np.full(len(texts), _PLACE), np.empty(len(texts), object)
    for part in () if is_left_out.all() else arrays_of(lexicon, 1, TILES):
        table = part.derived(_TableWithBlanks if (tiles[0] == ord(BLANK)).any() else _Table)
        turns = (tiles[:, start : start + _RACKS_PER_TURN] for start in range(0, len(texts), _RACKS_PER_TURN))
        sort_keys = np.concatenate([table.best_sort_keys(some, lexicon.tiles, bonus) for some in turns])
        places = sort_keys & _PLACE
        sort_keys += table.positions.take(places) - places  # by position, to compare with other parts' plays
        np.copyto(words, table.words_at(part, places), where=sort_keys < best)
        np.minimum(best, sort_keys, out=best)
    scores, read = -(best >> POSITION_BITS), RackReader(lexicon.notation, bingo)
    found: list[Play | None] = list(map(BatchPlay, words.tolist(), scores.tolist(), texts, repeat(read)))
    for at in np.flatnonzero(best == _PLACE).tolist():
        found[at] = None
    return found, np.flatnonzero(is_left_out).tolist()


def _as_columns(racks: str) -> tuple[Codes, NDArray[np.bool]]:
    """A column of seven codes for each rack, blanks first; and which racks do not fit that, and have only padding."""
    codes = np.frombuffer((racks + BETWEEN_RACKS + " " * TILES).encode(CODES_ENCODING), np.uint8)
    ends = np.flatnonzero(codes == ord(BETWEEN_RACKS))
    sizes = ends - np.concatenate([[0], ends[:-1] + 1])
    offsets = np.arange(TILES)[:, None]
    tiles = np.where(offsets < sizes, codes.take(offsets + (ends - sizes)), np.uint8(_PADDING))
    if BLANK in racks:
        tiles.sort(axis=0)
    is_left_out = (sizes == 0) | (sizes > TILES) | (tiles[0] == ord(NO_TILE)) | (tiles[2] == ord(BLANK))
    tiles[:, is_left_out] = _PADDING
    return tiles, is_left_out


class _Table:
    """A word's place here counts only the part's words, in list order. One more place, the last, stands for no word."""

    def __init__(self, part: Part) -> None:
        in_list_order, tiles = part.positions.argsort(), part.lexicon.tiles
        self._indexes = np.append(in_list_order, 0).astype(np.int32)  # in the part; any word does for the last place
        self.positions = np.append(part.positions[in_list_order], np.uint32(_PLACE))
        self.lengths = part.lengths[in_list_order]
        self._no_play = len(in_list_order)

        keys, sort_keys = map(np.concatenate, zip(*self._entries(part.padded(in_list_order).T, tiles), strict=True))
        order = keys.argsort()
        keys, self._sort_keys = keys[order], sort_keys[order]
        del order, sort_keys  # Polish has millions of each
        self._starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1], [True]]))  # of each key's words
        # A last key that is higher than any other ends every search.
        self._keys = np.append(keys[self._starts[:-1]], np.uint64(2**64 - 1))
        self._best = np.append(np.minimum.reduceat(self._sort_keys, self._starts[:-1]), self._no_play)
        self._ends = np.append(self._starts[1:], len(keys))

        # By its top bits, `_sieve` tells whether a key may be here at all, and `_first` where to start looking.
        bits = len(self._keys).bit_length()
        self._sieve_bits, self._first_bits = (
            min(max(bits + _SIEVE_SPARE_BITS, 1), _MOST_BITS),
            min(bits + 1, _MOST_BITS - 2),
        )
        self._sieve = np.zeros(2**self._sieve_bits, bool)
        self._sieve[_top(self._keys, self._sieve_bits)] = True
        counts = np.bincount(_top(self._keys, self._first_bits))
        self._first = (counts.cumsum() - counts).astype(np.int32)
        self._finish(part)
        self.nbytes += sum(each.nbytes for each in vars(self).values() if isinstance(each, np.ndarray))

    def _finish(self, part: Part) -> None:
        """Lists take their words ready made."""
        self.words = _written(part, self._indexes)
        self.nbytes = _BYTES_PER_STRING * len(self.words)

    def words_at(self, part: Part, places: Numbers) -> NDArray[np.object_]:
        return self.words.take(places)

    def _entries(self, codes: Codes, tiles: TileSet) -> Iterator[tuple[Keys, Numbers]]:
        """Keys, each with the sort key of a play. `codes` has a column for each word, with zeros after its end."""
        keys = np.where(codes, _PRIME_OF[codes], 1).prod(axis=0) * np.uint64(_SCATTER)
        yield keys, np.arange(codes.shape[1]) - _shifted_points(tiles)[codes].sum(axis=0)

    def sort_keys_of_all(self, keys: Keys) -> Numbers:
        """The sort key of every word that has one of these few keys."""
        keys = keys[self._sieve.take(_top(keys, self._sieve_bits))]
        at = self._keys.searchsorted(keys)
        at = at[self._keys.take(at) == keys]
        ends = self._ends.take(at)
        counts = ends - self._starts.take(at)
        firsts = (ends - counts.cumsum()).repeat(counts)
        return np.asarray(self._sort_keys.take(firsts + np.arange(len(firsts))))

    def best_sort_keys(self, tiles: Codes, tile_set: TileSet, bonus: int) -> Numbers:
        """The sort key of each rack's best play. `tiles` has a column for each rack, blanks first."""
        check_deadline()
        racks, bonus = tiles.shape[1], bonus << POSITION_BITS
        keys = _each_part(np.multiply, np.uint64(_SCATTER), _PRIME_OF.take(tiles))
        hits, sort_keys = self._find(keys.ravel())
        sort_keys[hits.searchsorted(keys.size - racks) :] -= bonus  # the last row has the whole racks
        best = np.full(racks, self._no_play)
        np.minimum.at(best, hits % racks, sort_keys)

        # No key has two blanks, so the second is tried as each tile, in the parts that could beat the best so far.
        if (has_two := tiles[1] == ord(BLANK)).any():
            scores = _each_part(np.subtract, np.int64(0), _shifted_points(tile_set).take(tiles[2:]))
            scores[-1] -= bonus
            parts, owners = (has_two & (scores <= best)).nonzero()
            with_one = keys[1::4][parts, owners]  # the rows that end in 0b01 have one blank
            hits, sort_keys = self._find(np.outer(_primes_of_tiles(tile_set), with_one).ravel())
            hits %= max(len(parts), 1)
            np.minimum.at(best, owners.take(hits), scores[parts, owners].take(hits) + (sort_keys & _PLACE))
        return best

    def _find(self, keys: Keys) -> tuple[Numbers, Numbers]:
        """The indexes of the keys that some word has, and the best sort key of each."""
        [likely] = self._sieve.take(_top(keys, self._sieve_bits)).nonzero()
        keys = keys.take(likely)
        at = self._first.take(_top(keys, self._first_bits)).astype(np.intp)
        met = self._keys.take(at)
        [behind] = (met < keys).nonzero()
        while len(behind):  # a few keys share their top bits with lower ones
            at[behind] = further = at.take(behind) + 1
            met[behind] = now = self._keys.take(further)
            behind = behind[now < keys.take(behind)]
        [found] = (met == keys).nonzero()
        return likely.take(found), self._best.take(at.take(found))


class _TableWithBlanks(_Table):
    """Also has the keys by which a rack with one blank finds each word: to ACT, it adds ?AC, ?AT and ?CT."""

    def _finish(self, part: Part) -> None:
        """This table is several times as large, so it keeps nothing that only lists need."""
        del self._sort_keys, self._starts, self._ends
        self.nbytes = 0

    def words_at(self, part: Part, places: Numbers) -> NDArray[np.object_]:
        return _written(part, self._indexes.take(places))

    def _entries(self, codes: Codes, tiles: TileSet) -> Iterator[tuple[Keys, Numbers]]:
        [(keys, sort_keys)] = super()._entries(codes, tiles)
        yield keys, sort_keys
        # Multiplying by a prime's inverse takes that prime out of a key.
        to_blank = by_code({code: pow(_PRIME[code], -1, 2**64) for code in CODES}, np.uint64) * _PRIME_OF[ord(BLANK)]
        for column in codes:
            [words] = column.nonzero()
            yield keys[words] * to_blank[column[words]], sort_keys[words] + _shifted_points(tiles)[column[words]]


def _written(part: Part, indexes: NDArray[np.int32]) -> NDArray[np.object_]:
    return np.array(part.lexicon.tiles.written(part.spaced(indexes.astype(np.intp))).split(), object)


def _each_part(combine: np.ufunc, start: np.generic, tiles: NDArray[Any]) -> NDArray[Any]:
    """A row for each part, with `start` combined with the part's tiles. Row 0b101 is the part with tiles 0 and 2."""
    parts = np.empty((2 ** len(tiles), tiles.shape[1]), tiles.dtype)
    parts[0] = start
    for place, tile in enumerate(tiles):  # copy the parts so far, and add this tile to the copies
        combine(parts[: 2**place], tile, out=parts[2**place : 2 ** (place + 1)])
    return parts


def _top(keys: Keys, bits: int) -> Numbers:
    return (keys >> 64 - bits).view(np.int64)


@lru_cache(maxsize=32)
def _shifted_points(tiles: TileSet) -> Numbers:
    return by_code({code: points << POSITION_BITS for code, points in tiles.points.items()})


@lru_cache(maxsize=32)
def _primes_of_tiles(tiles: TileSet) -> Keys:
    return _PRIME_OF[list(map(ord, tiles.codes))]
