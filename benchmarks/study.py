"""Searches and the Set history, through the API."""

import gc
import io
import json
import shlex
import uuid
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import wordindex

from baselines import Searches
from harness import Result, Workspace, cost, duration, side_by_side, speed, timed

_FROM_A_RUN = ["*TIOUS", "*ZZ?", "*A*E*I*O*U*", "*EAT*", "*ATE", "*E*E*E*E*", "*QU*", "*E?T", "*TION*S", "*[XZ][XZ]*"]
_SLOTS = ["?A??E", "??R?T??S", "?E??E??E", "?????Q???"]


def measure(space: Workspace) -> Iterator[Result]:
    yield from _searches(space)
    yield from _histories(space)


def _searches(space: Workspace) -> Iterator[Result]:
    script = Searches(space.words)
    with wordindex.connect(space.database) as index:
        index.lexicon().search(pattern="QU*")  # loads the modules, so that a first query's time is that of its arrays
    gc.freeze()  # keeps the garbage collector from scanning the baseline's words during our time
    rows: list[tuple[dict[str, Any], Callable[[], list[str]], int]] = [
        ({"anagram": "AEINST?"}, partial(script.anagram, "aeinst?"), 10),
        ({"length": 3, "back_hook": "S"}, partial(script.back_hook, 3, "s"), 3),
        *(
            ({"pattern": pattern}, partial(script.pattern, pattern.lower()), target)
            for patterns, target in [(["QU*"], 10), (_FROM_A_RUN, 8), (_SLOTS, 40)]
            for pattern in patterns
        ),
        ({"only": "ABCDKLO", "includes": "O", "length": "4-"}, partial(script.spelling_bee, "abcdklo", "o"), 20),
    ]
    for filters, theirs, target in rows:
        with wordindex.connect(space.database) as index:  # a new connection has no arrays
            ours = _search(index, **filters)
            first, found = timed(ours, 0)
            times = side_by_side(ours, lambda _, theirs=theirs: theirs(), range(30), 10)
        options = " ".join(f"--{name.replace('_', '-')} {shlex.quote(str(value))}" for name, value in filters.items())
        yield _beside_first(speed(f"`{options}`, {len(found):,} words", times, "`Searches`", target), first)
    with wordindex.connect(space.database) as index:
        sides = _search(index, length=7, probability="1-100"), _search(index, pattern="QU*")
        first, _ = (timed(side, 0)[0] for side in sides)
        times = side_by_side(*sides, range(300), 10, compare=False)
        yield _beside_first(cost("`--length 7 --probability 1-100`", times, "`QU*`", 1), first)
    gc.unfreeze()


def _search(index: wordindex.Index, **filters: Any) -> Callable[[int], list[str]]:
    lexicon = index.lexicon()
    return lambda _: [info.word for info in lexicon.search(**filters)]


def _beside_first(result: Result, seconds: float) -> Result:
    return replace(result, ours=f"{result.ours} (the first: {duration(seconds)})")


def _histories(space: Workspace) -> Iterator[Result]:
    with _history(space, 100_000) as long, _history(space, 10_000) as short:
        for options, filters in [("", {}), (" --sets 5-7", {"sets": "5-7"}), (" --card SP3F", {"card": "SP3F"})]:
            pages = [lambda _, index=index, filters=filters: index.history(**filters) for index in (long, short)]
            yield cost(
                f"`set history{options}`, 100,000 deals", side_by_side(*pages, range(300), 10, False), "10,000", 2
            )


def _history(space: Workspace, size: int) -> wordindex.Index:
    start = datetime(2020, 1, 1, tzinfo=UTC)
    deals = (
        {
            "uuid": str(uuid.uuid4()),
            "solved_at": str(start + timedelta(minutes=n)),
            "cards": wordindex.deal_cards(seed=n),
        }
        for n in range(size)
    )
    index = wordindex.connect(space.folder / f"history{size}.db")
    index.import_history(io.BytesIO("\n".join(map(json.dumps, deals)).encode()))
    return index
