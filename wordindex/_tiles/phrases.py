"""The ways to spell all of some tiles as several words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, combinations_with_replacement, groupby, product

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._text import quoted
from wordindex._tiles.notation import MAX_RACK_TILES, MAX_TEXT_LENGTH, Notation
from wordindex._tiles.speller import NO_TILE

# A step is one word tried against the tiles that are left. This many take a few seconds.
_MOST_STEPS = 100_000_000
_STEPS_PER_CALL = 40  # what a call of `_splits` itself costs, in steps
_PUNCTUATION = re.compile(r"[^\w\s\[\]·\u0300-\u036f]|_")


class TooManyStepsError(Exception):
    """The search would take too long."""


def tiles_of_text(notation: Notation, text: str, what: str) -> str:
    """The tiles of a text, without spaces and punctuation."""
    if not isinstance(text, str) or len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"{what} must be text of at most {MAX_TEXT_LENGTH:,} characters, not {quoted(text)}")
    codes = ""
    for word in _PUNCTUATION.sub("", text).split():
        spellings = notation.speller.spell_all([word, re.sub(r"[\[\]·]", "", word)])
        spelled = next((each for each in spellings if NO_TILE not in each), None)
        if spelled is None or any(map(str.isdigit, word)):
            raise InputError(f"{quoted(word)} in {what} cannot be spelled with the {notation.tiles.name} tiles")
        codes += spelled
    if not 0 < len(codes) <= MAX_RACK_TILES:
        raise InputError(f"{what} {quoted(text)} has {len(codes)} tiles; it must have 1 to {MAX_RACK_TILES}")
    return codes


class PhraseFinder:
    """Finds the sets of words that use all the tiles.

    A group of tiles is packed into one integer, its key. Each kind of tile has a field for its count, with a spare
    guard bit on top: with fields for B and A, the key of AAB is 001 010. To take a word away is to subtract its key.
    If the word needs a tile that is not there, the subtraction borrows and sets a guard bit: AAB less AAA is 000 111.

    Some word must use the rarest tile that is left, so only the words with that tile are tried next. Rarer tiles have
    higher fields, so a key's highest bit shows its rarest tile.
    """

    def __init__(self, tiles: str, words: list[str]) -> None:
        """`words` can each be made from the tiles, and are in order of preference."""
        uses, counts = Counter("".join(words)), Counter(tiles)
        self._width = max(counts.values()).bit_length() + 1
        commonest_first = sorted(counts, key=lambda tile: (-uses[tile], tile))
        units = {tile: 1 << place * self._width for place, tile in enumerate(commonest_first)}
        self._guards = sum(units.values()) << self._width - 1
        self._whole, self._size = sum(map(units.__getitem__, tiles)), len(tiles)
        self._keyed = [(sum(map(units.__getitem__, word)), word) for word in words]
        self._lengths = {key: len(word) for key, word in self._keyed}
        self._steps = 0
        self._admitted: dict[int, list[str]] = {}
        self._longest = self._shortest = 0

    def phrases(self, word_count: int) -> Iterator[tuple[str, ...]]:
        """The phrases of so many words, ordered by their least preferred word.

        Words are admitted one at a time, in order of preference. Each gives the phrases that it makes with the words
        admitted so far.
        """
        self._admitted, self._longest, self._shortest = {}, 0, self._size
        by_rarest: defaultdict[int, list[int]] = defaultdict(list)
        for key, word in self._keyed:
            if key not in self._admitted:
                self._admitted[key] = []
                by_rarest[self._rarest(key)].append(key)
                self._longest, self._shortest = max(self._longest, len(word)), min(self._shortest, len(word))
            self._admitted[key].append(word)
            left = self._whole - key
            for keys in self._splits(left, self._size - len(word), word_count - 1, by_rarest, left):
                choices = (
                    combinations_with_replacement(self._admitted[same], len(list(run))) for same, run in groupby(keys)
                )
                for others in product(*choices):
                    yield word, *chain(*others)

    def _splits(
        self, left: int, size: int, count: int, by_rarest: dict[int, list[int]], highest: int
    ) -> Iterator[tuple[int, ...]]:
        """Each way to spell the remaining tiles as `count` words: DORMITORY gives DIRTY and ROOM.

        `left` is the key of those tiles, and `size` is their number. Only admitted words are used. Their keys descend,
        and none is above `highest`, so that no split comes twice in another order.
        """
        if not count * self._shortest <= size <= count * self._longest:
            return
        if count <= 1:
            if count == 0 or (left in self._admitted and left <= highest):
                yield (left,) * count
            return
        firsts = by_rarest.get(self._rarest(left), [])
        self._spend(len(firsts))
        if count == 2:
            lasts = sorted(self._admitted.keys() & map(left.__sub__, firsts))
            yield from ((left - last, last) for last in lasts if last <= left - last <= highest)
            return
        self._spend(sum(map(len, by_rarest.values())))
        guards = self._guards
        fitting = {tile: [key for key in keys if not (left - key) & guards] for tile, keys in by_rarest.items()}
        for first in fitting.get(self._rarest(left), []):
            if first <= highest:
                for rest in self._splits(left - first, size - self._lengths[first], count - 1, fitting, first):
                    yield first, *rest

    def _rarest(self, key: int) -> int:
        return (key.bit_length() - 1) // self._width

    def _spend(self, steps: int) -> None:
        check_deadline()
        self._steps += steps + _STEPS_PER_CALL
        if self._steps > _MOST_STEPS:
            raise TooManyStepsError
