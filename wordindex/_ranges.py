"""Numbers and ranges of numbers that callers pass as options."""

import re
import sys
from collections.abc import Callable
from math import inf
from typing import Any

from wordindex._errors import Advice, InputError, Option
from wordindex._text import quoted

Range = int | str | tuple[int | None, int | None]
"""One number, a pair of inclusive bounds with None for an open end, or text: "7", "3-5", "7-"."""

WeightRange = float | str | tuple[float | None, float | None]
"""The same, with bounds that may be decimal or negative: "-2.5-"."""

LARGEST = 2**31 - 1  # the widest integer that every column holds
_WHOLE = r"\d{1,98}"
_DECIMAL = r"[-+]?(?:\d{1,98}(?:\.\d{0,98})?|\.\d{1,98})(?:[eE][-+]?\d{1,3})?"


def wrong_value(what: str, wanted: str, value: object) -> InputError:
    """`what` is an option's keyword, or else a phrase such as "the deal's number"."""
    if not what.isidentifier():
        return InputError(f"{what} must be {wanted}, not {quoted(value)}")
    name = Advice(Option(what).worded("cli"), python=what, http=what)
    return InputError(name, f" must be {wanted}, not {quoted(value)}", option=what)


def parse_range(value: Range, what: str) -> tuple[int, int]:
    match _bounds(value, _WHOLE, int):
        case [int() | None as low, int() | None as high] if 0 <= (low or 0) <= (inf if high is None else high):
            return min(low or 0, LARGEST), LARGEST if high is None else min(high, LARGEST)
    raise wrong_value(what, "a number or a range from low to high, such as 7, 3-5 or 7-", value)


def parse_weights(value: WeightRange) -> tuple[float, float]:
    match _bounds(value, _DECIMAL, float):
        case [int() | float() | None as first, int() | float() | None as last]:
            low, high = -inf if first is None else first, inf if last is None else last
            if low <= high:
                return _finite(low), _finite(high)
    raise wrong_value("weight", "a number or a range from low to high, such as 65- or 0.5-2", value)


def _finite(bound: float) -> float:
    return float(max(-sys.float_info.max, min(bound, sys.float_info.max)))


def _bounds(value: object, number: str, convert: Callable[[str], float]) -> list[object]:
    """A range as [low, high]: 7 gives [7, 7], "3-5" [3, 5], and "7-" [7, None]. Other text gives []."""
    if not isinstance(value, str):
        bounds = list(value) if isinstance(value, tuple | list) else [value]
        return bounds * 2 if len(bounds) == 1 else bounds
    if not (parts := re.fullmatch(rf"({number})(\s*-\s*({number})?)?", value.strip())):
        return []
    low, dash, high = parts.groups()
    return [convert(low), convert(high) if high else None if dash else convert(low)]


def one_or_many(given: object) -> list[Any]:
    """The values of an option that may be repeated: None gives [], "a" gives ["a"], and a list gives its items."""
    if isinstance(given, list | tuple):
        return list(given)
    return [] if given is None else [given]


def parse_count(value: int | None, what: str) -> int:
    """A limit or an offset; None counts as 0."""
    if value is None:
        return 0
    if not isinstance(value, int) or value < 0:
        raise wrong_value(what, "a whole number, 0 or more", value)
    return min(value, LARGEST)


def parse_flag(value: object, what: str) -> bool | None:
    """Refuse any but True, False and None. The text "false" would otherwise count as true."""
    if value is not None and not isinstance(value, bool):
        raise wrong_value(what, "true or false", value)
    return value


def check_flags(**flags: object) -> None:
    for name, value in flags.items():
        parse_flag(value, name)
