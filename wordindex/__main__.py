"""The `wordindex` command."""

import gc
import sys

from wordindex._cli.failures import reporting_failures
from wordindex._cli.plays import show_best


def main() -> None:
    gc.set_threshold(50_000)  # start-up and imports make many objects and almost no garbage
    with reporting_failures():
        # Typer takes several times as long to start as the answer does, so the commonest call goes without it.
        match sys.argv[1:]:
            case ["best", rack] if not rack.startswith("-"):
                show_best([rack])
            case ["best", rack, "--db", db] | ["best", "--db", db, rack] if not rack.startswith("-"):
                show_best([rack], db=db)
            case arguments:
                from wordindex._cli.app import run

                run(arguments)


if __name__ == "__main__":
    main()
