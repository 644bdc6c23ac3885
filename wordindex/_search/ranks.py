"""Probability ranks: worked out one length at a time on first use, and stored if the database can be written."""

from collections.abc import Iterable
from functools import lru_cache

from sqlalchemy import ColumnElement, Connection, Integer, Text, bindparam, func, select

from wordindex._deadline import check_deadline, time_limit
from wordindex._errors import StorageError
from wordindex._lexicons.catalog import has_revision
from wordindex._lexicons.snapshot import Snapshot
from wordindex._progress import Progress
from wordindex._storage.bulk import insert_rows
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import ranks, words
from wordindex._tiles.probability import sort_by_probability

_PATIENCE_SECONDS = 0.3  # how long to wait for another writer, before answering without storing the ranks
_RANKINGS_REMEMBERED = 64  # by a process whose database is read-only
# Built once, because building this statement takes longer than running it.
_IN_BOUNDS = select(func.aggregate_strings(ranks.c.word, " ")).where(
    ranks.c.lexicon_id == bindparam("id"),
    ranks.c.length.in_(bindparam("lengths", expanding=True)),
    ranks.c.blanks == bindparam("blanks"),
    ranks.c.rank.between(bindparam("first"), bindparam("last")),
)


def words_ranked(
    lexicon: Snapshot, lengths: range, blanks: int, bounds: tuple[int, int], progress: Progress
) -> list[str]:
    """The words whose rank within their length is within the bounds."""
    wanted = {"id": lexicon.id, "lengths": list(lengths), "blanks": blanks, "first": bounds[0], "last": bounds[1]}
    with lexicon.database.connection() as connection:
        found = (connection.scalar(_IN_BOUNDS, wanted) or "").split()
        stored = set(map(len, found))
        if len(stored) == len(lengths):
            return found
        unstored = _prepare(lexicon, set(lengths) - stored, blanks, progress)
        found = (connection.scalar(_IN_BOUNDS, wanted) or "").split()
    return found + [word for ranking in unstored.values() for word in ranking[max(bounds[0] - 1, 0) : bounds[1]]]


def ranks_of(lexicon: Snapshot, by_length: dict[int, list[str]], blanks: int, progress: Progress) -> dict[str, int]:
    unstored = _prepare(lexicon, by_length, blanks, progress)
    found: dict[str, int] = {}
    with lexicon.database.connection() as connection:
        for length, group in by_length.items():
            if length in unstored:
                wanted = set(group)
                found |= {word: rank for rank, word in enumerate(unstored[length], 1) if word in wanted}
            else:
                is_wanted = ranks.c.word.in_(one_of(group, Text()))
                ranked = select(ranks.c.word, ranks.c.rank).where(*_ranking_is(lexicon, length, blanks), is_wanted)
                found |= dict(connection.execute(ranked).all())
    return found


def _ranking_is(lexicon: Snapshot, length: int | ColumnElement[int], blanks: int) -> list[ColumnElement[bool]]:
    return [ranks.c.lexicon_id == lexicon.id, ranks.c.length == length, ranks.c.blanks == blanks]


def _prepare(lexicon: Snapshot, lengths: Iterable[int], blanks: int, progress: Progress) -> dict[int, list[str]]:
    """Works out and stores the rankings that these lengths lack. Returns, by length, any that could not be stored.

    A ranking is all the words of one length, the most probable first.
    """
    [length] = one_of(sorted(lengths), Integer()).subquery().c
    has_words = select(1).where(words.c.lexicon_id == lexicon.id, words.c.length == length).limit(1)
    has_ranks = select(1).where(*_ranking_is(lexicon, length, blanks)).limit(1)
    is_missing = has_words.scalar_subquery().is_not(None) & has_ranks.scalar_subquery().is_(None)
    with lexicon.database.connection() as connection:
        missing: list[int] = list(connection.scalars(select(length).where(is_missing)))
    task, unstored = f"Ranking {lexicon.name} by probability", {}
    try:
        for done, each in enumerate(missing):
            progress(task, done / len(missing))
            if lexicon.database.read_only:
                unstored[each] = _remembered_ranking(lexicon, each, blanks)
            else:
                ranking = _ranking(lexicon, each, blanks)
                if unstored or not _store(lexicon, each, blanks, ranking):
                    unstored[each] = ranking
    finally:
        if missing:
            progress(task, 1.0)
    return unstored


def _ranking(lexicon: Snapshot, length: int, blanks: int) -> list[str]:
    check_deadline()
    with lexicon.database.connection() as connection:
        of_length = select(words.c.word).where(words.c.lexicon_id == lexicon.id, words.c.length == length)
        ranking = list(connection.scalars(of_length))
    with time_limit(None):  # finish this length even if time runs out, so that a retry can start at the next
        sort_by_probability(ranking, lexicon.tiles, blanks)
    return ranking


_remembered_ranking = lru_cache(maxsize=_RANKINGS_REMEMBERED)(_ranking)


def _store(lexicon: Snapshot, length: int, blanks: int, ranking: list[str]) -> bool:
    rows = [(lexicon.id, length, blanks, *ranked) for ranked in enumerate(ranking, 1)]

    def work(connection: Connection) -> None:
        is_stored = connection.execute(select(1).where(*_ranking_is(lexicon, length, blanks)).limit(1)).first()
        if has_revision(connection, lexicon) and not is_stored:
            insert_rows(connection, ranks, rows)

    try:
        with time_limit(None):
            lexicon.database.write(work, patience=_PATIENCE_SECONDS)
    except StorageError:
        return False  # a full disk or a busy writer is no reason to fail a query
    return True
