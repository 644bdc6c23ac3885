"""The whole `import` command, against the least that an import can do, and a join of two lists in SQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing

import wordindex

from baselines import bare_import
from harness import Result, Workspace, cost, on_page, side_by_side

_JOINED_WORDS = 200_000
_JOIN = "SELECT word FROM v_words a JOIN v_words b USING (word) WHERE a.lexicon = 'first' AND b.lexicon = 'last'"


def measure(space: Workspace) -> Iterator[Result]:
    space.command("judge", space.words[0])  # so that making the shared database is not timed
    times = side_by_side(
        lambda run: space.command("import", space.word_file, "--db", space.folder / f"ours{run}.db"),
        lambda run: bare_import(str(space.word_file), str(space.folder / f"bare{run}.db")),
        range(space.count(4)),
        compare=False,
    )
    size = sum(path.stat().st_size for path in space.folder.glob("ours0.db*"))
    with wordindex.connect(space.folder / "ours0.db") as index:
        if len(index.lexicon()) != len(space.words):
            raise SystemExit("The import did not store every word.")
    yield on_page(cost("`wordindex import`", times, "`bare_import`", 2.5))
    yield on_page(Result("On disk", f"{size / 1e6:.1f} MB", "", size / len(space.words), " bytes a word", 200, True))
    yield _join(space)


def _join(space: Workspace) -> Result:
    """One list has German tiles, whose codes are not their faces."""
    first, last = space.words[:_JOINED_WORDS], space.words[-_JOINED_WORDS:]
    file, database = space.folder / "first.txt", space.folder / "joined.db"
    file.write_text("\n".join(first) + "\n")
    with wordindex.connect(database) as index:
        index.import_lexicon(file, "first", "english")
        index.import_lexicon(last, "last", "german")
    with closing(sqlite3.connect(database)) as client:
        times = side_by_side(
            lambda run: client.execute(_JOIN).fetchall(),
            lambda run: bare_import(str(file), str(space.folder / f"first{run}.db")),
            range(space.count(4)),
            compare=False,
        )
        if {word.lower() for (word,) in client.execute(_JOIN)} != set(first) & set(last):
            raise SystemExit("The join did not find the shared words.")
    return cost(f"A join of `v_words` on `word`, two lists of {len(first):,}", times, "`bare_import` of one", 2)
