"""Makes a list's plan. What an option says stands, and the rest is guessed from a sample."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, takewhile
from statistics import mode

from wordindex._errors import InputError, Message, Option
from wordindex._files.text_file import Line
from wordindex._lists import checks
from wordindex._lists.entries import cleaned, is_ignored, looks_like_word
from wordindex._lists.formats import ANY_SEPARATOR, DELIMITERS, JSON_FORMATS, SIGNATURES, TABLE_FORMATS
from wordindex._lists.guessing import fits, layout
from wordindex._lists.guessing.columns import with_columns, with_decimal_mark
from wordindex._lists.guessing.json_layout import is_json, json_plan
from wordindex._lists.guessing.sample import (
    HEAD_LINES,
    LETTERS_PER_STRAY_DIGIT,
    SPREAD_LINES,
    TOP_LINES,
    ListSource,
    half,
    most,
    sample_lines,
    sample_rows,
)
from wordindex._lists.guessing.table import Table
from wordindex._lists.guessing.top import count_titles, table_top
from wordindex._lists.headings import EXPORT_HEADINGS
from wordindex._lists.lines import BULLET, regex_rows, separated_words, without_bullets, without_remark
from wordindex._lists.plan import Plan
from wordindex._lists.reading import read_list
from wordindex._lists.rows import frequency_rows, table_rows
from wordindex._text import counted, quoted

_Table = tuple[Plan, Table]
"""A plan whose columns are not chosen yet, and the sample's rows below any titles and header."""


def make_plan(source: ListSource) -> Plan:
    plan, options = _plan(source), source.options
    checks.check_columns(source.file, options, plan.format)
    if options.skip_rows and plan.format == "hunspell":
        raise InputError(Option("skip_rows"), " does not apply to the format hunspell")
    checks.check_entries(source.file, options, plan)
    notes = []
    if options.skip_rows:
        notes.append(Message(Option("skip_rows"), f" left out {counted(options.skip_rows, 'row')}."))
    if options.expand and plan.format != "hunspell":
        why = f"it is for hunspell dictionaries, and this reads as {plan.format}"
        notes.append(Message(Option("expand", True), f" changed nothing: {why}."))
    return replace(plan, notes=(*notes, *plan.notes), are_digits_stray=_are_digits_stray(source, plan))


def _plan(source: ListSource) -> Plan:
    file, options, given = source.file, source.options, source.options.format
    checks.check_format(file, options)
    if options.line_regex is not None:
        return _regex_plan(source, options.line_regex)
    if file.sheet and given in (None, *TABLE_FORMATS):
        plan = _whole_table_plan(source, file.sheet.format, "exact")
        return replace(plan, notes=(f"The sheet {quoted(file.sheet.name)} was read.", *plan.notes))
    if given in JSON_FORMATS or (given is None and is_json(file)):
        return json_plan(source)
    sample = sample_lines(source.lines())
    lines = [line for line in sample if not is_ignored(line[1])]
    texts = [text for _, text in lines]
    if given in (None, "csv") and sample[:1] == [(1, ",".join(EXPORT_HEADINGS))]:
        return _whole_table_plan(source, "csv", "exact")
    if given in (None, "semicolon") and (crossword := _crossword_plan(source, lines)):
        return crossword
    if given in DELIMITERS:
        return _delimited_plan(source, _delimited(source, sample, given))
    if given == "markdown" or (given is None and layout.has_markdown_table(texts)):
        return _whole_table_plan(source, "markdown")
    if signed := _signed_plan(source, sample):
        return signed
    if given == "hunspell" or (given is None and layout.is_hunspell(file, texts)):
        return source.new_plan("hunspell", "" if options.expand is False else "expanded")
    return _unsigned_plan(source, sample, lines)


def _are_digits_stray(source: ListSource, plan: Plan) -> bool:
    """Some Spanish lists write CH, LL and RR as 1, 2 and 3. In one that mostly spells them out, a digit is no tile."""
    tiles = {digit: tile for digit, tile in source.speller.other_spellings.items() if digit.isdigit()}
    if not tiles:
        return False
    entries, _ = read_list(source.file, Plan("hunspell") if plan.format == "hunspell" else plan)  # stems will do
    words = (cleaned(entry[1]) for entry in entries)
    spelling = re.compile("|".join(map(re.escape, [*tiles, *tiles.values()])), re.I)
    found = list(islice((it for word in words if not word.isdigit() for it in spelling.findall(word)), SPREAD_LINES))
    digits = sum(map(str.isdigit, found))
    return len(found) - digits > LETTERS_PER_STRAY_DIGIT * digits


