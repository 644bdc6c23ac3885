"""Leave values as JSON, which is how they ship and how they are stored. docs/leaves.md describes the keys."""

import json
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from wordindex._board.game import RACK_TILES
from wordindex._leaves.model import BALANCES, Kinds, LeaveValues
from wordindex._lexicons.stored_tiles import read_tiles
from wordindex._tiles.tile_set import BLANK, TileSet


def write_model(values: LeaveValues) -> str:
    kinds = values.kinds
    names = list(map(kinds.tiles.shown, kinds.codes))
    model = {
        "bag": dict(zip(names, kinds.bag.tolist(), strict=True)),
        "tiles": dict(zip(names, values.singles.tolist(), strict=True)),
        "pairs": {name: values.pairs[place] for name, place in _pairs(names).items()},
        "balance": {name: values.balance[place] for name, place in _balances().items()},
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
    if not all(np.isfinite(terms).all() for terms in (singles, pairs, balance)) or kinds.bag.min() < 0:
        raise ValueError("a term is out of range")
    return LeaveValues(kinds, singles, pairs, balance)


@lru_cache(maxsize=16)
def read_stored(tile_set: str, model: str) -> LeaveValues | None:
    """From a row of `leave_values`; None if it is damaged."""
    tiles = read_tiles(tile_set)
    try:
        return read_model(model, tiles) if tiles else None
    except (ValueError, LookupError, TypeError, OverflowError):
        return None


def _pairs(names: list[str]) -> dict[str, tuple[int, int]]:
    places = combinations_with_replacement(range(len(names)), 2)
    return {names[first] + names[second]: (first, second) for first, second in places}


def _balances() -> dict[str, tuple[int, int]]:
    return {
        f"vowels {vowels}, consonants {consonants}": (vowels, consonants)
        for vowels in range(RACK_TILES + 1)
        for consonants in range(RACK_TILES + 1 - vowels)
    }
