"""The history as a file: JSON Lines to carry it between databases, CSV for spreadsheets."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from itertools import chain, islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, func, select, true

from wordindex._errors import Advice, InputError, Message
from wordindex._files.exports import Writable, read_records, split_record, write_out, writes_utf8
from wordindex._files.spool import spooled_lines, spooled_objects
from wordindex._files.text_file import TextFile
from wordindex._history.attempt import Attempt, as_record, further, read_attempt
from wordindex._history.attempts import by_uuid, matching, merge
from wordindex._history.deals import by_uuid as deals_by_uuid
from wordindex._history.deals import conditions, insert_deals, with_cards
from wordindex._history.results import Deal, solve
from wordindex._options.queries import HistoryFilters
from wordindex._progress import Progress
from wordindex._set.cards import Set, cards_key
from wordindex._set.deal_table import Header, find_header, read_rows
from wordindex._storage.bulk import Turns
from wordindex._storage.database import Database
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import attempts, deals
from wordindex._storage.seen_uuids import SeenUuids
from wordindex._text import csv_text, guarded_cell, listed, printable, quoted

_DEALS_PER_READ = 500
_DEALS_PER_TURN = 5000
_REQUIRED_KEYS = ("uuid", "solved_at", "cards")
_CSV_HEADER = "id,uuid,solved_at,label,set_count,cards,sets"

Checked = tuple[str, datetime, str | None, list[str], list[Set], list[Attempt]]
"""A deal's UUID, time, label, cards, sets and attempts. It is a plain tuple, since those are set aside fastest."""


class Entry(NamedTuple):
    line: int
    deal: Deal
    attempts: list[Attempt]


def export(
    database: Database,
    target: str | os.PathLike[str] | Writable,
    file_format: str,
    filters: HistoryFilters,
    progress: Progress,
) -> int:
    if file_format not in ("jsonl", "csv"):
        raise InputError(f"the format must be jsonl or csv, not {quoted(file_format)}")
    chosen = conditions(filters)
    is_ascii = True

    def texts(connection: Connection, total: int) -> Iterator[str]:
        nonlocal is_ascii
        done = 0
        for some in _oldest_first(connection, chosen):
            text = "\n".join(_json_lines(connection, some)) if file_format == "jsonl" else _csv_rows(some)
            is_ascii &= text.isascii()
            done += len(some)
            if total > _DEALS_PER_TURN:
                progress(f"Exporting {total:,} deals", done / total)
            yield text

    def work(connection: Connection) -> tuple[int, Iterator[str]]:
        total = connection.execute(select(func.count()).select_from(deals).where(*chosen)).scalar_one()
        return total, spooled_lines(texts(connection, total))

    deal_count, lines = database.read(work)
    if file_format == "csv":
        # Without a byte-order mark, Excel takes UTF-8 for the local code page. Plain ASCII is the same in both.
        mark = "\ufeff" if not is_ascii and writes_utf8(target) else ""
        lines = chain([mark + _CSV_HEADER], lines)
    write_out(lines, target)
    return deal_count


def _oldest_first(connection: Connection, chosen: list[ColumnElement[bool]]) -> Iterator[list[Deal]]:
    # IS TRUE keeps the database from using a filter's index, by which it would sort every match again for each read.
    matches = select(deals).where(*(clause.is_(true()) for clause in chosen))
    page, last_id = matches.order_by(deals.c.id).limit(_DEALS_PER_READ), 0
    while rows := connection.execute(page.where(deals.c.id > last_id)).all():
        yield with_cards(connection, rows)
        last_id = rows[-1].id


def _json_lines(connection: Connection, some: list[Deal]) -> Iterator[str]:
    records = defaultdict(list)
    for attempt in matching(connection, attempts.c.deal_id.between(some[0].id, some[-1].id)):
        records[attempt.deal_id].append(as_record(attempt))
    for deal in some:
        record = deal.as_dict() | ({"attempts": records[deal.id]} if deal.id in records else {})
        yield from split_record(record, "attempts")


def _csv_rows(some: list[Deal]) -> str:
    rows = []
    for deal in some:
        label, cards = guarded_cell(printable(deal.label or "")), " ".join(deal.cards)
        rows.append([deal.id, deal.uuid, deal["solved_at"], label, len(deal.sets), cards, _sets_cell(deal.sets)])
    return csv_text(rows).replace("\r\n", "\n").removesuffix("\n")


def _sets_cell(sets: list[Set]) -> str:
    return "; ".join(map(" ".join, sets))


