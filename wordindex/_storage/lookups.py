"""The small statements that quick queries need, on a plain DB-API connection."""

import json
from typing import Any

from wordindex._storage.database import Database

_LEXICON = "SELECT id, revision, name, word_count, tile_set FROM lexicons WHERE state = 'ready' AND "
_THIS_REVISION = "lexicons.id = ? AND lexicons.revision = ?"
_HAS_REVISION = f"SELECT 1 FROM lexicons WHERE {_THIS_REVISION}"
_HAS_WORD = f"""
    SELECT 1 FROM lexicons CROSS JOIN words
    WHERE {_THIS_REVISION} AND lexicon_id = lexicons.id AND length = ? AND word = ?"""
_HAS_WEIGHTS = "SELECT 1 FROM words WHERE lexicon_id = ? AND weight IS NOT NULL LIMIT 1"
_HIGHEST_WEIGHTS = """
    SELECT weight, count(*) FROM words WHERE lexicon_id = ? AND weight IS NOT NULL
    GROUP BY weight ORDER BY weight DESC LIMIT ?"""
_WEIGHTS_OF_LENGTH = "SELECT position, weight FROM words WHERE lexicon_id = ? AND length = ? AND weight IS NOT NULL"
_IS_WANTED = "length = length(value) AND word = value"
_OF_WORDS = {
    "sqlite": f"SELECT word, {{0}} FROM json_each(?) CROSS JOIN words WHERE lexicon_id = ? AND {_IS_WANTED}",
    "postgresql": f"""
        SELECT word, {{0}} FROM json_array_elements_text(?::json) AS wanted (value),
            LATERAL (SELECT word, {{0}} FROM words WHERE lexicon_id = ? AND {_IS_WANTED} LIMIT 1) AS found""",
}
# One row, because Python takes its lock (the GIL) back for each row, and would wait for other threads each time.
_WORDS_AMONG = {
    dialect: f"SELECT {join}(word, ' ') FROM ({_OF_WORDS[dialect].format('length')}) AS known"
    for dialect, join in {"sqlite": "group_concat", "postgresql": "string_agg"}.items()
}
# The key of `words` starts with the length, so a prefix is sought at each length. `blocks` says which there are.
_HAS_PREFIX = f"""
    SELECT (
        SELECT 1 FROM blocks WHERE lexicon_id = lexicons.id AND length >= ? AND (
            SELECT word FROM words WHERE lexicon_id = lexicons.id AND length = blocks.length AND word >= ?
            ORDER BY word LIMIT 1) < ?
        LIMIT 1)
    FROM lexicons WHERE {_THIS_REVISION}"""
_WEIGHTS_BY_PREFIX = """
    SELECT word, weight FROM words
    WHERE lexicon_id = ? AND length IN ({}) AND word >= ? AND word < ? AND weight IS NOT NULL"""
_DEFINED_WITH = {
    dialect: f"SELECT word FROM words WHERE lexicon_id = ? AND length = ? AND definition {matches} ?"
    for dialect, matches in {"sqlite": "GLOB", "postgresql": "~"}.items()
}
_OF_SIGNATURE = "lexicon_id = ? AND consonants = {} AND length = length(wanted.key) AND signature = wanted.key"
_ANAGRAMS = {
    "sqlite": f"""
        SELECT signature, word FROM json_each(?) AS wanted CROSS JOIN letter_counts
        WHERE {_OF_SIGNATURE.format("wanted.value")}""",
    "postgresql": f"""
        SELECT signature, word FROM json_each_text(?::json) AS wanted, LATERAL (
            SELECT signature, word FROM letter_counts WHERE {_OF_SIGNATURE.format("wanted.value::bigint")} OFFSET 0
        ) AS found""",
}


def find_lexicon(database: Database, name: str | None) -> tuple[int, int, str, int, str] | None:
    """The id, revision, name, word count and tile set of the lexicon of that name, or of the current one."""
    if name is None:
        return _first(database, _LEXICON + "is_current", ())
    return _first(database, _LEXICON + "name = ?", (name,))


def lexicon_names(database: Database) -> list[str]:
    return [name for (name,) in database.rows("SELECT name FROM lexicons WHERE state = 'ready' ORDER BY name")]


def is_up_to_date(database: Database, lexicon_id: int, revision: int) -> bool:
    return _first(database, _HAS_REVISION, (lexicon_id, revision)) is not None


def has_word(database: Database, lexicon_id: int, revision: int, word: str) -> bool:
    return _first(database, _HAS_WORD, (lexicon_id, revision, len(word), word)) is not None


