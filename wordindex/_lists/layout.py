"""Decides how a list is laid out, once, from a sample of the whole file."""

import re
from collections import Counter
from itertools import chain, dropwhile, islice

from wordindex._errors import InputError
from wordindex._files.text_file import Line, TextFile
from wordindex._lists import lines
from wordindex._lists.columns import Row, cells, is_tags, numeric_columns
from wordindex._lists.entries import Reading, cleaned, is_ignored, is_number, is_sorted, looks_like_word, share
from wordindex._lists.json_lists import is_json, read_json
from wordindex._lists.tables import DELIMITERS, Table
from wordindex._lists.titles import count_title_lines
from wordindex._text import quoted

_LINE_READERS: dict[str, lines.LineReader] = {
    "plain": lines.plain,
    "definitions": lines.definitions,
    "frequency": lines.frequencies,
    "words": lines.words_between_spaces,
    "hunspell": lines.hunspell,
}
FORMATS = [*_LINE_READERS, *DELIMITERS, "json", "jsonl"]

_SAMPLE_HEAD_LINES = 200
_SAMPLE_LINES = 1000
_SAMPLE_LINE_LENGTH = 2000
_PROSE = re.compile(r"^(an?|the|to|one|any|pl|[nv])\b|[(\[;:,]|\.( |$)|\s(an?|the|of|or|to|in|with|that|for)\s")


def read_list(file: TextFile, given_format: str | None, column: str | None) -> Reading:
    if given_format is not None and given_format not in FORMATS:
        raise InputError(f"unknown format {quoted(given_format)}; the formats are {', '.join(FORMATS)}")
    if given_format in ("json", "jsonl") or (given_format is None and is_json(file)):
        return read_json(file, column)
    sample = _sample(file)
    if given_format in DELIMITERS:
        return Table(sample, given_format, column).read(file)
    if given_format is not None and column is not None:
        raise InputError(f"--column applies to tables and JSON, not to the format {given_format}")

    filled = [line for line in sample if not is_ignored(line[1])]
    titles = filled[: count_title_lines(filled, is_table_file=file.suffix in (".csv", ".tsv"))]
    texts = [text.strip() for _, text in filled[len(titles) :]]
    if given_format is not None:
        layout = given_format
    elif titles and is_number(titles[0][1]) and (file.suffix == ".dic" or share("/" in text for text in texts) > 0.1):
        layout = "hunspell"
    elif table := _find_table(sample, texts, column):
        return table.read(file)
    else:
        layout = _line_layout(file.name, texts)

    notes = [f"Line {number} was read as a title: {quoted(text)}" for number, text in titles]
    if layout == "hunspell":
        notes.append("Only the stems were read: hunspell's affix flags are not expanded into inflected forms.")
    last_title = titles[-1][0] if titles else 0
    all_lines = file.lines(cut_at=lines.SEPARATORS + " " if layout == "words" else "")
    return Reading(layout, _reader(layout, texts)(dropwhile(lambda line: line[0] <= last_title, all_lines)), notes)


