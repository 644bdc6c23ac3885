"""The columns of the words, weights and definitions. For each, an option decides, or else a heading, or the cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wordindex._errors import InputError, Message, Option
from wordindex._lists.entries import cleaned, is_number
from wordindex._lists.formats import JSON_FORMATS, SHEET_FORMATS
from wordindex._lists.guessing.sample import FEW, ListSource, half, nearly_all
from wordindex._lists.guessing.table import ColumnProfile, Table, are_tags
from wordindex._lists.headings import (
    DEFINITION_HEADINGS,
    NESTED_HEADINGS,
    NO_WEIGHT_HEADINGS,
    WEIGHT_HEADINGS,
    WORD_HEADINGS,
)
from wordindex._lists.plan import Plan
from wordindex._lists.weights import COULD_BE_THOUSANDS, WeightReader, bare_number, is_missing, own_decimal_mark
from wordindex._text import listed, quoted
from wordindex._tiles.speller import NO_TILE

_NO_COLUMN = "0"
_LINK = re.compile(r"(https?://|www\.)\S+$")
_NAMED_IN_A_MESSAGE = 20
_TAKE_WEIGHTS = Message("; ", Option("weight_column"), " takes one as the weights")


def with_columns(source: ListSource, plan: Plan, table: Table) -> Plan:
    """The plan, with the columns that it leaves open."""
    options = source.options
    word = _word(source, table) if plan.column is None else table.column(plan.column)
    weight = _weight(source, table, word)
    definition = _definition(source, table, word, weight)
    roles = {"word": word, "weight": weight, "definition": definition, "entry": table.exported("entry")}
    used = {role: it.at for role, it in roles.items() if it}
    unused = [it for it in table.columns if it.at not in used.values() and (it.texts or plan.style == "records")]
    if unused:
        names = listed([it.label for it in unused[:_NAMED_IN_A_MESSAGE]])
        hint = _TAKE_WEIGHTS if set(unused) & set(table.numeric) else ""
        note = Message(f"Not kept: column{'s' * (len(unused) > 1)} {names}", hint, ".")
        plan = replace(plan, notes=(*plan.notes, note))
    plan = replace(
        plan,
        column=word.at,
        column_option=str(word.at + 1) if plan.column is None else None,
        weight_column=used.get("weight"),
        definition_column=used.get("definition"),
        entry_column=used.get("entry"),
        labels={role: it.label for role, it in roles.items() if it},
        is_guess=options.column is None and options.format is None and word.heading not in WORD_HEADINGS,
    )
    return with_decimal_mark(source, plan, weight.texts if weight else [])


def _asked_for(source: ListSource, table: Table, name: str, option: str) -> ColumnProfile:
    if found := table.named(name):
        return found
    names = [quoted(it.heading) for it in table.columns[: len(table.header)][:_NAMED_IN_A_MESSAGE]]
    choices = listed([*names, f"a number from 1 to {table.width}"], "or")
    raise InputError(f"{source.file.name} has no column {quoted(name)}; ", Option(option), f" takes {choices}")


def _word(source: ListSource, table: Table) -> ColumnProfile:
    if source.options.column is not None:
        return _asked_for(source, table, source.options.column, "column")
    if exported := table.exported("word"):
        return exported
    textual = [it for it in table.columns if it.texts and it not in table.numeric]
    named = [it for it in table.columns if it.heading in WORD_HEADINGS]
    found = [it for it in named if it in textual] or [it for it in named if not it.texts][:1]
    found = found or _likely_words(source, table, [it for it in textual if not it.heading_words & DEFINITION_HEADINGS])
    if len(found) > 1:
        choices = [f"{it.at + 1} ({quoted(it.heading or it.texts[0])})" for it in found[:_NAMED_IN_A_MESSAGE]]
        raise InputError(
            f"{source.file.name} has words in columns {listed(choices)}; choose one with ",
            Option("column"),
            "" if table.header else Message(", or take them all with ", Option("format", "words")),
        )
    return next(iter(found or textual or table.columns))


def _likely_words(source: ListSource, table: Table, columns: list[ColumnProfile]) -> list[ColumnProfile]:
    """Those that nearly every row fills, with varied entries that the tiles can spell."""

    def is_spelled(column: ColumnProfile) -> bool:
        letters = ["".join(filter(str.isalpha, cleaned(text))) for text in column.texts]
        return half(NO_TILE not in codes for codes in source.speller.spell_all(letters))

    found = [it for it in columns if it in table.wordy]
    if not found:  # a word with several senses fills several rows, and so looks like a label
        return [it for it in columns if it.is_full and (it.has_phrases or it.has_words)][:1]
    if source.options.phrases:
        found[:0] = [it for it in columns if it.at < found[0].at and it.is_full and it.has_phrases][:1]
    found = list(filter(is_spelled, found)) or found
    capitals = [it for it in found if nearly_all(map(str.isupper, it.texts))]  # as tournament lists set off their words
    return capitals if not table.header and found[0] in capitals else found


def _weight(source: ListSource, table: Table, word: ColumnProfile) -> ColumnProfile | None:
    if (name := source.options.weight_column) == _NO_COLUMN:
        return None
    if name is not None:
        asked = _asked_for(source, table, name, "weight_column")
        if asked.at != word.at and (asked.has_numbers or all(map(is_missing, asked.texts))):
            return asked
        fault = f"column {asked.label} of {source.file.name} holds {quoted(''.join(asked.texts[:1]))}"
        raise InputError(Option("weight_column"), f" needs a column of numbers, and {fault}")
    others = [it for it in table.columns if it.at != word.at and not it.heading_words & NO_WEIGHT_HEADINGS]
    headed = [it for it in others if it.heading_words & WEIGHT_HEADINGS and (it.has_numbers or not it.texts)]
    headed = [it for it in headed if len(it.texts) <= FEW or not it.numbers_the_rows()]
    numeric = [it for it in others if it in table.numeric and it.heading != "#"]
    numeric = [it for it in numeric if not it.gives_lengths_of(word) and not it.numbers_the_rows()]
    no_flags = [it for it in numeric if not set(map(WeightReader(".").read, it.texts)) <= {0, 1, None}]
    return table.exported("weight") or next(iter(headed + no_flags + numeric), None)


def _definition(
    source: ListSource, table: Table, word: ColumnProfile, weight: ColumnProfile | None
) -> ColumnProfile | None:
    if (name := source.options.definition_column) is not None:
        return None if name == _NO_COLUMN else _asked_for(source, table, name, "definition_column")
    others = [it for it in table.columns if it.at != word.at and it != weight and not half(map(_LINK.match, it.texts))]
    if table.header:
        nested = [it for it in others if it.heading in NESTED_HEADINGS and it not in table.numeric]
        headed = [it for it in others if it.heading_words & DEFINITION_HEADINGS]
        backs = [it for it in others if it.heading == "back" and it.texts and not _has_labels(it)]  # of flashcards
        return table.exported("definition") or next(iter(headed + nested + backs), None)
    later = [it for it in others if it.at > word.at and it.texts and it not in table.numeric]
    telling = [it for it in later if len(table.rows) == 1 or not _has_labels(it)]
    return max(telling, key=lambda it: sum(map(len, it.texts)), default=None)


def _has_labels(column: ColumnProfile) -> bool:
    texts = column.texts
    has_hooks = column.has_letter_sets and (len(texts) > FEW or max(map(len, texts)) < FEW)
    return has_hooks or (are_tags(texts) and not half(" " in text for text in texts))


def with_decimal_mark(source: ListSource, plan: Plan, weights: Sequence[str]) -> Plan:
    is_by_program = plan.format in (*SHEET_FORMATS, *JSON_FORMATS) or plan.entry_column is not None
    usual_mark = "." if is_by_program else None
    numbers = [bare_number(text) for text in weights if is_number(text)]
    marks = [mark for number in numbers if (mark := own_decimal_mark(number))]
    mark, notes = source.options.decimal_mark or (max(".,", key=marks.count) if marks else usual_mark), plan.notes
    if mark is None and (doubtful := next(filter(COULD_BE_THOUSANDS.fullmatch, numbers), None)):
        is_among_counts = any(number.isdigit() and len(number) > 1 for number in numbers)
        mark, other = ",." if "." in doubtful and is_among_counts else ".,"
        read, otherwise = (WeightReader(each).read(doubtful) for each in (mark, other))
        advice = Message(Option("decimal_mark", other), f" gives {otherwise:g}.")
        notes += (f"Weights such as {quoted(doubtful)} were read as {read:g}. " + advice,)
    brackets_negate = any(is_number(text) and "(" not in text for text in weights)
    return replace(plan, decimal_mark=mark or ".", brackets_negate=brackets_negate, notes=notes)