def _regex_plan(source: ListSource, expression: str) -> Plan:
    """No title is guessed, since a line that does not match is skipped anyway."""
    sample = sample_lines(source.lines())
    titles = sample[:1] if source.options.header else []
    weights = [row[1] for _, row in regex_rows(source.file, sample[len(titles) :], expression)]
    plan = replace(source.new_plan("regex"), line_regex=expression)
    return with_decimal_mark(source, _below(plan, titles), weights)


def _crossword_plan(source: ListSource, lines: list[Line]) -> Plan | None:
    """For `CAT;50` and `DOG`, as in our semicolon export. The numbers are weights, however few, and even 1, 2, 3."""
    file, options = source.file, source.options
    if options.header or options.column not in (None, "1") or not layout.is_crossword_list(lines):
        return None
    if not any(";" in piece for piece in file.pieces()):
        return None
    # The usual sample may have missed the few words that have a weight.
    weighted = sample_lines(line for line in source.lines() if ";" in line[1] and not is_ignored(line[1]))
    plan = source.new_plan("semicolon")
    table = Table([row for _, row in table_rows(file, plan, weighted)])
    words, numbers = table.column(0), table.column(1)
    if not weighted or not layout.is_crossword_list(weighted) or numbers.gives_lengths_of(words):
        return None
    if options.weight_column is None and numbers.numbers_the_rows():
        advice = Message("If they are ranks, ", Option("weight_column", 0), " leaves them out.")
        plan = replace(plan, notes=("The weights count up like row numbers. " + advice,))
    settled = replace(options, column="1", weight_column=options.weight_column or "2")
    return with_columns(source._replace(options=settled), plan, table)


def _signed_plan(source: ListSource, sample: list[Line]) -> Plan | None:
    """For a format that its first lines identify, as "word=cat,f=120" does Android's."""
    given, options = source.options.format, source.options
    if options.skip_rows and given in SIGNATURES:  # what the skipped rows declare still holds
        sample = sample_lines(source.file.lines(cut_at=ANY_SEPARATOR))
    head = "".join(text.strip() + "\n" for _, text in sample[:HEAD_LINES])
    for name, signature in SIGNATURES.items():
        match = re.match(signature, head)
        if given == name or (match and given is None and options.column is None):
            parts = match.groupdict("") if match else {}
            replacements = dict(re.findall(r"(?m)^(\S)=(\S+)$", parts.get("replacements", "")))
            plan = replace(source.new_plan(name), replacements=replacements)
            if options.skip_rows is None and (preamble := sample[: parts.get("preamble", "").count("\n")]):
                end = preamble[-1][0]
                return replace(plan, skip_rows=end, notes=(f"The text down to line {end} was read as the header.",))
            return plan
    return None


def _unsigned_plan(source: ListSource, sample: list[Line], lines: list[Line]) -> Plan:
    """For any other list, whose format is guessed from its lines. `lines` is the sample without its comments."""
    file, options = source.file, source.options
    bullets = layout.has_bullets([text for _, text in lines], file.suffix)
    above = list(takewhile(lambda line: not BULLET.match(line[1]), lines)) if bullets else []
    lines = list(without_bullets(lines, file.suffix)) if bullets else lines
    is_titled = above and lines[:1] == above[:1] and options.skip_rows is None and options.header is not False
    titles = above if is_titled and len(above) <= TOP_LINES else lines[: count_titles(source, lines)]
    texts = [text for _, line in lines[len(titles) :] if (text := without_remark(line).strip())]
    may_be_table = options.format is None and (options.column is not None or not bullets)
    if may_be_table and (table := _find_table(source, sample, texts)):
        return _delimited_plan(source, table)
    if options.format is None and not layout.is_array(texts):
        name, style = fits.line_reading(file.name, texts, options.phrases)
    else:
        name = options.format or "words"
        style = fits.definition_style(texts, options.phrases) if name == "definitions" else ""
    plan = _below(replace(source.new_plan(name), bullets=bullets), titles)
    if name == "frequency":
        style, numbers = layout.frequency_shape(texts)
        rows = [row for _, row in frequency_rows(enumerate(texts), *numbers, style)]
        return with_columns(source, replace(plan, style=style, numbers=numbers, column=numbers[0]), Table(rows))
    if name == "definitions":
        return replace(plan, style=style, labels={"word": "1", "definition": "2"}, is_guess=options.format is None)
    if name == "words" and (layout.is_array(texts) or any(len(separated_words(text)) > 1 for text in texts)):
        return replace(plan, style="separated")
    return plan


