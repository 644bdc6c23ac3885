"""The small statements that a rack query needs, on a plain DB-API connection."""

import json
from typing import Any

from wordindex._storage.database import Database

_LEXICON = "SELECT id, revision, name, word_count, tile_set FROM lexicons WHERE state = 'ready' AND "
_THIS_REVISION = "lexicons.id = ? AND lexicons.revision = ?"
_IS_UP_TO_DATE = f"SELECT 1 FROM lexicons WHERE {_THIS_REVISION}"
_HAS_WORD = f"""
    SELECT 1 FROM lexicons CROSS JOIN words
    WHERE {_THIS_REVISION} AND lexicon_id = lexicons.id AND length = ? AND word = ?"""
_HAS_WEIGHTS = "SELECT 1 FROM words WHERE lexicon_id = ? AND weight IS NOT NULL LIMIT 1"
_HIGHEST_WEIGHTS = """
    SELECT weight, count(*) FROM words WHERE lexicon_id = ? AND weight IS NOT NULL
    GROUP BY weight ORDER BY weight DESC LIMIT ?"""
_WEIGHTS_OF_LENGTH = "SELECT position, weight FROM words WHERE lexicon_id = ? AND length = ? AND weight IS NOT NULL"
_IS_WANTED = "length = length(value) AND word = value"
_WEIGHTS = {
    "sqlite": f"SELECT word, weight FROM json_each(?) CROSS JOIN words WHERE lexicon_id = ? AND {_IS_WANTED}",
    "postgresql": f"""
        SELECT word, weight FROM json_array_elements_text(%s::json) AS wanted (value),
            LATERAL (SELECT word, weight FROM words WHERE lexicon_id = %s AND {_IS_WANTED} LIMIT 1) AS found""",
}


def find_lexicon(database: Database, name: str | None) -> tuple[int, int, str, int, str] | None:
    """The id, revision, name, word count and tile set of the lexicon of that name, or else of the current one."""
    if name is None:
        return _first(database, _LEXICON + "is_current", ())
    return _first(database, _LEXICON + "name = ?", (name,))


def lexicon_names(database: Database) -> list[str]:
    return [name for (name,) in database.rows("SELECT name FROM lexicons WHERE state = 'ready' ORDER BY name")]


def is_up_to_date(database: Database, lexicon_id: int, revision: int) -> bool:
    return _first(database, _IS_UP_TO_DATE, (lexicon_id, revision)) is not None


def has_word(database: Database, lexicon_id: int, revision: int, word: str) -> bool:
    return _first(database, _HAS_WORD, (lexicon_id, revision, len(word), word)) is not None


def _rows(database: Database, statement: str, parameters: tuple[object, ...]) -> list[tuple[Any, ...]]:
    return database.rows(statement if database.dialect == "sqlite" else statement.replace("?", "%s"), parameters)


def _first(database: Database, statement: str, parameters: tuple[object, ...]) -> tuple[Any, ...] | None:
    rows = _rows(database, statement, parameters)
    return rows[0] if rows else None


def has_weights(database: Database, lexicon_id: int) -> bool:
    return _first(database, _HAS_WEIGHTS, (lexicon_id,)) is not None


def highest_weights(database: Database, lexicon_id: int, most: int) -> dict[float, int]:
    """From the highest down, with how many words have each."""
    return dict(_rows(database, _HIGHEST_WEIGHTS, (lexicon_id, most)))


def weights_by_position(database: Database, lexicon_id: int, length: int) -> list[tuple[Any, ...]]:
    """The position and the weight of each word of that length that has a weight."""
    return _rows(database, _WEIGHTS_OF_LENGTH, (lexicon_id, length))


def known_words(database: Database, lexicon_id: int, words: list[str]) -> dict[str, float | None]:
    """Those that the lexicon has, with their weights."""
    return dict(database.rows(_WEIGHTS[database.dialect], (json.dumps(words), lexicon_id)))


def weights_of(database: Database, lexicon_id: int, words: list[str]) -> dict[str, float]:
    """Of those words that have one."""
    return {word: weight for word, weight in known_words(database, lexicon_id, words).items() if weight is not None}
