"""Racks and deals on a PostgreSQL server on loopback."""

from collections.abc import Iterator

from sets import batch_against_loop

import wordindex

from baselines import Trie, draw_racks
from harness import BLANKS, Result, Workspace, frozen_heap, side_by_side, speed
from postgres_cluster import Cluster
from racks import best_of, first_queries, small_batches, warm_lexicon, words_of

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
    with Cluster() as cluster, wordindex.connect(cluster.url) as index, frozen_heap():
        index.import_lexicon(space.word_file)
        lexicon = warm_lexicon(index)
        for size, blanks, count, target in _KINDS:
            for name, ours, theirs in [("best", best_of, trie.best), ("words", words_of, trie.words)]:
                times = side_by_side(
                    ours(lexicon), theirs, draw_racks(space.count(count), size, blanks, seed=13), count // 20
                )
                work = f"`{name}`, {size} tiles with {BLANKS[blanks]}"
                yield speed(work, times, "`Trie`", target if name == "words" else None)
        yield from first_queries(space, cluster.url)
        yield small_batches(space, lexicon)
        yield batch_against_loop(space, index)
