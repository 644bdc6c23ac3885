"""The statements behind rack queries, on a plain DB-API connection.

Everything else goes through SQLAlchemy. These do not, because importing it takes several times as long as a whole
`wordindex best`, and running it would double the time of each query.

Each statement names the revision of the lexicon that it expects. Rows therefore prove that the caller's record of
the lexicon is up to date; only after an empty result must the caller ask `is_up_to_date`.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from wordindex._storage.database import Database

T = TypeVar("T")

POSITION_DIGITS = 8
"""An entry in `signatures` is a word after its position, in this many digits, so entries sort in list order."""

RANK_PER_POINT = 10**POSITION_DIGITS
"""A rank is a word's position less this for each of its points, so ranks sort as plays do."""

_MOST_BLANKS_FILTERED = 3  # the filter doubles in size with each blank
_THIS_REVISION = "lexicons.id = ? AND lexicons.revision = ?"

_LEXICON = "SELECT id, revision, name, word_count, tile_set FROM lexicons WHERE state = 'ready' AND "
_IS_UP_TO_DATE = f"SELECT 1 FROM lexicons WHERE {_THIS_REVISION}"
_HAS_WORD = f"""
    SELECT 1 FROM lexicons CROSS JOIN words
    WHERE {_THIS_REVISION} AND lexicon_id = lexicons.id AND length = ? AND word = ?"""

# CROSS JOIN fixes SQLite's order of loops: one index search a probe, in the order of the probes. With a plain join
# it may walk the whole table. LIMIT 1 keeps PostgreSQL from doing the same.
_SQLITE_PROBES = f"""
    FROM lexicons CROSS JOIN json_each(?) AS probe CROSS JOIN signatures
    WHERE {_THIS_REVISION} AND lexicon_signature = probe.value"""
_POSTGRESQL_PROBES = f"""
    FROM lexicons, json_each_text(%s::json) WITH ORDINALITY AS probe (key, value, place),
        LATERAL (SELECT entries FROM signatures WHERE lexicon_signature = probe.value LIMIT 1) AS found
    WHERE {_THIS_REVISION.replace("?", "%s")}"""
ENTRIES = {
    "sqlite": f"SELECT probe.key, entries {_SQLITE_PROBES}",
    "postgresql": f"SELECT probe.key, entries {_POSTGRESQL_PROBES} ORDER BY place",
}
# As one value, since fetching a row costs as much as finding it.
_TAGGED = "probe.key || replace(entries, ' ', ' ' || probe.key), ' '"
TAGGED_ENTRIES = {
    "sqlite": f"SELECT group_concat({_TAGGED}) {_SQLITE_PROBES}",
    "postgresql": f"SELECT string_agg({_TAGGED}) {_POSTGRESQL_PROBES}",
}


class CountFilter(NamedTuple):
    """The words that a rack might make, as far as `letter_counts` can tell."""

    consonant_masks: list[int] | None  # None to scan the lexicon
    masks: tuple[int, int, int]  # the tiles held at least once, twice and three times
    blanks: int
    lengths: tuple[int, int]
    glob: str | None
    best_first: bool  # by rank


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


def key_prefix(lexicon_id: int) -> str:
    """What stands before a signature in its key. SQLite searches one text column faster than two columns."""
    return f"{lexicon_id}:"


def first_entries(database: Database, lexicon_id: int, revision: int, probes: str) -> tuple[str, list[str]]:
    """The first tag that has words, and its entries. `probes` is JSON members, "TAG":"KEY", in order of tag."""
    return database.query(ENTRIES[database.dialect], (f"{{{probes}}}", lexicon_id, revision), _read_first_tag)


def _read_first_tag(rows: Iterator[tuple[str, str]]) -> tuple[str, list[str]]:
    first, found = "", []
    for tag, entries in rows:
        if first and tag != first:
            break
        first = tag
        found += entries.split()
    return first, found


