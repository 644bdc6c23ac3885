"""An attempt at a deal: how it goes on, and how it is read from a client or an export."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from wordindex._errors import InputError
from wordindex._history.results import Deal
from wordindex._results import FrozenResult
from wordindex._set.game import Outcome, Referee, Try, pick_cards, read_reply
from wordindex._text import quoted
from wordindex._times import Moment, parse_local_moment
from wordindex._uuids import parse_uuid

MAX_TRIES = 2000  # the whole deck has 1,080 sets
MAX_SECONDS = 10**8

Action = tuple[float, list[str] | None]
"""One try: the seconds since the start, and the three cards, or None for a hint."""


class Attempt(FrozenResult):
    """One game on a deal, as far as it got. `started_at` is in the player's time zone."""

    _keys = ("uuid", "deal_id", "started_at", "found", "sets", "wrong", "hints", "completed", "seconds", "tries")

    uuid: str
    deal_id: int | None
    started_at: datetime
    seconds: float
    cards: list[str]
    sets: int  # how many the deal has
    tries: list[Try]

    @property
    def found(self) -> int:
        return self._count("set")

    @property
    def wrong(self) -> int:
        return self._count("wrong")

    @property
    def hints(self) -> int:
        return self._count("hint")

    @property
    def completed(self) -> bool:
        return self.found == self.sets

    def _count(self, outcome: Outcome) -> int:
        return sum(each.outcome == outcome for each in self.tries)


def _start_text(attempt: Attempt) -> str:
    return attempt.started_at.isoformat().replace("+00:00", "Z")


def actions_of(attempt: Attempt) -> list[Action]:
    return [(each.seconds, None if each.outcome == "hint" else each.cards) for each in attempt.tries]


def played(deal: Deal, uuid: str, started_at: datetime, seconds: float, actions: Iterable[Action]) -> Attempt:
    referee = Referee(deal.cards)
    tries = [referee.play(*action) for action in actions]
    return Attempt(uuid, deal.id, started_at, seconds, deal.cards, len(referee.sets), tries)


def after_reply(attempt: Attempt, reply: str, now: datetime) -> Attempt:
    meant = read_reply(reply, attempt.cards)
    # If the computer's clock is set back, the game's time must not go back with it.
    seconds = _seconds(max((now - attempt.started_at).total_seconds(), attempt.seconds))
    if meant == "stop":
        return attempt if attempt.completed else attempt._replace(seconds=seconds)
    _check_room(len(attempt.tries) + 1)
    referee = Referee(attempt.cards)
    actions: list[Action] = [*actions_of(attempt), (seconds, None if meant == "hint" else meant)]
    return attempt._replace(seconds=seconds, tries=[referee.play(*action) for action in actions])


def further(known: Attempt, sent: Attempt) -> Attempt:
    """Of two copies of one attempt, the one that got further. It must begin with the other's tries."""
    early, late = sorted([sent, known], key=lambda attempt: (attempt.seconds, len(attempt.tries)))
    shared, added = late.tries[: len(early.tries)], late.tries[len(early.tries) :]
    if (known.deal_id, known.cards) != (sent.deal_id, sent.cards):
        difference = "at another deal"
    elif known.started_at != sent.started_at:
        difference = "with another start"
    elif shared != early.tries or (added and added[0].seconds < early.seconds):
        difference = "with other tries"
    else:
        return late._replace(started_at=known.started_at)
    raise InputError(f"the UUID {sent.uuid} already names an attempt {difference}; a new attempt needs a new UUID")


def as_record(attempt: Attempt) -> dict[str, Any]:
    """The attempt as it is exported, which `read_attempt` reads back."""
    tries = [{"seconds": at, **({"cards": cards} if cards else {"hint": True})} for at, cards in actions_of(attempt)]
    return {"uuid": attempt.uuid, "started_at": _start_text(attempt), "seconds": attempt.seconds, "tries": tries}


def read_tries(table: list[str], records: object) -> list[Try]:
    if not isinstance(records, list | tuple):
        raise InputError(f"tries must be an array, not {quoted(records)}")
    _check_room(len(records))
    referee, last = Referee(table), 0.0
    tries = []
    for number, record in enumerate(records, 1):
        try:
            at, cards = _action(record, table)
            if at < last:
                raise InputError("it is earlier than the try before it")
            tries.append(referee.play(last := at, cards))
        except InputError as fault:
            raise InputError(f"try {number}: {fault}") from None
    return tries


def read_attempt(deal: Deal, uuid: object, started_at: Moment, seconds: object, records: object) -> Attempt:
    tries = read_tries(deal.cards, records)
    last = tries[-1].seconds if tries else 0.0
    total = last if seconds is None else _seconds(seconds)
    if total < last:
        raise InputError(f"the attempt's {total:g} seconds end before its last try, at {last:g}")
    start = parse_local_moment(started_at, "started_at")
    attempt = Attempt(parse_uuid(uuid), deal.id, start, total, deal.cards, len(deal.sets), tries)
    return attempt._replace(seconds=last) if attempt.completed else attempt  # the last set stops the clock


def local_now(now: Moment | None) -> datetime:
    return datetime.now(UTC).astimezone() if now is None else parse_local_moment(now, "the time")


def _action(record: object, table: list[str]) -> Action:
    if isinstance(record, Mapping):
        cards, hint = record.get("cards"), record.get("hint")
        if hint is True and cards is None:
            return _seconds(record.get("seconds")), None
        if not hint and isinstance(cards, list | tuple):
            return _seconds(record.get("seconds")), pick_cards(cards, table)
    raise InputError('expected an object with "seconds", and either an array of "cards" or "hint": true')


def _seconds(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= MAX_SECONDS:
        raise InputError(f"seconds must be a number from 0 to {MAX_SECONDS:,}, not {quoted(value)}")
    return round(float(value), 3)


def _check_room(tries: int) -> None:
    if tries > MAX_TRIES:
        raise InputError(f"an attempt has at most {MAX_TRIES:,} tries and hints")
