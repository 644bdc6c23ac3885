"""A move's equity is its score plus the worth of its leave. Each leave of a rack has a number, for NumPy.

The rack is sorted, with blanks last, and a number has a bit for each tile that is used. Of equal tiles the first are
used, so each part has one number: from AEE?, 0b0011 uses A and E and leaves E?, and 0b0101 never occurs.

Worths are whole hundredths of a point. So sums are exact, and moves that tie in print also tie in the ranking.
"""

from dataclasses import replace
from typing import Any

from wordindex._board import rules
from wordindex._board.game import LAST_TURN
from wordindex._board.move import HUNDREDTHS, Situation
from wordindex._board.unseen import is_bag_empty, unseen_tiles
from wordindex._leaves.model import LeaveValues
from wordindex._leaves.values import required_values, values_for
from wordindex._lexicons.snapshot import Snapshot


def sorted_rack(rack: str) -> str:
    return rules.leave(rack, "")


def leaves_by_number(rack: str) -> dict[int, str]:
    """The leave that goes with each number. Number 0 uses no tile, and so leaves the whole rack."""
    rack = sorted_rack(rack)
    leaves = {0: ""}
    for tile in dict.fromkeys(rack):
        first, held = rack.index(tile), rack.count(tile)
        choices = [((1 << used) - 1 << first, tile * (held - used)) for used in range(held + 1)]
        leaves = {number | bits: leave + kept for number, leave in leaves.items() for bits, kept in choices}
    return leaves


def with_equity(lexicon: Snapshot, situation: Situation, is_required: bool = False) -> Situation:
    """The situation with its `worths`, if the lexicon has leave values for the game. Its moves then have an equity."""
    values = (required_values if is_required else values_for)(lexicon, situation.game)
    return situation if values is None else replace(situation, worths=_LazyWorths(situation, values))


def _worths(situation: Situation, values: LeaveValues) -> dict[str, int]:
    """What each leave of the rack adds to a score."""
    leaves, unseen = list(leaves_by_number(situation.rack).values()), unseen_tiles(situation)
    if unseen is not None and is_bag_empty(unseen):
        if situation.game.ending == LAST_TURN:
            return dict.fromkeys(leaves, 0)
        points = situation.game.points
        going_out = 2 * sum(points[tile] * count for tile, count in unseen.items())
        return {
            leave: HUNDREDTHS * (-2 * sum(map(points.__getitem__, leave)) if leave else going_out) for leave in leaves
        }
    worths = (values.values(leaves) * HUNDREDTHS).round().astype(int).tolist()
    return dict(zip(leaves, worths, strict=True)) | {"": 0}


class _LazyWorths(dict[str, int]):
    """Fills itself at the first look-up, since most moves that are ranked by score are never asked their equity."""

    def __init__(self, situation: Situation, values: LeaveValues) -> None:
        self._sources = situation, values

    def __missing__(self, leave: str) -> int:
        self.update(worths := _worths(*self._sources))
        return worths[leave]

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled move holds plain numbers, so it does not depend on the form of the model."""
        return dict, (_worths(*self._sources),)
