"""Refuses options that do not suit a list, and a plan that would lose its nouns or take its headings for words."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, islice, takewhile

from wordindex._errors import InputError, Message, Option
from wordindex._files.text_file import TextFile
from wordindex._lists.entries import Entry, cleaned, letter_case, looks_like_word
from wordindex._lists.formats import ANY_SEPARATOR, FORMATS, JSON_FORMATS, SHEET_FORMATS, TABLE_FORMATS
from wordindex._lists.headings import ARTICLES
from wordindex._lists.options import ReadingOptions
from wordindex._lists.plan import Plan
from wordindex._lists.reading import read_list
from wordindex._text import quoted

_NOUNS_SAMPLE = 200
_HEADINGS_SAMPLE = 2000  # enough to reach a second section
_FEW, _SOME = 3, 0.3  # so many entries, or such a share of them, may be alike by chance


def check_format(file: TextFile, options: ReadingOptions) -> None:
    given, has_regex = options.format, options.line_regex is not None
    if given is not None and given not in FORMATS:
        raise InputError(f"unknown format {quoted(given)}; the formats are {', '.join(FORMATS)}", option="format")
    if given == "regex" and not has_regex:
        raise InputError("give ", Option("line_regex"), " too")
    if given not in (None, "regex") and has_regex:
        raise InputError(Option("line_regex"), " does not go with ", Option("format", given))
    if given in SHEET_FORMATS and not file.sheet:
        raise InputError(f"{file.name} is no workbook, so ", Option("format", given), " cannot read it")


def check_columns(file: TextFile, options: ReadingOptions, list_format: str) -> None:
    """Refuse an option that names a column where the format has none."""
    if list_format in (*TABLE_FORMATS, *JSON_FORMATS):
        return
    if options.column is not None:
        raise InputError(Option("column"), f" applies to tables and JSON, not to the format {list_format}")
    for option in ("weight_column", "definition_column"):
        if getattr(options, option) is not None and list_format != "frequency":
            raise InputError(
                f"{file.name} has no column for ", Option(option), f": it reads as the format {list_format}"
            )


def check_entries(file: TextFile, options: ReadingOptions, plan: Plan) -> None:
    """Refuse a guessed plan by the first entries that it gives."""
    if options.format or options.column or plan.format == "hunspell" or plan.entry_column is not None:
        return
    rest, _ = read_list(file, plan)
    first = list(islice(rest, _NOUNS_SAMPLE))
    if not options.phrases:
        _check_articles(file, plan, first)
    if first and not options.line_regex and options.skip_capitalized is None and plan.format not in JSON_FORMATS:
        _check_headings(file, plan, first + list(islice(rest, _HEADINGS_SAMPLE - len(first))))


def _check_articles(file: TextFile, plan: Plan, entries: list[Entry]) -> None:
    """A learner's list gives each noun its article. Skipping those loses the nouns, and --phrases makes false words."""
    texts = (entry[1].strip() for entry in entries)
    nouns = [it for it in texts if len(parts := it.lower().split()) == 2 and parts[0] in ARTICLES]
    if len(nouns) >= max(_FEW, _SOME * len(entries)):  # fewer may be phrases, such as "la carte"
        articles = "|".join(sorted({it.split()[0] for it in nouns}))
        raise InputError(
            f"{file.name} has nouns with articles, such as {quoted(nouns[0])}. ",
            Option("line_regex", rf"^(?:(?:{articles}) )?(?P<word>\w+)"),
            Message(" takes the words alone, with ", Option("header", True), " if there is one; "),
            Message(Option("format", plan.format), " skips the nouns"),
        )


def _check_headings(file: TextFile, plan: Plan, entries: list[Entry]) -> None:
    """A heading, a footer or a label can be a word like any other, so only the user can say that it is no entry."""
    lines = takewhile(lambda line: line[0] < entries[-1][0], file.lines(cut_at=ANY_SEPARATOR))
    below_gaps = {number + 1 for number, text in lines if not text.strip(" \t,;")}
    odd = _labels(entries) or _headings_below_gaps(entries, below_gaps, plan) or _headings_without_details(entries)
    if odd:
        raise InputError(
            f"{file.name} has {quoted(odd[0][1])} on line {odd[0][0]}, which may be a heading or an entry. ",
            Message("Start each heading with #, or pick the entries with ", Option("line_regex"), "; "),
            Message(Option("format", plan.format), " takes it as a word"),
        )


def _labels(entries: list[Entry]) -> list[Entry]:
    """A word that is defined again and again between other words, as in "Example: ..." below each entry."""
    heads = Counter(word for word, _ in groupby(entry[1] for entry in entries if entry[2]))
    return [entry for entry in entries if heads[entry[1]] > max(_FEW, _SOME * len(entries))]


def _headings_below_gaps(entries: list[Entry], below_gaps: set[int], plan: Plan) -> list[Entry]:
    """Such as Animals and Plants above words in lower case, A, B and C above any words, or END after them."""
    if not below_gaps:
        return []
    tops = below_gaps | {entries[0][0]}
    odd = _unlike_the_rest(entries, tops, lambda entry: (len(entry[1]) == 1, _is_bare(entry)))
    is_one_enough = plan.skip_rows or odd == entries[-1:]  # the first heading was taken for a title, or it is a footer
    return odd if len(odd) > 1 or (is_one_enough and odd != entries[:1]) else []


def _headings_without_details(entries: list[Entry]) -> list[Entry]:
    """Such as Animals and Plants among words in lower case that have definitions. One may just lack its own."""
    odd = _unlike_the_rest(entries, {entry[0] for entry in entries if _is_bare(entry)}, lambda entry: None)
    return odd if len(odd) > 1 else []


def _unlike_the_rest(entries: list[Entry], lines: set[int], shape: Callable[[Entry], object]) -> list[Entry]:
    """The capitalized words on these lines, if no word elsewhere has the same letter case and `shape`."""

    def look(entry: Entry) -> tuple[str, object]:
        return letter_case(cleaned(entry[1])), shape(entry)

    rest = [look(entry) for entry in entries if entry[0] not in lines and looks_like_word(entry[1])]
    if len(rest) <= max(_FEW, len(entries) // 2):
        return []
    usual, apart = set(rest), [entry for entry in entries if entry[0] in lines and looks_like_word(entry[1])]
    return [entry for entry in apart if look(entry)[0] in ("upper", "title") and look(entry) not in usual]


def _is_bare(entry: Entry) -> bool:
    _, _, definition, weight, _ = entry
    return definition is None and weight is None
