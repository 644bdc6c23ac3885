"""A user's regular expression, which may be malformed, or may take for ever to compile or to match."""

import re
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, chain, dropwhile
from typing import Any, TypeVar, cast

import regex
from regex import _regex_core

from wordindex._deadline import check_deadline, is_past_deadline, seconds_left
from wordindex._errors import InputError, Message, Option
from wordindex._text import check_storable, printable, quoted

MAX_LENGTH = 1000
MAX_PARTS = 50_000  # a part takes a few hundred bytes once it is compiled
_PARTS_OF_EMPTY_GROUP = 50  # the time to compile a run of empty groups, as in (){9999}, grows with its square
_MAX_FUZZY_DELETIONS = 100
_SECONDS_HOLDING_THREADS = 0.005  # a match that takes longer is run again, in a way that lets other threads go on

# An expression of only these parts cannot match a line break, once one is added to each [^...].
_STAYS_IN_ITS_LINE = re.compile(
    r"""(?: [\w.^$*+?|)] | \{[0-9,]+\} | \[\^?\w[\w-]*\]
          | \((?![?*]) | \(\?(?::|<?[=!])  # groups and lookarounds
          | \\[bdw] | \\[1-9](?![0-9])
    )*""",
    re.VERBOSE,
)

T = TypeVar("T")
syntax: Any = _regex_core  # the library's parser and the classes of its tree, which its type stubs leave out


class UserRegex:
    """`option` is the keyword that gave it. Each match gets `seconds`, and no longer than the query's time limit.

    The expressions of one search share MAX_PARTS. `parts_taken` is the sum of the earlier ones' `parts`.
    """

    def __init__(self, text: str, option: str, seconds: float, ignore_case: bool = False, parts_taken: int = 0) -> None:
        self._name = Message(Option(option), f" {quoted(check_storable(text, Message(Option(option)), MAX_LENGTH))}")
        self._seconds = seconds
        flags = regex.IGNORECASE if ignore_case else 0
        try:
            tree = _parse(text, flags)
            if feature := next(_unsupported(tree), None):
                raise InputError(self._name, f" {feature}, which is not supported")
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
        return InputError(self._name, f" ran for over {self._seconds:g} s; a repeat within a repeat is the usual cause")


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


def _unsupported(node: Any, around: tuple[Any, ...] = ()) -> Iterator[str]:
    """The features with which a small expression can take gigabytes to match one word. `around` encloses the node."""
    if isinstance(node, syntax.CallGroup):
        yield "calls itself or one of its groups"
    # A fuzzy match may pretend that a letter is there, so a repeat can go round for ever without moving on.
    if isinstance(node, syntax.Fuzzy) and any(map(_is_loop, around)):
        yield "repeats a fuzzy match"
    if _is_loop(node) and any(map(_deletes_freely, around)):
        yield f"has a repeat in a fuzzy match that allows over {_MAX_FUZZY_DELETIONS} deletions"
    # Every capture is kept, and each repeated lookaround multiplies their number by the word's length.
    if isinstance(node, syntax.Group):
        from_first_loop = dropwhile(lambda each: not _is_loop(each), around)
        if sum(isinstance(each, syntax.LookAround | syntax.LookAroundConditional) for each in from_first_loop) > 1:
            yield "repeats a group that is inside two lookarounds"
    for child in _children(node):
        yield from _unsupported(child, (*around, node))


def _is_loop(node: Any) -> bool:
    return isinstance(node, syntax.GreedyRepeat) and (node.max_count is None or node.max_count > 1)


def _deletes_freely(node: Any) -> bool:
    if not isinstance(node, syntax.Fuzzy):
        return False
    limits = [node.constraints[kind][1] for kind in "de"]  # the most deletions, and the most errors of any kind
    return all(limit is None or limit > _MAX_FUZZY_DELETIONS for limit in limits)


def _children(node: Any) -> list[Any]:
    attributes = [value for name, value in vars(node).items() if name != "_key"]  # _key only repeats the others
    attributes += getattr(node, "constraints", {}).values()  # the [a-z] of a fuzzy match such as {e<=1:[a-z]}
    held = chain.from_iterable(value if isinstance(value, list | tuple) else [value] for value in attributes)
    return [each for each in held if isinstance(each, syntax.RegexBase)]


def _is_empty(node: Any) -> bool:
    children = _children(node)
    return all(map(_is_empty, children)) if children else not node.compile()
