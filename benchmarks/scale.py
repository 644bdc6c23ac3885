"""Debian's Polish list, 4.3 million lines, against every tenth line of it and against the last release."""

import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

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
    speed,
    time_and_memory,
    timed,
)
from pin_release import unpack

_RELEASE = "2c74d59"
# A program that reads lines such as "best kot?", and prints each query's time and a checksum of its plays.
_ASKER = """
import sys, time, zlib, wordindex
lexicon = wordindex.connect(sys.argv[1]).lexicon()
for line in sys.stdin:
    method, rack = line.split()
    started = time.perf_counter()
    found = lexicon.words(rack) if method == "words" else filter(None, [lexicon.best(rack)])
    plays = [(play.word, play.score) for play in found]
    print(time.perf_counter() - started, zlib.crc32(repr(plays).encode()), flush=True)
    del found, plays
"""


def _draw_racks(count: int, blanks: int, size: int = 7) -> list[str]:
    """As `baselines.draw_racks`, from the Polish bag."""
    tiles = load_tile_set("polish").definition["tiles"]
    bag, rng = [face for face, tile in tiles.items() for _ in range(tile["count"])], random.Random(blanks)
    drawn = dict.fromkeys("".join(sorted(rng.sample(bag, size - blanks))) + "?" * blanks for _ in range(2 * count))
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
    yield from _against_release(space)


def _against_release(space: Workspace) -> Iterator[Result]:
    code = unpack(_RELEASE, space.folder / "release")
    new_db, old_db = space.folder / "new.db", space.folder / "release.db"
    command = [sys.executable, "-m", "wordindex", "import", DICTIONARIES / "polish", "--tiles", "polish"]
    # Both at once, so that drift touches both alike, and neither file is longer in the system's cache.
    with ThreadPoolExecutor() as pool:
        our_import = pool.submit(time_and_memory, *command, "--db", new_db, cwd=space.folder)
        old_import = pool.submit(time_and_memory, *command, "--db", old_db, cwd=code)
    yield speed("`import`, both at once", ([our_import.result()[0]], [old_import.result()[0]]), "the release", 1)

    results = []
    with _asking(new_db, space.folder) as ours, _asking(old_db, code) as theirs:
        first, later = (ours("words aeioknrstwzmpl?")[0] for _ in range(2))
        work = "the first `words` of a process, 15 tiles with one blank, which loads NumPy and the arrays"
        yield cost(work, ([first], [later]), "a later one", None)
        theirs("words aeiokrst???")  # loads NumPy
        for size, blanks in [(size, blanks) for size in (7, 8, 10, 15) for blanks in range(3)]:
            for method in ("best", "words"):
                fewest = 400 if method == "best" else 8  # enough that one pause does not decide the mean
                racks = _draw_racks(max(40_000 // (size**2 * 8**blanks), fewest), blanks, size)
                runs = []
                for at, rack in enumerate(racks):
                    # The side that is asked first is slower, so they take turns at that.
                    answers = {side: side(f"{method} {rack}") for side in ((ours, theirs), (theirs, ours))[at % 2]}
                    runs.append((answers[ours], answers[theirs]))
                if any(our_run[1] != their_run[1] for our_run, their_run in runs):
                    raise SystemExit(f"The answers of {method} for {size} tiles differ from the release's.")
                times = [our_run[0] for our_run, _ in runs], [their_run[0] for _, their_run in runs]
                results.append(speed(f"`{method}`, {size} tiles with {BLANKS[blanks]}", times, "the release", 1))
    results.sort(key=lambda result: result.value)
    for place, result in [("worst", results[0]), ("median", results[len(results) // 2]), ("best", results[-1])]:
        result.work = f"the {place} of {len(results)} kinds of rack: {result.work}"
        yield result

    before = old_db.stat().st_size
    seconds, peak = time_and_memory(WORDINDEX, "db", "upgrade", "--db", old_db)
    kept = sum(path.stat().st_size for path in space.folder.glob("release.db.*.bak"))
    sizes = (
        f"{old_db.stat().st_size / 1e6:,.0f} MB, and a copy of {kept / 1e6:,.0f} MB",
        f"before: {before / 1e6:,.0f} MB",
    )
    yield Result(f"migrating the release's database, in {peak:.0f} MB of memory", *sizes, seconds, " s")


@contextmanager
def _asking(database: Path, folder: Path) -> Iterator[Callable[[str], tuple[float, str]]]:
    """A process that runs the wordindex in that folder, or else the installed one."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-X", "utf8", "-c", _ASKER, database], cwd=folder, **pipes) as process:

        def ask(question: str) -> tuple[float, str]:
            print(question, file=process.stdin, flush=True)
            seconds, digest = process.stdout.readline().split()
            return float(seconds), digest

        yield ask
