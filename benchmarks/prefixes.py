"""Prefixes against `judge` and a scan, and ranks and sheets against the second release."""

import heapq
import random
import shutil
import sys
from collections.abc import Iterator
from math import inf
from pathlib import Path

import wordindex

from harness import Result, Workspace, cost, output_of, side_by_side, speed, timed
from pin_release import unpack

_RELEASE = "2c74d59"
# Run in a new process by both sides. It prints the seconds that the work took, and then a digest of the answer.
_FIRST_CALL = """
import hashlib, sys, time
import wordindex
from wordindex._api import page  # loads what a server has loaded before its first request

def ranks():
    return [(each.word, each.probability_rank) for each in lexicon.search(pattern="QU*")]

def sheet():
    if hasattr(page, "sheet_part"):  # the page asks for one part after another
        parts = [page.sheet_part(lexicon, 0)]
        while offset := parts[-1]["next_offset"]:
            parts.append(page.sheet_part(lexicon, offset))
        return "".join(part["csv"] for part in parts)
    return "".join(f"{line}\\r\\n" for line in page.sheet_lines(lexicon.search(), False))

lexicon = wordindex.connect(sys.argv[1]).lexicon()
started = time.perf_counter()
answer = globals()[sys.argv[2]]()
print(time.perf_counter() - started, hashlib.sha256(repr(answer).encode()).hexdigest())
"""


def measure(space: Workspace) -> Iterator[Result]:
    with wordindex.connect(space.database) as index:
        yield _is_prefix(index.lexicon(), space.words)
        yield from _complete(index.lexicon(), "no weights")
    with wordindex.connect(space.folder / "prefixes.db") as index:
        yield from _complete(index.lexicon("scowl"), "`scowl`'s weights")
        index.lexicon("scowl").export(scowl := space.folder / "everyday.csv", format="csv")
    yield from _against_release(space, scowl)


def _is_prefix(lexicon: wordindex.Lexicon, words: list[str]) -> Result:
    """On what a Boggle solver asks: the start of a word, with one more letter that half the time is any letter."""
    rng = random.Random(1)
    starts = [word[: rng.randint(2, 6)] for word in rng.sample(words, 4000)]
    texts = [start if at % 2 else start[:-1] + rng.choice(rng.choice(words)) for at, start in enumerate(starts)]
    prefixes = {word[:size] for word in words for size in range(2, 7)}
    if list(map(lexicon.is_prefix, texts)) != [text in prefixes for text in texts]:
        raise SystemExit("The answers of is_prefix differ from the list's.")
    return cost("`is_prefix`", side_by_side(lexicon.is_prefix, lexicon.judge, texts, 100, False), "`judge`", 3)


def _complete(lexicon: wordindex.Lexicon, label: str) -> Iterator[Result]:
    rarities = {each.word: inf if each.weight is None else -each.weight for each in lexicon.search()}
    words = list(rarities)

    def scan(prefix: str) -> list[str]:
        return heapq.nsmallest(10, [word for word in words if word.startswith(prefix)], key=rarities.__getitem__)

    sample = random.Random(1).sample(words, 30)
    first = max(timed(lexicon.complete, word[0])[0] for word in sample)
    for size in (1, 2, 3):
        times = side_by_side(lexicon.complete, scan, [word[:size] for word in sample], 10)
        yield speed(f"`complete` of {size} letter{'s' * (size > 1)}, with {label}", times, "a scan", 20)
    yield Result(f"the slowest first `complete` of an initial, with {label}", "", "", first * 1000, " ms")


def _against_release(space: Workspace, scowl: Path) -> Iterator[Result]:
    """Both sides import today's `scowl`, whose weights are not all the release's.

    Each run has a new copy of the database, since the release stores its ranks.
    """
    (space.folder / _RELEASE).mkdir()
    codes = [Path(wordindex.__file__).parents[1], unpack(_RELEASE, space.folder / _RELEASE)]
    databases = [space.folder / "ours.db", space.folder / "theirs.db"]
    for code, database in zip(codes, databases, strict=True):
        output_of(sys.executable, "-m", "wordindex", "import", scowl, "--db", database, cwd=code)
    for name, work in [
        ("ranks", "the first search that shows ranks, `QU*`"),
        ("sheet", "a CSV sheet of all of `scowl`"),
    ]:
        runs = []
        for code, database in zip(codes, databases, strict=True):
            copy = shutil.copy(database, database.with_suffix(f".{name}"))
            runs.append(output_of(sys.executable, "-c", _FIRST_CALL, copy, name, cwd=code).split())
        (ours, our_answer), (theirs, their_answer) = runs
        if our_answer != their_answer:
            raise SystemExit(f"The answer for {work} differs from the release's.")
        yield speed(work, ([float(ours)], [float(theirs)]), "the release", 3)