def import_new(database: Database, file: TextFile, progress: Progress) -> int:
    """Check every line, and then store in turns. If it is interrupted, running it again finishes it."""
    entries, total = _read_entries(file), 0
    played: list[Entry] = []

    def checked_turns(seen: SeenUuids) -> Iterator[list[Checked]]:
        nonlocal total
        while some := list(islice(entries, _DEALS_PER_TURN)):
            _check_uuids(database, file, some, seen)
            played.extend(entry for entry in some if entry.attempts)
            if (total := total + len(some)) > _DEALS_PER_TURN:
                progress("Checking the deals", min(file.share_read(), 0.99))
            yield [(deal.uuid, deal.solved_at, deal.label, deal.cards, deal.sets, sent) for _, deal, sent in some]

    with closing(SeenUuids()) as seen:
        turns = spooled_objects(checked_turns(seen))
    _check_attempts(database, file, played)
    database.open()  # an empty export makes a missing database too
    pace, done, added = Turns(database), 0, 0
    for turn in turns:
        added += pace.write(_store_turn, turn)
        done += len(turn)
        if total > _DEALS_PER_TURN:
            progress(f"Importing {total:,} deals", done / total)
    return added


def _read_entries(file: TextFile) -> Iterator[Entry]:
    if header := find_header(file):
        return _csv_entries(file, header)
    command = Advice("`wordindex set export`", python="an export", http="an export")
    return read_records(file, command, _entry)


def _csv_entries(file: TextFile, header: Header) -> Iterator[Entry]:
    try:
        if missing := [key for key in _REQUIRED_KEYS if key not in header.names]:
            how = Advice("`wordindex set solve --each`", python="`solve_many`")
            cause = f"there is no column {listed(missing, 'or')}, as an export has; other deals go in with "
            raise file.fault(header.line, Message(cause, how))
        for line, row in read_rows(file, header):
            try:
                yield Entry(line, _deal(row), [])
            except InputError as fault:
                raise file.fault(line, str(fault).removeprefix("line 1: ")) from None
    except InputError as fault:
        raise InputError(fault, "; nothing was imported") from None


def _check_uuids(database: Database, file: TextFile, some: list[Entry], seen: SeenUuids) -> None:
    """Refuse a UUID that names other cards elsewhere. A label may be edited, and a spreadsheet may round a time."""
    uses = [(deal.uuid, cards_key(deal.cards), line) for line, deal, _ in some]
    if clash := seen.add([(uuid, hash(cards), line) for uuid, cards, line in uses]):
        uuid, line, earlier = clash
        cause = f"the UUID {uuid} already names the deal of line {earlier}, with other cards"
        raise file.fault(line, f"{cause}; nothing was imported")
    stored = database.read(_stored_cards, [use[0] for use in uses]) if database.exists() else {}
    for uuid, cards, line in uses:
        if stored.get(uuid, cards) != cards:
            cause = f"the UUID {uuid} already names a stored deal with other cards"
            raise file.fault(line, f"{cause}; nothing was imported")


def _stored_cards(connection: Connection, uuids: list[str]) -> dict[str, str]:
    stored = select(deals.c.uuid, deals.c.cards_key).where(deals.c.uuid.in_(one_of(uuids, Text())))
    return dict(connection.execute(stored).all())


def _check_attempts(database: Database, file: TextFile, played: list[Entry]) -> None:
    """Check that no attempt contradicts a copy of it in the database or elsewhere in the file."""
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
    attempt_uuids = [attempt.uuid for entry in entries for attempt in entry.attempts]
    return deals_by_uuid(connection, [entry.deal.uuid for entry in entries]), by_uuid(connection, attempt_uuids)


def _store_turn(connection: Connection, turn: list[Checked]) -> int:
    stored = select(deals.c.uuid, deals.c.id).where(deals.c.uuid.in_(one_of((each[0] for each in turn), Text())))
    ids: dict[str, int] = dict(connection.execute(stored).all())
    new: dict[str, Deal] = {}
    for uuid, solved_at, label, cards, sets, _ in turn:
        if uuid not in ids and uuid not in new:
            new[uuid] = Deal(None, uuid, solved_at, label, cards, sets)
    if new:
        ids.update(zip(new, insert_deals(connection, list(new.values())), strict=True))
    if sent := [attempt._replace(deal_id=ids[each[0]]) for each in turn for attempt in each[-1]]:
        merge(connection, sent)
    return len(new)


def _entry(line: int, record: dict[str, Any]) -> Entry:
    if not isinstance(record.get("cards"), list | None):
        raise InputError("cards must be an array")
    deal = _deal(record)
    return Entry(line, deal, _attempts(deal, record["attempts"]) if "attempts" in record else [])


def _deal(record: dict[str, Any]) -> Deal:
    if missing := [key for key in _REQUIRED_KEYS if record.get(key) is None]:
        raise InputError(f"the deal has no {listed(missing, 'or')}")
    deal = solve(record["cards"], record.get("label"), record["solved_at"], record["uuid"])
    sets = record.get("sets")
    if isinstance(sets, str):  # a cell of the CSV
        sets = list(map(str.split, sets.split(";")))
    if sets not in (None, list(map(list, deal.sets))) and _unordered(sets) != _unordered(deal.sets):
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
