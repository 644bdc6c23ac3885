"""The `wordindex` command."""

import atexit
import gc
import os
import sys

from wordindex._cli.failures import reporting_failures
from wordindex._cli.plays import show_best, show_verdicts, show_words


def main() -> None:
    gc.set_threshold(50_000)  # collect rarely: starting up and reading a list make many objects, but little garbage
    atexit.register(gc.freeze)  # skips the collection at exit, which takes 0.2 seconds once SQLAlchemy is loaded
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads for algebra that we never do
    with reporting_failures():
        # Typer takes several times as long to start as the answer does, so the commonest calls go without it.
        match _without_db(sys.argv[1:]):
            case ["best", *racks], db if _are_plain(racks):
                show_best(racks, db)
            case ["words", rack], db if _are_plain([rack]):
                show_words(rack, db)
            case ["judge", *words], db if _are_plain(words):
                show_verdicts(words, db)
            case ["import", file], db if _are_plain([file]):
                from wordindex._cli.reading import show_import

                show_import(file, db)
            case _:
                from wordindex._cli.app import run

                run(sys.argv[1:])


def _without_db(arguments: list[str]) -> tuple[list[str], str | None]:
    """The other arguments, and the value of --db: `best cat --db my.db` gives (["best", "cat"], "my.db")."""
    if "--db" not in arguments[1:-1]:
        return arguments, None
    at = arguments.index("--db", 1)
    return arguments[:at] + arguments[at + 2 :], arguments[at + 1]


def _are_plain(arguments: list[str]) -> bool:
    """Whether there are arguments, and none is an option. A lone - means stdin."""
    return bool(arguments) and not any(argument.startswith("-") and argument != "-" for argument in arguments)


if __name__ == "__main__":
    main()
