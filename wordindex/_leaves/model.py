"""The model of leave values, and its JSON, which is how it ships and how it is stored.

The model rates full racks. A rack's worth is a sum, with a term for each tile, each pair of tiles, each further copy of
a tile, each letter that is beside two blanks, and the balance of vowels and consonants. A leave's value is the mean
worth of the racks that it may become, less the mean worth of all racks. Both means have a formula, so nothing is
sampled.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordindex._board.game import RACK_TILES
from wordindex._lexicons.snapshot import read_tiles
from wordindex._tiles.tile_set import BLANK, TileSet

Array = NDArray[Any]

DECIMALS = 2
BALANCES = (RACK_TILES + 1, RACK_TILES + 1)  # the shape of a table by number of vowels and of consonants


class Kinds:
    """The kinds of tile in a bag. Arrays have an item for each: the tile set's codes in order, and then the blank."""

    def __init__(self, tiles: TileSet, bag: Mapping[str, int]) -> None:
        self.tiles = tiles
        self.codes = tiles.codes + BLANK
        self.bag = np.array([bag.get(code, 0) for code in self.codes])
        # A row for each kind, with a 1 in one of three columns: vowel, consonant or blank.
        self.classes = np.eye(3, dtype=int)[[0 if code in tiles.vowels else 1 for code in tiles.codes] + [2]]

    def counts(self, racks: Sequence[str]) -> Array:
        """A row for each rack or leave, with how many it has of each kind."""
        places = [row * len(self.codes) + self.codes.index(code) for row, rack in enumerate(racks) for code in rack]
        return np.bincount(np.array(places, int), minlength=len(racks) * len(self.codes)).reshape(-1, len(self.codes))


class Terms(NamedTuple):
    singles: Array  # by kind
    pairs: Array  # by two kinds, either way round; AEE holds the pair AE twice
    balance: Array  # by the numbers of vowels and of consonants
    copies: Array  # by kind and number of the copy; EEE holds the terms of a second E and of a third
    beside_blanks: Array  # by kind of letter, in a rack with two blanks or more


class LeaveValues:
    """Leaves and racks are strings of up to 7 codes and blanks, in any order. Values are rounded to hundredths."""

    def __init__(self, kinds: Kinds, terms: Terms) -> None:
        self.kinds, self.terms = kinds, terms
        self._mean_balance = _mean_balances(terms.balance, tuple((kinds.bag @ kinds.classes).tolist()))
        chances = np.array([_chances(count, int(kinds.bag.sum())) for count in kinds.bag.tolist()])
        self._mean_copies = np.einsum("kshn,kn->skh", chances, terms.copies.cumsum(axis=1))
        self._blank_chances = chances[-1]
        self._average = self._mean_worth(kinds.counts([""]))[0]

    def value(self, leave: str) -> float:
        return float(self.values([leave])[0])

    def values(self, leaves: Sequence[str]) -> Array:
        return self.of_counts(self.kinds.counts(leaves))

    def of_counts(self, kept: Array) -> Array:
        """The value of each row of `Kinds.counts`."""
        values: Array = (self._mean_worth(kept) - self._average).round(DECIMALS) + 0.0  # the sum turns -0.0 into 0.0
        return values

    def _mean_worth(self, kept: Array) -> Array:
        """The mean worth of the racks that each leave may become, when it is filled from the rest of the bag."""
        vowels, consonants, blanks = (kept @ self.kinds.classes).T
        sizes = vowels + consonants + blanks
        copies = self._mean_copies[sizes[:, None], np.arange(kept.shape[1]), kept].sum(axis=1)
        kept = kept.astype(float)
        rest = np.maximum(self.kinds.bag - kept, 0)
        size = rest.sum(axis=1)
        drawn = np.minimum(RACK_TILES - sizes, size)
        one_chance = drawn / np.maximum(size, 1)  # the chance that a given tile in the bag is drawn
        two_chance = one_chance * (drawn - 1) / np.maximum(size - 1, 1)  # the chance that two given tiles are
        worth: Array = (
            kept @ self.terms.singles
            + rest @ self.terms.singles * one_chance
            + self._pairs_within(kept)
            + (kept @ self.terms.pairs * rest).sum(axis=1) * one_chance
            + self._pairs_within(rest) * two_chance
            + self._mean_balance[vowels, consonants, blanks]
            + copies
            + self._mean_beside_blanks(kept[:, :-1], rest[:, :-1], self._blank_chances[sizes, blanks])
        )
        return worth

    def _mean_beside_blanks(self, kept: Array, rest: Array, blank_chances: Array) -> Array:
        """`kept` and `rest` count letters only. `blank_chances` is by the number of blanks in the filled rack."""
        terms, chances = self.terms.beside_blanks, blank_chances[:, 2:]
        chance = chances.sum(axis=1)
        letters_drawn = chances @ (RACK_TILES - np.arange(2, RACK_TILES + 1)) - chance * kept.sum(axis=1)
        mean: Array = kept @ terms * chance + rest @ terms / np.maximum(rest.sum(axis=1), 1) * letters_drawn
        return mean

    def _pairs_within(self, counts: Array) -> Array:
        pairs = self.terms.pairs
        total: Array = ((counts @ pairs * counts).sum(axis=1) - counts @ pairs.diagonal()) / 2
        return total


