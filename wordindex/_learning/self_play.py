"""Games played for score alone, in a process for each core, to see what racks can do on real boards.

A worker sends each game's samples until it is stopped. If its parent dies, sending fails, so it never plays on alone.

Games are numbered, each has a seed of its own, and they are read in order. So the number of workers changes nothing.
"""

import os
from collections import Counter
from collections.abc import Generator
from contextlib import ExitStack
from itertools import count, cycle
from random import Random
from typing import NamedTuple, cast

from wordindex._board.game import RACK_TILES, Game
from wordindex._board.move import Situation
from wordindex._board.position import Position
from wordindex._board.unseen import seen_tiles
from wordindex._errors import StorageError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot, find_snapshot
from wordindex._moves.finder import best_score_by_leave
from wordindex._processes import ChildEndedError, ChildPython, to_parent
from wordindex._progress import silent
from wordindex._storage.location import locate
from wordindex._tiles.tile_set import BLANK, TileSet

_ENDGAME_TILES = 3 * RACK_TILES  # with so few off the board, a leave may not be filled again
_MOST_IDLE_TURNS = 6  # in a row, as in the rules
_TURNS_PER_RARE_RACK = 3
_SHARE_WITH_BLANKS = 0.4  # of the rare racks; the others have many copies of a letter
_MANY_BLANKS = (2, 2, 2, 3, 4)  # one of these is chosen, and cut down to what the bag has
_MANY_COPIES = (3, 4, 4, 5, 6)


class Sample(NamedTuple):
    """What one rack could do on one position."""

    rack: str
    scores: dict[str, int]  # the highest for each leave that a play keeps


def bag_to_draw_from(tiles: TileSet, game: Game) -> dict[str, int]:
    """The game's bag or, if that is not known, the tile set's."""
    return game.bag or tiles.counts | {BLANK: tiles.blanks}


def play_game(lexicon: Snapshot, game: Game, seed: str) -> list[Sample]:
    """Each turn has a fresh rack from the tiles that are off the board, so that good and bad racks are both seen.

    Some turns try a rare rack as well. Its move is not made, so that the boards stay like those of real games.
    """
    random, bag = Random(seed), Counter(bag_to_draw_from(lexicon.tiles, game))
    position, off_board, turns, idle_turns = Position.empty(game), bag, 0, 0
    samples: list[Sample] = []
    while not samples or (off_board.total() > _ENDGAME_TILES and idle_turns < _MOST_IDLE_TURNS):
        rack = "".join(random.sample(sorted(off_board.elements()), RACK_TILES))
        scores, after = best_score_by_leave(lexicon, Situation(game, lexicon.tiles, position, rack))
        samples.append(Sample(rack, scores))
        turns += 1
        if turns % _TURNS_PER_RARE_RACK == 0:
            rare = rare_rack(bag, random)
            scores, _ = best_score_by_leave(lexicon, Situation(game, lexicon.tiles, position, rare))
            samples.append(Sample(rare, scores))
        idle_turns = 0 if after else idle_turns + 1
        position = after or position
        off_board = bag - seen_tiles(Situation(game, lexicon.tiles, position, ""))
    return samples


def rare_rack(bag: Counter[str], random: Random) -> str:
    """A rack with several blanks or many copies of a letter. Fair draws give too few of these to learn from."""
    tiles = sorted(bag.elements())
    if random.random() < _SHARE_WITH_BLANKS:
        tile, copies = BLANK, random.choice(_MANY_BLANKS)
    else:
        tile = random.choice([each for each in tiles if bag[each] >= min(_MANY_COPIES)] or tiles)
        copies = random.choice(_MANY_COPIES)
    held = tile * min(copies, bag[tile])
    return held + "".join(random.sample(sorted((bag - Counter(held)).elements()), RACK_TILES - len(held)))


class Job(NamedTuple):
    location: str
    lexicon: str
    tiles: TileSet
    game: Game
    seed: str

    def check_tiles(self, lexicon: Snapshot) -> None:
        if not lexicon.tiles.plays_like(self.tiles):
            raise StorageError(f"{self.lexicon} was given another tile set meanwhile, so no values were stored")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def played_games(job: Job, workers: int) -> Generator[list[Sample], None, None]:
    """The samples of game 0, game 1 and so on, without end. Close it to stop the workers."""
    with ExitStack() as stack:
        children = [
            stack.enter_context(ChildPython(_work, job, first, workers, OPENBLAS_NUM_THREADS="1"))  # a core each
            for first in range(workers)
        ]
        try:
            yield from map(ChildPython.receive, cycle(children))
        except ChildEndedError:
            raise StorageError("a process that was playing games has died, so no values were stored") from None


def _work(job: Job, first: int, step: int) -> None:
    def play(lexicon: Snapshot, number: int) -> list[Sample]:
        job.check_tiles(lexicon)
        return play_game(lexicon, job.game, f"{job.seed} {number}")

    database = locate(job.location, read_only=True)
    handle = Handle(database, job.lexicon, lambda name: cast(Snapshot, find_snapshot(database, name)), silent, None)
    for number in count(first, step):
        to_parent(handle.run(play, number))
