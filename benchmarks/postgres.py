"""Racks on a PostgreSQL server on loopback."""

import gc
from collections.abc import Iterator

import wordindex

from baselines import Trie, draw_racks
from harness import BLANKS, Result, Workspace, best_of, side_by_side, speed, words_of
from postgres_cluster import Cluster
from racks import batches


def measure(space: Workspace) -> Iterator[Result]:
    trie = Trie(space.words)
    with Cluster() as cluster, wordindex.connect(cluster.url) as index:
        index.import_lexicon(space.word_file)
        lexicon = index.lexicon()
        lexicon.words("?" * 9)  # loads NumPy, as a long-running process would have
        gc.freeze()
        for size, blanks, count in [(7, 0, 1000), (7, 2, 60), (8, 1, 100), (15, 0, 100), (15, 2, 20)]:
            for name, ours, theirs in [("best", best_of, trie.best), ("words", words_of, trie.words)]:
                times = side_by_side(ours(lexicon), theirs, draw_racks(count, size, blanks, seed=13), count // 20)
                yield speed(f"`{name}`, {size} tiles with {BLANKS[blanks]}", times, "`Trie`", None)
        yield from batches(lexicon)
    gc.unfreeze()
