"""Solving many deals at once. All are checked first, and then they are stored in turns."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import chain, islice

from sqlalchemy import Connection

from wordindex._errors import Error, InputError
from wordindex._history import deals
from wordindex._history.results import Deal, read_date, read_label, this_second
from wordindex._progress import Progress
from wordindex._set.cards import find_sets
from wordindex._set.deal_files import DealsSource, GivenDeal, read_deals
from wordindex._storage.bulk import Turns
from wordindex._storage.database import Database
from wordindex._storage.seen_uuids import SeenUuids
from wordindex._times import Moment
from wordindex._uuids import new_uuids, parse_uuid

_DEALS_PER_TURN = 10_000  # of a batch that is too large to be all or nothing
_TASK = "Solving the deals"
_CHECKING_SHARE = 0.2  # of the task

Checked = tuple[list[str], str | None, datetime | None, str | None, str]
"""A deal's cards, label, date, UUID and place. It is a plain tuple, since those are set aside fastest."""

Turn = list[Checked]


def solve_in_turns(
    database: Database,
    source: DealsSource,
    label: str | None,
    date: Moment | None,
    save: bool,
    progress: Progress,
    set_aside: Callable[[Iterator[Turn]], Iterable[Turn]],
) -> Iterator[list[Deal]]:
    """Check every deal now. The result stores them, and yields each turn's deals once they are stored.

    `label` and `date` win over a deal's own, if they are given. `set_aside` keeps the deals meanwhile.
    """
    if save:
        database.require_writable()
    now, total = this_second(), 0
    given = read_deals(source, lambda share: progress(_TASK, share * _CHECKING_SHARE))
    checked = _checked(given, label, read_date(date))

    def checked_turns(seen: SeenUuids) -> Iterator[Turn]:
        nonlocal total
        while turn := list(islice(checked, _DEALS_PER_TURN)):
            total += len(turn)
            uses = [(uuid, hash((*cards, label, date)), place) for cards, label, date, uuid, place in turn if uuid]
            if clash := seen.add(uses):
                uuid, place, earlier = clash
                raise InputError(f"{place}: the UUID {uuid} is also that of an earlier, different deal ({earlier})")
            if save and uses and database.exists():
                database.read(_stored_copies, turn)
            yield turn

    with closing(SeenUuids()) as seen:
        turns = set_aside(checked_turns(seen))
    if 0 < total <= deals.ALL_OR_NOTHING:
        turns = [list(chain.from_iterable(turns))]
    solved = _stored(database, turns, now, total) if save else (_solved(turn, now) for turn in turns)
    return _reported(solved, total, progress)


def _checked(given: Iterable[GivenDeal], label_of_all: str | None, date_of_all: datetime | None) -> Iterator[Checked]:
    common_label = read_label(label_of_all)
    for deal in given:
        try:
            label = common_label if deal.label is None or label_of_all is not None else read_label(deal.label)
            date = date_of_all if deal.date is None or date_of_all else read_date(deal.date)
            uuid = None if deal.uuid is None else parse_uuid(deal.uuid)
        except InputError as fault:
            raise InputError(f"{deal.place}: {fault}") from None
        yield deal.cards, label, date, uuid, deal.place


def _solved(turn: Turn, now: datetime) -> list[Deal]:
    return [
        Deal(None, uuid or new_uuid, date or now, label, cards, find_sets(cards))
        for (cards, label, date, uuid, _), new_uuid in zip(turn, new_uuids(len(turn)), strict=True)
    ]


def _stored(database: Database, turns: Iterable[Turn], now: datetime, total: int) -> Iterator[list[Deal]]:
    pace, done = Turns(database), 0
    added: list[Deal] = []  # what the turn under way has inserted, and perhaps not committed

    def work(connection: Connection, turn: Turn, solved: list[Deal]) -> list[Deal]:
        known = _stored_copies(connection, turn)
        added.extend({deal.uuid: deal for deal in solved if deal.uuid not in known}.values())
        for deal, deal_id in zip(added, deals.insert_deals(connection, added), strict=True):
            known[deal.uuid] = Deal(deal_id, deal.uuid, deal.solved_at, deal.label, deal.cards, deal.sets)
        return [known[deal.uuid] for deal in solved]

    with_turn = 0
    try:
        for turn in turns:
            added.clear()
            with_turn = done + len(turn)
            stored = pace.write(work, turn, _solved(turn, now))
            done = with_turn
            yield stored
    except (Error, KeyboardInterrupt) as fault:
        with suppress(Error):  # an interrupt that comes during a commit is raised only after it
            if done < with_turn and added and database.read(deals.by_uuid, [added[-1].uuid]):
                done = with_turn
        if done:
            deals.say_how_far(fault, f"the first {done:,} of the {total:,} deals were stored")
        raise


def _stored_copies(connection: Connection, turn: Turn) -> dict[str, Deal]:
    """Those of the deals that are stored already, by UUID. Refuses a UUID that names a different deal."""
    known = deals.by_uuid(connection, [uuid for _, _, _, uuid, _ in turn if uuid])
    for cards, label, date, uuid, place in turn:
        if uuid in known:
            try:
                deals.check_resent(known[uuid], cards, label, date)
            except InputError as fault:
                raise InputError(f"{place}: {fault}") from None
    return known


def _reported(turns: Iterator[list[Deal]], total: int, progress: Progress) -> Iterator[list[Deal]]:
    done = 0
    for turn in turns:
        done += len(turn)
        progress(_TASK, 1 - (1 - _CHECKING_SHARE) * (1 - done / total))
        yield turn