def _sample(file: TextFile) -> list[Line]:
    """The first lines, and others from all through the file. It also meets every fault of encoding."""
    numbered = file.lines(cut_at=lines.SEPARATORS + " ")
    head: list[Line] = []
    for line in numbered:
        if line[1].strip() and (len(head) < _SAMPLE_HEAD_LINES // 10 or not is_ignored(line[1])):
            head.append(_shortened(line))
            if len(head) == _SAMPLE_HEAD_LINES:
                break
    spread: list[Line] = []
    stride = 1
    while picked := [_shortened(line) for line in islice(numbered, 0, stride * _SAMPLE_LINES, stride)]:
        spread += picked
        if len(spread) >= 2 * _SAMPLE_LINES:
            spread, stride = spread[::2], 2 * stride
    return head + spread


def _shortened(line: Line) -> Line:
    return line[0], line[1][:_SAMPLE_LINE_LENGTH]


def _reader(layout: str, texts: list[str]) -> lines.LineReader:
    if layout == "plain" and share(map(lines.BULLET.match, texts)) > 0.8:
        return lines.bulleted
    if layout == "definitions" and _has_set_off_definitions(texts):
        return lines.set_off_definitions
    if layout == "words" and _has_separators(texts):
        return lines.words_between_separators
    return _LINE_READERS[layout]


def _find_table(sample: list[Line], texts: list[str], column: str | None) -> Table | None:
    for table_format, delimiter in DELIMITERS.items():
        if any(delimiter in text for _, text in sample):
            table = Table(sample, table_format, column)
            if _is_table(table, texts, asked=column is not None):
                return table
    return None if column is None else _single_column(sample, column)


def _single_column(sample: list[Line], column: str) -> Table:
    table = Table(sample, "csv", column)
    table.take_header_named(column)
    return table


def _is_table(table: Table, texts: list[str], asked: bool) -> bool:
    rows = [[text for text in row if text.strip()] for row in table.rows]
    widths = Counter(map(len, rows))
    if table.delimiter == " ":  # only where nothing else explains it
        is_even = bool(rows) and max(widths.values()) >= 0.9 * len(rows) and len(rows[0]) > 1
        return is_even and (asked or (len(rows) > 1 and bool(numeric_columns(rows)) and not _has_frequencies(texts)))
    if table.header is not None:
        return share(len(row) > 1 for row in table.rows) >= 0.5 or len(cells([table.header], 0)) > len(rows)
    if share(len(row) > 1 for row in rows) < 0.5:
        return False
    if asked:
        return True
    if table.delimiter == "," and _has_frequencies(texts):
        return False  # the commas are within numbers
    if numeric_columns(table.rows) and (len(rows) > 1 or len(rows[0]) == 2):
        return True
    if _is_grid_of_words(rows):
        return _is_in_columns(rows, is_prose_style=any(table.delimiter + " " in text for text in texts))
    return table.delimiter == "\t" or share(looks_like_word(row[0]) for row in rows if len(row) > 1) >= 0.6


def _is_grid_of_words(rows: list[list[str]]) -> bool:
    later = [text.strip() for row in rows for text in row[1:]]
    if len(rows) > 1 and (is_tags(later) or is_tags(cells(rows, 1))):
        return False
    return share(map(looks_like_word, later)) > (0.5 if max(map(len, rows)) > 3 else 0.8)


def _is_in_columns(rows: list[list[str]] | list[Row], is_prose_style: bool) -> bool:
    """Whether words side by side may be different things, such as translations, and not one list, wrapped."""
    widest = max(map(len, rows))
    if len(rows) == 1:
        return widest == 2 and rows[0][0].isupper() and not rows[0][1].isupper()
    if widest == 2:
        return sum(len(row) == 2 for row in rows) > 1
    if any(len(row) != widest for row in rows) or is_sorted([text.strip() for text in chain(*rows)]):
        return False
    return (widest == 3 and not is_prose_style) or (len(rows) > 3 and is_sorted([row[0] for row in rows]))


def _line_layout(name: str, texts: list[str]) -> str:
    spaced = [text for text in texts if len(text.split()) > 1]
    if share(map(lines.BULLET.match, texts)) > 0.8:
        return "plain"
    if _has_frequencies(texts):
        return "frequency"
    if _has_set_off_definitions(texts) or _has_words_in_capitals(texts, spaced):
        return "definitions"
    if _has_separators(texts):
        return "words"
    rows = [text.split() for text in texts]
    is_wrapped = len(spaced) >= max(len(texts) - 1, 1) and min(len(text.split()) for text in spaced) > 2
    if len(spaced) > 1 and len(spaced) >= 0.5 * len(texts) and _has_prose(spaced):
        return "definitions"
    if len(spaced) <= 0.7 * len(texts) and not (is_wrapped and len(rows[-1]) == 1):
        return "plain"
    if len(rows) > 1 and (_is_in_columns(rows, is_prose_style=True) or _may_be_definitions(rows)):
        raise InputError(
            f"{name} has several words a line, such as {quoted(spaced[0])}, which can be read in more than one way: "
            "say --format words (take them all), --column 1 (the first), --format definitions, "
            "or --format plain (skip phrases)"
        )
    return "words"


def _has_frequencies(texts: list[str]) -> bool:
    remainders = [rest for text in texts if (rest := lines.without_numbers(text)) != " ".join(text.split())]
    is_single = share(len(rest.split()) == 1 for rest in remainders) >= 0.5
    is_whole = share(len(lines.separated_words(rest)) == 1 for rest in remainders) >= 0.5
    return len(remainders) > 0.5 * len(texts) and is_single and is_whole


def _has_set_off_definitions(texts: list[str]) -> bool:
    matches = [lines.SET_OFF_DEFINITION.match(text) for text in texts]
    return share(match and looks_like_word(match[1]) for match in matches) >= 0.5


def _has_words_in_capitals(texts: list[str], spaced: list[str]) -> bool:
    """Zyzzyva's layout, where only some words may have a definition."""
    spaced = [text for text in spaced if "\t" not in text]
    has_lower_case_after = share(not text.isupper() for text in spaced) >= 0.5
    return has_lower_case_after and share(text.split()[0].isupper() for text in texts) >= 0.9


def _has_separators(texts: list[str]) -> bool:
    """Commas between words, on enough lines that they are not just a phrase's."""
    rows = [row for text in texts if len(row := lines.separated_words(text.replace("\t", " "))) > 1]
    if not rows and share("\t" in text for text in texts) >= 0.5:
        rows = [lines.separated_words(text) for text in texts]
    is_common = len(rows) >= 0.5 * len(texts) or (len(rows) > 1 and len(rows) >= 0.05 * len(texts))
    return is_common and share(map(looks_like_word, chain(*rows))) > 0.5


def _has_prose(spaced: list[str]) -> bool:
    """A first word and then a sentence. In a list of phrases, by contrast, first words repeat."""
    heads, rests = zip(*(text.split(maxsplit=1) for text in spaced), strict=True)
    is_varied = len({cleaned(head).lower() for head in heads}) > 0.6 * len(heads)
    return is_varied and share(map(_PROSE.search, rests)) >= 0.5


def _may_be_definitions(rows: list[list[str]]) -> bool:
    """The first words are in order and the rest are not, or the words repeat as no list's would."""
    words = list(chain(*rows))
    is_headed = len(rows) > 3 and is_sorted([row[0] for row in rows]) and not is_sorted(words)
    return is_headed or (len(rows) > 3 and len(set(words)) < 0.7 * len(words))
