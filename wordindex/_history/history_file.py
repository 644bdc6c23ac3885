"""The whole history as a file: JSON Lines to carry it between databases, CSV for spreadsheets."""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, func, select

from wordindex._errors import Advice, InputError
from wordindex._files.exports import Writable, csv_line, read_records, split_record, write_out
from wordindex._files.spool import spooled_lines
from wordindex._files.text_file import TextFile
from wordindex._history.attempt import Attempt, as_record, further, read_attempt
from wordindex._history.attempts import by_uuid, matching, merge
from wordindex._history.deals import conditions, insert_deals, with_cards
from wordindex._history.results import Deal, solve
from wordindex._options.queries import HistoryFilters
from wordindex._storage.database import Database
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import attempts, deals
from wordindex._text import guarded_cell, listed, printable, quoted

_DEALS_PER_BATCH = 500
_REQUIRED_KEYS = ("uuid", "solved_at", "cards")


class Entry(NamedTuple):
    line: int
    deal: Deal
    attempts: list[Attempt]


def export(
    database: Database, target: str | os.PathLike[str] | Writable, file_format: str, filters: HistoryFilters
) -> int:
    if file_format not in ("jsonl", "csv"):
        raise InputError(f"the format must be jsonl or csv, not {quoted(file_format)}")
    chosen = conditions(filters)

    def work(connection: Connection) -> tuple[int, Iterator[str]]:
        deal_count = connection.execute(select(func.count()).select_from(deals).where(*chosen)).scalar_one()
        return deal_count, spooled_lines(_lines(connection, file_format, chosen))

    deal_count, lines = database.read(work)
    write_out(lines, target)
    return deal_count


def _lines(connection: Connection, file_format: str, chosen: list[ColumnElement[bool]]) -> Iterator[str]:
    """The export's lines, oldest deal first."""
    if file_format == "csv":
        yield csv_line(["id", "uuid", "solved_at", "label", "set_count", "cards", "sets"])
    batch, last_id = select(deals).where(*chosen).order_by(deals.c.id).limit(_DEALS_PER_BATCH), 0
    while rows := connection.execute(batch.where(deals.c.id > last_id)).all():
        some = with_cards(connection, rows)
        yield "\n".join(_json_lines(connection, some) if file_format == "jsonl" else map(_csv_line, some))
        last_id = rows[-1].id


def _json_lines(connection: Connection, some: list[Deal]) -> Iterator[str]:
    records = defaultdict(list)
    for attempt in matching(connection, attempts.c.deal_id.between(some[0].id, some[-1].id)):
        records[attempt.deal_id].append(as_record(attempt))
    for deal in some:
        record = deal.as_dict() | ({"attempts": records[deal.id]} if deal.id in records else {})
        yield from split_record(record, "attempts")


def _csv_line(deal: Deal) -> str:
    label = guarded_cell(printable(deal.label or ""))
    cards, sets = " ".join(deal.cards), "; ".join(map(" ".join, deal.sets))
    return csv_line([deal.id, deal.uuid, deal["solved_at"], label, len(deal.sets), cards, sets])


def read_entries(file: TextFile) -> Iterator[Entry]:
    command = Advice("`wordindex set export --format jsonl`", python="an export", http="an export")
    return read_records(file, command, _entry)


def check_entries(database: Database, file: TextFile) -> None:
    """Check every line, and that no attempt contradicts a copy of it in the database or elsewhere in the file."""
    played = [entry for entry in read_entries(file) if entry.attempts]
    stored_deals, known = database.read(_stored_copies, played) if played and database.exists() else ({}, {})
    for entry in played:
        deal = stored_deals.setdefault(entry.deal.uuid, entry.deal._replace(id=-entry.line))  # negative: not stored yet
        try:
            if deal.cards != entry.deal.cards:
                raise InputError(f"the UUID {deal.uuid} already names a deal with other cards")
            for attempt in (attempt._replace(deal_id=deal.id) for attempt in entry.attempts):
                known[attempt.uuid] = further(known.get(attempt.uuid, attempt), attempt)
        except InputError as fault:
            raise file.fault(entry.line, f"{fault}; nothing was imported") from None


def _stored_copies(connection: Connection, entries: list[Entry]) -> tuple[dict[str, Deal], dict[str, Attempt]]:
    """The entries' deals and attempts that the database has already, by UUID."""
    rows = connection.execute(select(deals).where(_is_among(entries))).all()
    attempt_uuids = [attempt.uuid for entry in entries for attempt in entry.attempts]
    return {deal.uuid: deal for deal in with_cards(connection, rows)}, by_uuid(connection, attempt_uuids)


def store_new(database: Database, read: Iterator[Entry]) -> int:
    """Store in short transactions, so that other writers get in. If it is interrupted, running it again finishes it."""
    database.open()  # an empty export makes a missing database too
    added = 0
    while batch := list(islice(read, _DEALS_PER_BATCH)):
        added += database.write(_store_batch, batch)
    return added


def _store_batch(connection: Connection, batch: list[Entry]) -> int:
    stored = select(deals.c.uuid, deals.c.id).where(_is_among(batch))
    ids: dict[str, int] = dict(connection.execute(stored).all())
    new: dict[str, Deal] = {}
    for entry in batch:
        if entry.deal.uuid not in ids:
            new.setdefault(entry.deal.uuid, entry.deal)
    if new:
        ids.update(zip(new, insert_deals(connection, list(new.values())), strict=True))
    if sent := [each._replace(deal_id=ids[entry.deal.uuid]) for entry in batch for each in entry.attempts]:
        merge(connection, sent)
    return len(new)


def _is_among(entries: list[Entry]) -> ColumnElement[bool]:
    return deals.c.uuid.in_(one_of((entry.deal.uuid for entry in entries), Text()))


def _entry(line: int, record: dict[str, Any]) -> Entry:
    if missing := [key for key in _REQUIRED_KEYS if record.get(key) is None]:
        raise InputError(f"the deal has no {listed(missing, 'or')}")
    return Entry(line, deal := _deal(record), _attempts(deal, record.get("attempts")))


def _deal(record: dict[str, Any]) -> Deal:
    if not isinstance(record["cards"], list):
        raise InputError("cards must be an array")
    deal = solve(record["cards"], record.get("label"), record["solved_at"], record["uuid"])
    if record.get("sets") is not None and _unordered(record["sets"]) != _unordered(deal.sets):
        raise InputError("its sets are not those of its cards")
    return deal


def _attempts(deal: Deal, records: object) -> list[Attempt]:
    if not isinstance(records, list | None):
        raise InputError("attempts must be an array")
    read = []
    for number, record in enumerate(records or [], 1):
        try:
            if not isinstance(record, dict) or any(record.get(key) is None for key in ("uuid", "started_at", "tries")):
                raise InputError("expected an object with uuid, started_at and tries")
            read.append(
                read_attempt(deal, record["uuid"], record["started_at"], record.get("seconds"), record["tries"])
            )
        except InputError as fault:
            raise InputError(f"attempt {number}: {fault}") from None
    return read


def _unordered(sets: Any) -> object:
    try:
        return sorted(sorted(card.upper() for card in cards) for cards in sets)
    except (TypeError, AttributeError):
        return None
