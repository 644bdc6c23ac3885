"""Debian's Polish list, 4.3 million lines, against every tenth line of it."""

import random
import statistics
from collections.abc import Iterator
from functools import partial
from itertools import islice

import wordindex
from wordindex._tiles.tile_files import load_tile_set

from harness import (
    BLANKS,
    DICTIONARIES,
    WORDINDEX,
    Result,
    Workspace,
    cost,
    duration,
    side_by_side,
    time_and_memory,
    timed,
)


def _draw_racks(count: int, blanks: int) -> list[str]:
    """As `baselines.draw_racks`, from the Polish bag."""
    tiles = load_tile_set("polish").definition["tiles"]
    bag, rng = [face for face, tile in tiles.items() for _ in range(tile["count"])], random.Random(blanks)
    drawn = dict.fromkeys("".join(sorted(rng.sample(bag, 7 - blanks))) + "?" * blanks for _ in range(2 * count))
    return list(drawn)[:count]


def measure(space: Workspace) -> Iterator[Result]:
    whole_list, tenth_list = DICTIONARIES / "polish", space.folder / "tenth.txt"
    whole_db, tenth_db = space.folder / "whole.db", space.folder / "tenth.db"
    with whole_list.open("rb") as lines:
        tenth_list.write_bytes(b"".join(islice(lines, 0, None, 10)))
    (tenth_seconds, _), (whole_seconds, peak) = (
        time_and_memory(WORDINDEX, "import", source, "--tiles", "polish", "--db", database)
        for source, database in [(tenth_list, tenth_db), (whole_list, whole_db)]
    )
    with wordindex.connect(whole_db) as whole_index, wordindex.connect(tenth_db) as tenth_index:
        whole, tenth = whole_index.lexicon(), tenth_index.lexicon()
        each = [whole_seconds / len(whole)], [tenth_seconds / len(tenth)]
        yield cost(f"`import`, a word ({len(whole):,} in {whole_seconds:.0f} s)", each, "a tenth", 1.5)
        yield Result("… peak memory", "", "", peak, " MB", 300, True)
        for blanks in range(3):
            times = side_by_side(whole.best, tenth.best, _draw_racks(4000, blanks), 200, compare=False)
            yield cost(f"`best`, 7 tiles, {blanks} of them blanks", times, "a tenth", 2)
        positions = ["empty"]
        for rack in _draw_racks(16, 0):  # a game of the highest scores
            positions += [move.after for move in whole.moves(positions[-1], rack, limit=1)]
        for blanks in range(3):
            asked = zip(positions, _draw_racks(len(positions), blanks), strict=True)
            times = [[timed(partial(whole.moves, *each, limit=limit))[0] for limit in (10, 0)] for each in asked]
            top, every = map(statistics.mean, zip(*times, strict=True))
            yield Result(f"`moves(limit=10)`, {BLANKS[blanks]}", "", f"all moves {duration(every)}", top * 1000, " ms")
    racks = [rack for blanks in range(3) for rack in _draw_racks(10_000, blanks)]
    for work, arguments, given, ceiling in [
        ("`words`, 7 tiles with two blanks", ["words", "aekno??"], "", 300),
        (f"`best -`, {len(racks):,} racks, which loads NumPy", ["best", "-"], "\n".join(racks), 300),
        ("`words`, 15 tiles with two blanks", ["words", "aeioknrstwzmp??"], "", 300),
        ("`moves`, two blanks", ["moves", positions[8], "aekno??"], "", 300),
    ]:
        peak = time_and_memory(WORDINDEX, *arguments, "--db", whole_db, input=given)[1]
        yield Result(f"peak memory of {work}", "", "", peak, " MB", ceiling, True)
