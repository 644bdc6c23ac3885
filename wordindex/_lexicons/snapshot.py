"""One revision of a lexicon, as a query needs to know it."""

from functools import lru_cache
from typing import NamedTuple

from wordindex._lexicons.stored_tiles import lexicon_tiles
from wordindex._storage import lookups
from wordindex._storage.database import Database
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import TileSet

BUNDLED_NAME = "scowl"


class Snapshot(NamedTuple):
    """Queries get one from a `Handle`, which sees to it that the lexicon was like this all the while."""

    database: Database
    id: int
    revision: int
    name: str
    word_count: int
    notation: Notation

    @property
    def tiles(self) -> TileSet:
        return self.notation.tiles

    def is_up_to_date(self) -> bool:
        """If so, the lexicon still has the same words, because every change gives it a new revision."""
        return lookups.is_up_to_date(self.database, self.id, self.revision)


def find_snapshot(database: Database, name: str | None) -> Snapshot | None:
    """The lexicon of that name, or else the current one."""
    if name is not None and not (isinstance(name, str) and name.isprintable()):
        return None
    row = lookups.find_lexicon(database, name)
    if row is None:
        return None
    lexicon_id, revision, name, word_count, tile_set = row
    notation = _notation(lexicon_tiles(database, name, tile_set))
    return Snapshot(database, lexicon_id, revision, name, word_count, notation)


@lru_cache(maxsize=32)
def _notation(tiles: TileSet) -> Notation:
    return Notation(tiles)
