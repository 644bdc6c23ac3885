"""A user's regular expression, which may be malformed, or may take for ever to compile or to match."""

import re
import time
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from math import prod
from typing import TypeVar, cast

import regex

from wordindex._deadline import check_deadline, is_past_deadline, seconds_left
from wordindex._errors import InputError
from wordindex._text import check_storable, printable, quoted

MAX_LENGTH = 1000
MAX_COPIES = 20_000  # about a hundredth of a second of compiling
_SECONDS_HOLDING_THREADS = 0.005  # a match that takes longer is run again, in a way that lets other threads go on

# `+`, or a brace with the least count. Under the flag (?x), spaces and comments may stand between the digits.
_REPEAT = re.compile(r"(?P<after_group>(?<=[)\s]))?(?:\+|\{(?P<count>(?:[0-9\s]|#.*\n)+))")
_RECURSION = re.compile(r"(?<!\\)(?:\\\\)*\(\?(?:R|[+-]?[0-9]|&|P[>&])")

# An expression of only these parts cannot match a line break, once one is added to each [^...].
_STAYS_IN_ITS_LINE = re.compile(
    r"""(?: [\w.^$*+?|)] | \{[0-9,]+\} | \[\^?\w[\w-]*\]
          | \((?![?*]) | \(\?(?::|<?[=!])  # groups and lookarounds
          | \\[bdw] | \\[1-9](?![0-9])
    )*""",
    re.VERBOSE,
)

T = TypeVar("T")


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
        self._in_lines = None
        if _STAYS_IN_ITS_LINE.fullmatch(text):
            to_line_end = "(?:" + text.replace("[^", "[^\n") + ").*"
            self._in_lines = regex.compile(to_line_end, self._pattern.flags | regex.MULTILINE, cache_pattern=False)

    def search(self, text: str, seconds: float | None = None) -> regex.Match[str] | None:
        """`seconds` is what is left, for a caller that has one allowance for many matches."""
        return self._in_time(self._pattern.search, text, self._seconds if seconds is None else seconds)

    def found_in(self, words: list[str], seconds: float) -> list[int]:
        """The indexes of the words that have a match. All of them share the `seconds`.

        Setting a time-out takes longer than matching a word. So where that gives the same answer, the words are
        searched as the lines of one text.
        """
        if pattern := self._in_lines:
            matches = self._in_time(lambda text, **how: list(pattern.finditer(text, **how)), "\n".join(words), seconds)
            next_starts = list(accumulate(len(word) + 1 for word in words)) if matches else []
            return sorted({bisect_right(next_starts, match.start()) for match in matches}) if words else []
        found, end = [], time.monotonic() + seconds
        for index, word in enumerate(words):
            check_deadline()
            if (left := end - time.monotonic()) <= 0:
                raise self.too_slow()
            if self.search(word, left):
                found.append(index)
        return found

    def _in_time(self, match: Callable[..., T], text: str, seconds: float) -> T:
        try:
            # Letting other threads run costs milliseconds when they are busy, so a quick match does without.
            return match(text, concurrent=False, timeout=_SECONDS_HOLDING_THREADS)
        except TimeoutError:
            pass
        # `regex` counts the processor time of all threads, so with others at work it stops early. Then try again.
        end = time.monotonic() + seconds
        with suppress(MemoryError):
            while (left := end - time.monotonic()) > 0 and not is_past_deadline():
                with suppress(TimeoutError):
                    return match(text, concurrent=True, timeout=seconds_left(left))
        check_deadline()
        raise self.too_slow()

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
