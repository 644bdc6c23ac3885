"""Searches, through the API."""

import random
import shlex
from collections.abc import Iterator
from functools import partial
from typing import Any

import wordindex

from baselines import Boggle, Searches
from harness import Result, Workspace, cost, frozen_heap, on_page, side_by_side, speed, timed, worst

_PATTERN_TARGETS = {"?A??E": 40, "??R?T??S": 40, "QU*": 10, "*ATE": 8, "*QU*": 8, "*E?T": 8, "*[XZ][XZ]*": 8}


def measure(space: Workspace) -> Iterator[Result]:
    script, results = Searches(space.words), []
    searches = [
        *(({"pattern": text}, partial(script.pattern, text.lower()), goal) for text, goal in _PATTERN_TARGETS.items()),
        ({"anagram": "AEINST?"}, partial(script.anagram, "aeinst?"), 10),
        ({"length": 3, "back_hook": "S"}, partial(script.back_hook, 3, "s"), 3),
    ]
    with wordindex.connect(space.database) as index:
        index.lexicon().search(pattern="QU*")  # loads the modules, so that a first query's time is that of its arrays
    for filters, theirs, target in searches:
        with wordindex.connect(space.database) as index, frozen_heap():  # a new `Index` has no arrays
            ours = partial(_words, index.lexicon(), filters)
            first, _ = timed(ours, 0)
            times = side_by_side(ours, lambda _, theirs=theirs: theirs(), range(space.count(15)), 5)
        options = " ".join(f"--{name.replace('_', '-')} {shlex.quote(str(value))}" for name, value in filters.items())
        results.append(result := speed(f"`{options}`", times, "`Searches`", target))
        yield on_page(result) if filters == {"pattern": "?A??E"} else result
        yield cost(f"The first `{options}`", ([first], times[0]), "later ones", None)
    yield on_page(worst(results, f"{len(results)} searches"))
    yield from _boggle(space)


def _boggle(space: Workspace) -> Iterator[Result]:
    script, chance = Boggle(space.words), random.Random(1)
    letters = "".join(chance.choices(space.words, k=1000))  # so that each is as common as it is in words
    with wordindex.connect(space.database) as index, frozen_heap():
        lexicon = index.lexicon()

        def ours(rows: list[str]) -> list[str]:
            return [info.word for info in lexicon.search(boggle="/".join(rows), length="3-")]

        for side, count in (4, 100), (10, 5):
            grids = [["".join(chance.choices(letters, k=side)) for _ in range(side)] for _ in range(space.count(count))]
            ours(grids[0])  # reads the arrays, as `Boggle` has its prefixes ready
            yield speed(f"`--boggle`, {side} by {side}", side_by_side(ours, script.words, grids, 5), "`Boggle`", 0.7)


def _words(lexicon: wordindex.Lexicon, filters: dict[str, Any], turn: int) -> list[str]:
    return [info.word for info in lexicon.search(**filters)]
