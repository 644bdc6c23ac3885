"""Lists that are read line by line: by the patterns of a format, by the user's own, or as many words a line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice, repeat

from wordindex._errors import InputError, Option
from wordindex._files.text_file import MAX_ENTRY_CHARACTERS, Line, TextFile
from wordindex._lists.entries import Entry, RejectSink, is_ignored, is_number, unheeded
from wordindex._lists.formats import COMMENT, LINE_FORMATS, MARKDOWN_SUFFIXES, NO_MATCH, OUTSIDE, SEPARATORS, WORDLESS
from wordindex._lists.plan import Plan
from wordindex._lists.rows import NumberedRow, without_comments
from wordindex._lists.weights import WeightReader

BULLET = re.compile(r"\s*(?:[-*+•–◦▪●☐]|\d+[.)]|\[\d+\])\s+(?:\[[ xX]\]\s+)?(?=\S)")
ARRAY_START = re.compile(r"""^(?:(?:[^"'=]{1,120}=|export default)[^"',]{0,40})?[\[({] ?(?=["']|$)""")
_BOLD_HEAD = re.compile(r"^(\*\*|__)([^*_]{1,80}?):?\1:?\s+(?:[-–—=]\s+)?(?=\S)")
_SEPARATED_WORD = re.compile(rf' ?"[^"]*"(?= ?(?:[{SEPARATORS}]|$))|[^{SEPARATORS}]+')
_SPACED_WORD = re.compile(r'"[^"]*"(?!\w)|\S+')
_BETWEEN_ARRAYS = re.compile(r"""(?<=["']),? ?[\])}][^"']{0,120}[\[({] ?(?=["'])""")
_ARRAY_END = re.compile(r"""(?<=["']),? ?[\])}][^"',]{0,40}$""")
_REMARK = re.compile(r"\s(?:#|//)\s.*")
_LINES_PER_RUN = 200
_REGEX_SECONDS = 1  # for each line
_REGEX_GROUPS = ("word", "weight", "definition")


def without_remark(line: str) -> str:
    return _REMARK.sub("", line)


def without_bullets(lines: Iterable[Line], suffix: str, leave_out: RejectSink = unheeded) -> Iterator[Line]:
    """A bold head is set off from the rest by a colon. In a Markdown file, a line with no bullet is no entry."""
    for number, line in lines:
        if bullet := BULLET.match(line):
            yield number, _BOLD_HEAD.sub(r"\2: ", line[bullet.end() :])
        elif suffix not in MARKDOWN_SUFFIXES or is_ignored(line):
            yield number, line
        else:
            leave_out(number, OUTSIDE, line)


def pattern_runs(
    lines: Iterator[Line], plan: Plan, weights: WeightReader, leave_out: RejectSink
) -> Iterator[Iterable[Entry]]:
    """`pattern_entries`, a run of lines at a time. In a plain list, most runs have only words, and need no pattern."""
    while plan.format == "plain" and (run := list(islice(lines, _LINES_PER_RUN))):
        numbers, texts = zip(*run, strict=True)
        if all(map(str.isalpha, texts)):
            yield zip(numbers, texts, repeat(None), repeat(None), repeat(None), strict=False)
        else:
            yield pattern_entries(run, plan, weights, leave_out)
    yield pattern_entries(lines, plan, weights, leave_out)


def pattern_entries(lines: Iterable[Line], plan: Plan, weights: WeightReader, leave_out: RejectSink) -> Iterator[Entry]:
    """A number in the place of the definition is the weight."""
    patterns, replacements = LINE_FORMATS[plan.format, plan.style], str.maketrans(dict(plan.replacements))
    for number, line in _unwrapped(without_comments(lines, leave_out)) if plan.style == "capitals" else lines:
        if line.isalpha():  # most lines, quickly
            yield number, line, None, None, None
            continue
        if not line[:1].isalpha() and is_ignored(line):
            leave_out(number, COMMENT, line)
            continue
        text = line.strip()
        for pattern in patterns:
            if match := pattern.match(text):
                break
        parts = match.groupdict() if match else {}
        if "word" not in parts:
            leave_out(number, WORDLESS, text)
            continue
        word = parts["word"].translate(replacements) if replacements else parts["word"]
        definition, weight = (parts.get("definition") or "").strip(), parts.get("weight")
        if definition and not definition[0].isalpha() and is_number(definition):
            definition, weight = "", definition
        yield number, word, definition or None, weights.read(weight) if weight else None, None


def _unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    """Where the words are in capitals, an indented line that starts otherwise carries on a definition."""
    held: Line | None = None
    for number, line in lines:
        if held and line[0].isspace() and not line.split()[0].isupper() and len(held[1].split(maxsplit=1)) > 1:
            held = held[0], f"{held[1].rstrip()} {line.strip()}"[:MAX_ENTRY_CHARACTERS]
        else:
            if held:
                yield held
            held = number, line
    if held:
        yield held


def regex_rows(
    file: TextFile, lines: Iterable[Line], expression: str, leave_out: RejectSink = unheeded
) -> Iterator[NumberedRow]:
    """The word, weight and definition of each line that the user's expression matches."""
    from wordindex._regexes import UserRegex  # slow to load

    with closing(UserRegex(expression, "line_regex")) as regex:
        if "word" not in regex.group_names:
            raise InputError(Option("line_regex"), r" needs a group named word, as in (?P<word>\w+)")
        for number, line in lines:
            if not line.strip():
                continue
            try:
                groups = regex.search(line, _REGEX_SECONDS)
            except TimeoutError:
                raise file.fault(number, regex.too_slow(_REGEX_SECONDS)) from None
            except InputError as error:
                raise file.fault(number, error.message) from None
            if groups:
                yield number, [groups.get(name) or "" for name in _REGEX_GROUPS]
            else:
                leave_out(number, NO_MATCH, line)


def separated_words(line: str) -> list[str]:
    line = _ARRAY_END.sub("", _BETWEEN_ARRAYS.sub(",", ARRAY_START.sub("", line)))
    return [piece for piece in _SEPARATED_WORD.findall(line) if piece.strip()]


def spaced_words(line: str) -> list[str]:
    return _SPACED_WORD.findall(line)


def word_entries(lines: Iterable[Line], style: str) -> Iterator[Entry]:
    split = separated_words if style == "separated" else spaced_words
    return ((number, word, None, None, None) for number, line in lines for word in split(without_remark(line.strip())))
