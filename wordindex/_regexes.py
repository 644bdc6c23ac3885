"""A user's regular expression, which may be malformed, or may take any amount of time and memory.

Compiling is bounded by counting the expression's parts first. Matching cannot be judged beforehand. So a match gets
a few milliseconds here, which is too short to fill much memory, and a slower one runs again in a watched process.
"""

import re
import time
import tracemalloc
from bisect import bisect_right
from collections.abc import Iterator
from concurrent import futures
from contextlib import suppress
from itertools import accumulate, chain
from typing import Any, cast

import regex
from regex import _regex_core

from wordindex._deadline import check_deadline
from wordindex._errors import InputError, Message, Option
from wordindex._processes import ChildEndedError, ChildPython, from_parent, to_parent
from wordindex._text import check_storable, printable, quoted

MAX_LENGTH = 1000
MAX_PARTS = 50_000  # a part takes a few hundred bytes once it is compiled
MAX_MATCH_MEGABYTES = 30
_PARTS_OF_EMPTY_GROUP = 50  # the time to compile a run of empty groups, as in (){9999}, grows with its square
_QUICK_SECONDS = 0.01
_UNFINISHED = "unfinished"
_USUAL_CAUSE = "; a repeat within a repeat is the usual cause"

# An expression of only these parts cannot match a line break, once one is added to each [^...].
_STAYS_IN_ITS_LINE = re.compile(
    r"""(?: [\w.^$*+?|)] | \{[0-9,]+\} | \[\^?\w[\w-]*\]
          | \((?![?*]) | \(\?(?::|<?[=!])  # groups and lookarounds
          | \\[bdw] | \\[1-9](?![0-9])
    )*""",
    re.VERBOSE,
)

Groups = dict[str, str | None]
syntax: Any = _regex_core  # the library's parser and the classes of its tree, which its type stubs leave out


class UserRegex:
    """`option` is the keyword that gave it. Call `close` after matching, to end any process that it has started.

    The expressions of one search share MAX_PARTS. `parts_taken` is the sum of the earlier ones' `parts`.
    """

    def __init__(self, text: str, option: str, ignore_case: bool = False, parts_taken: int = 0) -> None:
        self._name = Message(Option(option), f" {quoted(check_storable(text, Message(Option(option)), MAX_LENGTH))}")
        self._child: ChildPython | None = None
        flags = regex.IGNORECASE if ignore_case else 0
        try:
            tree = _parse(text, flags)
            if any(isinstance(node, syntax.CallGroup) for node in _nodes(tree)):  # it would compile to uncounted copies
                raise InputError(self._name, " calls itself or one of its groups, which is not supported")
            self.parts = _count_parts(tree)
            if parts_taken + self.parts > MAX_PARTS:
                whose = "it has" if self.parts > MAX_PARTS else "it and the expressions before it have"
                raise InputError(self._name, f" repeats too much: written out, {whose} over {MAX_PARTS:,} parts")
            self._pattern = regex.compile(text, flags, cache_pattern=False)
        except regex.error as error:
            fault = cast("re.error", error)  # it has the same attributes, which its type stubs leave out
            place = "" if fault.pos is None else f" at character {min(fault.pos + 1, len(text))}"
            raise InputError(self._name, f" is malformed{place}: {printable(fault.msg)}") from None
        except (ValueError, LookupError, OverflowError, RuntimeError):
            raise InputError(self._name, " is malformed, or nested too deeply") from None
        self.group_names = set(self._pattern.groupindex)
        self._in_lines = None
        if _STAYS_IN_ITS_LINE.fullmatch(text):
            to_line_end = "(?:" + text.replace("[^", "[^\n") + ").*"
            self._in_lines = regex.compile(to_line_end, self._pattern.flags | regex.MULTILINE, cache_pattern=False)
        regex.purge()  # even without its cache, `regex` would keep the text of every expression for ever

    def search(self, text: str, seconds: float) -> Groups | None:
        """The named groups of the first match. Raises TimeoutError after `seconds`."""
        try:
            # To let other threads run meanwhile would cost milliseconds when they are busy.
            match = self._pattern.search(text, concurrent=False, timeout=_QUICK_SECONDS)
        except TimeoutError:
            with suppress(ChildEndedError):
                return self._search_in_child(text, seconds)
            raise InputError(self._name, f" needs over {MAX_MATCH_MEGABYTES} MB to match{_USUAL_CAUSE}") from None
        return match.groupdict() if match else None

    def _search_in_child(self, text: str, seconds: float) -> Groups | None:
        self._child = self._child or ChildPython(_search_for_parent, self._pattern)
        self._child.send(text)
        answer = self._child.receive()
        end = time.monotonic() + seconds  # only now, since a process starts slowly on a busy machine
        while answer == _UNFINISHED:
            check_deadline()
            if time.monotonic() > end:
                raise TimeoutError
            answer = self._child.receive()
        return cast("Groups | None", answer)

    def found_in(self, words: list[str], seconds: float) -> list[int]:
        """The indexes of the words that have a match. Raises TimeoutError once they have taken `seconds` in all.

        Setting a time-out takes longer than matching a word. So where that gives the same answer, the words are
        searched as the lines of one text.
        """
        if seconds <= 0:
            raise TimeoutError
        found, end = [], time.monotonic() + seconds
        if self._in_lines and words:
            with suppress(TimeoutError):
                matches = list(self._in_lines.finditer("\n".join(words), concurrent=False, timeout=_QUICK_SECONDS))
                next_starts = list(accumulate(len(word) + 1 for word in words)) if matches else []
                return sorted({bisect_right(next_starts, match.start()) for match in matches})
        for index, word in enumerate(words):
            check_deadline()
            if (left := end - time.monotonic()) <= 0:
                raise TimeoutError
            if self.search(word, left) is not None:
                found.append(index)
        return found

    def close(self) -> None:
        if self._child:
            with self._child:  # leaving the block kills it
                self._child = None

    def too_slow(self, seconds: float) -> Message:
        return Message(self._name, f" ran for over {seconds:g} s{_USUAL_CAUSE}")


