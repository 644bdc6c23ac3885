"""A list's entries with characters beyond ASCII, which are all that tell its language and its code page."""

import math
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from wordindex._tiles.speller import NO_TILE, Speller
from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet

_MOST_KEPT = 2000
# In lists of any language, so they say nothing of which.
_TYPOGRAPHY = "‘’“”«»–—…•·\xa0\xad"


class AccentedEntries:
    """An even sample of them, of bounded size."""

    def __init__(self) -> None:
        self.entries_seen = 0
        self.count = 0
        self.sample: list[tuple[int, str]] = []  # with line numbers
        self._step = 1

    def add(self, lines: Sequence[int], entries: Sequence[str]) -> None:
        places = [at for at, entry in enumerate(entries) if not entry.isascii()]
        for at in places[-self.count % self._step :: self._step]:
            self.sample.append((lines[at], unicodedata.normalize("NFC", entries[at][:MAX_WORD_TILES])))
        self.entries_seen += len(entries)
        self.count += len(places)
        while len(self.sample) > _MOST_KEPT:
            self.sample, self._step = self.sample[::2], self._step * 2

    @property
    def words(self) -> list[str]:
        return [word for _, word in self.sample]


class Reading:
    """The accented words as one code page gives them, measured against one tile set.

    The checks of the code page and of the language both compare these: one varies the page, the other the tiles.
    """

    def __init__(self, words: list[str], speller: Speller) -> None:
        self.words, self.tiles, self._speller = words, speller.tiles, speller
        self._own = own_letters(speller.tiles)

    @cached_property
    def strange(self) -> list[str]:
        """The words with a letter or sign that the language does not write."""
        return [word for word in self.words if accents(word) - self._own or _has_stray_capital(word)]

    @cached_property
    def garbled(self) -> int:
        """How many words the tiles would lose or falsify. A dash or a curly quote may be a misread letter too."""
        if not self._own:  # such tiles are for any word that they can fold
            return sum(any(self._speller.spell(char) is None for char in accents(word)) for word in self.words)
        return sum(_has_stray_capital(it) or any(not (c.isascii() or c in self._own) for c in it) for it in self.words)

    @cached_property
    def spelled(self) -> list[str]:
        letters = ["".join(char for char in word if char.isalpha() or char == "·") for word in self.words]
        return self._speller.spell_all(letters)

    @cached_property
    def used(self) -> Counter[str]:
        return Counter("".join(codes for codes in self.spelled if NO_TILE not in codes))

    @cached_property
    def likelihood(self) -> float:
        return likelihood_of(self.used, self.tiles) if self.used else -math.inf


def accents(word: str) -> set[str]:
    """Its letters and signs beyond ASCII."""
    return {char for char in word if not char.isascii() and char not in _TYPOGRAPHY}


def _has_stray_capital(word: str) -> bool:
    """As in cafÈ, which is how a wrong code page often shows."""
    return any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word))


def own_letters(tiles: TileSet) -> set[str]:
    """The letters beyond A to Z that the language writes, in both cases. English has none."""
    letters = "".join(tiles.code_of) + tiles.definition["usual_accents"]
    return {char for char in letters + tiles.case.lower(letters) if not char.isascii()}


def likelihood_of(used: Mapping[str, int], tiles: TileSet) -> float:
    """The mean logarithm of a used tile's chance of being drawn."""
    bag = sum(tiles.counts.values())
    return sum(n * math.log((tiles.counts[code] + 0.2) / bag) for code, n in used.items()) / sum(used.values())


def reread(words: list[str], read_as: str, encoding: str) -> list[str]:
    """The words as they would be, had their bytes been read in that encoding."""
    return [word.encode(read_as, "replace").decode(encoding, "replace") for word in words]
