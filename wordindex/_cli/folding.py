"""The note that typed letters were read as others. Free of Typer, so that the entry point can call it first."""

from collections.abc import Mapping

from wordindex._cli.failures import tell
from wordindex._text import listed
from wordindex._tiles.notation import Notation


class FoldingNotes:
    """Tells the user of each folded letter once, however long a stream of racks is."""

    def __init__(self, lexicon: str) -> None:
        self._lexicon = lexicon
        self._told: set[str] = set()

    def tell(self, notation: Notation, *typed: str | None) -> None:
        folds = notation.folds_in(" ".join(filter(None, typed)))
        if new := {letter: folded for letter, folded in folds.items() if letter not in self._told}:
            self._told.update(new)
            tell(f"Note: letters were folded ({_described(new)}), as {self._lexicon} has {notation.tiles.name} tiles.")


def _described(folds: Mapping[str, str]) -> str:
    """An accent with no letter of its own, such as a stress mark, folds to nothing."""
    return listed(f"{letter} to {folded}" if folded else f"◌{letter} dropped" for letter, folded in folds.items())
