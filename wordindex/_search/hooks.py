"""Narrowing a search to the words that take a hook, or do not.

A stem is a word with its hook taken off: the back hook S and the word CATS give the stem CAT.
"""

from functools import cache

from sqlalchemy import ColumnElement, Select, Table, func, select, tuple_

from wordindex._errors import InputError
from wordindex._search.query import Query
from wordindex._storage.expressions import matches_glob
from wordindex._storage.schema import words
from wordindex._text import quoted
from wordindex._tiles.notation import RUN, is_tile

_HOOKED = words.alias("hooked")


def with_hook(query: Query, text: str, in_front: bool) -> None:
    if is_tile(hook := _read_hook(query, text, in_front)):
        query.clauses.append(_takes_hook(query.table, hook, in_front))
    else:  # the + "" stops SQLite from using the index on `word`, where it would look up each stem at every length
        query.clauses.append((query.row.word + "").in_(_stems(query, hook, in_front)))


def without_hook(query: Query, text: str, in_front: bool) -> None:
    """Fetches the stems and rejects them in Python, since both databases can choose a very slow plan for NOT IN."""
    stems = _stems(query, _read_hook(query, text, in_front), in_front)
    with query.lexicon.database.connection() as connection:
        hooked = set(connection.scalars(stems))
    query.confirmations.append(lambda word: word not in hooked)


def _read_hook(query: Query, text: str, in_front: bool) -> str:
    what = f"the {'front' if in_front else 'back'} hook"
    hook, *more = query.lexicon.notation.pattern(text, what)
    if more or hook == RUN:
        raise InputError(f"{what} must be one tile, one class or one ?, not {quoted(text)}")
    return hook


def _stems(query: Query, hook: str, in_front: bool) -> Select[str]:
    hooked = _HOOKED.c
    return select(func.substr(hooked.word, 2 if in_front else 1, hooked.length - 1)).where(
        hooked.lexicon_id == query.lexicon.id,
        hooked.length.between(query.lengths.start + 1, query.lengths.stop),
        matches_glob(hooked.word, f"{hook}*" if in_front else f"*{hook}"),
    )


@cache  # building this clause anew would add a fifth to the time of a search among short words
def _takes_hook(table: Table, hook: str, in_front: bool) -> ColumnElement[bool]:
    hooked = hook + table.c.word if in_front else table.c.word + hook
    return tuple_(table.c.lexicon_id, table.c.length + 1, hooked).in_(select(*_HOOKED.primary_key))
