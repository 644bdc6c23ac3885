"""Leave values against play by score alone, and the time that learning them takes."""

import os
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import wordindex
from wordindex._board.game_files import choose_game
from wordindex._tiles.tile_files import load_tile_set

from harness import DICTIONARIES, WORDINDEX, Result, Workspace, cost, output_of

_PAIRS = 500
_LISTED_POSITIONS = 15_000
_SAMPLED_GAMES = 12
_RACK = 7
_MOST_SCORELESS_TURNS = 6


def measure(space: Workspace) -> Iterator[Result]:
    if not (enable := os.environ.get("WORDINDEX_ENABLE")):
        print("Not measured: set WORDINDEX_ENABLE to the path of the word list enable1.txt.")
        return
    database = space.folder / "leaves.db"
    with wordindex.connect(database) as index:
        index.import_lexicon(Path(enable), "enable")
        index.import_lexicon(DICTIONARIES / "swedish", "swedish", "swedish", skip_capitalized=True)
    yield _learning(database, "swedish", "wordfeud")
    matches = {
        "Scrabble on ENABLE, shipped values": (database, "enable", "scrabble"),
        "Wordfeud in Swedish, learned values": (database, "swedish", "wordfeud"),
    }
    pools = [ProcessPoolExecutor(mp_context=get_context("spawn")) for _ in matches]
    with pools[0], pools[1]:
        pairs = [
            pool.map(partial(_pair, *match), range(_PAIRS)) for pool, match in zip(pools, matches.values(), strict=True)
        ]
        yield from map(_wins, matches, pairs)


def _learning(database: Path, name: str, game: str) -> Result:
    """Processor time, summed over all cores, so that more cores do not flatter it."""
    before = os.times()
    output_of(*WORDINDEX, "leaves", "learn", "--db", database, "--lexicon", name, "--game", game, "--seed", 1)
    after = os.times()
    learning = after.children_user + after.children_system - before.children_user - before.children_system

    lexicon, positions = _lexicon(database, name), []
    for seed in range(_SAMPLED_GAMES):
        _play(lexicon, game, seed, ["score", "score"], positions)
    started = time.process_time()
    for position, rack in positions:
        lexicon.moves(position, rack, game=game, limit=0)
    listing = (time.process_time() - started) / len(positions) * _LISTED_POSITIONS
    rival = f"all moves of {_LISTED_POSITIONS:,} positions, scaled from {len(positions)},"
    return cost("`leaves learn` for Wordfeud in Swedish, processor time", ([learning], [listing]), rival, 1)


def _wins(work: str, pairs: Iterable[list[int]]) -> Result:
    leads = [lead for pair in pairs for lead in pair]
    won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    ours = f"wins {won}, and leads by {statistics.mean(leads):.0f} points a game"
    return Result(work, ours, f"score alone wins {lost}", 100 * won / len(leads), f"% of {len(leads):,} games", 64)


@cache
def _lexicon(database: Path, name: str) -> wordindex.Lexicon:
    return wordindex.connect(database).lexicon(name)


def _pair(database: Path, name: str, game: str, seed: int) -> list[int]:
    """Equity's lead in two games with the same bag: as the first player, and as the second."""
    play = partial(_play, _lexicon(database, name), game, seed)
    return [play(["equity", "score"], []), -play(["score", "equity"], [])]


def _play(lexicon: wordindex.Lexicon, game: str, seed: int, sorts: list[str], seen: list[tuple[str, str]]) -> int:
    """The first player's lead. Each position and rack is added to `seen`. Tiles must be of one letter."""
    tiles = load_tile_set(lexicon.tiles)
    rules, shuffler = choose_game(tiles, game), random.Random(seed)
    bag = [tiles.shown(code) for code in Counter(rules.bag).elements()]
    shuffler.shuffle(bag)

    def filled(leave: str) -> str:
        return leave + "".join(bag.pop() for _ in range(min(_RACK - len(leave), len(bag))))

    racks, scores, position, player, scoreless = [filled(""), filled("")], [0, 0], "empty", 0, 0
    while all(racks) and scoreless < _MOST_SCORELESS_TURNS:
        rack = racks[player]
        seen.append((position, rack))
        move = next(iter(lexicon.moves(position, rack, game=game, limit=1, sort=sorts[player])), None)
        if move and move.kind == "play":
            position, racks[player] = move.after, filled(move.leave)
            scores[player] += move.score
        elif len(bag) >= _RACK:  # a player with no move changes the whole rack
            racks[player] = filled(move.leave if move else "")
            for tile in move.played if move else rack:
                bag.insert(shuffler.randint(0, len(bag)), tile)
        scoreless = 0 if move and move.score else scoreless + 1
        player = 1 - player

    left = [sum(rules.points[tiles.code_of.get(tile, tile)] for tile in rack) for rack in racks]
    return scores[0] - scores[1] + (left[1] - left[0]) * (1 if all(racks) else 2)  # going out also gains them
