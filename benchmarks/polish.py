"""Debian's Polish list, 4.3 million lines, against every tenth line of it."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import wordindex

from harness import (
    BLANKS,
    DICTIONARIES,
    WORDINDEX,
    Result,
    Workspace,
    cost,
    on_page,
    side_by_side,
    time_and_memory,
    worst,
)


def _draw_racks(lexicon: wordindex.Lexicon, count: int, blanks: int) -> list[str]:
    """As `baselines.draw_racks`, from the Polish bag."""
    bag = [tile for tile in Counter(lexicon.unseen("empty")).elements() if tile != "?"]
    rng = random.Random(blanks)
    drawn = dict.fromkeys("".join(sorted(rng.sample(bag, 7 - blanks))) + "?" * blanks for _ in range(2 * count))
    return list(drawn)[:count]


def measure(space: Workspace) -> Iterator[Result]:
    whole_list, tenth_list = space.folder / "whole.txt", space.folder / "tenth.txt"
    whole_db, tenth_db = space.folder / "whole.db", space.folder / "tenth.db"
    for file, step in [(whole_list, 1), (tenth_list, 10)]:
        with (DICTIONARIES / "polish").open("rb") as lines:
            file.write_bytes(b"".join(islice(lines, 0, None, step * (200 if space.is_quick else 1))))
    (tenth_seconds, _), (whole_seconds, peak) = (
        time_and_memory(*WORDINDEX, "import", source, "--tiles", "polish", "--db", database)
        for source, database in [(tenth_list, tenth_db), (whole_list, whole_db)]
    )
    with wordindex.connect(whole_db) as whole_index, wordindex.connect(tenth_db) as tenth_index:
        whole, tenth = whole_index.lexicon(), tenth_index.lexicon()
        each = [whole_seconds / len(whole)], [tenth_seconds / len(tenth)]
        yield on_page(cost(f"`import`, each of {len(whole):,} words", each, "a tenth", 1.5))
        results = []
        for blanks in range(3):
            racks = _draw_racks(whole, space.count(4000), blanks)
            times = side_by_side(whole.best, tenth.best, racks, 200, compare=False)
            results.append(cost(f"`best`, {BLANKS[blanks]}", times, "a tenth", 2))
        yield from results
        yield on_page(worst(results, "7 tiles"))
        position = "empty"
        for rack in _draw_racks(whole, 8, 0):  # a game of the highest scores
            position = next((move.after for move in whole.moves(position, rack, limit=1)), position)
        racks = [rack for blanks in range(3) for rack in _draw_racks(whole, space.count(10_000), blanks)]
    peaks = {"`import`": peak}
    for work, arguments, given in [
        ("`words`, 7 tiles, two blanks", ["words", "aekno??"], ""),
        ("`words`, 15 tiles, two blanks", ["words", "aeioknrstwzmp??"], ""),
        (f"`best -`, {len(racks):,} racks", ["best", "-"], "\n".join(racks)),
        ("`moves`, two blanks", ["moves", position, "aekno??"], ""),
    ]:
        peaks[work] = time_and_memory(*WORDINDEX, *arguments, "--db", whole_db, input=given)[1]
    results = [Result(work, "", "", peak, " MB", 300, True) for work, peak in peaks.items()]
    yield from results
    yield on_page(worst(results, f"{len(results)} peaks of memory"))
