"""Why three cards are, or are not, a set."""

from dataclasses import dataclass
from typing import Any

from wordindex._errors import InputError
from wordindex._set.cards import FEATURES, third_card
from wordindex._set.deal_text import read_card

_VERDICTS = {1: "all the same", 2: "two alike and one different", 3: "all different"}


@dataclass(frozen=True)
class SetCheck:
    """`features` gives each feature's three `values`, its `verdict`, and whether that is `ok` for a set.

    `third` is the card that would complete the first two.
    """

    cards: list[str]
    is_set: bool
    features: dict[str, dict[str, Any]]
    third: str

    def as_dict(self) -> dict[str, Any]:
        return {"is_set": self.is_set, "features": self.features, "third": self.third}


def check_set(first: str, second: str, third: str | None = None) -> SetCheck:
    """Explain, feature by feature, whether three cards are a set. Given two, use the card that completes them."""
    cards = [read_card(first), read_card(second)]
    cards.append(third_card(*cards) if third is None else read_card(third))
    if len(set(cards)) < len(cards):
        raise InputError(f"{max(cards, key=cards.count)} is repeated; the deck has each card once")
    features = {}
    for (feature, names), values in zip(FEATURES.items(), zip(*cards, strict=True), strict=True):
        kinds = len(set(values))
        features[feature] = {
            "values": [names[value] for value in values],
            "verdict": _VERDICTS[kinds],
            "ok": kinds != 2,
        }
    completion = third_card(cards[0], cards[1])
    return SetCheck(cards, cards[2] == completion, features, completion)
