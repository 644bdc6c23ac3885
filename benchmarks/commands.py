"""Whole processes that answer one rack or word."""

from collections.abc import Iterator
from functools import partial

from baselines import draw_racks
from harness import Result, Workspace, cost, on_page, side_by_side, speed, worst


def measure(space: Workspace) -> Iterator[Result]:
    an, racks = partial(space.an, "-w"), draw_racks(space.count(12), seed=7)
    for rack in racks:
        words, best = space.command("words", rack), space.command("best", rack)
        if sorted(an(rack).split()) != sorted(words.lower().split()[::3]) or not words.startswith(best):
            raise SystemExit(f"The answers for {rack} differ.")
    valid = [word for word in space.words if len(word) == 7][::1000][: len(racks)]
    results = []
    for name, given, texts in [("best", "RACK", racks), ("words", "RACK", racks), ("judge", "WORD", valid)]:
        times = side_by_side(partial(space.command, name), an, texts, compare=False)
        results.append(speed(f"`wordindex {name} {given}`", times, "`an -w`", 1))
    yield on_page(results[0])
    yield from results[1:]
    yield on_page(worst(results, "3 commands"))

    for name, blanks, options, ceiling in [("best", 0, ["--bingo", "--json"], 1.25), ("words", 2, ["--plain"], 1.7)]:
        times = side_by_side(
            lambda rack, name=name, options=options: space.command(name, rack, *options),
            lambda _: space.idle_typer(),
            draw_racks(space.count(5), 7, blanks, seed=8),
            compare=False,
        )
        yield cost(f"`wordindex {' '.join([name, 'RACK' + '?' * blanks, *options])}`", times, "idle Typer", ceiling)
