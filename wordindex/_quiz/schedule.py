"""When a question is next due, by the player's own days. The tables hold UTC, to the second.

The schedule depends only on what the reviews hold, not on the order in which they were stored. So two computers agree
once they have exchanged exports.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple, Self

from fsrs import Card, Rating, Scheduler, State

from wordindex._errors import InputError
from wordindex._text import quoted
from wordindex._times import Moment, parse_moment

_YEARS = range(1971, 3000)  # well inside what datetime holds, even with an interval of 100 years added


@dataclass(frozen=True)
class Clock:
    now: datetime
    zone: tzinfo | None  # the player's time zone; None stands for this computer's

    @classmethod
    def at(cls, moment: Moment | None, what: str = "now") -> Self:
        if moment is None:
            return cls(_stored(datetime.now(UTC)), None)
        now = parse_moment(moment, what)
        if now.year not in _YEARS:
            raise InputError(f"{what} must be in the years {_YEARS[0]} to {_YEARS[-1]}, not {quoted(moment)}")
        given = datetime.fromisoformat(moment.strip()) if isinstance(moment, str) else moment
        return cls(_stored(now), getattr(given, "tzinfo", None) or UTC)

    @property
    def today(self) -> date:
        return self.day_of(self.now)

    @property
    def utc_offset(self) -> int:
        """How many seconds the player's clock is ahead of UTC."""
        return int((self.now.replace(tzinfo=UTC).astimezone(self.zone).utcoffset() or timedelta()).total_seconds())

    def day_of(self, stored: datetime) -> date:
        return stored.replace(tzinfo=UTC).astimezone(self.zone).date()

    def start_of(self, day: date) -> datetime:
        return _stored(datetime.combine(day, time(), self.zone))


def _stored(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None, microsecond=0)


def as_text(utc: datetime) -> str:
    return f"{utc:%Y-%m-%dT%H:%M:%SZ}"


RULES = 1
"""Raise this when the same reviews would give another schedule. Every stored schedule is then worked out again."""

# The default parameters of FSRS-6. They are written out so that a version of fsrs with other defaults changes nothing.
_PARAMETERS = (
    *(0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796),
    *(1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542),
)
_MIDDLE_DIFFICULTY = 5.0  # FSRS has 1 to 10
_ONE_STEP = [timedelta(minutes=1)]  # so one right reply makes a new or missed question learned
_SCHEDULER = Scheduler(
    parameters=_PARAMETERS,
    desired_retention=0.9,
    learning_steps=_ONE_STEP,
    relearning_steps=_ONE_STEP,
    maximum_interval=36500,
    enable_fuzzing=False,
)


class PastReview(NamedTuple):
    """A stored review. Times are UTC. The oldest stored reviews have None for the last three fields."""

    uuid: str
    reviewed_at: datetime
    is_correct: bool
    reply: str
    utc_offset: int | None = None  # of the player's clock, in seconds
    place: int | None = None  # orders the question's reviews within one second
    ahead_at: datetime | None = None  # when a later reply found this review to be dated in the future

    def found_ahead(self, now: datetime) -> "PastReview":
        """This review, marked if it is dated after a reply that is being given `now`."""
        return self._replace(ahead_at=min(now, self.ahead_at or now)) if self.reviewed_at > now else self

    def joined(self, other: "PastReview") -> "PastReview":
        """This review, with whatever another computer's copy knows about it. Both computers get the same values."""
        values = {name: {getattr(self, name), getattr(other, name)} - {None} for name in self._field_defaults}
        least: dict[str, Any] = {name: min(known, default=None) for name, known in values.items()}
        return self._replace(**least)


class Start(NamedTuple):
    """The schedule that a question had in another program. Times are UTC. Of two starts, the greater is the newer."""

    reviewed_at: datetime
    due: datetime


class Schedule(NamedTuple):
    """The columns of a question that follow from its reviews. The defaults are those of a new question."""

    due: datetime | None = None
    reviewed_at: datetime | None = None
    reviews: int = 0
    lapses: int = 0
    stage: int = State.Learning.value
    stability: float | None = None
    difficulty: float | None = None

    @classmethod
    def of(cls, row: object) -> "Schedule":
        return cls(*(getattr(row, field) for field in cls._fields))

    @classmethod
    def replayed(cls, start: Start | None, past: Collection[PastReview]) -> "Schedule":
        """The schedule of a question with this start and these reviews. A start can only strengthen the result."""
        alone = cls().after(past)
        if start is None:
            return alone
        # FSRS's stability is the interval after which nine in ten are remembered, which is what a card box aims at.
        days = max(1.0, (start.due - start.reviewed_at) / timedelta(days=1))
        begun = cls(start.due, start.reviewed_at, 0, 0, State.Review.value, days, _MIDDLE_DIFFICULTY)
        return max(begun.after(past), alone, key=lambda schedule: schedule.stability or 0)

    def after(self, past: Collection[PastReview]) -> "Schedule":
        """The schedule after these reviews, which may be in any order."""
        schedule = self
        for moment, review in in_order(past):
            schedule = schedule._after_one(review, moment)
        return schedule

    def _after_one(self, review: PastReview, now: datetime) -> "Schedule":
        stage, last = State(self.stage), self.reviewed_at and min(self.reviewed_at, now)  # a start may be later
        if last and stage == State.Review and _is_later_day(last, now, review.utc_offset):
            # FSRS counts whole periods of 24 hours. It would take 20:05 and the next day's 20:00 for one day,
            # and the interval would not grow.
            last = min(last, now - timedelta(days=1))
        card = Card(
            card_id=0,
            state=stage,
            step=None if stage == State.Review else 0,
            stability=self.stability,
            difficulty=self.difficulty,
            last_review=last and last.replace(tzinfo=UTC),
        )
        rating = Rating.Good if review.is_correct else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, now.replace(tzinfo=UTC))
        counts = self.reviews + 1, self.lapses + (not review.is_correct)
        return Schedule(card.due.replace(tzinfo=None), now, *counts, card.state.value, card.stability, card.difficulty)

    def queue(self, has_answers: bool) -> str:
        """Which of the four queues the question waits in."""
        if not has_answers:
            return "aside"
        if self.due is None:
            return "new"
        return "learned" if self.stage == State.Review else "missed"


def in_order(past: Collection[PastReview]) -> list[tuple[datetime, PastReview]]:
    """The reviews, earliest first, each with the time at which it counts.

    A review dated 2040 that a reply in 2030 found in the future counts in 2030, just before that reply. If a reply is
    then given after the review's own date, it was the other clock that was wrong, and the date counts again.
    """
    latest = max((review.reviewed_at for review in past if review.ahead_at is None), default=datetime.min)
    timed = [
        (each.ahead_at if each.ahead_at and each.reviewed_at > latest else each.reviewed_at, each) for each in past
    ]
    # Where time and place are equal, a miss comes first, as it would in a sitting.
    return sorted(timed, key=lambda pair: (pair[0], pair[1].place or 0, pair[1].is_correct, pair[1].uuid))


def _is_later_day(earlier: datetime, later: datetime, utc_offset: int | None) -> bool:
    """Whether the player's date has changed. False with no offset, so that old reviews keep their schedules."""
    offset = timedelta(seconds=utc_offset or 0)
    return utc_offset is not None and (earlier + offset).date() < (later + offset).date()
