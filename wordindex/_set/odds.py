"""What is known about the number of sets in a deal."""

from wordindex._set.cards import DECK, SETS_IN_DECK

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
    """A lower bound on the sets in a deal: taking one card from each leaves no set, and so at most 20 cards."""
    return max(cards - LARGEST_DEAL_WITHOUT_SET, 0)
