"""Expanding Debian's French hunspell dictionary, against importing the same words from a plain list."""

from collections.abc import Iterator
from pathlib import Path

from harness import WORDINDEX, Result, Workspace, cost, output_of, timed

FRENCH = Path("/usr/share/hunspell/fr.dic")


def measure(space: Workspace) -> Iterator[Result]:
    FRENCH.stat()  # if it is missing, the run names the packages
    plain = space.folder / "french.txt"

    def import_time(database: str, *arguments: object) -> float:
        options = ["--name", "french", "--tiles", "french", "--db", space.folder / database]
        return timed(output_of, *WORDINDEX, "import", *arguments, *options)[0]

    def exported(database: str) -> str:
        return output_of(*WORDINDEX, "lexicon", "export", "french", "--db", space.folder / database)

    expanding = import_time("expanded.db", FRENCH, "--expand")
    words = exported("expanded.db")
    plain.write_text(words, "utf-8")
    reading = import_time("plain.db", plain, "--format", "plain")
    if exported("plain.db") != words:
        raise SystemExit("The two French lexicons differ.")
    work = f"`import --expand`, French ({len(words.split()):,} words)"
    yield cost(work, ([expanding], [reading]), "its words as a plain list", 4)
