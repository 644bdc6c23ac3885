"""Dealing cards, and what is known about the number of sets in a deal."""

import random
from collections.abc import Iterator
from itertools import product

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._set.cards import DECK, FEATURES, SETS_IN_DECK, SMALLEST_DEAL, third_card
from wordindex._text import counted, quoted

USUAL_DEAL = 12
LARGEST_DEAL_WITHOUT_SET = 20

# Of all the deals of 12 cards, how many hold 0, 1, 2 ... 14 sets.
DEALS_BY_SET_COUNT = (
    *(2284535476080, 10266579666720, 18459179294400, 19278240770880, 12746054337120),
    *(5650817178240, 1649199670560, 330527433600, 48500063820, 8323838640),
    *(2091005280, 160729920, 86346000, 21340800, 3032640),
)
ODDS = tuple(deals / sum(DEALS_BY_SET_COUNT) for deals in DEALS_BY_SET_COUNT)

_MOST_SETS = (0, 0, 0, 1, 1, 2, 3, 5, 8, 12, 12, 13, 14)  # by number of cards: arXiv 2501.12565


def sets_on_both_sides(cards: int) -> int:
    """The sets within a deal plus those within the rest of the deck, which depends only on the size of the deal.

    Any other set has two cards on one side and one on the other. So it holds exactly two of the pairs that are split
    between the sides, and counting those pairs counts those sets.
    """
    return SETS_IN_DECK - cards * (len(DECK) - cards) // 2


def possible_set_counts(cards: int) -> range:
    """Bounds on how many sets a deal of this size has. Not every count between them need be possible."""
    rest, both = len(DECK) - cards, sets_on_both_sides(cards)
    return range(max(_fewest(cards), both - _most(rest)), min(_most(cards), both - _fewest(rest)) + 1)


def _most(cards: int) -> int:
    return _MOST_SETS[cards] if cards < len(_MOST_SETS) else cards * ((cards - 1) // 2) // 3


def _fewest(cards: int) -> int:
    """A lower bound on a deal's sets. Taking a card from each set leaves no set, and so at most 20 cards."""
    return max(cards - LARGEST_DEAL_WITHOUT_SET, 0)


# The search is limited in steps, not in seconds, so that a seed gives the same deal on any machine.
_ATTEMPTS = 80
_STEPS_PER_ATTEMPT = 400
_PULL = 12.0  # a swap is this many times as likely for each set that it comes nearer to the wanted count


def deal_cards(cards: int = USUAL_DEAL, *, sets: int | None = None, seed: int | str | None = None) -> list[str]:
    """A random deal, with exactly `sets` sets if that is given. The same seed gives the same deal."""
    return next(endless_deals(cards, sets, seed))


def endless_deals(cards: int, sets: int | None, seed: int | str | None) -> Iterator[list[str]]:
    """One deal after another, each from a whole deck."""
    if not isinstance(cards, int) or not SMALLEST_DEAL <= cards <= len(DECK):
        raise InputError(f"a deal has {SMALLEST_DEAL} to {len(DECK)} cards, not {quoted(cards)}")
    rng = random.Random(None if seed is None else ascii(str(seed)))
    while True:
        yield rng.sample(DECK, cards) if sets is None else _puzzle(cards, sets, rng)


def _puzzle(cards: int, sets: int, rng: random.Random) -> list[str]:
    if not isinstance(sets, int):
        raise InputError(f"the number of sets must be a whole number, not {quoted(repr(sets))}")
    possible = possible_set_counts(cards)
    if sets not in possible:
        bound = f"at least {possible[0]:,}" if sets < possible[0] else f"at most {possible[-1]:,}"
        raise InputError(f"no deal of {cards} cards has {counted(sets, 'set')}: it holds {bound}")
    if 2 * cards > len(DECK):  # it is quicker to search for the cards to leave out; their sets fix the deal's count
        left_out = _search(len(DECK) - cards, sets_on_both_sides(cards) - sets, rng)
        found = None if left_out is None else [card for card in DECK if card not in left_out]
    else:
        found = _search(cards, sets, rng)
    if found is None:
        raise InputError(
            f"gave up looking for {cards} cards with exactly {counted(sets, 'set')}: there may be no such deal; "
            "try another number or seed"
        )
    rng.shuffle(found)
    return found


def _search(size: int, sets: int, rng: random.Random) -> list[str] | None:
    if sets == 0 and USUAL_DEAL < size <= LARGEST_DEAL_WITHOUT_SET:
        return rng.sample(_twenty_without_set(rng), size)
    for _ in range(_ATTEMPTS):
        check_deadline()
        table = _Table(rng.sample(DECK, size))
        for _ in range(_STEPS_PER_ATTEMPT):
            if table.sets == sets:
                return table.cards
            table.take(rng.choice(table.cards))
            spare = [card for card in DECK if card not in table.cards]
            misses = [abs(table.sets + table.completed_by[card] - sets) for card in spare]
            least = min(misses)
            table.put(rng.choices(spare, [_PULL ** (least - miss) for miss in misses])[0])
    return None


class _Table:
    """Cards that keep count of their sets as they come and go."""

    def __init__(self, cards: list[str]) -> None:
        self.cards: list[str] = []
        self.sets = 0
        self.completed_by = dict.fromkeys(DECK, 0)  # for each card, how many pairs on the table it completes
        for card in cards:
            self.put(card)

    def put(self, card: str) -> None:
        self._count(card, 1)
        self.cards.append(card)

    def take(self, card: str) -> None:
        self.cards.remove(card)
        self._count(card, -1)

    def _count(self, card: str, change: int) -> None:
        self.sets += change * self.completed_by[card]
        for other in self.cards:
            self.completed_by[third_card(card, other)] += change


def _twenty_without_set(rng: random.Random) -> list[str]:
    """Twenty cards with no set, the most possible. They are too rare to search for, so they are constructed.

    With each feature's values numbered 0 to 2 at random, they are the zeros of an elliptic quadratic form, modulo 3.
    """
    values = [rng.sample(list(feature), 3) for feature in FEATURES.values()]
    points = [point for point in product(range(3), repeat=4) if any(point)]
    zeros = [(a, b, c, d) for a, b, c, d in points if (a * b + c * c + d * d) % 3 == 0]
    return ["".join(feature[value] for feature, value in zip(values, zero, strict=True)) for zero in zeros]
