"""What every reader of a word list yields, and the tests of text that they share."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable

Entry = tuple[int, str, str | None, float | None, str | None]
"""A line number, the word as written, its definition, its weight, and the phrase that an export says it came from."""

RejectSink = Callable[[int, str, str], None]
"""Takes the line, the reason and the text of whatever is left out."""

NUMBER = r"[-+−]?\.?\d[\d.,'’_\xa0\u202f]*(?:[eE][-+]?\d+)?[%)]?"
_NUMBER = re.compile(rf"[$€£#(]?{NUMBER}(?: \d{{3}})*(?:[.,]\d+)?(?: ?[%€]|-)?")
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f'’·.\-\[\]])*")
_PADDING = re.compile(r"^[\s\u200b\u2060\x1a]+|(?<![\s\u200b\u2060\x1a])[\s\u200b\u2060\x1a]+$")
_IGNORED = re.compile(r'[\s,;|"\u200b\x1a]*$|\s*(#|//)')
_DOUBLE_QUOTES = '"“”„«»'
_SINGLE_QUOTES = "'‘’‚`"
_MARKERS = "%#+$!^*~"  # of 12dicts and Zyzzyva
_HOOK_DOTS = "·•"  # as in ·AAH·, where each says that the word is still one without the letter beside it
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060"))  # the first is a soft hyphen
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|div|font|p|a|mark|code)(?: [^<>]{0,200})?>", re.I)
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)([^*_`]+)\1|\[([^\[\]]+)\]\([^()]*\)")
_PHRASE_JOINTS = re.compile(r"[\s\-‐‑–'’ʼ.,?!…¿¡]+")


def unheeded(line: int, reason: str, text: str) -> None:
    """The `RejectSink` of a reading of which no account is kept."""


def vocabulary(words: str) -> set[str]:
    return set(words.split())


def is_ignored(line: str) -> bool:
    """An empty row or a comment."""
    return _IGNORED.match(line) is not None


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip()) is not None


def looks_like_word(text: str) -> bool:
    return _WORD.fullmatch(cleaned(text)) is not None


def looks_like_phrase(text: str) -> bool:
    """A single word passes too."""
    return _WORD.fullmatch(run_together(cleaned(text))) is not None


def is_in_capitals(text: str) -> bool:
    """Text with no letter case passes too. So does ß, which lists in capitals often keep small."""
    return text.replace("ß", "SS") == text.upper()


def letter_case(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "title" if word[:1].isupper() else ""


def run_together(phrase: str) -> str:
    return _PHRASE_JOINTS.sub("", phrase)


def cleaned(entry: str) -> str:
    """Without spaces, quotes, markup, a trailing separator or a list's markers. It never makes one word of another."""
    if entry.isalpha():
        return entry
    if "<" in entry or "&" in entry:
        entry = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), _TAG.sub("", entry))
    entry = _PADDING.sub("", entry.translate(_INVISIBLE)).rstrip(",; \t").strip(_DOUBLE_QUOTES).strip()
    if marked_up := _EMPHASIS.fullmatch(entry):
        entry = marked_up[2] or marked_up[3]
    if len(entry) > 3 and entry[0] in _SINGLE_QUOTES and entry[-1] in _SINGLE_QUOTES:
        entry = entry[1:-1].strip()
    stem = entry.rstrip(_MARKERS + _HOOK_DOTS)
    markers = entry[len(stem) :]
    if len(stem) < 2 or len(set(markers)) < len(markers):  # C# and GTK++ stay
        return entry
    return stem[1:] if stem[0] in "+" + _HOOK_DOTS and stem[1].isalpha() else stem


def share(tests: Iterable[object]) -> float:
    """How many of them are true, from 0 to 1."""
    results = [bool(test) for test in tests]
    return sum(results) / len(results) if results else 0.0
