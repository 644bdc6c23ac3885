"""The tiles that a player cannot see: those in the bag, and those on the opponent's rack."""

from collections import Counter

from wordindex._board.game import LATE_BAG, RACK_TILES
from wordindex._board.move import Situation
from wordindex._board.position import EMPTY
from wordindex._tiles.tile_set import BLANK


def unseen_tiles(situation: Situation) -> dict[str, int] | None:
    """The game's bag less the board and the rack, in alphabet order with blanks last. None if the bag is unknown."""
    bag = situation.game.bag
    if bag is None:
        return None
    left = Counter(bag) - seen_tiles(situation)
    return {tile: left[tile] for tile in situation.tiles.codes + BLANK if left[tile]}


def surplus_tiles(situation: Situation) -> dict[str, tuple[int, int]]:
    """Each tile that is seen more often than the game has it, with both counts."""
    bag, seen = situation.game.bag, seen_tiles(situation)
    if bag is None:
        return {}
    counts = {tile: (seen[tile], bag.get(tile, 0)) for tile in situation.tiles.codes + BLANK}
    return {tile: (count, most) for tile, (count, most) in counts.items() if count > most}


def seen_tiles(situation: Situation) -> Counter[str]:
    """The tiles on the board and on the rack. A blank counts as a blank, whatever it stands for."""
    position = situation.position
    seen = Counter("".join(position.rows).replace(EMPTY, "") + situation.rack + BLANK * len(position.blanks))
    seen.subtract(position.rows[row][column] for row, column in position.blanks)
    return seen


def is_bag_empty(unseen: dict[str, int]) -> bool:
    return sum(unseen.values()) <= RACK_TILES


def is_late(situation: Situation, players: int = 2) -> bool:
    """Whether the bag is so low that the best move depends on the turns to come. With an unknown bag it never is."""
    size, on_board = situation.game.bag_size, len("".join(situation.position.rows).replace(EMPTY, ""))
    return size is not None and size - on_board - players * RACK_TILES <= LATE_BAG


def most_exchanged(situation: Situation) -> int:
    """How many tiles may be given back: no more than the bag has, and none if it is too low. An unknown bag is full."""
    unseen = unseen_tiles(situation)
    if unseen is None:
        return RACK_TILES
    in_bag = sum(unseen.values()) - RACK_TILES  # the opponent holds the rest
    return min(in_bag, RACK_TILES) if in_bag >= situation.game.least_bag_to_exchange else 0
