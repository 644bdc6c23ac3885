"""Deals, with their cards and sets, as rows."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, Row, Text, delete, func, select, true, update

from wordindex._errors import Advice, Error, InputError, NotFoundError, StorageError, TimeLimitError, about
from wordindex._history.results import MAX_LABEL_LENGTH, Deal, Stats
from wordindex._options import checked
from wordindex._options.queries import HistoryFilters
from wordindex._progress import Progress
from wordindex._ranges import LARGEST
from wordindex._set.cards import DECK, SETS_IN_DECK, cards_key
from wordindex._set.deal_text import read_card
from wordindex._set.dealer import USUAL_DEAL
from wordindex._storage.bulk import Turns, insert_rows
from wordindex._storage.database import Database
from wordindex._storage.expressions import contains_text, one_of
from wordindex._storage.schema import deal_cards, deal_sets, deals
from wordindex._text import check_storable, counted, quoted

ALL_OR_NOTHING = 20_000  # the most deals in one write, for which other writers must wait
_MANY_DEALS = 100

# Plain SQL, since SQLAlchemy would take several times as long as solving the deal.
_LATEST_LIKE = {
    dialect: f"SELECT max(id) FROM deals WHERE cards_key = {mark}"
    for dialect, mark in [("sqlite", "?"), ("postgresql", "%s")]
}


def conditions(given: HistoryFilters) -> list[ColumnElement[bool]]:
    """What a deal must meet, in SQL, to pass the filters."""
    filters, clauses = checked(HistoryFilters, given), []
    if filters.since is not None:
        clauses.append(deals.c.solved_at >= filters.since.replace(tzinfo=None))
    if filters.card is not None:
        with about("card"):
            clauses.append(deals.c.cards_key.contains(read_card(filters.card)))
    if filters.sets is not None:
        low, high = filters.sets
        # A list, not a range: SQLite then reads only the newest of each count from the index.
        clauses.append(deals.c.set_count.in_(range(low, min(high, SETS_IN_DECK) + 1)))
    if filters.label:
        with about("label"):
            clauses.append(contains_text(deals.c.label, check_storable(filters.label, "the label", MAX_LABEL_LENGTH)))
    return clauses


def save(database: Database, deal: Deal, is_dated: bool, is_named: bool) -> Deal:
    """Store a deal. If the caller has named it with a UUID, it is stored once, however often it is sent."""

    def work(connection: Connection) -> Deal:
        if is_named and (known := by_uuid(connection, [deal.uuid]).get(deal.uuid)):
            check_resent(known, deal.cards, deal.label, deal.solved_at if is_dated else None)
            return known._replace(titles=deal.titles)
        [(earlier_id,)] = _driver(connection).execute(_LATEST_LIKE[database.dialect], (cards_key(deal.cards),))
        [deal_id] = insert_deals(connection, [deal])
        return deal._replace(id=deal_id, earlier_id=earlier_id)

    return database.write(work)


def check_resent(known: Deal, cards: list[str], label: str | None, date: datetime | None) -> None:
    """Refuse a deal that was sent under the UUID of a known one, unless it is the same."""
    for differs, difference in [
        (known.cards != cards, "other cards"),
        (known.label != label, "another label"),
        (date not in (None, known.solved_at), "another date"),
    ]:
        if differs:
            raise InputError(
                f"the UUID {known.uuid} already names deal {known.id}, with {difference}; a new deal needs a new UUID"
            )


def by_uuid(connection: Connection, uuids: Sequence[str]) -> dict[str, Deal]:
    rows = connection.execute(select(deals).where(deals.c.uuid.in_(one_of(uuids, Text())))).all() if uuids else []
    return {deal.uuid: deal for deal in with_cards(connection, rows)} if rows else {}


def relabel(database: Database, deal_id: int, label: str | None) -> Deal:
    def work(connection: Connection) -> Deal:
        deal = existing(connection, deal_id)
        connection.execute(update(deals).where(deals.c.id == deal_id).values(label=label))
        return deal._replace(label=label)

    return database.write(work)


def recognise(database: Database, deal: Deal) -> Deal:
    """The deal with its `earlier_id`, without storing it."""
    [(earlier_id,)] = database.rows(_LATEST_LIKE[database.dialect], (cards_key(deal.cards),))
    return deal if earlier_id is None else deal._replace(earlier_id=earlier_id)


def insert_deals(connection: Connection, new: Sequence[Deal]) -> list[int]:
    """Call it as the only writer. Returns the deals' ids."""
    # Each time as SQLAlchemy writes it in SQLite, where times are compared as text.
    times = {at: at.replace(tzinfo=None).isoformat(" ", "microseconds") for at in {deal.solved_at for deal in new}}
    rows = ((deal.uuid, times[deal.solved_at], deal.label, cards_key(deal.cards), len(deal.sets)) for deal in new)
    insert_rows(connection, deals, rows, skip=1)
    driver = _driver(connection)
    if connection.dialect.name == "postgresql" and len(new) >= _MANY_DEALS:
        driver.execute("DISCARD PLANS")  # one made for a small table would scan it all to check each card's deal
    newest = driver.execute(f"SELECT id FROM deals ORDER BY id DESC LIMIT {len(new)}").fetchall()
    ids = [deal_id for (deal_id,) in reversed(newest)]
    numbered = list(zip(ids, new, strict=True))
    cards = ((deal_id, place, card) for deal_id, deal in numbered for place, card in enumerate(deal.cards))
    insert_rows(connection, deal_cards, cards)
    sets = ((deal_id, place, *three) for deal_id, deal in numbered for place, three in enumerate(deal.sets))
    insert_rows(connection, deal_sets, sets)
    return ids


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection


