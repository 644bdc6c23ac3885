"""Refuses options that do not suit a list, and a plan that would lose its nouns or take its headings for words."""

from collections import Counter
from itertools import groupby, islice, pairwise

from wordindex._errors import InputError, Message, Option
from wordindex._files.text_file import TextFile
from wordindex._lists.entries import Entry, cleaned, letter_case, looks_like_word
from wordindex._lists.formats import FORMATS, JSON_FORMATS, SHEET_FORMATS, TABLE_FORMATS
from wordindex._lists.headings import ARTICLES
from wordindex._lists.options import ReadingOptions
from wordindex._lists.plan import Plan
from wordindex._lists.reading import read_list
from wordindex._text import quoted

_SAMPLE = 200
_HEADINGS_SAMPLE = 2000  # enough to reach a second section
_FEW_NOUNS, _SHARE_OF_NOUNS = 3, 0.3  # fewer may be phrases, such as "la carte"
_FEW_WORDS, _SHARE_OF_LABELS = 3, 0.3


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


def check_articles(file: TextFile, options: ReadingOptions, plan: Plan) -> None:
    """A learner's list gives each noun its article. Skipping those loses the nouns, and --phrases makes false words."""
    is_told = options.format or options.column or options.phrases
    if is_told or plan.format == "hunspell" or plan.entry_column is not None:
        return
    entries = [entry[1].strip() for entry in islice(read_list(file, plan)[0], _SAMPLE)]
    nouns = [it for it in entries if len(parts := it.lower().split()) == 2 and parts[0] in ARTICLES]
    if len(nouns) >= max(_FEW_NOUNS, _SHARE_OF_NOUNS * len(entries)):
        articles = "|".join(sorted({it.split()[0] for it in nouns}))
        raise InputError(
            f"{file.name} has nouns with articles, such as {quoted(nouns[0])}. ",
            Option("line_regex", rf"^(?:(?:{articles}) )?(?P<word>\w+)"),
            Message(" takes the words alone, with ", Option("header", True), " if there is one; "),
            Message(Option("format", plan.format), " skips the nouns"),
        )


def check_headings(file: TextFile, options: ReadingOptions, plan: Plan) -> None:
    """A heading, a footer or a label can be a word like any other, so only the user can say that it is no entry."""
    is_told = options.format or options.line_regex or options.skip_capitalized
    if is_told or plan.format in ("hunspell", *JSON_FORMATS) or plan.entry_column is not None:
        return
    entries = list(islice(read_list(file, plan)[0], _HEADINGS_SAMPLE))
    if odd := _label(entries) or _heading(entries):
        raise InputError(
            f"{file.name} has {quoted(odd[1])} on line {odd[0]}, which may be a heading or an entry. ",
            Message("Start each heading with #, or pick the entries with ", Option("line_regex"), "; "),
            Message(Option("format", plan.format), " takes it as a word"),
        )


def _label(entries: list[Entry]) -> Entry | None:
    """A word that is defined again and again between other words, as in "Example: ..." below each entry."""
    heads = Counter(word for word, _ in groupby(entry[1] for entry in entries if entry[2]))
    least = max(_FEW_WORDS, _SHARE_OF_LABELS * len(entries))
    return next((entry for entry in entries if heads[entry[1]] > least), None)


def _heading(entries: list[Entry]) -> Entry | None:
    """A word with a capital that stands apart, and that looks like none of the words that do not."""
    after_gaps = {after[0] for before, after in pairwise(entries) if after[0] > before[0] + 1}
    bare = {line for line, _, definition, weight, _ in entries if definition is None and weight is None}
    if not after_gaps and len(bare) in (0, len(entries)):
        return None
    words = [(entry, cleaned(entry[1])) for entry in entries if looks_like_word(entry[1])]
    letters = [entry for entry, word in words if len(word) == 1]
    is_in_sections = 2 * len(after_gaps) < len(entries)  # and not double-spaced
    if is_in_sections and len(letters) > _FEW_WORDS and all(entry[0] in after_gaps for entry in letters[1:]):
        return letters[0]  # A, B, C and D, each above its words
    for apart, also_unlike in (after_gaps, bare), (bare, set()):
        looks = [(entry, (letter_case(word), entry[0] in also_unlike)) for entry, word in words]
        usual = Counter(look for entry, look in looks[1:] if entry[0] not in apart)  # the first may be a heading too
        capitalized = [(entry, look) for entry, look in looks if look[0] in ("upper", "title")]
        odd = [entry for entry, look in capitalized if entry[0] in apart and not usual[look]]
        if odd and usual.total() > max(_FEW_WORDS, len(odd)):
            return odd[0]
    return None
