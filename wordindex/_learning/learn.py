"""`leaves learn`: play, fit, and then store the values in one transaction."""

import secrets
from contextlib import closing
from typing import Any

from sqlalchemy import Connection

from wordindex._board.game import RACK_TILES
from wordindex._board.game_files import GameChoice, choose_game
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._learning.regression import fit_values
from wordindex._learning.self_play import Job, Sample, bag_to_draw_from, cores, played_games
from wordindex._leaves.model import Kinds
from wordindex._leaves.stored import store_values
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._progress import Progress
from wordindex._text import counted, quoted

USUAL_POSITIONS = 10_000
MAX_POSITIONS = 200_000  # bounds the memory
_POSITIONS_PER_WORKER = 100  # with fewer, a worker takes longer to start than to play
_SHARE_OF_PLAY = 0.95  # of the time; the rest is the fit


def learn(handle: Handle, game: GameChoice, positions: int | None, seed: int | str | None) -> dict[str, Any]:
    """Returns what was done, for the command's summary."""
    positions = USUAL_POSITIONS if positions is None else positions
    if type(positions) is not int or not 1 <= positions <= MAX_POSITIONS:
        raise InputError(f"positions must be a whole number from 1 to {MAX_POSITIONS:,}, not {quoted(positions)}")
    if not isinstance(seed, int | str | None):
        raise InputError(f"the seed must be a whole number or text, not {quoted(seed)}")
    handle.database.require_writable()

    tiles = handle.latest().tiles
    played = choose_game(tiles, choose_game(tiles, game).leaves_of)
    kinds = Kinds(tiles, bag_to_draw_from(tiles, played))
    if (size := int(kinds.bag.sum())) < 2 * RACK_TILES:
        raise InputError(f"the bag has {counted(size, 'tile')}, and two players need {2 * RACK_TILES}")
    seed = str(secrets.randbelow(10**9) if seed is None else seed)
    job = Job(handle.database.location, handle.name, tiles, played, seed)

    task = f"Learning leave values for {played.name}"
    values = fit_values(kinds, _samples(job, positions, task, handle.progress))

    def store(lexicon: Snapshot, connection: Connection) -> None:
        job.check_tiles(lexicon)
        store_values(connection, lexicon.name, played.name, values)

    handle.write(store)
    handle.progress(task, 1.0)
    return {"lexicon": handle.name, "game": played.name, "positions": positions, "seed": seed}


def _samples(job: Job, positions: int, task: str, progress: Progress) -> list[Sample]:
    samples: list[Sample] = []
    progress(task, 0.0)
    with closing(played_games(job, min(cores(), positions // _POSITIONS_PER_WORKER + 1))) as played:
        while len(samples) < positions:
            check_deadline()
            samples += next(played)
            progress(task, _SHARE_OF_PLAY * min(len(samples) / positions, 1))
    return samples[:positions]