def get(database: Database, deal_id: int) -> Deal:
    return database.read(existing, deal_id)


def remove(database: Database, deal_id: int) -> Deal:
    def work(connection: Connection) -> Deal:
        deal = existing(connection, deal_id)
        connection.execute(delete(deals).where(deals.c.id == deal_id))
        return deal

    return database.write(work)


def remove_matching(database: Database, filters: HistoryFilters, is_meant: bool, progress: Progress) -> int:
    """Delete the deals that pass the filters now, in turns. Returns how many."""
    clauses = conditions(filters)
    if filters.get("label") == "":  # perhaps a script's unset variable
        raise InputError("an empty label would match every deal; to delete them all, give no label", option="label")
    if not is_meant:
        matches = counted(count(database, filters), "deal")
        how = Advice("--all", python="all=True")
        raise InputError(f"that matches {matches}, and nothing was deleted; to delete every match, add ", how)
    database.require_writable()
    ids = database.read(lambda connection: array("q", connection.scalars(select(deals.c.id).where(*clauses))))

    def work(connection: Connection, some: Sequence[int]) -> int:
        still_match = [clause.is_(true()) for clause in clauses]  # IS TRUE, so that the deals are found by their ids
        return connection.execute(delete(deals).where(deals.c.id.in_(one_of(some, Integer())), *still_match)).rowcount

    pace, removed, task = Turns(database), 0, f"Deleting {len(ids):,} deals"
    try:
        for done in range(0, len(ids), ALL_OR_NOTHING):
            removed += pace.write(work, ids[done : done + ALL_OR_NOTHING])
            if len(ids) > ALL_OR_NOTHING:
                progress(task, min((done + ALL_OR_NOTHING) / len(ids), 1.0))
    except (Error, KeyboardInterrupt) as fault:
        if removed:
            say_how_far(fault, f"at least {removed:,} of the {len(ids):,} deals were deleted")
        raise
    return removed


def say_how_far(fault: Error | KeyboardInterrupt, how_far: str) -> None:
    """Add to an error's message what was done before it. An interrupt has no message, so it gets a note."""
    if isinstance(fault, Error):
        kind = TimeLimitError if isinstance(fault, TimeLimitError) else StorageError  # not InputError: data changed
        raise kind(fault, f"; before that, {how_far}") from fault
    fault.add_note(how_far)


def find(database: Database, filters: HistoryFilters, limit: int, offset: int) -> list[Deal]:
    page = select(deals).where(*conditions(filters))
    page = page.order_by(deals.c.solved_at.desc(), deals.c.id.desc()).limit(limit or None).offset(offset)
    return database.read(lambda connection: with_cards(connection, connection.execute(page).all()))


def count(database: Database, filters: HistoryFilters) -> int:
    matching = select(func.count()).select_from(deals).where(*conditions(filters))
    return database.read(lambda connection: connection.execute(matching).scalar_one())


def stats(database: Database, filters: HistoryFilters) -> Stats:
    # Grouping by the size first makes SQLite sort one pass over the table. By an index it would jump all over it.
    size = func.length(deals.c.cards_key)
    each_once = select(size.label("size"), deals.c.set_count).where(*conditions(filters))
    unique = each_once.group_by(size, deals.c.cards_key, deals.c.set_count).subquery()
    is_twelve = (unique.c.size == len(cards_key(DECK[:USUAL_DEAL]))).label("is_twelve")
    groups = select(unique.c.set_count, is_twelve, func.count()).group_by(unique.c.set_count, "is_twelve")
    rows = sorted(database.read(lambda connection: connection.execute(groups).all()))
    histogram: Counter[int] = Counter()
    for sets, _, different in rows:
        histogram[sets] += different
    total = histogram.total()
    mean = sum(sets * different for sets, different in histogram.items()) / total if total else None
    return Stats(total, mean, dict(histogram), {sets: different for sets, twelve, different in rows if twelve})


def with_cards(connection: Connection, rows: Sequence[Row[Any]]) -> list[Deal]:
    ids = one_of([row.id for row in rows], Integer())
    cards, sets = defaultdict(list), defaultdict(list)
    card_rows, set_rows = (
        connection.execute(select(table).where(table.c.deal_id.in_(ids)).order_by(*table.primary_key)).all()
        for table in (deal_cards, deal_sets)
    )
    for deal_id, _, card in card_rows:
        cards[deal_id].append(card)
    for deal_id, _, first, second, third in set_rows:
        sets[deal_id].append((first, second, third))
    return [
        Deal(row.id, row.uuid, row.solved_at.replace(tzinfo=UTC), row.label, cards[row.id], sets[row.id])
        for row in rows
    ]


def deal_faults(connection: Connection) -> list[str]:
    cards, sets = (
        select(func.count()).where(table.c.deal_id == deals.c.id).scalar_subquery() for table in (deal_cards, deal_sets)
    )
    is_whole = (sets == deals.c.set_count) & (cards * len("SP3F ") - 1 == func.length(deals.c.cards_key))
    broken = connection.scalars(select(deals.c.id).where(~is_whole).limit(5))
    return [f"deal {deal_id} has lost cards or sets" for deal_id in broken]


def existing(connection: Connection, deal_id: int) -> Deal:
    is_id = isinstance(deal_id, int) and not isinstance(deal_id, bool) and 0 < deal_id <= LARGEST
    rows = connection.execute(select(deals).where(deals.c.id == deal_id)).all() if is_id else []
    if not rows:
        listing = Advice("`wordindex set history`", python="`Index.history`", http="/api/deals")
        raise NotFoundError(f"there is no deal with the id {quoted(deal_id)}; ", listing, " lists them")
    return with_cards(connection, rows)[0]
