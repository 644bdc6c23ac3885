"""The signs by which a sample shows its format. `texts` are its lines, without titles, comments or empty lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

from wordindex._errors import InputError
from wordindex._files.text_file import Line, TextFile
from wordindex._lists.entries import cleaned, is_in_capitals, is_number, looks_like_phrase, looks_like_word, share
from wordindex._lists.formats import LINE_FORMATS, MARKDOWN_SUFFIXES
from wordindex._lists.guessing.table import Table, filled, is_sorted, letter_case
from wordindex._lists.guessing.thresholds import (
    FEW,
    HALF,
    MOST,
    NEARLY_ALL,
    PHRASE_WORDS,
    RARE,
    SOME,
    TOP_LINES,
    half,
    most,
    nearly_all,
    over_half,
)
from wordindex._lists.headings import is_part_of_speech
from wordindex._lists.lines import ARRAY_START, BULLET, separated_words, spaced_words
from wordindex._lists.options import ReadingOptions
from wordindex._lists.rows import MARKDOWN_RULE, SPACED_THOUSANDS, Row, frequency_parts
from wordindex._text import quoted

_COUNT = re.compile(r"\s*\d+\s*(?:(?:#|//).*)?$")
_SMALL_WORD = re.compile(r"\b(an?|the|of|or|and|to|in|with|that|for|not|very)\b", re.I)
_DEFINITION_SIGN = re.compile(r"^(an?|to|one|any|pl|[nv]|the \S+ \S+)\b|[(\[;:,]|\.( |$)", re.I)


def is_hunspell(file: TextFile, texts: list[str]) -> bool:
    """By its .aff file, or by two of these: its suffix, a count on top, and stems with flags."""
    has_count, flagged = any(map(_COUNT.match, texts[:FEW])), share("/" in text for text in texts[1:])
    if file.suffix == ".dic" and (has_count or flagged > SOME):
        return True
    return bool(file.affixes) or (has_count and flagged > RARE)


def has_markdown_table(texts: list[str]) -> bool:
    return any("|" in above and MARKDOWN_RULE.match(text) for above, text in pairwise(texts))


def has_bullets(texts: list[str], suffix: str) -> bool:
    if suffix in MARKDOWN_SUFFIXES:  # paragraphs may outnumber the items
        return sum(BULLET.match(text) is not None for text in texts) > sum(map(looks_like_word, texts))
    return most(map(BULLET.match, texts))


def is_crossword_list(lines: list[Line]) -> bool:
    """Every line is one word in capitals, alone or with a semicolon and a number."""
    parts = (text.strip().partition(";") for _, text in lines)
    return all(
        looks_like_word(word) and is_in_capitals(word) and (not sign or is_number(rest)) for word, sign, rest in parts
    )


def is_array(texts: list[str]) -> bool:
    """Whether the words are an array in a program's source."""
    if not any(start and "=" in start[0] for start in map(ARRAY_START.match, texts[:TOP_LINES])):
        return False
    return over_half(map(looks_like_phrase, chain(*(separated_words(it) for it in texts if re.search("[\"']", it)))))


def is_table(delimiter: str, table: Table, texts: list[str], options: ReadingOptions) -> bool:
    """Whether the delimiter, which gave this table, divides columns."""
    rows = list(map(filled, table.rows))
    is_telling = delimiter not in " :"  # spaces and colons are common in lists that are no tables
    if is_telling and len(table.header) > 1:
        return not rows or half(len(row) > 1 for row in table.rows)
    if is_telling and _has_words_amid_gaps(table, delimiter):
        return True
    if not half(len(row) > 1 for row in rows):
        return False
    if options.column is not None:
        return delimiter != ":" or bool(table.numeric)
    if not is_telling:
        is_even = len(rows) > 1 and max(Counter(map(len, rows)).values()) >= NEARLY_ALL * len(rows)
        has_entries = any(half(map(looks_like_phrase, it.texts)) for it in table.columns)
        # A header between spaces matters once there are several numbers to choose from.
        is_named = len(table.header) == max(map(len, table.rows)) and (table.width > 2 or options.weight_column)
        is_shaped = is_even and bool(table.numeric) and has_entries
        return is_shaped and bool(is_named or not _has_frequencies(texts, options.phrases))
    if delimiter == "," and _has_frequencies(texts, phrases=False):
        return False  # the commas are within numbers
    if table.numeric and (len(rows) > 1 or len(rows[0]) == 2):
        return True
    if delimiter != "\t" and not _start_with_a_word(rows, options.phrases):
        return False
    return not Table(rows).is_grid or _is_in_columns(rows, any(delimiter + " " in text for text in texts))


