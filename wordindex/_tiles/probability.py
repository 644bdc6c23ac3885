"""How likely a word is to be drawn."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import comb
from typing import Any

from wordindex._deadline import check_deadline
from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet, signature_of

MOST_PROBABILITY_BLANKS = 2


@lru_cache(maxsize=32)
def ways_to_draw(tiles: TileSet) -> dict[str, list[tuple[int, int, int]]]:
    """For each tile and each number of it that a word needs: the ways to draw all, all but one, and all but two."""
    ways = {}
    for code, count in tiles.counts.items():
        exactly = [comb(count, drawn) for drawn in range(MAX_WORD_TILES + 1)]
        ways[code] = list(zip(exactly, [0, *exactly], [0, 0, *exactly], strict=False))
    return ways


def count_draws(ways: Iterable[Any], tiles: TileSet, blanks: int) -> Any:
    """The ways to draw a word, from `ways_to_draw` for each of its different tiles. Given arrays, it counts many."""
    none, one, two = 1, 0, 0  # the ways to draw the tiles seen so far, if blanks stand for none, one or two of them
    for every, but_one, but_two in ways:
        none, one, two = none * every, one * every + none * but_one, two * every + one * but_one + none * but_two
    return none + one * tiles.blanks * (blanks >= 1) + two * comb(tiles.blanks, 2) * (blanks >= 2)


def combinations_counter(tiles: TileSet, blanks: int) -> Callable[[str], int]:
    """A function that counts the ways to draw a word's tiles from a full bag, using up to so many blanks."""
    ways = ways_to_draw(tiles)
    return lambda word: count_draws([ways[code][word.count(code)] for code in set(word)], tiles, blanks)


def sort_by_probability(words: list[str], tiles: TileSet, blanks: int) -> None:
    """Sort by length, then likeliest first, then by alphagram and word. Each sort keeps the order of its ties."""
    combinations = combinations_counter(tiles, blanks)

    def likelihood(word: str) -> int:
        check_deadline()
        return combinations(word)

    words.sort()
    words.sort(key=signature_of)
    words.sort(key=likelihood, reverse=True)
    words.sort(key=len)
