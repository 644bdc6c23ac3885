"""Plays for long lists. msgspec makes them in C, and the garbage collector ignores them: that halves a list's time.

Importing msgspec would slow a whole `wordindex best`, so the ways that use SQL make plain plays instead.
"""

from msgspec import Struct

from wordindex._tiles.notation import Notation
from wordindex._tiles.rack import Play, Rack


class ListedPlay(Play, Struct, gc=False):
    word: str
    score: int
    _rack: Rack


class RackReader(Struct):
    """How the racks of one batch are read."""

    notation: Notation
    bingo: bool


class BatchPlay(Play, Struct, gc=False):
    """Its rack stays as it was typed until somebody asks what was played or left."""

    word: str
    score: int
    _typed: str
    _reader: RackReader

    @property
    def _rack(self) -> Rack:  # type: ignore[override]
        notation = self._reader.notation
        return Rack(notation, notation.rack(self._typed), self._reader.bingo)

    @property
    def played(self) -> str:
        is_as_written = self._typed.isalpha() and self._reader.notation.tiles.codes_are_faces  # no blank, no long tile
        return self.word if is_as_written else self._rack.played(self.word)
