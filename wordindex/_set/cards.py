"""Cards and sets. A card is its code: shape, colour, number and shading, as in SP3F."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product

FEATURES = {
    "shape": {"D": "diamond", "O": "oval", "S": "squiggle"},
    "colour": {"R": "red", "P": "purple", "G": "green"},
    "number": {"1": "one", "2": "two", "3": "three"},
    "shading": {"O": "open", "H": "hatched", "F": "filled"},
}
DECK = ["".join(values) for values in product(*FEATURES.values())]
SETS_IN_DECK = 1080
SMALLEST_DEAL = 3

Set = tuple[str, str, str]


def third_card(first: str, second: str) -> str:
    """The one card that makes a set with two others: alike where they agree, and different where they differ."""
    return _third_cards()[first][second]


@cache
def _third_cards() -> dict[str, dict[str, str]]:
    """The third card for every first and second. The table grows by one feature at a time."""
    table = {"": {"": ""}}
    for values in FEATURES.values():
        alike_or_different = [three for three in product(values, repeat=3) if len(set(three)) != 2]
        table = {
            first + value: {
                second + other: third + last
                for one, other, last in alike_or_different
                if one == value
                for second, third in thirds.items()
            }
            for first, thirds in table.items()
            for value in values
        }
    return table


def find_sets(cards: Sequence[str]) -> list[Set]:
    """Every set among the cards. The sets, and the cards within each, are in the order of the deal."""
    thirds, dealt, place = _third_cards(), set(cards), cards.index
    return [
        (first, second, third)
        for first, second in combinations(cards[:-1], 2)
        if thirds[first][second] in dealt and place(third := thirds[first][second]) > place(second)
    ]


def differing_features(cards: Sequence[str]) -> int:
    """A set's kind: the more of its features differ, the harder it is to see."""
    return sum(len(set(values)) > 1 for values in zip(*cards, strict=True))


def cards_key(cards: Sequence[str]) -> str:
    """Text that identifies these cards, whatever their order."""
    return " ".join(sorted(cards))


def describe(card: str) -> str:
    shape, colour, number, shading = (names[value] for value, names in zip(card, FEATURES.values(), strict=True))
    return f"{number} {colour} {shading} {shape}{'' if number == 'one' else 's'}"