@lru_cache(maxsize=64)
def _chances(in_bag: int, bag_size: int) -> Array:
    """For one kind of tile: the chance of each number of it in the full rack, by the leave's size and its number."""
    chances = np.zeros((RACK_TILES + 1,) * 3)
    for held, size in combinations_with_replacement(range(RACK_TILES + 1), 2):
        same, others = max(in_bag - held, 0), max(bag_size - in_bag - (size - held), 0)
        drawn = min(RACK_TILES - size, same + others)
        ways = [comb(same, more) * comb(others, drawn - more) / comb(same + others, drawn) for more in range(drawn + 1)]
        chances[size, held, held : held + drawn + 1] = ways
    return chances


def _mean_balances(balance: Array, bag: tuple[int, ...]) -> Array:
    """The mean balance term once the rack is filled, by the vowels, consonants and blanks that are kept."""
    means = np.zeros((RACK_TILES + 1,) * 3)
    for kept in (each for size in range(RACK_TILES + 1) for each in _splits(size)):
        rest = [max(total - held, 0) for total, held in zip(bag, kept, strict=True)]
        drawn = min(RACK_TILES - sum(kept), sum(rest))
        for vowels, consonants, blanks in _splits(drawn):
            ways = comb(rest[0], vowels) * comb(rest[1], consonants) * comb(rest[2], blanks)
            means[kept] += ways / comb(sum(rest), drawn) * balance[kept[0] + vowels, kept[1] + consonants]
    return means


@cache
def _splits(size: int) -> list[tuple[int, ...]]:
    """Every way for so many tiles to be vowels, consonants and blanks."""
    return [split for split in product(range(size + 1), repeat=3) if sum(split) == size]


def write_model(values: LeaveValues) -> str:
    kinds, terms = values.kinds, values.terms
    names = list(map(kinds.tiles.shown, kinds.codes))
    model = {
        "bag": dict(zip(names, kinds.bag.tolist(), strict=True)),
        "tiles": dict(zip(names, terms.singles.tolist(), strict=True)),
        "pairs": {name: terms.pairs[place] for name, place in _pairs(names).items()},
        "balance": {name: terms.balance[place] for name, place in _balances().items()},
        "copies": {name: terms.copies[place] for name, place in _copies(names).items()},
        "beside_blanks": dict(zip(names[:-1], terms.beside_blanks.tolist(), strict=True)),
    }
    return json.dumps(model, ensure_ascii=False, indent=2) + "\n"


def read_model(text: str, tiles: TileSet) -> LeaveValues:
    model, names = json.loads(text), {code: tiles.shown(code) for code in tiles.codes + BLANK}
    kinds = Kinds(tiles, {code: int(model["bag"][name]) for code, name in names.items()})
    singles = np.array([float(model["tiles"][name]) for name in names.values()])
    pairs, balance = np.zeros((len(names), len(names))), np.zeros(BALANCES)
    for name, (first, second) in _pairs(list(names.values())).items():
        pairs[first, second] = pairs[second, first] = float(model["pairs"][name])
    for name, place in _balances().items():
        balance[place] = float(model["balance"][name])
    copies, beside_blanks = np.zeros((len(names), RACK_TILES + 1)), np.zeros(len(tiles.codes))
    if "copies" in model:  # older stored models have neither of these two keys
        for name, place in _copies(list(names.values())).items():
            copies[place] = float(model["copies"][name])
        beside_blanks[:] = [float(model["beside_blanks"][names[code]]) for code in tiles.codes]
    terms = Terms(singles, pairs, balance, copies, beside_blanks)
    if not all(np.isfinite(each).all() for each in terms) or kinds.bag.min() < 0:
        raise ValueError("a term is out of range")
    return LeaveValues(kinds, terms)


@lru_cache(maxsize=16)
def read_stored(tile_set: str, model: str) -> LeaveValues | None:
    """The values in a row of `leave_values`, or None if the row is damaged."""
    tiles = read_tiles(tile_set)
    try:
        return read_model(model, tiles) if tiles else None
    except (ValueError, LookupError, TypeError, OverflowError):
        return None


def _pairs(names: list[str]) -> dict[str, tuple[int, int]]:
    places = combinations_with_replacement(range(len(names)), 2)
    return {names[first] + names[second]: (first, second) for first, second in places}


def _copies(names: list[str]) -> dict[str, tuple[int, int]]:
    return {name * copy: (kind, copy) for kind, name in enumerate(names) for copy in range(2, RACK_TILES + 1)}


def _balances() -> dict[str, tuple[int, int]]:
    return {
        f"vowels {vowels}, consonants {consonants}": (vowels, consonants)
        for vowels in range(RACK_TILES + 1)
        for consonants in range(RACK_TILES + 1 - vowels)
    }
