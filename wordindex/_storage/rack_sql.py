"""The statements behind rack queries, on a plain DB-API connection.

Everything else goes through SQLAlchemy. These do not, because importing it takes several times as long as a whole
`wordindex best`, and running it would double the time of each query.

Each statement names the revision of the lexicon that it expects. Rows therefore prove that the caller's record of
the lexicon is up to date; only after an empty result must the caller ask `is_up_to_date`.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from wordindex._storage.database import Database, Rows

POSITION_DIGITS = 8
"""An entry in `signatures` is a word after its position, in this many digits, so entries sort in list order."""

_MOST_BLANKS_FILTERED = 4  # the filter doubles in size with each blank
_THIS_REVISION = "lexicons.id = ? AND lexicons.revision = ?"

_LEXICON = "SELECT id, revision, name, word_count, tile_set FROM lexicons WHERE state = 'ready' AND "
_IS_UP_TO_DATE = f"SELECT 1 FROM lexicons WHERE {_THIS_REVISION}"
_HAS_WORD = f"""
    SELECT 1 FROM lexicons CROSS JOIN words
    WHERE {_THIS_REVISION} AND lexicon_id = lexicons.id AND length = ? AND word = ?"""

# CROSS JOIN fixes SQLite's order of loops: one index search a key, in the order of the keys. With a plain join it
# may walk the whole lexicon. LIMIT 1 keeps PostgreSQL from doing the same.
SIGNATURES = {
    "sqlite": f"""
        SELECT probe.key, entries FROM lexicons CROSS JOIN json_each(?) AS probe CROSS JOIN signatures
        WHERE {_THIS_REVISION} AND lexicon_id = lexicons.id AND signature = probe.value""",
    "postgresql": f"""
        SELECT probe.place - 1, entries
        FROM lexicons, json_array_elements_text(%s::json) WITH ORDINALITY AS probe (value, place), LATERAL (
            SELECT entries FROM signatures WHERE lexicon_id = lexicons.id AND signature = probe.value LIMIT 1
        ) AS found
        WHERE {_THIS_REVISION.replace("?", "%s")} ORDER BY probe.place""",
}


class CountFilter(NamedTuple):
    """The words that a rack might make, as far as `letter_counts` can tell."""

    consonant_masks: list[int] | None  # None to scan the lexicon
    masks: tuple[int, int, int]  # the tiles held at least once, twice and three times
    blanks: int
    lengths: tuple[int, int]
    glob: str | None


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


def probe_signatures(database: Database, lexicon_id: int, revision: int, signatures: Iterable[str]) -> Rows:
    """For each of the signatures that has words, in order: its index among them, and its entries."""
    as_json = '["' + '","'.join(signatures) + '"]'  # codes need no escaping
    return database.rows(SIGNATURES[database.dialect], (as_json, lexicon_id, revision))


def filter_counts(database: Database, lexicon_id: int, revision: int, by: CountFilter, best_first: bool) -> Rows:
    """The word, position and face value of each candidate, by falling face value if `best_first`."""
    statement = counts_statement(
        database.dialect, by.consonant_masks is not None, by.blanks, by.glob is not None, best_first
    )
    once, twice, thrice = by.masks
    parameters = {
        "id": lexicon_id,
        "revision": revision,
        "consonants": str(by.consonant_masks),
        "not_once": ~once,
        "not_twice": ~twice,
        "not_thrice": ~thrice,
        "shortest": by.lengths[0],
        "longest": by.lengths[1],
        "pattern": by.glob if database.dialect == "sqlite" else glob_as_regex(by.glob or ""),
    }
    return database.rows(statement, parameters)


@cache
def counts_statement(dialect: str, probing: bool, blanks: int, fitting: bool, best_first: bool) -> str:
    is_sqlite = dialect == "sqlite"
    tests = ["lexicon_id = lexicons.id", "length BETWEEN :shortest AND :longest"]
    if probing:
        tests.append(f"consonants = probe.value{'' if is_sqlite else '::bigint'}")
    if blanks == 0:
        tests += ["once & :not_once = 0", "twice & :not_twice = 0", "thrice & :not_thrice = 0"]
    elif blanks <= _MOST_BLANKS_FILTERED:
        short = "((once & :not_once) | (twice & :not_twice) | (thrice & :not_thrice))"
        for _ in range(blanks):
            short = f"({short} & ({short} - 1))"  # each blank clears one bit
        tests.append(f"{short} = 0")
    if fitting:
        tests.append(f"word {'GLOB' if is_sqlite else '~'} :pattern")
    where = " AND ".join(tests)
    this_revision = "lexicons.id = :id AND lexicons.revision = :revision"
    order = " ORDER BY points DESC" if best_first else ""
    if is_sqlite:
        probes = "CROSS JOIN json_each(:consonants) AS probe" if probing else ""
        return f"""
            SELECT word, position, points FROM lexicons {probes} CROSS JOIN letter_counts
            WHERE {this_revision} AND {where}{order}"""
    probes = "json_array_elements_text(:consonants::json) AS probe (value)," if probing else ""
    return _in_psycopg_style(f"""
        SELECT word, position, points FROM lexicons, {probes} LATERAL (
            SELECT word, position, points FROM letter_counts WHERE {where} OFFSET 0
        ) AS found WHERE {this_revision}{order}""")


def glob_as_regex(glob: str) -> str:
    """For a GLOB over tile codes."""
    return "^" + glob.replace("?", ".").replace("*", ".*") + "$"


def _in_psycopg_style(statement: str) -> str:
    import re

    return re.sub(r"(?<!:):(\w+)", r"%(\1)s", statement)


def _first(database: Database, statement: str, parameters: tuple[object, ...]) -> tuple[Any, ...] | None:
    if database.dialect != "sqlite":
        statement = statement.replace("?", "%s")
    rows = list(database.rows(statement, parameters))
    return rows[0] if rows else None
