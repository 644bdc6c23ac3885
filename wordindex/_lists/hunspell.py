"""Hunspell's dictionaries: a count, and then a stem a line, with its flags."""

import re

from wordindex._lists.dictionary import read_dictionary
from wordindex._lists.entries import ParsedList, share
from wordindex._lists.source import ListSource

_COUNT = re.compile(r"\s*\d+\s*(?:(?:#|//).*)?$")


def is_hunspell(source: ListSource, texts: list[str]) -> bool:
    flagged = share("/" in text for text in texts[1:])
    if source.file.affixes:
        return True
    if any(map(_COUNT.match, texts[:3])):
        return source.file.suffix == ".dic" or flagged > 0.1
    return source.file.suffix == ".dic" and flagged > 0.3


def read_hunspell(source: ListSource) -> ParsedList:
    words, notes = read_dictionary(source.file, source.options.expand, source.reject)
    return ParsedList("hunspell", ((line, word, None, None, None) for line, word in words), notes)
