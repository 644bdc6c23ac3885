"""Plays for long lists. msgspec makes them in C, and the garbage collector ignores them: that halves a list's time.

Importing msgspec would slow a whole `wordindex best`, so the ways that use SQL make plain plays instead.
"""

from typing import Any

from msgspec import Struct

from wordindex._tiles.notation import Notation
from wordindex._tiles.rack import Play, Rack, without
from wordindex._tiles.tile_set import BINGO_TILES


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
        return self.word if self._is_plain() else self._rack.played(self.word)

    def as_dict(self) -> dict[str, Any]:
        if not self._is_plain():
            return Play.as_dict(self)
        word, leave = self.word, "".join(sorted(without(self._reader.notation.rack(self._typed), self.word)))
        return {"word": word, "score": self.score, "played": word, "leave": leave, "bingo": len(word) >= BINGO_TILES}

    def _is_plain(self) -> bool:
        """Whether the rack has no blank and no long tile. Then no `Rack` is needed, which takes as long as the rest."""
        return self._typed.isalpha() and self._reader.notation.tiles.codes_are_faces
