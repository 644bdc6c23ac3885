"""Prefixes against `judge` and a scan."""

import heapq
import random
from collections.abc import Iterator
from math import inf

import wordindex

from harness import Result, Workspace, cost, side_by_side, speed, timed


def measure(space: Workspace) -> Iterator[Result]:
    with wordindex.connect(space.database) as index:
        yield _is_prefix(index.lexicon(), space.words)
        yield from _complete(index.lexicon(), "no weights")
    with wordindex.connect(space.folder / "prefixes.db") as index:
        yield from _complete(index.lexicon("scowl"), "`scowl`'s weights")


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