def has_prefix(database: Database, lexicon_id: int, revision: int, prefix: str) -> bool | None:
    """Whether any word starts with the prefix. None if the lexicon no longer has this revision."""
    row = _first(database, _HAS_PREFIX, (len(prefix), prefix, _after(prefix), lexicon_id, revision))
    return None if row is None else row[0] is not None


def _after(prefix: str) -> str:
    """The first text after all that have the prefix: words that start with CAT run from CAT up to CAU."""
    return prefix[:-1] + chr(ord(prefix[-1]) + 1)


def _rows(database: Database, statement: str, parameters: tuple[object, ...]) -> list[tuple[Any, ...]]:
    return database.rows(statement if database.dialect == "sqlite" else statement.replace("?", "%s"), parameters)


def _first(database: Database, statement: str, parameters: tuple[object, ...]) -> tuple[Any, ...] | None:
    rows = _rows(database, statement, parameters)
    return rows[0] if rows else None


def leave_values(database: Database, lexicon: str, game: str) -> tuple[Any, ...] | None:
    """The tile set and the model, if values have been learned."""
    return _first(database, "SELECT tile_set, model FROM leave_values WHERE lexicon = ? AND game = ?", (lexicon, game))


def has_weights(database: Database, lexicon_id: int) -> bool:
    return _first(database, _HAS_WEIGHTS, (lexicon_id,)) is not None


def highest_weights(database: Database, lexicon_id: int, most: int) -> dict[float, int]:
    """The highest weights, in descending order, with how many words have each."""
    return dict(_rows(database, _HIGHEST_WEIGHTS, (lexicon_id, most)))


def weights_by_position(database: Database, lexicon_id: int, length: int) -> list[tuple[Any, ...]]:
    """The position and the weight of each word of that length that has a weight."""
    return _rows(database, _WEIGHTS_OF_LENGTH, (lexicon_id, length))


def words_among(database: Database, lexicon_id: int, words: list[str]) -> set[str]:
    """The given words that the lexicon has."""
    [(joined,)] = _rows(database, _WORDS_AMONG[database.dialect], (json.dumps(words), lexicon_id))
    return set((joined or "").split())


def known_words(database: Database, lexicon_id: int, words: list[str]) -> dict[str, float | None]:
    """The given words that the lexicon has, with their weights."""
    return dict(_rows(database, _OF_WORDS[database.dialect].format("weight"), (json.dumps(words), lexicon_id)))


def details_of(database: Database, lexicon_id: int, words: list[str]) -> list[tuple[Any, ...]]:
    """Each given word that the lexicon has, with its definition, weight and entry."""
    statement = _OF_WORDS[database.dialect].format("definition, weight, entry")
    return _rows(database, statement, (json.dumps(words), lexicon_id))


def words_of_signatures(database: Database, lexicon_id: int, consonants: dict[str, int]) -> list[tuple[Any, ...]]:
    """A row of (signature, word) for each word with one of the signatures, which `consonants` maps to their masks."""
    return _rows(database, _ANAGRAMS[database.dialect], (json.dumps(consonants), lexicon_id))


def defined_with(database: Database, lexicon_id: int, length: int, text: str) -> list[str]:
    """The words of this length that have the text in their definitions, in any letter case."""
    parameters = lexicon_id, length, any_case_pattern(database.dialect, text)
    return [word for (word,) in _rows(database, _DEFINED_WITH[database.dialect], parameters)]


def any_case_pattern(dialect: str, text: str) -> str:
    """What finds the text in any letter case: a GLOB for SQLite, and a regular expression for PostgreSQL."""
    cases = ["".join(sorted({case for case in (c, c.lower(), c.upper()) if len(case) == 1})) for c in text]
    if dialect == "sqlite":
        return "*" + "".join(f"[{each}]" if len(each) > 1 or each in "*?[" else each for each in cases) + "*"
    return "".join("[" + "".join(f"\\U{ord(case):08x}" for case in each) + "]" for each in cases)


def weights_by_prefix(
    database: Database, lexicon_id: int, prefix: str, shortest: int, longest: int
) -> dict[str, float]:
    """The weight of each word of these lengths that starts with the prefix, if it has a weight."""
    statement = _WEIGHTS_BY_PREFIX.format(", ".join(map(str, range(shortest, longest + 1))))
    return dict(_rows(database, statement, (lexicon_id, prefix, _after(prefix))))


def weights_of(database: Database, lexicon_id: int, words: list[str]) -> dict[str, float]:
    """The weight of each given word that has a weight."""
    return {word: weight for word, weight in known_words(database, lexicon_id, words).items() if weight is not None}
