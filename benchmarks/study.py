"""Searches and the Set history, through the API."""

import gc
import io
import json
import uuid
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import wordindex

from baselines import Searches
from harness import Result, Workspace, cost, side_by_side, speed


def measure(space: Workspace) -> Iterator[Result]:
    script = Searches(space.words)
    gc.freeze()  # keeps the garbage collector from scanning the baseline's words during our time
    with wordindex.connect(space.database) as index:
        lexicon = index.lexicon()

        def search(**filters: Any) -> Callable[[int], list[str]]:
            lexicon.search(**filters)  # loads SQLAlchemy, and builds any ranks
            return lambda _: [info.word for info in lexicon.search(**filters)]

        for options, ours, theirs, target in [
            ("--anagram AEINST?", search(anagram="AEINST?"), lambda _: script.anagram("aeinst?"), 10),
            ("--pattern 'QU*'", search(pattern="QU*"), lambda _: script.pattern("qu*"), 10),
            ("--length 3 --back-hook S", search(length=3, back_hook="S"), lambda _: script.back_hook(3, "s"), 3),
        ]:
            yield speed(f"`{options}`", side_by_side(ours, theirs, range(100), 10), "`Searches`", target)
        times = side_by_side(
            search(length=7, probability="1-100"), search(pattern="QU*"), range(300), 10, compare=False
        )
        yield cost("`--length 7 --probability 1-100`", times, "`QU*`", 1)
    gc.unfreeze()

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
