"""Cards and sets. A card is its code: shape, colour, number and shading, as in SP3F."""

from collections.abc import Sequence
from functools import cache
from itertools import product

FEATURES = {
    "shape": {"D": "diamond", "O": "oval", "S": "squiggle"},
    "colour": {"R": "red", "P": "purple", "G": "green"},
    "number": {"1": "one", "2": "two", "3": "three"},
    "shading": {"O": "open", "H": "hatched", "F": "filled"},
}
DECK = ["".join(values) for values in product(*FEATURES.values())]
SETS_IN_DECK = 1080
SMALLEST_DEAL = 3
_NUMBERS = {card: number for number, card in enumerate(DECK)}

Set = tuple[str, str, str]


def third_card(first: str, second: str) -> str:
    """The one card that makes a set with two others: alike where they agree, and different where they differ."""
    return _sets_by_pair()[_NUMBERS[first]][_NUMBERS[second]][2]


@cache
def _sets_by_pair() -> list[list[Set]]:
    """The set that any first and second card make, by their numbers. Deals share these tuples, which saves memory."""
    table = []
    for first in DECK:
        by_feature = [
            [own if other == own else (set(values) - {own, other}).pop() for other in values]
            for own, values in zip(first, FEATURES.values(), strict=True)
        ]
        thirds = map("".join, product(*by_feature))
        table.append([(first, second, third) for second, third in zip(DECK, thirds, strict=True)])
    return table


@cache
def _third_numbers() -> list[bytes]:
    """For each first card, a table for `bytes.translate`: from a second card's number to the third's."""
    return [bytes(_NUMBERS[third] for _, _, third in sets).ljust(256) for sets in _sets_by_pair()]


def find_sets(cards: Sequence[str]) -> list[Set]:
    """Every set among the cards. The sets, and the cards within each, are in the order of the deal.

    Each card is a byte here, so that one `translate` gives the third card for a first card and each later one.
    """
    found, sets, thirds = [], _sets_by_pair(), _third_numbers()
    later = bytes([_NUMBERS[card] for card in cards])
    for first in later[:-2]:
        later = later[1:]
        unmatched = later.translate(None, later.translate(thirds[first]))  # deletes each card that is another's third
        if unmatched != later:
            matched = later.translate(None, unmatched)
            for second in matched:
                if matched.index(second) < matched.index(thirds[first][second]):
                    found.append(sets[first][second])
    return found


def differing_features(cards: Sequence[str]) -> int:
    """A set's kind: the more of its features differ, the harder it is to see."""
    return sum(len(set(values)) > 1 for values in zip(*cards, strict=True))


def cards_key(cards: Sequence[str]) -> str:
    """Text that identifies these cards, whatever their order."""
    return " ".join(sorted(cards))


def describe(card: str) -> str:
    shape, colour, number, shading = (names[value] for value, names in zip(card, FEATURES.values(), strict=True))
    return f"{number} {colour} {shading} {shape}{'' if number == 'one' else 's'}"
