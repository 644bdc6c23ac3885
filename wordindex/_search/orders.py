"""Putting the words that pass in order. With a limit, only those that could be among the first become strings."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordindex._search.query import Query
from wordindex._search.ranks import ranks_in
from wordindex._search.words import Words, as_strings
from wordindex._tiles.probability import sort_by_probability

# What each order sorts by, from the lowest up. A later key breaks the ties of an earlier one.
KEYS: dict[str, Callable[[Words, Query], list[NDArray[Any]]]] = {
    "alpha": lambda words, _: [words.spellings()],
    "length": lambda words, _: [np.full(len(words), words.length), words.spellings()],
    "probability": lambda words, query: [np.full(len(words), words.length), _likeliest_first(words, query)],
    "score": lambda words, _: [-words.scores(), words.positions()],
    "weight": lambda words, _: [-words.weights(), words.spellings()],  # no weight is NaN, which sorts last
    "list": lambda words, _: [words.positions()],
}
_SHORTEST_FIRST = ("length", "probability")
_SHARE_WORTH_RANKING = 0.2  # NumPy ranks all the words of a length in the time that Python takes for this share


def _likeliest_first(words: Words, query: Query) -> NDArray[Any]:
    if words.share() >= _SHARE_WORTH_RANKING:
        return words.column(partial(ranks_in, blanks=query.probability_blanks))
    ordered = list(words)
    sort_by_probability(ordered, query.lexicon.tiles, query.probability_blanks)
    places = {word: place for place, word in enumerate(ordered)}
    return np.array([places[word] for word in words], np.intp)


def first(query: Query, sort: str, most: int | None = None, reverse: bool = False, offset: int = 0) -> list[str]:
    """The first `most` words, or all, less the first `offset` of them."""

    def in_order(keys: list[NDArray[Any]]) -> NDArray[np.intp]:
        return np.lexsort(keys[::-1])[:: -1 if reverse else 1]

    spellings, keys = [], []
    for words in query.candidates():
        if most and len(words) > most:
            words = words.at(in_order(KEYS[sort](words, query))[: None if query.confirmations else most])
        words = words.confirmed(query.confirmations, most)
        spellings.append(words.spellings())
        keys.append(KEYS[sort](words, query))
        if most and sort in _SHORTEST_FIRST and not reverse and sum(map(len, spellings)) >= most:
            break
    if not spellings:
        return []
    order = in_order([np.concatenate(key) for key in zip(*keys, strict=True)])
    return as_strings(np.concatenate(spellings).take(order[offset:most]))


def in_first_families(words: Words, query: Query, sort: str | None, most: int, reverse: bool) -> NDArray[np.bool_]:
    """Which words are in the first `most` families. A family goes by its first word, or with no `sort` by signature."""
    if len(words) <= most:
        return np.ones(len(words), np.bool_)
    order = np.arange(len(words)) if sort is None else np.lexsort(KEYS[sort](words, query)[::-1])
    _, firsts, families = np.unique(words.signatures().take(order), return_index=True, return_inverse=True)
    ranked = np.arange(len(firsts)) if sort is None else firsts.argsort()
    passes = np.empty(len(words), np.bool_)
    passes[order] = np.isin(families, ranked[:: -1 if reverse else 1][:most])
    return passes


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