def _has_words_amid_gaps(table: Table, delimiter: str) -> bool:
    """One column of words, with others that only some rows fill, as hooks do. A wrapped list has no such gaps."""
    rows = table.rows
    has_gaps = delimiter == "\t" or (len(set(map(len, rows))) == 1 and any("" in row[:-1] for row in rows))
    is_divided = nearly_all(len(row) > 1 for row in rows) and any(len(filled(row)) > 1 for row in rows)
    return has_gaps and is_divided and len(table.wordy) == 1 and (table.wordy[0].at > 0 or len(rows) > FEW)


def _is_in_columns(rows: Sequence[Row], is_prose_style: bool) -> bool:
    """Whether words side by side may be different things, such as translations, and not one wrapped list.

    In the prose style a space follows each delimiter, as in `cat, dog, emu`.
    """
    widest = max(map(len, rows))
    if len(rows) == 1:
        return widest == 2 and rows[0][0].isupper() and not rows[0][1].isupper()
    if widest == 2:
        return sum(len(row) == 2 for row in rows) > 1
    if any(len(row) != widest for row in rows) or is_sorted([text.strip() for text in chain(*rows)]):
        return False
    cases = {tuple(letter_case(text.strip()) for text in row) for row in rows}
    has_a_case_a_column = len(cases) == 1 and len(set(*cases)) > 1
    return has_a_case_a_column or _is_headed(rows) or (widest == FEW and not is_prose_style)


def line_format(name: str, texts: list[str], phrases: bool) -> str:
    """For a list that is no table. The first sign that shows decides."""
    if is_array(texts):
        return "words"
    if _has_frequencies(texts, phrases):
        return "frequency"
    if definition_style(texts, phrases):
        return "definitions"
    if _has_separators(texts):
        return "words"
    if _has_prose(texts, phrases):
        return "definitions"
    if not phrases and _is_wrapped_list(texts):
        return "words"
    spaced = [text for text in texts if len(text.partition("\t")[0].split()) > 1]
    if phrases or len(spaced) <= MOST * len(texts):
        return "plain"
    raise InputError(
        f"{name} has several words a line, such as {quoted(spaced[0])}, which can be read in more than one way: "
        "say --phrases (each line is one entry), --format words (take them all), --column 1 (the first), "
        "--format definitions, --format plain (skip phrases), or --line-regex"
    )


def _has_frequencies(texts: list[str], phrases: bool) -> bool:
    entries = [entry for before, entry, after in map(frequency_parts, texts) if entry and (before or after)]
    is_single = phrases or half(len(entry) == 1 for entry in entries)
    is_whole = half(len(separated_words(" ".join(entry))) == 1 for entry in entries)
    return len(entries) > HALF * len(texts) and is_single and is_whole


def frequency_shape(texts: list[str]) -> tuple[str, tuple[int, int]]:
    """The style, and how many numbers stand before each entry and after it.

    In `the 1 234` the two numbers are one if that leaves every line with as many as the others.
    """
    apart, joined = (
        Counter((len(before), len(after)) for before, _, after in map(frequency_parts, lines) if before or after)
        for lines in (texts, (SPACED_THOUSANDS.sub("", text) for text in texts))
    )
    is_joined = set(map(sum, joined)) == {1} and len(set(map(sum, apart))) > 1
    shapes = joined if is_joined else apart
    usual = (shape for shape, count in shapes.items() if count >= SOME * shapes.total())
    return "spaced thousands" if is_joined else "", max(usual, key=sum, default=(0, 1))


