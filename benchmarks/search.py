"""Searches, through the API."""

import shlex
from collections.abc import Iterator
from functools import partial
from typing import Any

import wordindex

from baselines import Searches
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


def _words(lexicon: wordindex.Lexicon, filters: dict[str, Any], turn: int) -> list[str]:
    return [info.word for info in lexicon.search(**filters)]
