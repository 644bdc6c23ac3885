"""A user's regular expression, which may be malformed, or may take for ever to compile or to match."""

import re
from math import prod
from typing import cast

import regex

from wordindex._deadline import check_deadline, seconds_left
from wordindex._errors import InputError
from wordindex._text import check_storable, printable, quoted

MAX_LENGTH = 1000
MAX_COPIES = 20_000  # about a hundredth of a second of compiling
_SECONDS_HOLDING_THREADS = 0.005  # a match that takes longer is run again, in a way that lets other threads go on

# `+`, or a brace with the least count. Under the flag (?x), spaces and comments may stand between the digits.
_REPEAT = re.compile(r"(?P<after_group>(?<=[)\s]))?(?:\+|\{(?P<count>(?:[0-9\s]|#.*\n)+))")
_RECURSION = re.compile(r"(?<!\\)(?:\\\\)*\(\?(?:R|[+-]?[0-9]|&|P[>&])")


class UserRegex:
    """`option` names it in messages. Each match gets `seconds`, and no longer than the query's time limit."""

    def __init__(self, text: str, option: str, seconds: float, ignore_case: bool = False) -> None:
        self._name = f"{option} {quoted(check_storable(text, option, MAX_LENGTH))}"
        self._seconds = seconds
        if _copies(text) > MAX_COPIES:
            raise InputError(f"{self._name} repeats too much: its counts multiply to over {MAX_COPIES:,}")
        if _RECURSION.search(text):
            raise InputError(f"{self._name} calls itself or one of its groups, which is not supported")
        try:
            self._pattern = regex.compile(text, regex.IGNORECASE if ignore_case else 0, cache_pattern=False)
        except regex.error as error:
            fault = cast("re.error", error)  # it has the same attributes, which its type stubs leave out
            place = "" if fault.pos is None else f" at character {min(fault.pos + 1, len(text))}"
            raise InputError(f"{self._name} is malformed{place}: {printable(fault.msg)}") from None
        except (ValueError, LookupError, OverflowError, RecursionError):
            raise InputError(f"{self._name} is malformed, or nested too deeply") from None
        self.group_names = set(self._pattern.groupindex)

    def search(self, text: str, seconds: float | None = None) -> regex.Match[str] | None:
        """`seconds` is what is left, for a caller that has one allowance for many matches."""
        try:
            # Letting other threads run costs milliseconds when they are busy, so a quick match does without.
            return self._pattern.search(text, concurrent=False, timeout=_SECONDS_HOLDING_THREADS)
        except TimeoutError:
            pass
        try:
            allowed = seconds_left(max(self._seconds if seconds is None else seconds, 0))
            return self._pattern.search(text, concurrent=True, timeout=allowed)
        except (TimeoutError, MemoryError):
            check_deadline()
            raise self.too_slow() from None

    def too_slow(self) -> InputError:
        return InputError(f"{self._name} ran for over {self._seconds:g} s; a repeat within a repeat is the usual cause")


def _copies(text: str) -> int:
    """At most how often compiling copies any one part, which no time-out can stop.

    A repeat is written out once for each time that it must match, and once more. So `(a{100}){100}` has some 10,000
    copies of `a`. Any repeated group may hold the others, so their counts multiply.
    """
    of_groups: list[int] = []
    of_others = [1]
    for repeat in _REPEAT.finditer(text):
        least = 1 if repeat["count"] is None else int(re.sub(r"\s|#.*\n", "", repeat["count"]) or 0)
        (of_others if repeat["after_group"] is None else of_groups).append(least + 1)
    return prod(of_groups) * max(of_others)
