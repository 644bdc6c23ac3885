"""One revision of a lexicon, as a query needs to know it, with the tile set that is stored with it."""

import json
from functools import lru_cache
from typing import NamedTuple

from wordindex._storage import lookups
from wordindex._storage.database import DamageError, Database
from wordindex._text import quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import TileSet

# `TileSet` reads the other keys as it is made. These are read only when a word is spelled, too late to blame damage.
_SPELLING_KEYS = {"folds", "fold_accents", "list_spellings", "usual_accents"}

# An import's fingerprint covers the stored text, so a bundled set is always stored with the values that it was released
# with, and these are read back as today's. Each pair is (released, today), since a query has no time to load TOML.
_CHANGED: dict[str, dict[str, tuple[object, object]]] = {
    "dutch": {"usual_accents": ("ËÏÉÈÖÜĲ", "ÁÀÂÄÇÉÈÊËÍÎÏÓÔÖÚÛÜĲ")},
    "french": {"usual_accents": ("ÀÂÇÉÈÊËÎÏÔÙÛÜŒ", "ÀÂÇÉÈÊËÎÏÔÙÛÜŸŒ")},
    "german": {"usual_accents": ("ẞ", "ẞÉ"), "capitalized_nouns": (None, True)},
    "italian": {"usual_accents": ("ÀÈÉÌÒÙ", "ÀÈÉÌÍÎÒÓÙÚ")},
    "russian": {"usual_accents": ("", "\u0301\u0300ЀЍ"), "encodings": (["cp1251", "koi8-r", "cp866"], [])},
}


def write_tiles(tiles: TileSet) -> str:
    definition = dict(tiles.definition)
    for key, (released, today) in _CHANGED.get(tiles.name, {}).items():
        if definition.get(key) == today:
            definition[key] = released
    return json.dumps({key: value for key, value in definition.items() if value is not None}, ensure_ascii=False)


@lru_cache(maxsize=32)
def read_tiles(stored: str) -> TileSet | None:
    """None if the text is damaged."""
    try:
        definition = json.loads(stored)
        for key, (released, today) in _CHANGED.get(definition["name"], {}).items():
            if definition.get(key) == released:
                definition[key] = today
        tiles = TileSet(definition)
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


BUNDLED_NAME = "scowl"


class Snapshot(NamedTuple):
    """One revision of a lexicon. A `Handle` gives it to a query, and checks that it held for the whole query."""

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
        """Whether the lexicon still has this revision, and so the same words."""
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
