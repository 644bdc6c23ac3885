"""Times and days that callers give."""

from datetime import UTC, date, datetime, time, timedelta, timezone

from wordindex._ranges import wrong_value

Moment = datetime | date | str
"""A time or a day, perhaps as ISO 8601 text. Without a time zone it is UTC."""


def parse_moment(value: Moment, what: str) -> datetime:
    """In UTC. `what` names the value in an error."""
    return parse_local_moment(value, what).astimezone(UTC)


def parse_local_moment(value: Moment, what: str) -> datetime:
    """Keeps the offset that was given, so that 2026-03-31T23:30-05:00 is still on 31 March."""
    try:
        moment = datetime.fromisoformat(value.strip()) if isinstance(value, str) else value
        if not isinstance(moment, datetime):
            moment = datetime.combine(moment, time())
        in_utc = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        offset = int((moment.utcoffset() or timedelta()).total_seconds())
        return in_utc.astimezone(timezone(timedelta(seconds=offset)))
    except (ValueError, TypeError, OverflowError):
        raise wrong_value(what, "written as 2026-03-31 or 2026-03-31T18:30:00Z", value) from None
