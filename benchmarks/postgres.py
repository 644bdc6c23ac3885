"""Racks on a PostgreSQL server on loopback."""

import gc
from collections.abc import Iterator

import wordindex

from baselines import Trie, draw_racks
from harness import BLANKS, Result, Workspace, best_of, side_by_side, speed, words_of
from postgres_cluster import Cluster
from racks import batches, first_queries

# Tiles, blanks, the number of racks, and the target of `words`.
_KINDS = [
    (7, 0, 1000, None),
    (7, 2, 60, None),
    (8, 1, 100, 2.5),
    (12, 0, 200, 2.5),
    (15, 0, 100, 2.5),
    (15, 2, 20, 2.5),
]


def measure(space: Workspace) -> Iterator[Result]:
    trie = Trie(space.words)
    with Cluster() as cluster, wordindex.connect(cluster.url) as index:
        index.import_lexicon(space.word_file)
        lexicon = index.lexicon()
        lexicon.words("?" * 64, limit=2)  # loads the arrays, as a long-running process would have
        gc.freeze()
        for size, blanks, count, target in _KINDS:
            for name, ours, theirs in [("best", best_of, trie.best), ("words", words_of, trie.words)]:
                times = side_by_side(ours(lexicon), theirs, draw_racks(count, size, blanks, seed=13), count // 20)
                work = f"`{name}`, {size} tiles with {BLANKS[blanks]}"
                yield speed(work, times, "`Trie`", target if name == "words" else None)
        yield from first_queries(cluster.url, draw_racks(10, 15, 1))
        yield from batches(lexicon)
    gc.unfreeze()
