"""Putting the words that pass in order. With a limit, only those that could be among the first become strings."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordindex._search.query import Query
from wordindex._search.words import Words, as_strings

# What each order sorts by, from the lowest up. A later key breaks the ties of an earlier one.
KEYS: dict[str, Callable[[Words], list[NDArray[Any]]]] = {
    "alpha": lambda words: [words.spellings()],
    "length": lambda words: [np.full(len(words), words.length), words.spellings()],
    "score": lambda words: [-words.scores(), words.positions()],
    "weight": lambda words: [-words.weights(), words.spellings()],  # no weight is NaN, which sorts last
    "list": lambda words: [words.positions()],
}


def first(query: Query, sort: str, most: int | None = None, reverse: bool = False, offset: int = 0) -> list[str]:
    """The first `most` words, or all, less the first `offset` of them."""

    def in_order(keys: list[NDArray[Any]]) -> NDArray[np.intp]:
        return np.lexsort(keys[::-1])[:: -1 if reverse else 1]

    spellings, keys = [], []
    for words in query.candidates():
        if most and len(words) > most:
            words = words.at(in_order(KEYS[sort](words))[: None if query.confirmations else most])
        words = words.confirmed(query.confirmations, most)
        spellings.append(words.spellings())
        keys.append(KEYS[sort](words))
    if not spellings:
        return []
    order = in_order([np.concatenate(key) for key in zip(*keys, strict=True)])
    return as_strings(np.concatenate(spellings).take(order[offset:most]))


def drawn(query: Query, most: int) -> list[str]:
    """The first `most` words of a fair shuffle, without shuffling them all.

    It draws that many of each length. Then it draws the length for each place, from as many lots as there are words.
    """
    chance, samples, counts = random.SystemRandom(), [], []
    for words in query.candidates():
        if words := words.confirmed(query.confirmations):
            sample = words.at(chance.sample(range(len(words)), min(most, len(words))))
            samples.append(iter(as_strings(sample.spellings())))
            counts.append(len(words))
    total = sum(counts)
    return list(map(next, chance.sample(samples, min(most, total), counts=counts))) if total else []
