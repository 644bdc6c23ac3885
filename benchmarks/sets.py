"""Solving and storing deals of Set, and reading a long history."""

import io
import json
import random
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import product

import wordindex

from baselines import every_triple
from harness import Result, Workspace, cost, on_page, side_by_side, speed, worst

_DECK = list(map("".join, product("DOS", "RPG", "123", "OHF")))


def measure(space: Workspace) -> Iterator[Result]:
    with wordindex.connect(space.folder / "deals.db") as index:
        index.solve(_DECK[:12])  # makes the tables and loads the modules
        for work, save, count, target in [("not stored", False, 3000, 3), ("stored", True, 1000, None)]:
            times = side_by_side(
                lambda cards, save=save: list(map(tuple, index.solve(cards, save=save).sets)),
                every_triple,
                _deals(space.count(count)),
                100,
            )
            yield on_page(speed(f"`solve`, 12 cards, {work}", times, "`every_triple`", target))

    many, few = space.count(30_000), space.count(3000)
    with _history(space, many) as long, _history(space, few) as short:
        results = []
        for options, filters in [("", {}), (" --sets 5-7", {"sets": "5-7"}), (" --card SP3F", {"card": "SP3F"})]:
            pages = [lambda _, index=index, filters=filters: index.history(**filters) for index in (long, short)]
            times = side_by_side(*pages, range(space.count(100)), 10, compare=False)
            results.append(cost(f"`set history{options}`", times, f"{few:,} deals", 2))
    yield on_page(worst(results, f"3 pages of {many:,} deals"))


def _deals(count: int) -> list[list[str]]:
    rng = random.Random(count)
    return [rng.sample(_DECK, 12) for _ in range(count)]


def _history(space: Workspace, size: int) -> wordindex.Index:
    start = datetime(2020, 1, 1, tzinfo=UTC)
    lines = (
        json.dumps({"uuid": str(uuid.uuid4()), "solved_at": str(start + timedelta(minutes=number)), "cards": cards})
        for number, cards in enumerate(_deals(size))
    )
    index = wordindex.connect(space.folder / f"history{size}.db")
    index.import_history(io.BytesIO("\n".join(lines).encode()))
    return index