def _search_for_parent(pattern: regex.Pattern[str]) -> None:
    """Search each text that the parent sends. To return ends the process, which is how it says that memory ran out."""
    tracemalloc.start()  # a limit set through `resource` would hold only on Linux
    threads = futures.ThreadPoolExecutor(1)
    while True:
        searching = threads.submit(pattern.search, from_parent(), concurrent=True)
        while futures.wait([searching], _QUICK_SECONDS).not_done:
            if tracemalloc.get_traced_memory()[0] > MAX_MATCH_MEGABYTES * 10**6:
                return
            to_parent(_UNFINISHED)
        match = searching.result()
        to_parent(match.groupdict() if match else None)


def _parse(text: str, flags: int) -> Any:
    """The tree that `regex.compile` would compile, by the same steps. The library has no public way to get it.

    Only its own parser agrees with it on every comment, set and flag.
    """
    while True:
        source, info = syntax.Source(text), syntax.Info(flags, chr)
        info.guess_encoding = regex.UNICODE
        source.ignore_space = bool(info.flags & regex.VERBOSE)
        source.use_unicode_space(bool(info.flags & regex.VERSION1))
        try:
            tree = syntax._parse_pattern(source, info)
            break
        except syntax._UnscopedFlagSet:  # a flag such as (?V1) also governs the text before it
            flags = info.global_flags
    if not info.flags & (regex.ASCII | regex.LOCALE):
        info.flags |= regex.UNICODE
    is_reversed = bool(info.flags & regex.REVERSE)
    tree.fix_groups(text, is_reversed, False)
    return tree.optimise(info, is_reversed)  # this may add parts: under (?fi), a set with ß also gets "ss"


def _count_parts(node: Any) -> int:
    """The size of a parsed expression once it is compiled, which is what compiling costs in time and memory.

    `regex` writes a repeat out once for each time that it must match, and once more. So `a{100}b{100}` has some
    200 parts, and `(a{100}){100}` some 10,000.
    """
    if not (children := _children(node)):
        return max(1, len(node.compile()))  # even this may be several parts, as \X is
    inner = sum(map(_count_parts, children))
    if isinstance(node, syntax.GreedyRepeat):  # lazy and possessive repeats are its subclasses
        inner *= node.min_count + 1
    return inner + (_PARTS_OF_EMPTY_GROUP if isinstance(node, syntax.Group) and _is_empty(node) else 1)


def _nodes(node: Any) -> Iterator[Any]:
    yield node
    for child in _children(node):
        yield from _nodes(child)


def _children(node: Any) -> list[Any]:
    attributes = [value for name, value in vars(node).items() if name != "_key"]  # _key only repeats the others
    attributes += getattr(node, "constraints", {}).values()  # the [a-z] of a fuzzy match such as {e<=1:[a-z]}
    held = chain.from_iterable(value if isinstance(value, list | tuple) else [value] for value in attributes)
    return [each for each in held if isinstance(each, syntax.RegexBase)]


def _is_empty(node: Any) -> bool:
    children = _children(node)
    return all(map(_is_empty, children)) if children else not node.compile()