def definition_style(texts: list[str], phrases: bool) -> str:
    """The style in `LINE_FORMATS` that shows where the definitions start, or "" if none does."""
    set_off, tagged = (list(map(LINE_FORMATS["definitions", style][0].match, texts)) for style in ("set off", "tagged"))
    heads = [match["word"] if match else "" for match in set_off]
    if half(map(looks_like_phrase if phrases else looks_like_word, heads)) or most(map(_is_short_phrase, heads)):
        return "set off"
    headed = [text for text in texts if text.split()[0].isupper()]  # Zyzzyva's, where only some words are defined
    rests = [rest for _, rest in _heads_and_rests(headed)]
    is_telling = len(rests) >= SOME * len(texts) or half(" " in rest for rest in rests)
    if len(headed) >= MOST * len(texts) and is_telling and half(not rest.isupper() for rest in rests):
        return "capitals"
    is_tagged = over_half(
        it and (looks_like_word(it["word"]) or (it["definition"][0].isalpha() and _is_short_phrase(it["word"])))
        for it in tagged
    )
    return "tagged" if is_tagged else ""


def _is_short_phrase(text: str) -> bool:
    """A word or `ice cream` is one. In `cat a pet`, `cat noun` and `CAT small pet` a definition has begun."""
    first, *rest = text.split() or [""]
    has_begun = bool(rest) and (
        rest[0].lower() in ("a", "an") or is_part_of_speech(rest[-1]) or (first.isupper() and not text.isupper())
    )
    return len(rest) <= PHRASE_WORDS and looks_like_phrase(text) and not has_begun


def _has_separators(texts: list[str]) -> bool:
    """Commas between words, and not just those of a few entries such as "Paris, Texas"."""
    rows = [row for text in texts if len(row := separated_words(text)) > 1]
    if len(rows) < HALF * len(texts):
        rows = [row for text in texts if "\t" not in text and len(row := separated_words(text)) > 1]
        if len(rows) < max(FEW, RARE * len(texts)) or over_half(letter_case(row[0]) == "title" for row in rows):
            return False
    return (len(texts) == 1 or _start_with_a_word(rows)) and over_half(map(looks_like_word, chain(*rows)))


def _has_prose(texts: list[str], phrases: bool) -> bool:
    """A first word and then a definition. In a list of phrases, by contrast, first words repeat."""
    pairs = _heads_and_rests(texts)
    long = {rest for _, rest in pairs if rest.count(" ") >= PHRASE_WORDS}
    if len(pairs) < max(2, HALF * len(texts)) or (phrases and not most(rest in long for _, rest in pairs)):
        return False
    defining = (_DEFINITION_SIGN.search(rest) or (rest in long and _SMALL_WORD.search(rest)) for _, rest in pairs)
    return len({cleaned(head).lower() for head, _ in pairs}) > HALF * len(pairs) and half(defining)


def _is_wrapped_list(texts: list[str]) -> bool:
    """Words between spaces that run on from line to line, as neither phrases nor definitions would."""
    rows = list(map(spaced_words, texts))
    if len(rows) < 2:
        return any(len(row) > 1 for row in rows)
    words, widths = list(chain(*rows)), list(map(len, rows[:-1]))
    if max(widths) < FEW or not nearly_all(n > 1 for n in widths) or not most(map(looks_like_word, words)):
        return False
    if is_sorted(words) and len(words) > FEW + 1:
        return True
    is_even = min(widths) == max(widths) >= len(rows[-1]) or nearly_all(n > PHRASE_WORDS + 1 for n in widths)
    is_varied = len(set(words)) > MOST * len(words) and not half(_SMALL_WORD.search(" ".join(r[1:])) for r in rows)
    return is_even and is_varied and not _is_headed(rows) and not _is_in_columns(rows, is_prose_style=True)


def _is_headed(rows: Sequence[Row]) -> bool:
    """Whether the rows are in the order of their first words, as a dictionary's lines are."""
    return len(rows) > FEW and is_sorted([row[0] for row in rows])


def _heads_and_rests(texts: list[str]) -> list[list[str]]:
    return [pair for text in texts if "\t" not in text and len(pair := text.split(maxsplit=1)) == 2]


def _start_with_a_word(rows: list[list[str]], phrases: bool = False) -> bool:
    return over_half((looks_like_phrase if phrases else looks_like_word)(row[0]) for row in rows if len(row) > 1)
