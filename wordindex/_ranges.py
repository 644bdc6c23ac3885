"""Numbers and ranges of numbers that callers pass as options."""

from wordindex._errors import InputError
from wordindex._text import quoted

Range = int | str | tuple[int, int]
"""One number, a pair of inclusive bounds, or either as text: "7", "3-5"."""

LARGEST = 2**31 - 1  # the widest integer that every column holds


def parse_range(value: Range, what: str) -> tuple[int, int]:
    bounds: list[object] = [value]
    if isinstance(value, str):
        bounds = [int(part) if part.strip().isdecimal() and len(part) < 99 else part for part in value.split("-")]
    elif isinstance(value, tuple | list):
        bounds = list(value)
    match bounds * 2 if len(bounds) == 1 else bounds:
        case [int(low), int(high)] if 0 <= low <= high:
            return min(low, LARGEST), min(high, LARGEST)
    raise InputError(f"{what} must be a number or a range from low to high, such as 7 or 3-5, not {quoted(value)}")


def parse_count(value: int | None, what: str) -> int:
    """A limit or an offset; None counts as 0."""
    if value is None:
        return 0
    if not isinstance(value, int) or value < 0:
        raise InputError(f"{what} must be a whole number, 0 or more, not {quoted(value)}")
    return min(value, LARGEST)
