"""The time, and the player's own days. The tables hold UTC, to the second, with no zone."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Self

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
