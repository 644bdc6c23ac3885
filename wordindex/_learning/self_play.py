"""Games played for score alone, to see what random racks can do on real positions."""

from collections import Counter
from random import Random
from typing import NamedTuple

from wordindex._board.game import RACK_TILES, Game
from wordindex._board.move import Situation
from wordindex._board.position import Position
from wordindex._board.unseen import seen_tiles
from wordindex._lexicons.snapshot import Snapshot
from wordindex._moves.finder import best_score_by_leave
from wordindex._tiles.tile_set import BLANK, TileSet

_ENDGAME_TILES = 3 * RACK_TILES  # with so few off the board, a leave may not be filled again
_MOST_IDLE_TURNS = 6  # in a row, as in the rules


class Sample(NamedTuple):
    """What one rack could do on one position."""

    rack: str
    scores: dict[str, int]  # the highest for each leave that a play keeps


def bag_to_draw_from(tiles: TileSet, game: Game) -> dict[str, int]:
    """The tile set's own stands in for a bag that is not known."""
    return game.bag or tiles.counts | {BLANK: tiles.blanks}


def play_game(lexicon: Snapshot, game: Game, seed: str) -> list[Sample]:
    """Each turn has a fresh rack from the tiles that are off the board, so that good and bad racks are both seen."""
    random, bag = Random(seed), Counter(bag_to_draw_from(lexicon.tiles, game))
    position, off_board, idle_turns = Position.empty(game), bag, 0
    samples: list[Sample] = []
    while not samples or (off_board.total() > _ENDGAME_TILES and idle_turns < _MOST_IDLE_TURNS):
        rack = "".join(random.sample(sorted(off_board.elements()), RACK_TILES))
        scores, after = best_score_by_leave(lexicon, Situation(game, lexicon.tiles, position, rack))
        samples.append(Sample(rack, scores))
        idle_turns = 0 if after else idle_turns + 1
        position = after or position
        off_board = bag - seen_tiles(Situation(game, lexicon.tiles, position, ""))
    return samples