def _below(plan: Plan, titles: list[Line]) -> Plan:
    """The plan, made to skip these titles and to report them."""
    notes = tuple(f"Line {number} was read as a title: {quoted(text)}" for number, text in titles)
    return replace(plan, skip_rows=titles[-1][0], notes=notes) if titles else plan


def _find_table(source: ListSource, sample: list[Line], texts: list[str]) -> _Table | None:
    """The table by the first delimiter that gives columns. With --column, by the first that gives that column."""
    options, column = source.options, source.options.column
    if column is None and layout.is_array(texts):
        return None
    first = None
    for name, delimiter in DELIMITERS.items():
        if any(delimiter in text for _, text in sample):
            _, table = found = _delimited(source, sample, name)
            if layout.is_table(delimiter, table, texts, options):
                if column is None or table.named(column):
                    return found
                first = first or found
    return None if column is None else first or _delimited(source, sample, "csv")


def _whole_table_plan(source: ListSource, name: str, style: str = "") -> Plan:
    """For a table that is divided into rows first and sampled then, since a row depends on the lines around it."""
    return with_columns(source, *_table(source, source.new_plan(name, style), source.lines(cut_at="")))


def _delimited(source: ListSource, sample: list[Line], name: str) -> _Table:
    delimiter, column = DELIMITERS[name], source.options.column
    if delimiter != " " and any(text.count('"') % 2 and delimiter + '"' in text for _, text in sample):
        return _table(source, source.new_plan(name), source.lines(cut_at=delimiter + " "))  # a cell may span lines
    plan, table = _table(source, source.new_plan(name), sample)
    if delimiter == " " and column is not None and len({len(row) for row in (table.header, *table.rows) if row}) > 1:
        # Single spaces give uneven rows, so they may lie within cells, and only wider gaps between them.
        wide_plan, wide = _table(source, source.new_plan(name, "gaps"), sample)
        is_even = len(widths := set(map(len, wide.rows))) == 1 and widths != {1}
        if is_even and (named := wide.named(column)) and half(map(looks_like_word, named.texts)):
            return wide_plan, wide
    return plan, table


def _table(source: ListSource, plan: Plan, lines: Iterable[Line]) -> _Table:
    """A sample of the lines' rows, sorted into titles, a header and the rest."""
    sample = sample_rows(table_rows(source.file, plan, lines))
    rows, joint, said = [row for _, row in sample], DELIMITERS.get(plan.format, ", "), source.options.header
    titles, has_header = table_top(
        source, rows, said is not False if plan.format == "markdown" else said, joint not in " :"
    )
    plan = _below(plan, [(number, joint.join(row)) for number, row in sample[:titles]])
    if titles:  # a quoted title may take up several lines
        plan = replace(plan, skip_rows=sample[titles][0] - 1)
    if has_header:
        note = f"Line {sample[titles][0]} was read as a header: {quoted(joint.join(rows[titles]))}"
        plan = replace(plan, header=tuple(rows[titles]), notes=(*plan.notes, note))
    return plan, Table(rows[titles + has_header :], plan.header)


def _delimited_plan(source: ListSource, table: _Table) -> Plan:
    """A row's extra cells join its last column if that holds definitions, or weights as in `the,1,234`."""
    plan, rows = with_columns(source, *table), table[1].rows
    usual = mode(map(len, rows)) if rows else 0
    is_even = plan.format == "columns" and not plan.style and most(len(row) == usual for row in rows)
    if is_even and usual > 1 and usual - 1 in (plan.column, *(it.at for it in table[1].numeric)):
        definition = plan.definition_column if (plan.definition_column or 0) < usual else None
        return replace(plan, style="even", width=usual, definition_column=definition)
    width = len(plan.header) if plan.header else min((len(row) for row in rows if len(row) > 1), default=2)
    beyond = [text for row in rows for text in row[len(plan.header or row) :]]
    are_split = plan.format in ("csv", "columns") and bool(beyond) and all(re.fullmatch(r"\d{3}", it) for it in beyond)
    is_open_ended = plan.definition_column == width - 1 or (plan.weight_column == width - 1 and are_split)
    return replace(plan, width=width, is_open_ended=is_open_ended)
