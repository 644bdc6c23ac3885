"""Attempts, with their tries, as rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, Row, Text, func, insert, select, update

from wordindex._errors import InputError, NotFoundError, StorageError
from wordindex._history.attempt import Action, Attempt, actions_of, after_reply, further, played
from wordindex._history.deals import conditions, existing, with_cards
from wordindex._history.player_stats import PlayerStats, summarise
from wordindex._options.queries import HistoryFilters
from wordindex._storage.bulk import insert_rows
from wordindex._storage.database import Database
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import attempt_tries, attempts, deals
from wordindex._times import parse_moment
from wordindex._uuids import parse_uuid

_ATTEMPTS_PER_BATCH = 500


def save(database: Database, attempt: Attempt) -> Attempt:
    def work(connection: Connection) -> Attempt:
        existing(connection, attempt.deal_id or 0)  # it may have been deleted meanwhile
        return merge(connection, [attempt])[0]

    return database.write(work)


def reply(database: Database, uuid: str, text: str, now: datetime) -> Attempt:
    """Add a reply to the attempt as it is stored, which may be further on than an interrupted caller knows."""

    def work(connection: Connection, uuid: str) -> Attempt:
        if (known := by_uuid(connection, [uuid]).get(uuid)) is None:
            raise NotFoundError(f"there is no attempt {uuid}; its deal may have been deleted")
        attempt = after_reply(known, text, now)
        _write(connection, attempt, known)
        return attempt

    return database.write(work, parse_uuid(uuid))


def of_deal(database: Database, deal_id: int) -> list[Attempt]:
    def work(connection: Connection) -> list[Attempt]:
        existing(connection, deal_id)
        return list(matching(connection, attempts.c.deal_id == deal_id))

    return database.read(work)


def stats(database: Database, filters: HistoryFilters, now: datetime) -> PlayerStats:
    clauses = conditions({**filters, "since": None})
    if (since := filters.get("since")) is not None:  # an old deal may have been played today
        clauses.append(attempts.c.started_at >= parse_moment(since, "since").replace(tzinfo=None))
    return database.read(lambda connection: summarise(matching(connection, *clauses), now.date()))


def merge(connection: Connection, sent: Sequence[Attempt]) -> list[Attempt]:
    """Store the new attempts and the new tries of known ones. Returns each attempt as it is now stored."""
    known = by_uuid(connection, [attempt.uuid for attempt in sent])
    for attempt in sent:
        before = known.get(attempt.uuid)
        known[attempt.uuid] = attempt if before is None else further(before, attempt)
        if known[attempt.uuid] != before:
            _write(connection, known[attempt.uuid], before)
    return [known[attempt.uuid] for attempt in sent]


def _write(connection: Connection, attempt: Attempt, before: Attempt | None) -> None:
    is_it = attempts.c.uuid == attempt.uuid
    progress = {"seconds": attempt.seconds, "try_count": len(attempt.tries)}
    if before is None:
        start = {
            "started_at": attempt.started_at.astimezone(UTC).replace(tzinfo=None),
            "utc_offset": int((attempt.started_at.utcoffset() or timedelta()).total_seconds()),
        }
        connection.execute(insert(attempts), {"uuid": attempt.uuid, "deal_id": attempt.deal_id, **start, **progress})
    else:
        connection.execute(update(attempts).where(is_it).values(progress))
    attempt_id = connection.scalar(select(attempts.c.id).where(is_it))
    rows = [(attempt_id, place, at, cards and " ".join(cards)) for place, (at, cards) in enumerate(actions_of(attempt))]
    insert_rows(connection, attempt_tries, rows[len(before.tries) if before else 0 :])


def by_uuid(connection: Connection, uuids: Sequence[str]) -> dict[str, Attempt]:
    return {attempt.uuid: attempt for attempt in matching(connection, attempts.c.uuid.in_(one_of(uuids, Text())))}


def matching(connection: Connection, *clauses: ColumnElement[bool]) -> Iterator[Attempt]:
    """The attempts that pass the clauses, in the order in which they were stored."""
    batch = select(attempts).join(deals).where(*clauses).order_by(attempts.c.id).limit(_ATTEMPTS_PER_BATCH)
    rows = connection.execute(batch).all()
    while rows:
        yield from _with_tries(connection, rows)
        is_last = len(rows) < _ATTEMPTS_PER_BATCH
        rows = [] if is_last else connection.execute(batch.where(attempts.c.id > rows[-1].id)).all()


def _with_tries(connection: Connection, rows: Sequence[Row[Any]]) -> Iterator[Attempt]:
    their_deals = select(deals).where(deals.c.id.in_(one_of({row.deal_id for row in rows}, Integer())))
    dealt = {deal.id: deal for deal in with_cards(connection, connection.execute(their_deals).all())}
    tries = select(attempt_tries).where(attempt_tries.c.attempt_id.in_(one_of([row.id for row in rows], Integer())))
    actions: defaultdict[int, list[Action]] = defaultdict(list)
    for attempt_id, _, seconds, cards in connection.execute(tries.order_by(*attempt_tries.primary_key)).all():
        actions[attempt_id].append((seconds, None if cards is None else cards.split()))
    for row in rows:
        try:
            start = row.started_at.replace(tzinfo=UTC).astimezone(timezone(timedelta(seconds=row.utc_offset)))
            attempt = played(dealt[row.deal_id], row.uuid, start, row.seconds, actions[row.id])
        except (InputError, ValueError) as fault:
            raise StorageError(f"an attempt at deal {row.deal_id} is damaged: {fault}") from None
        yield attempt


def attempt_faults(connection: Connection) -> list[str]:
    tries = select(func.count()).where(attempt_tries.c.attempt_id == attempts.c.id).scalar_subquery()
    broken = connection.scalars(select(attempts.c.deal_id).where(tries != attempts.c.try_count).limit(5))
    faults = [f"an attempt at deal {deal_id} has lost tries" for deal_id in broken]
    try:
        for attempt in matching(connection):
            if not _fits_its_deal(attempt):
                return [*faults, f"an attempt at deal {attempt.deal_id} tries cards that the deal lacks"]
    except StorageError as fault:
        faults.append(str(fault))
    return faults


def _fits_its_deal(attempt: Attempt) -> bool:
    return all(
        len(set(each.cards) & set(attempt.cards)) == len(each.cards) == 3
        for each in attempt.tries
        if each.outcome != "hint"
    )
