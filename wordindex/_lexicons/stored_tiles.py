"""A tile set as a database keeps it: its whole definition, as JSON."""

import json
from functools import lru_cache

from wordindex._storage.damage import DamageError
from wordindex._storage.database import Database
from wordindex._text import quoted
from wordindex._tiles.tile_set import TileSet

# `TileSet` reads the other keys as it is made. These are read only when a word is spelled, too late to blame damage.
_SPELLING_KEYS = {"folds", "fold_accents", "list_spellings", "usual_accents"}


def write_tiles(tiles: TileSet) -> str:
    """An import's fingerprint covers this text, so it must stay as releases wrote it."""
    return json.dumps(tiles.definition, ensure_ascii=False)


@lru_cache(maxsize=32)
def read_tiles(stored: str) -> TileSet | None:
    """None if the text is damaged."""
    try:
        tiles = TileSet(json.loads(stored))
    except (ValueError, LookupError, TypeError):
        return None
    return tiles if tiles.definition.keys() >= _SPELLING_KEYS else None


def lexicon_tiles(database: Database, lexicon: str, stored: str) -> TileSet:
    if (tiles := read_tiles(stored)) is None:
        advice = "restore a backup, or delete that lexicon and import it again"
        raise DamageError(f"{database.name} is damaged: {unreadable_tiles(lexicon)}", advice)
    return tiles


def unreadable_tiles(lexicon: str) -> str:
    return f"the tile set of {quoted(lexicon)} cannot be read"
