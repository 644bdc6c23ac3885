"""The rule for a list that is no table: a reading needs nearly every line to fit it, and no rival that fits as well.

`texts` are the sample's lines, without titles, comments or empty lines.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from wordindex._errors import InputError, Message, Option
from wordindex._lists.entries import cleaned, is_number, letter_case, looks_like_phrase, looks_like_word
from wordindex._lists.formats import LINE_FORMATS
from wordindex._lists.guessing.sample import (
    FEW,
    HALF,
    MOST,
    NEARLY_ALL,
    PHRASE_WORDS,
    RARE,
    half,
    most,
    nearly_all,
    over_half,
)
from wordindex._lists.guessing.table import is_sorted
from wordindex._lists.headings import is_part_of_speech
from wordindex._lists.lines import separated_words, spaced_words
from wordindex._lists.rows import frequency_parts
from wordindex._text import quoted

Reading = tuple[str, str]
"""A format and its style."""

PLAIN, FREQUENCY, UNMARKED, SPACED = ("plain", ""), ("frequency", ""), ("definitions", ""), ("words", "")
_DEFINITION_STYLES = ("set off", "capitals", "tagged", "article", "")
_LONGEST_CLAUSE = 25  # so many words with no punctuation are a paragraph of a list
_PROSE = re.compile(r"^(one|any|pl|[nv])\b|[(\[;:,]|\.( |$)|\b(an?|the|of|or|and|to|in|with|that|for)\b", re.I)


def line_reading(name: str, texts: list[str], phrases: bool) -> Reading:
    telling = [text for text in texts if is_telling(text)]
    if not telling:
        return PLAIN
    fitted = {reading: list(map(read, telling)) for reading, read in readers(texts, phrases).items()}
    scores = {reading: sum(map(bool, found)) for reading, found in fitted.items()}
    fitting = [it for it in fitted if it != PLAIN and _is_borne_out(telling, fitted[it], texts)]
    marked = [fitted["definitions", style] for style in _DEFINITION_STYLES if style]
    if any(nearly_all(found[1:]) and len(found) > FEW for found in marked):
        fitting = [it for it in fitting if it != UNMARKED]  # the lines that lack the others' mark are in doubt
    # The plain reading is safe, since it skips a line that it cannot take whole. So one-word lines count for it.
    is_plain = (phrases or len(telling) <= HALF * len(texts)) and FREQUENCY not in fitting
    if is_plain and len(telling) - scores[PLAIN] <= max((1 - NEARLY_ALL) * len(texts), len(texts) > FEW):
        fitting.insert(0, PLAIN)
    if fitting:
        best = max(fitting, key=scores.__getitem__)
        close = [it for it in fitting if scores[it] >= NEARLY_ALL * scores[best]]
        rivals = [it for it in close if any(a and b and a != b for a, b in zip(fitted[best], fitted[it], strict=True))]
        if not rivals:
            return best
        if PLAIN in (best, *rivals) and len(telling) <= RARE * len(texts):
            return PLAIN
    raise InputError(
        f"{name} has lines such as {quoted(telling[0])}, which can be read in more than one way: say ",
        Message(Option("phrases", True), " (each line is one entry), "),
        Message(Option("format", "words"), " (take them all), ", Option("column", 1), " (the first), "),
        Message(Option("format", "definitions"), ", ", Option("format", "plain"), " (skip phrases), or "),
        Option("line_regex"),
        option="format",
    )


def is_telling(text: str) -> bool:
    """Whether readings may differ on the line. All of them read a lone word alike."""
    is_markup = text.startswith("<") and not looks_like_phrase(text)
    return is_markup or len(text.split()) > 1 or len(separated_words(text)) > 1


def _is_borne_out(telling: list[str], found: list[list[str]], texts: list[str]) -> bool:
    """Whether nearly every line fits a reading. A misfit that may be a heading, by its place or case, rules it out."""
    cases = {letter_case(text.split()[0]) for text, entries in zip(telling, found, strict=True) if entries}
    misfits = [text.split()[0] for text, entries in zip(telling, found, strict=True) if not entries]
    has_headings = any(looks_like_word(word) and letter_case(word) not in cases for word in misfits)
    if has_headings or (telling[0] == texts[0] and not found[0]):
        return False
    return (len(telling) > 1 or len(texts) < FEW) and nearly_all(found)


def readers(texts: list[str], phrases: bool) -> dict[Reading, Callable[[str], list[str]]]:
    """For each reading, the entries that it finds in a line: none if the line does not show its sign."""
    found: dict[Reading, Callable[[str], list[str]]] = {PLAIN: lambda text: _whole_line(text, phrases)}
    if has_frequencies(texts, phrases):
        found[FREQUENCY] = _counted_entry
    for style in _DEFINITION_STYLES:
        found["definitions", style] = partial(_defined_entry, style=style, phrases=phrases)
    if runs_on(list(map(separated_words, texts))) or most(text.endswith(",") for text in texts[:-1]):
        found["words", "separated"] = lambda text: _all_words(separated_words(text))
    if not phrases and runs_on(list(map(spaced_words, texts))):
        found[SPACED] = lambda text: [] if len(separated_words(text)) > 1 else _all_words(spaced_words(text))
    return found


def _whole_line(text: str, phrases: bool) -> list[str]:
    entry = text.partition("\t")[0]
    is_whole = _is_entry(entry, phrases) and entry.count(",") < 2 and text.count("\t") < 2
    return [cleaned(entry)] if is_whole else []


def _is_entry(text: str, phrases: bool) -> bool:
    """One with digits, as `catch 22`, is an entry too, though it will be skipped."""
    return (looks_like_phrase if phrases else _is_short_phrase)(re.sub(r"\d", "", text))


def _all_words(pieces: list[str]) -> list[str]:
    is_list = len(pieces) > 1 and not pieces[0].endswith(":") and over_half(map(looks_like_word, pieces))
    return list(map(cleaned, pieces)) if is_list else []


def _counted_entry(text: str) -> list[str]:
    before, entry, after = frequency_parts(text)
    return [cleaned(" ".join(entry).rstrip(":"))] if entry and (before or after) else []


def has_frequencies(texts: list[str], phrases: bool) -> bool:
    entries = list(chain(*map(_counted_entry, texts)))
    is_entry = looks_like_phrase if phrases else looks_like_word
    return len(entries) > HALF * len(texts) and half(is_entry(it) and "," not in it for it in entries)


def _defined_entry(text: str, style: str, phrases: bool) -> list[str]:
    patterns = LINE_FORMATS["definitions", style]
    match = patterns[0].match(text) or (patterns[-1].match(text) if style == "capitals" else None)
    if not match or not (rest := match["definition"].strip()) or is_number(rest):
        return []
    word = cleaned(match["word"])
    is_lone = " " not in word and not re.search("[,;|]", match["word"]) and any(map(str.isalpha, word))
    if style == "set off":
        fits = is_lone or _is_entry(word, phrases)
    elif style == "capitals":
        fits = word.isupper() and not rest.isupper() and (is_lone or _is_short_phrase(word))
        fits = fits and not (is_lone and re.match(r"[A-Z]{2,}(:|\s+[-–—=])", rest))  # ICE CREAM: a dessert
    elif style == "tagged":
        fits = is_lone or (rest[0].isalpha() and _is_short_phrase(word))
    elif phrases and len(rest.split()) <= PHRASE_WORDS:
        fits = False  # break the ice
    elif style == "article":
        fits = is_lone or _is_short_phrase(word)
    else:  # Nothing marks the end of a phrase here, so a line that has such a mark does not fit.
        marked = chain(*(_defined_entry(text, it, phrases) for it in _DEFINITION_STYLES if it))
        is_lone = is_lone and not re.search(r'[,;|]"?\w+"?$', rest)  # a row of a table, with its word last
        is_lone = is_lone and (len(rest.split()) < _LONGEST_CLAUSE or not rest.replace(" ", "").isalpha())
        fits = (
            is_lone
            and word.lower() not in ("a", "an", "the", "to")
            and _PROSE.search(rest.rstrip(",;")) is not None
            and all(it == word for it in marked)
        )
    return [word] if fits else []


def definition_style(texts: list[str], phrases: bool) -> str:
    """For a list that is said to have definitions: the style that most lines show, if any."""
    telling = list(filter(is_telling, texts))
    return next((it for it in _DEFINITION_STYLES if most(_defined_entry(text, it, phrases) for text in telling)), "")


def _is_short_phrase(text: str) -> bool:
    """A word or `ice cream` is one. In `cat a pet`, `cat noun` and `CAT small pet` a definition has begun."""
    first, *rest = text.split() or [""]
    has_begun = bool(rest) and (
        rest[0].lower() in ("a", "an") or is_part_of_speech(rest[-1]) or (first.isupper() and not text.isupper())
    )
    return len(rest) <= PHRASE_WORDS and looks_like_phrase(text) and not has_begun


def runs_on(rows: Sequence[Sequence[str]]) -> bool:
    """Whether rows are one list that was wrapped: a single row, in order throughout, or too long to be records."""
    words = [cleaned(word) for word in chain(*rows)]
    widths = [len(row) for row in rows[:-1] if any(map(looks_like_word, row))]
    is_long = most(width > 2 * FEW for width in widths) and len(set(words)) > MOST * len(words)
    is_headed = len(rows) > FEW and is_sorted([row[0] for row in rows if row])  # as a thesaurus is
    return len(rows) == 1 or (is_sorted(words) and len(words) > 2 * FEW) or (is_long and not is_headed)
