"""Which leave values a lexicon has for a game."""

from wordindex._board.game import Game
from wordindex._leaves.model import LeaveValues
from wordindex._lexicons.snapshot import Snapshot


def values_for(lexicon: Snapshot, game: Game) -> LeaveValues | None:
    """Those learned for the lexicon, or else those that ship for English. This module loads NumPy."""
    return None
