"""What the history returns, and solving a deal so that it is ready to store."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from wordindex._set.cards import find_sets
from wordindex._set.deal_text import DealSource, read_deal
from wordindex._set.dealer import ODDS
from wordindex._text import check_storable
from wordindex._times import Moment, parse_moment
from wordindex._uuids import given_or_new


@dataclass(frozen=True)
class Deal:
    """A solved deal. `id` is None if it was not stored.

    Only `Index.solve` sets the last two: `earlier_id`, the latest deal that had the same cards in any order, and
    `titles`, the lines above the cards that were read as titles.
    """

    id: int | None
    uuid: str
    solved_at: datetime
    label: str | None
    cards: list[str]
    sets: list[tuple[str, str, str]]
    earlier_id: int | None = field(default=None, compare=False)
    titles: list[str] = field(default_factory=list, compare=False)

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "uuid": self.uuid,
            "solved_at": self.solved_at.isoformat().replace("+00:00", "Z"),
            "label": self.label,
            "cards": list(self.cards),
            "sets": list(map(list, self.sets)),
        }


@dataclass(frozen=True)
class Stats:
    """`histogram` maps a number of sets to how many deals have it. Deals with the same cards count once.

    The exact `odds` of 0 to 14 sets hold for 12 cards, so `histogram_of_twelve` counts only such deals.
    """

    deals: int
    mean_sets: float | None
    histogram: dict[int, int]
    histogram_of_twelve: dict[int, int]
    odds: tuple[float, ...] = ODDS

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


MAX_LABEL_LENGTH = 1000


def solve(cards: DealSource, label: str | None, when: Moment | None, uuid: object = None) -> Deal:
    label = read_label(label)
    solved_at = datetime.now(UTC).replace(microsecond=0) if when is None else parse_moment(when, "the date")
    titles: list[str] = []
    dealt = read_deal(cards, titles)
    return Deal(None, given_or_new(uuid), solved_at, label, dealt, find_sets(dealt), titles=titles)


def read_label(label: str | None) -> str | None:
    return None if label is None else check_storable(label, "the label", MAX_LABEL_LENGTH) or None
