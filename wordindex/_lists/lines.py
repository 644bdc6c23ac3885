"""Lists that are read line by line: plain, with definitions or frequencies, many words a line, and hunspell."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile

from wordindex._files.text_file import MAX_ENTRY_CHARACTERS, Line
from wordindex._lists.entries import NUMBER, Entry, is_ignored, is_number

LineReader = Callable[[Iterator[Line]], Iterator[Entry]]

SEPARATORS = ",;|\t"
LIST_MARK = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+(?=\S)")
SET_OFF_DEFINITION = re.compile(r"(.{1,80}?)(?::\s|\s[-–—=:]\s)(?![\[(][\"'])(.*)")
_SEPARATED_WORD = re.compile(rf' ?"[^"]*"(?= ?(?:[{SEPARATORS}]|$))|[^{SEPARATORS}]+')
_SPACED_WORD = re.compile(r'"[^"]*"(?!\w)|\S+')
_ARRAY_BRACKET = re.compile(r"""^(?:[\w ]{1,80}= ?)?[\[({](?= ?["'])|(?<=["']) ?[\])}];?$""")
# Collins starts some definitions with another word in capitals, but sets that off with a comma or a bracket.
_PHRASE_IN_CAPITALS = re.compile(r"\w+(?:(?: [A-Z]{2,})+(?=$| (?:a|an|the|to) )|(?: [A-Z]{3,})+(?= [a-z]))")
_REMARK = re.compile(r"\s(?:#|//)\s.*")
_NUMBER = re.compile(rf"\(?{NUMBER}:?")


def without_list_marks(lines: Iterator[Line]) -> Iterator[Line]:
    return ((number, line[mark.end() :] if (mark := LIST_MARK.match(line)) else line) for number, line in lines)


def without_remark(line: str) -> str:
    return _REMARK.sub("", line)


def plain(lines: Iterator[Line]) -> Iterator[Entry]:
    for number, line in lines:
        if line.isalpha():
            yield number, line, None
        elif not is_ignored(line):
            word, _, rest = line.strip().partition("\t")
            yield number, without_remark(word), _definition(rest)


def definitions(lines: Iterator[Line]) -> Iterator[Entry]:
    return (_defined(number, line) for number, line in _filled(lines))


def definitions_after_capitals(lines: Iterator[Line]) -> Iterator[Entry]:
    """Here letter case also shows a phrase, and an indented line that carries on a definition."""
    held: Entry | None = None
    for number, line in lines:
        if is_ignored(line):
            continue
        text = line.strip()
        if held and held[2] and line[0].isspace() and not text.split()[0].isupper():
            held = held[0], held[1], f"{held[2]} {text}"[:MAX_ENTRY_CHARACTERS]
            continue
        if held:
            yield held
        phrase = _PHRASE_IN_CAPITALS.match(text)
        held = (number, phrase[0], None) if phrase else _defined(number, text)
    if held:
        yield held


def _defined(number: int, line: str) -> Entry:
    word, rest, *_ = *line.split("\t" if "\t" in line else None, maxsplit=1), ""
    return number, word.rstrip(":"), _definition(rest.lstrip("-–—=: ") if rest[1:2] == " " else rest)


def set_off_definitions(lines: Iterator[Line]) -> Iterator[Entry]:
    """`word: meaning` or `word - meaning`."""
    for number, line in _filled(lines):
        parts = SET_OFF_DEFINITION.match(line)
        yield (number, parts[1], _definition(parts[2])) if parts else (number, line, None)


def _numbers_at_ends(tokens: list[str]) -> tuple[int, int]:
    before, after = (len(list(takewhile(_NUMBER.fullmatch, side))) for side in (tokens, tokens[::-1]))
    return before, after


def without_numbers(line: str, most: int = MAX_ENTRY_CHARACTERS) -> str:
    """What lies between the numbers at a line's two ends, unless there are more than `most` of those."""
    tokens = line.split()
    before, after = _numbers_at_ends(tokens)
    return " ".join(tokens if before == len(tokens) or before + after > most else tokens[before : len(tokens) - after])


def frequency_reader(texts: list[str]) -> LineReader:
    """A line with more numbers than the others, such as `catch 22 5`, holds a phrase."""
    counts = Counter(sum(_numbers_at_ends(text.split())) for text in texts)
    usual = max((numbers for numbers, lines in counts.items() if lines >= 0.3 * len(texts)), default=1)
    return lambda lines: ((n, without_numbers(line, usual).rstrip(":"), None) for n, line in _filled(lines))


def separated_words(line: str) -> list[str]:
    return [piece for piece in _SEPARATED_WORD.findall(_ARRAY_BRACKET.sub("", line)) if piece.strip()]


def spaced_words(line: str) -> list[str]:
    return _SPACED_WORD.findall(line)


def word_reader(split: Callable[[str], list[str]]) -> LineReader:
    return lambda lines: ((n, word, None) for n, line in _filled(lines) for word in split(without_remark(line)))


def hunspell(lines: Iterator[Line]) -> Iterator[Entry]:
    for number, line in lines:
        if not is_ignored(line) and not line.startswith("\t"):  # hunspell's own comments are indented
            yield number, re.split(r"(?<!\\)/|\t| \w\w:", line, maxsplit=1)[0], None


def _filled(lines: Iterator[Line]) -> Iterator[Line]:
    return ((number, line.strip()) for number, line in lines if not is_ignored(line))


def _definition(text: str) -> str | None:
    return None if is_number(text) else text.strip() or None
