"""Playing Set: why three cards are or are not a set, what comes of each try, and hints."""

import re
from collections.abc import Sequence
from typing import Literal, TypedDict

from wordindex._errors import InputError
from wordindex._results import FrozenResult
from wordindex._set.cards import FEATURES, Set, find_sets, third_card
from wordindex._set.deal_text import read_card
from wordindex._text import counted, listed, quoted

_VERDICTS = {1: "all the same", 2: "two alike and one different", 3: "all different"}


class Feature(TypedDict):
    values: list[str]  # one for each card
    verdict: str
    ok: bool  # whether a set may have these values


class SetCheck(FrozenResult):
    """Why three cards are or are not a set. `third` is the card that would complete the first two."""

    _left_out = ("cards",)

    cards: list[str]
    is_set: bool
    features: dict[str, Feature]
    third: str


def check_set(first: str, second: str, third: str | None = None) -> SetCheck:
    """Explain, feature by feature, whether three cards are a set. Given two, use the card that completes them."""
    cards = [read_card(first), read_card(second)]
    cards.append(third_card(*cards) if third is None else read_card(third))
    if len(set(cards)) < len(cards):
        raise InputError(f"{max(cards, key=cards.count)} is repeated; the deck has each card once")
    features: dict[str, Feature] = {}
    for (feature, names), values in zip(FEATURES.items(), zip(*cards, strict=True), strict=True):
        kinds = len(set(values))
        features[feature] = {
            "values": [names[value] for value in values],
            "verdict": _VERDICTS[kinds],
            "ok": kinds != 2,
        }
    completion = third_card(cards[0], cards[1])
    return SetCheck(cards, cards[2] == completion, features, completion)


MAX_REPLY_LENGTH = 200
USUAL_SETS = 6

Outcome = Literal["set", "wrong", "repeat", "hint"]


class Try(FrozenResult):
    """Three cards that were tried, or those that a hint has shown so far, `seconds` after the start.

    `hinted` marks a set that was found after a hint at it.
    """

    _keys = ("outcome", "cards", "reason", "seconds")

    seconds: float
    outcome: Outcome
    cards: list[str]
    hinted: bool = False

    @property
    def reason(self) -> str | None:
        """Why a wrong try is no set."""
        if self.outcome != "wrong":
            return None
        features = check_set(*self.cards).features.items()
        spoilers = [f"{name} ({', '.join(feature['values'])})" for name, feature in features if not feature["ok"]]
        return f"two alike and one different in {listed(spoilers)}"


class Referee:
    """Judges the tries at one deal, in order, and gives hints."""

    def __init__(self, cards: Sequence[str]) -> None:
        self.sets = find_sets(cards)
        self._unfound = {frozenset(cards): cards for cards in self.sets}
        self._all = set(self._unfound)
        self._shown: dict[Set, int] = {}
        if not self.sets:
            raise InputError("the deal has no set to find")

    def play(self, seconds: float, cards: Sequence[str] | None) -> Try:
        """Judge three cards, or give a hint if `cards` is None."""
        if not self._unfound:
            raise InputError("every set has been found already")
        if cards is None:
            hinted = next(iter(self._unfound.values()))  # hints keep to one set until it is found
            self._shown[hinted] = self._shown.get(hinted, 0) + 1
            return Try(seconds, "hint", list(hinted[: self._shown[hinted]]))
        if found := self._unfound.pop(frozenset(cards), None):
            return Try(seconds, "set", list(cards), found in self._shown)
        return Try(seconds, "repeat" if frozenset(cards) in self._all else "wrong", list(cards))


def read_reply(reply: str, table: Sequence[str]) -> list[str] | Literal["hint", "stop"]:
    if not isinstance(reply, str):
        raise InputError(f"a reply must be text, not {quoted(reply)}")
    if len(reply) > MAX_REPLY_LENGTH:
        raise InputError(f"the line is over the limit of {MAX_REPLY_LENGTH} characters")
    match re.findall(r"[^\s,;]+", reply):
        case [word] if word.lower() == "hint":
            return "hint"
        case [word] if word.lower() == "stop":
            return "stop"
        case [_, _, _] as names:
            return pick_cards(names, table)
    raise InputError(f"{quoted(reply.strip())} is no try: give three cards by number or code, or hint, or stop")


def pick_cards(names: Sequence[object], table: Sequence[str]) -> list[str]:
    """Three cards of the table, each named by its code or its number."""
    if len(names) != 3:
        raise InputError(f"a try is three cards, not {counted(len(names), 'card')}")
    cards = [_card_named(str(name), table) for name in names]
    if absent := [card for card in dict.fromkeys(cards) if card not in table]:
        raise InputError(f"the table has no {listed(absent, 'or')}")
    if len(set(cards)) < len(cards):
        raise InputError(f"{max(cards, key=cards.count)} is repeated; a try is three different cards")
    return cards


def _card_named(name: str, table: Sequence[str]) -> str:
    if not re.fullmatch(r"-?\d{1,9}", name):
        return read_card(name)
    if not 1 <= int(name) <= len(table):
        raise InputError(f"there is no card {int(name)}; the table has 1 to {len(table)}")
    return table[int(name) - 1]
