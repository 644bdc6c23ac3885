"""`best` and `words` against `Trie`, for every size of rack and number of blanks."""

import gc
import statistics
from collections.abc import Iterator
from pathlib import Path

import wordindex

from baselines import Trie, draw_racks
from harness import BLANKS, Result, Workspace, best_of, side_by_side, speed, words_of
from racks import first_queries

SIZES, COUNTS = (7, 8, 9, 10, 11, 12, 15, 21), range(len(BLANKS))
# What is asked, its target, and the racks for which that holds.
_TARGETS = [
    ("best", 8, "8 to 15 tiles with 1 or 2 blanks", lambda size, blanks: 8 <= size <= 15 and blanks in (1, 2)),
    ("words", 4, "7 to 15 tiles with 2 or 3 blanks", lambda size, blanks: size <= 15 and blanks >= 2),
    ("words", 4, "8 to 15 tiles with 1 blank", lambda size, blanks: 8 <= size <= 15 and blanks == 1),
    ("best", 1.5, "any rack", lambda size, blanks: True),
    ("words", 1.5, "any rack", lambda size, blanks: True),
]
_ratios: dict[tuple[str, int, int], float] = {}


def measure(space: Workspace) -> Iterator[Result]:
    trie, times = Trie(space.words), {}
    with wordindex.connect(space.database) as index:
        lexicon = index.lexicon()
        lexicon.words("?" * 64, limit=2)  # loads the arrays, as a long-running process would have
        gc.freeze()
        for size in SIZES:
            for blanks in COUNTS:
                racks = draw_racks(max(4000 // (size * 4**blanks), 8), size, blanks, seed=size)
                for name, ours, theirs in [("best", best_of, trie.best), ("words", words_of, trie.words)]:
                    pair = times[name, size, blanks] = side_by_side(
                        ours(lexicon), theirs, racks, max(len(racks) // 20, 1)
                    )
                    _ratios[name, size, blanks] = sum(pair[1]) / sum(pair[0])
    for name, target, racks, holds in _TARGETS:
        cells = [cell for cell in times if cell[0] == name and holds(*cell[1:])]
        worst, median = min(cells, key=_ratios.get), statistics.median(map(_ratios.get, cells))
        work = f"`{name}`, {racks}: the worst, {worst[1]} tiles with {BLANKS[worst[2]]} (the median is {median:.1f}×)"
        yield speed(work, times[worst], "`Trie`", target)
    for size in (8, 15):
        yield from first_queries(space.database, draw_racks(10, size, 1))
    gc.unfreeze()


def draw(file: Path) -> None:
    from matplotlib.colors import LogNorm
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.2), layout="constrained")
    for axes, name in zip(figure.subplots(1, 2), ("best", "words"), strict=True):
        ratios = [[_ratios[name, size, blanks] for size in SIZES] for blanks in COUNTS]
        axes.imshow(ratios, cmap="YlGnBu", norm=LogNorm(1, 80))
        for blanks, row in enumerate(ratios):
            for column, ratio in enumerate(row):
                colour = "white" if ratio > 12 else "black"
                axes.text(column, blanks, f"{ratio:.{int(ratio < 10)}f}", ha="center", va="center", color=colour)
        axes.set(title=f"{name}: times as fast as a trie", xlabel="tiles", ylabel="blanks among them", yticks=COUNTS)
        axes.set_xticks(range(len(SIZES)), SIZES)
    figure.savefig(file, dpi=100)
