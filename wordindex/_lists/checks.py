"""Refuses options that do not suit a list, and a plan that would lose its nouns."""

from itertools import islice

from wordindex._errors import InputError, Message, Option
from wordindex._files.text_file import TextFile
from wordindex._lists.formats import FORMATS, JSON_FORMATS, SHEET_FORMATS, TABLE_FORMATS
from wordindex._lists.headings import ARTICLES
from wordindex._lists.options import ReadingOptions
from wordindex._lists.plan import Plan
from wordindex._lists.reading import read_list
from wordindex._text import quoted

_SAMPLE = 200
_FEW_NOUNS, _SHARE_OF_NOUNS = 3, 0.3  # fewer may be phrases, such as "la carte"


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
