"""How likely a word is to be drawn."""

from collections.abc import Callable
from math import comb

from wordindex._deadline import check_deadline
from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet, signature_of

MOST_PROBABILITY_BLANKS = 2


def combinations_counter(tiles: TileSet, blanks: int) -> Callable[[str], int]:
    """A function that counts the ways to draw a word's tiles from a full bag, using up to so many blanks."""
    weights = [comb(tiles.blanks, used) if used <= blanks else 0 for used in range(MOST_PROBABILITY_BLANKS + 1)]
    ways = {code: [0, *(comb(count, k) for k in range(MAX_WORD_TILES + 1))] for code, count in tiles.counts.items()}

    def combinations(word: str) -> int:
        # The ways to draw the tiles seen so far, if blanks stand for none, one or two of them. For a word with two Es,
        # `every` is the ways to draw both from the bag, `but_one` to draw one, and `but_two` to draw neither.
        none, one, two = 1, 0, 0
        for code in set(word):
            needed = word.count(code)
            but_two, but_one, every = ways[code][needed - 1 : needed + 2]
            none, one, two = none * every, one * every + none * but_one, two * every + one * but_one + none * but_two
        return none * weights[0] + one * weights[1] + two * weights[2]

    return combinations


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
