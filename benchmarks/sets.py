"""Solving and storing deals of Set, and reading a long history."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import product

import wordindex

from baselines import every_triple
from harness import Result, Workspace, cost, on_page, side_by_side, speed, timed, worst

DECK = list(map("".join, product("DOS", "RPG", "123", "OHF")))


def measure(space: Workspace) -> Iterator[Result]:
    with wordindex.connect(space.folder / "deals.db") as index:
        index.solve(DECK[:12])  # makes the tables and loads the modules
        for work, save, count, target in [("not stored", False, 3000, 3), ("stored", True, 1000, None)]:
            times = side_by_side(
                lambda cards, save=save: list(map(tuple, index.solve(cards, save=save).sets)),
                every_triple,
                _deals(space.count(count)),
                100,
            )
            yield on_page(speed(f"`solve`, 12 cards, {work}", times, "`every_triple`", target))

        deals = _deals(space.count(50_000))
        for work, save, target in [("not stored", False, 10), ("stored", True, 2)]:
            ours = timed(lambda save=save: index.solve_many(deals, save=save))[0] / len(deals)
            theirs = [timed(every_triple, cards)[0] for cards in deals[::10]]
            yield on_page(
                speed(f"`solve_many`, {len(deals):,} deals, {work}", ([ours], theirs), "`every_triple`", target)
            )

    many, few = space.count(30_000), space.count(3000)
    with _history(space, many) as long, _history(space, few) as short:
        results = page_costs(space, long, short, few)
    yield on_page(worst(results, f"{len(results)} pages of {many:,} deals"))


def page_costs(space: Workspace, long: wordindex.Index, short: wordindex.Index, few: int) -> list[Result]:
    """A page of a long history under each filter that an index serves, against that of a history of `few` deals."""
    results = []
    for filters in [{}, {"sets": "5-7"}, {"card": "SP3F"}, {"since": "2020-01-01"}]:
        pages = [lambda _, index=index, filters=filters: index.history(**filters) for index in (long, short)]
        times = side_by_side(*pages, range(space.count(100)), 10, compare=False)
        options = "".join(f" --{name} {value}" for name, value in filters.items())
        results.append(cost(f"`set history{options}`", times, f"{few:,} deals", 2))
    return results


def batch_against_loop(space: Workspace, index: wordindex.Index) -> Result:
    deals = _deals(space.count(5000))
    in_loop = [timed(index.solve, cards)[0] for cards in deals[::20]]
    in_batch = timed(index.solve_many, deals)[0] / len(deals)
    return speed(f"`solve_many`, {len(deals):,} deals", ([in_batch], in_loop), "`solve` in a loop", 10)


def _deals(count: int) -> list[list[str]]:
    rng = random.Random(count)
    return [rng.sample(DECK, 12) for _ in range(count)]


def _history(space: Workspace, size: int) -> wordindex.Index:
    start = datetime(2020, 1, 1, tzinfo=UTC)
    index = wordindex.connect(space.folder / f"history{size}.db")
    index.solve_many({"cards": cards, "date": start + timedelta(minutes=at)} for at, cards in enumerate(_deals(size)))
    return index
