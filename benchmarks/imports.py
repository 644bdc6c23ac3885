"""The whole `import` command, against the least that an import can do."""

from collections.abc import Iterator

import wordindex

from baselines import bare_import
from harness import Result, Workspace, cost, on_page, side_by_side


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
