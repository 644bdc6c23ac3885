"""Times and days that callers give."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone

from wordindex._errors import InputError
from wordindex._ranges import wrong_value
from wordindex._text import quoted

Moment = datetime | date | str
"""A time or a day, perhaps as ISO 8601 text. Without a time zone it is UTC."""


def parse_moment(value: Moment, what: str) -> datetime:
    """In UTC. `what` names the value in an error."""
    try:  # the short way, for the times in an export
        if isinstance(value, str) and value.endswith("Z") and (moment := datetime.fromisoformat(value)).tzinfo:
            return moment
    except ValueError:
        pass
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


_MONTHS = "january february march april may june july august september october november december"
_CLOCK = (
    r"(?:(?:,?\s+|T)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?P<fraction>[.,]\d+)?)?"
    r"\s*(?:(?P<half>[ap])\.?\s?m\.?)?\s*(?:Z|UTC|GMT)?(?P<zone>[+-]\d\d:?\d\d)?)?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
# These are compiled at their first use, since every command loads this module.
_EITHER_ORDER = r"(?P<first>\d\d?)(?:/|-(?=\d+-\d{4}))(?P<next>\d\d?)[/-]" + _YEAR + _CLOCK  # 31/03/2026, 3/31/26
_SPELLINGS = (
    _EITHER_ORDER,
    r"(?P<year>\d{4})[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<day>\d\d?)\.?" + _CLOCK,  # 2026/3/31
    r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?" + _YEAR + _CLOCK,  # 31.03.2026
    r"(?P<day>\d\d?)\.?[- ](?P<month>[a-z]{3,9})\.?[- ]" + _YEAR + _CLOCK,  # 31-Mar-26
    r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?),? " + _YEAR + _CLOCK,  # March 31, 2026
)


class DateColumn:
    """Reads a column of dates, which a spreadsheet may have written again in its local spelling.

    03/04/2026 is read only if another cell, such as 25/04/2026, shows which number is the day. `cells` gives the whole
    column, and is called only then.
    """

    def __init__(self, cells: Callable[[], Iterable[str]]) -> None:
        self._cells = cells
        self._day_places: set[str] | None = None

    def as_iso(self, cell: str) -> str:
        """The cell in ISO 8601. Any other text comes back as it is, for `parse_moment` to judge."""
        if cell[4:5] == "-" and cell[10:11] == "T":
            return cell
        match = next(filter(None, (re.fullmatch(each, cell, re.IGNORECASE) for each in _SPELLINGS)), None)
        if match is None:
            return cell
        parts = match.groupdict()
        if "first" in parts:
            day, month = ("first", "next") if self._is_day_first(match) else ("next", "first")
            parts |= {"day": parts[day], "month": parts[month]}
        try:
            return _iso_text(parts)
        except ValueError:
            return cell

    def _is_day_first(self, match: re.Match[str]) -> bool:
        if int(match["first"]) == int(match["next"]):
            return True
        if not (places := _day_places(match)):
            if self._day_places is None:
                matches = (re.fullmatch(_EITHER_ORDER, cell, re.IGNORECASE) for cell in self._cells())
                self._day_places = {place for each in matches if each for place in _day_places(each)}
            places = self._day_places
            if len(places) != 1:
                raise InputError(
                    f"the date {quoted(match[0])} is ambiguous: it may have the day or the month first, and the other "
                    "dates do not settle which; write the dates as 2026-03-31"
                )
        return "first" in places


def _day_places(match: re.Match[str]) -> set[str]:
    """Which of the two numbers are too large to be a month."""
    return {place for place in ("first", "next") if int(match[place]) > 12}


def _iso_text(parts: dict[str, str]) -> str:
    month = parts["month"].lower()
    if not month.isdigit():
        [month] = [str(number) for number, name in enumerate(_MONTHS.split(), 1) if name.startswith(month)]
    year = int(parts["year"]) if len(parts["year"]) == 4 else datetime.strptime(parts["year"], "%y").year
    hour, minute, second = (int(parts[name] or 0) for name in ("hour", "minute", "second"))
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].lower() == "p" else 0)
    moment = datetime(year, int(month), int(parts["day"]), hour, minute, second)
    return moment.isoformat() + (parts["fraction"] or "") + (parts["zone"] or "Z")
