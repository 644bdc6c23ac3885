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


@cache
def third_card(first: str, second: str) -> str:
    """The one card that makes a set with two others: alike where they agree, and different where they differ."""
    return "".join(
        one if one == other else next(value for value in values if value not in (one, other))
        for one, other, values in zip(first, second, FEATURES.values(), strict=True)
    )


def find_sets(cards: Sequence[str]) -> list[Set]:
    """Every set among the cards. The sets, and the cards within each, are in the order of the deal."""
    places = {card: place for place, card in enumerate(cards)}
    completed = ((first, second, third_card(first, second)) for first, second in combinations(cards, 2))
    return [(first, second, third) for first, second, third in completed if places.get(third, -1) > places[second]]


def differing_features(cards: Sequence[str]) -> int:
    """A set's kind: the more of its features differ, the harder it is to see."""
    return sum(len(set(values)) > 1 for values in zip(*cards, strict=True))


def cards_key(cards: Sequence[str]) -> str:
    """Text that identifies these cards, whatever their order."""
    return " ".join(sorted(cards))


def describe(card: str) -> str:
    shape, colour, number, shading = (names[value] for value, names in zip(card, FEATURES.values(), strict=True))
    return f"{number} {colour} {shading} {shape}{'' if number == 'one' else 's'}"
