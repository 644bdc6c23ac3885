"""The commands of Set on a history of a million deals."""

import random
from collections.abc import Iterator
from pathlib import Path

from sets import DECK, page_costs

import wordindex

from harness import WORDINDEX, Result, Workspace, cost, duration, on_page, side_by_side, time_and_memory, timed, worst

_MOST_MEGABYTES = 300
_INTO_FILE = ["sh", "-c", 'exec "$@" > "$0"']  # followed by a file, and the command whose output goes there


def measure(space: Workspace) -> Iterator[Result]:
    few, some, many = (space.count(size) for size in (10_000, 100_000, 1_000_000))
    files = {size: _deals_file(space.folder / f"deals{size}.txt", size) for size in (few, some, many)}
    of_some, of_many = (_commands(space, files[size]) for size in (some, many))

    with wordindex.connect(space.folder / "batch.db") as index:
        in_batch = timed(index.solve_many, files[some])[0]
    for work in ("set solve --each", "set import"):
        yield on_page(cost(f"`{work}`, {some:,} deals", ([of_some[work][0]], [in_batch]), "`solve_many`", 1.5))

    for work, (seconds, megabytes) in of_many.items():
        in_step = of_some[work][0] * many / some
        yield on_page(cost(f"`{work}`, {many:,} deals", ([seconds], [in_step]), f"10 times {some:,} deals", None))
        yield Result(f"`{work}`, peak memory", duration(seconds), "", megabytes, " MB", _MOST_MEGABYTES, True)

    with wordindex.connect(space.folder / "few.db") as short, wordindex.connect(f"{files[many]}.db") as long:
        short.solve_many(files[few])
        results = page_costs(space, long, short, few)
        shows = [lambda at, index=index: (index.deal(at), index.attempts(at)) for index in (long, short)]
        times = side_by_side(*shows, range(1, few, 100), 10, compare=False)
        results.append(cost("`set show`", times, f"{few:,} deals", 2))
    yield from results
    yield on_page(worst(results, f"{len(results)} reads of {many:,} deals"))


def _deals_file(path: Path, size: int) -> Path:
    rng = random.Random(size)
    with path.open("w") as file:
        file.writelines(" ".join(rng.sample(DECK, 12)) + "\n" for _ in range(size))
    return path


def _commands(space: Workspace, deals: Path) -> dict[str, tuple[float, float]]:
    """Each command's seconds and peak megabytes. Their outputs and the database are left beside the deals' file."""
    history, export, copy = f"{deals}.db", f"{deals}.set export", f"{deals}.copy.db"
    commands = {
        "set solve --each": [deals, "--db", history],
        "set stats": ["--db", history],
        "set export": ["--db", history],
        "set import": [export, "--db", copy],
    }
    return {
        work: time_and_memory(
            *_INTO_FILE, f"{deals}.{work}", *WORDINDEX, *work.split(), *arguments, env=space.environment
        )
        for work, arguments in commands.items()
    }
