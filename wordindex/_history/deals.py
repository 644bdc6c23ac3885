"""Deals, with their cards and sets, as rows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, Row, Text, delete, func, insert, select, update

from wordindex._errors import Advice, InputError, NotFoundError, about
from wordindex._history.results import MAX_LABEL_LENGTH, Deal, Stats
from wordindex._options import checked
from wordindex._options.queries import HistoryFilters
from wordindex._ranges import LARGEST
from wordindex._set.cards import DECK, SETS_IN_DECK, cards_key
from wordindex._set.deal_text import read_card
from wordindex._set.dealer import USUAL_DEAL
from wordindex._storage.bulk import insert_rows
from wordindex._storage.database import Database
from wordindex._storage.expressions import contains_text, one_of
from wordindex._storage.schema import deal_cards, deal_sets, deals
from wordindex._text import check_storable, quoted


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


def save(database: Database, deal: Deal, is_dated: bool) -> Deal:
    """Store a deal once, even if it is sent again. With `is_dated`, a repeat must also have the same time."""

    def work(connection: Connection) -> Deal:
        if rows := connection.execute(select(deals).where(deals.c.uuid == deal.uuid)).all():
            return _resent(with_cards(connection, rows)[0], deal, is_dated)
        earlier_id = _latest_like(connection, deal)
        [deal_id] = insert_deals(connection, [deal])
        return deal._replace(id=deal_id, earlier_id=earlier_id)

    return database.write(work)


def _resent(known: Deal, sent: Deal, is_dated: bool) -> Deal:
    for differs, difference in [
        (known.cards != sent.cards, "other cards"),
        (known.label != sent.label, "another label"),
        (is_dated and known.solved_at != sent.solved_at, "another date"),
    ]:
        if differs:
            raise InputError(
                f"the UUID {sent.uuid} already names deal {known.id}, with {difference}; a new deal needs a new UUID"
            )
    return known._replace(titles=sent.titles)


def relabel(database: Database, deal_id: int, label: str | None) -> Deal:
    def work(connection: Connection) -> Deal:
        deal = existing(connection, deal_id)
        connection.execute(update(deals).where(deals.c.id == deal_id).values(label=label))
        return deal._replace(label=label)

    return database.write(work)


def recognise(database: Database, deal: Deal) -> Deal:
    """The deal with its `earlier_id`, without storing it."""
    return deal._replace(earlier_id=database.read(_latest_like, deal))


def _latest_like(connection: Connection, deal: Deal) -> int | None:
    latest: int | None = connection.scalar(select(func.max(deals.c.id)).filter_by(cards_key=cards_key(deal.cards)))
    return latest


def insert_deals(connection: Connection, new: Sequence[Deal]) -> list[int]:
    rows = [
        {
            "uuid": deal.uuid,
            "solved_at": deal.solved_at.replace(tzinfo=None),
            "label": deal.label,
            "cards_key": cards_key(deal.cards),
            "set_count": len(deal.sets),
        }
        for deal in new
    ]
    connection.execute(insert(deals), rows)  # RETURNING would need SQLite 3.35
    is_new = deals.c.uuid.in_(one_of((deal.uuid for deal in new), Text()))
    ids: dict[str, int] = dict(connection.execute(select(deals.c.uuid, deals.c.id).where(is_new)).all())
    insert_rows(connection, deal_cards, [(ids[deal.uuid], *card) for deal in new for card in enumerate(deal.cards)])
    sets = [(ids[deal.uuid], place, *cards) for deal in new for place, cards in enumerate(deal.sets)]
    insert_rows(connection, deal_sets, sets)
    return [ids[deal.uuid] for deal in new]


def get(database: Database, deal_id: int) -> Deal:
    return database.read(existing, deal_id)


def remove(database: Database, deal_id: int) -> Deal:
    def work(connection: Connection) -> Deal:
        deal = existing(connection, deal_id)
        connection.execute(delete(deals).where(deals.c.id == deal_id))
        return deal

    return database.write(work)


def find(database: Database, filters: HistoryFilters, limit: int, offset: int) -> list[Deal]:
    page = select(deals).where(*conditions(filters))
    page = page.order_by(deals.c.solved_at.desc(), deals.c.id.desc()).limit(limit or None).offset(offset)
    return database.read(lambda connection: with_cards(connection, connection.execute(page).all()))


def count(database: Database, filters: HistoryFilters) -> int:
    matching = select(func.count()).select_from(deals).where(*conditions(filters))
    return database.read(lambda connection: connection.execute(matching).scalar_one())


def stats(database: Database, filters: HistoryFilters) -> Stats:
    is_twelve = (func.length(deals.c.cards_key) == len(cards_key(DECK[:USUAL_DEAL]))).label("is_twelve")
    groups = select(deals.c.set_count, is_twelve, func.count(deals.c.cards_key.distinct()))
    groups = groups.where(*conditions(filters)).group_by(deals.c.set_count, "is_twelve")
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