def all_entries(database: Database, lexicon_id: int, revision: int, probes: str) -> list[tuple[str, str]]:
    """The tag and the entries of each probe that has words."""
    return database.rows(ENTRIES[database.dialect], (f"{{{probes}}}", lexicon_id, revision))


def tagged_entries(database: Database, lexicon_id: int, revision: int, probes: str) -> list[str]:
    """Every entry of every probe, each after its probe's tag."""
    [(entries,)] = database.rows(TAGGED_ENTRIES[database.dialect], (f"{{{probes}}}", lexicon_id, revision))
    return entries.split(" ") if entries else []


def filter_counts(
    database: Database, lexicon_id: int, revision: int, by: CountFilter, read: Callable[[Iterator[Any]], T]
) -> T:
    """Each row has a word's rank at face value, and the word.

    With blanks it goes on with three masks: the tiles that word and rack both have once, twice and three times.
    """
    probing, fitting = by.consonant_masks is not None, by.glob is not None
    once, twice, thrice = by.masks
    parameters = {
        "id": lexicon_id,
        "revision": revision,
        "consonants": str(by.consonant_masks),
        "once": once,
        "twice": twice,
        "thrice": thrice,
        "not_once": ~once,
        "not_twice": ~twice,
        "not_thrice": ~thrice,
        "shortest": by.lengths[0],
        "longest": by.lengths[1],
        "pattern": by.glob if database.dialect == "sqlite" else glob_as_regex(by.glob or ""),
    }
    statement = counts_statement(database.dialect, probing, by.blanks, fitting, by.best_first)
    return database.query(statement, parameters, read)


@cache
def counts_statement(dialect: str, probing: bool, blanks: int, fitting: bool, best_first: bool) -> str:
    is_sqlite = dialect == "sqlite"
    columns = f"position - CAST(points AS BIGINT) * {RANK_PER_POINT}, word"
    tests = ["lexicon_id = lexicons.id", "length BETWEEN :shortest AND :longest"]
    if probing:
        tests.append("consonants = probe.value" + ("" if is_sqlite else "::bigint"))
    if blanks:
        columns += ", once & :once, twice & :twice, thrice & :thrice"
    else:
        tests += ["once & :not_once = 0", "twice & :not_twice = 0", "thrice & :not_thrice = 0"]
    if 0 < blanks <= _MOST_BLANKS_FILTERED:
        lacking = "((once & :not_once) | (twice & :not_twice))"
        for _ in range(blanks):
            lacking = f"({lacking} & ({lacking} - 1))"  # each blank clears one bit
        tests.append(f"{lacking} = 0")
    if fitting:
        tests.append(f"word {'GLOB' if is_sqlite else '~'} :pattern")
    where, this_revision = " AND ".join(tests), "lexicons.id = :id AND lexicons.revision = :revision"
    order = " ORDER BY 1" if best_first else ""
    if is_sqlite:
        probes = "CROSS JOIN json_each(:consonants) AS probe" if probing else ""
        return (
            f"SELECT {columns} FROM lexicons {probes} CROSS JOIN letter_counts WHERE {this_revision} AND {where}{order}"
        )
    probes = "json_array_elements_text(:consonants::json) AS probe (value)," if probing else ""
    found = f"LATERAL (SELECT * FROM letter_counts WHERE {where} OFFSET 0) AS found"
    statement = f"SELECT {columns} FROM lexicons, {probes} {found} WHERE {this_revision}{order}"
    return re.sub(r"(?<!:):(\w+)", r"%(\1)s", statement)


def glob_as_regex(glob: str) -> str:
    """For a GLOB over tile codes."""
    return "^" + glob.replace("?", ".").replace("*", ".*") + "$"


def _first(database: Database, statement: str, parameters: tuple[object, ...]) -> tuple[Any, ...] | None:
    rows = database.rows(statement if database.dialect == "sqlite" else statement.replace("?", "%s"), parameters)
    return rows[0] if rows else None
