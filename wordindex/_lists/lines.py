"""Lists that are read line by line: plain, with definitions or frequencies, many words a line, and hunspell."""

import re
from collections.abc import Callable, Iterator

from wordindex._files.text_file import Line
from wordindex._lists.entries import NUMBER, Entry, is_ignored, is_number

LineReader = Callable[[Iterator[Line]], Iterator[Entry]]

SEPARATORS = ",;|\t"
BULLET = re.compile(r"\s*[-*•]\s+")
SET_OFF_DEFINITION = re.compile(r"(.{1,80}?)(?::\s|\s[-–—=:]\s)(.*)")
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_PHRASE_IN_CAPITALS = re.compile(r"\w+(?: [A-Z]{2,})+(?=$| (?:a|an|the|to) )")
_REMARK = re.compile(r"\s(?:#|//)\s.*")
_NUMBER = re.compile(NUMBER + ":?")


def plain(lines: Iterator[Line]) -> Iterator[Entry]:
    for number, line in lines:
        if line.isalpha():
            yield number, line, None
        elif not is_ignored(line):
            word, _, rest = line.strip().partition("\t")
            yield number, _REMARK.sub("", word), _definition(rest)


def bulleted(lines: Iterator[Line]) -> Iterator[Entry]:
    return plain((number, line[bullet.end() :] if (bullet := BULLET.match(line)) else line) for number, line in lines)


def definitions(lines: Iterator[Line]) -> Iterator[Entry]:
    for number, line in _filled(lines):
        if "\t" in line:
            word, _, rest = line.partition("\t")
        elif phrase := _PHRASE_IN_CAPITALS.match(line):
            word, rest = phrase[0], line[phrase.end() :]
        else:
            word, rest, *_ = *line.split(maxsplit=1), ""
        yield number, word.rstrip(":"), _definition(rest.lstrip("-–—=: ") if rest[1:2] == " " else rest)


def set_off_definitions(lines: Iterator[Line]) -> Iterator[Entry]:
    """`word: meaning` or `word - meaning`."""
    for number, line in _filled(lines):
        parts = SET_OFF_DEFINITION.match(line)
        yield (number, parts[1], _definition(parts[2])) if parts else (number, line, None)


def without_numbers(line: str) -> str:
    """What lies between the numbers at a line's two ends."""
    tokens = line.split()
    kept = [at for at, token in enumerate(tokens) if not _NUMBER.fullmatch(token.strip("()"))]
    return " ".join(tokens[kept[0] : kept[-1] + 1] if kept else tokens)


def frequencies(lines: Iterator[Line]) -> Iterator[Entry]:
    return ((number, without_numbers(line).rstrip(":"), None) for number, line in _filled(lines))


def separated_words(line: str) -> list[str]:
    return [piece for piece in _SEPARATOR.split(line) if piece.strip()]


def words_between_separators(lines: Iterator[Line]) -> Iterator[Entry]:
    return ((number, word, None) for number, line in _filled(lines) for word in separated_words(line))


def words_between_spaces(lines: Iterator[Line]) -> Iterator[Entry]:
    return ((number, word, None) for number, line in _filled(lines) for word in _SEPARATOR.sub(" ", line).split())


def hunspell(lines: Iterator[Line]) -> Iterator[Entry]:
    for number, line in lines:
        if not is_ignored(line) and not line.startswith("\t"):  # hunspell's own comments are indented
            yield number, re.split(r"(?<!\\)/|\t| \w\w:", line, maxsplit=1)[0], None


def _filled(lines: Iterator[Line]) -> Iterator[Line]:
    return ((number, line.strip()) for number, line in lines if not is_ignored(line))


def _definition(text: str) -> str | None:
    return None if is_number(text) else text.strip() or None
