"""What the history returns. `solve` makes a `Deal` that is ready to store."""

from dataclasses import field
from datetime import UTC, datetime

from wordindex._results import FrozenResult
from wordindex._set.cards import find_sets
from wordindex._set.deal_text import DealSource, read_deal
from wordindex._set.dealer import ODDS
from wordindex._text import check_storable
from wordindex._times import Moment, parse_moment
from wordindex._uuids import given_or_new


class Deal(FrozenResult):
    """A solved deal. `id` is None if it was not stored.

    `earlier_id` is the latest deal that had the same cards, in any order. `titles` are the lines above the cards that
    were skipped as titles. Only `Index.solve` sets these two.
    """

    _left_out = ("earlier_id", "titles")

    id: int | None
    uuid: str
    solved_at: datetime
    label: str | None
    cards: list[str]
    sets: list[tuple[str, str, str]]
    earlier_id: int | None = field(default=None, compare=False)
    titles: list[str] = field(default_factory=list, compare=False)


class Stats(FrozenResult):
    """`histogram` maps a number of sets to how many deals have it. Deals with the same cards count once.

    `odds` gives the exact chances that 12 cards have 0 to 14 sets. To compare with those, `histogram_of_twelve` counts
    only the deals of 12 cards.
    """

    deals: int
    mean_sets: float | None
    histogram: dict[int, int]
    histogram_of_twelve: dict[int, int]
    odds: tuple[float, ...] = ODDS


MAX_LABEL_LENGTH = 1000


def solve(cards: DealSource, label: str | None, when: Moment | None, uuid: object = None) -> Deal:
    label = read_label(label)
    solved_at = read_date(when) or this_second()
    titles: list[str] = []
    dealt = read_deal(cards, titles)
    return Deal(None, given_or_new(uuid), solved_at, label, dealt, find_sets(dealt), titles=titles)


def this_second() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def read_date(when: Moment | None) -> datetime | None:
    return None if when is None else parse_moment(when, "the date")


def read_label(label: str | None) -> str | None:
    return None if label is None else check_storable(label, "the label", MAX_LABEL_LENGTH) or None
