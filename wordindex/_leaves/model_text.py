"""Leave values as JSON, which is how they ship and how they are stored. docs/leaves.md describes the keys."""

import json
from itertools import combinations_with_replacement

import numpy as np

from wordindex._board.game import RACK_TILES
from wordindex._leaves.model import BALANCES, Kinds, LeaveValues
from wordindex._tiles.tile_set import TileSet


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
    """Raises ValueError if the text is not a whole model for these tiles."""
    codes = Kinds(tiles, {}).codes
    names = list(map(tiles.shown, codes))
    pairs, balance = np.zeros((len(names), len(names))), np.zeros(BALANCES)
    try:
        model = json.loads(text)
        kinds = Kinds(tiles, {code: int(model["bag"][name]) for code, name in zip(codes, names, strict=True)})
        singles = np.array([float(model["tiles"][name]) for name in names])
        for name, (first, second) in _pairs(names).items():
            pairs[first, second] = pairs[second, first] = float(model["pairs"][name])
        for name, place in _balances().items():
            balance[place] = float(model["balance"][name])
    except (LookupError, TypeError, OverflowError) as fault:
        raise ValueError(f"a term is missing or is no number: {fault}") from None
    if not all(np.isfinite(terms).all() for terms in (singles, pairs, balance)) or kinds.bag.min() < 0:
        raise ValueError("a term is out of range")
    return LeaveValues(kinds, singles, pairs, balance)


def _pairs(names: list[str]) -> dict[str, tuple[int, int]]:
    places = combinations_with_replacement(range(len(names)), 2)
    return {names[first] + names[second]: (first, second) for first, second in places}


def _balances() -> dict[str, tuple[int, int]]:
    return {
        f"vowels {vowels}, consonants {consonants}": (vowels, consonants)
        for vowels in range(RACK_TILES + 1)
        for consonants in range(RACK_TILES + 1 - vowels)
    }
