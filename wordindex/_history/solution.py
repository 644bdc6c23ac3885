"""From what a user gives to a solved deal that is ready to store."""

from datetime import UTC, datetime

from wordindex._history.results import Deal
from wordindex._set.cards import find_sets
from wordindex._set.deal_text import DealSource, read_deal
from wordindex._text import check_storable
from wordindex._times import Moment, parse_moment
from wordindex._uuids import given_or_new

MAX_LABEL_LENGTH = 1000


def solve(cards: DealSource, label: str | None, when: Moment | None, uuid: object = None) -> Deal:
    label = read_label(label)
    solved_at = datetime.now(UTC).replace(microsecond=0) if when is None else parse_moment(when, "the date")
    titles: list[str] = []
    dealt = read_deal(cards, titles)
    return Deal(None, given_or_new(uuid), solved_at, label, dealt, find_sets(dealt), titles=titles)


def read_label(label: str | None) -> str | None:
    return None if label is None else check_storable(label, "the label", MAX_LABEL_LENGTH) or None
