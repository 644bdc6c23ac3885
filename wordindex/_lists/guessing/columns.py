"""Which column holds the words, which the weights and which the definitions, and how the weights are written."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wordindex._errors import InputError
from wordindex._lists.entries import cleaned, is_number, looks_like_phrase, looks_like_word
from wordindex._lists.guessing.cells import (
    are_numbers,
    cells,
    full_columns,
    gives_lengths,
    is_letter_sets,
    is_tags,
    numbers_the_rows,
    numeric_columns,
    width,
    word_columns,
)
from wordindex._lists.guessing.thresholds import FEW, half, most, nearly_all
from wordindex._lists.guessing.top import is_export_header
from wordindex._lists.headings import (
    DEFINITION_HEADINGS,
    GLOSSES,
    NO_WEIGHT_HEADINGS,
    SENSES,
    WEIGHT_HEADINGS,
    WORD_HEADINGS,
    heading,
    heading_words,
)
from wordindex._lists.plan import Plan
from wordindex._lists.rows import Row, cell
from wordindex._lists.source import ListSource
from wordindex._lists.weights import COULD_BE_THOUSANDS, WeightReader, bare_number, is_missing, own_decimal_mark
from wordindex._text import listed, quoted
from wordindex._tiles.speller import NO_TILE

_NO_COLUMN = "0"
_LINK = re.compile(r"(https?://|www\.)\S+$")
_NAMED_IN_A_MESSAGE = 20


def column_named(name: str, header: Row | None, rows: Sequence[Row]) -> int | None:
    """By its heading, or by its number from 1."""
    headings = [heading(text) for text in header or ()]
    if heading(name) in headings:
        return headings.index(heading(name))
    is_there = re.fullmatch("[0-9]{1,3}", name) and 1 <= int(name) <= width([[""], headings, *rows])
    return int(name) - 1 if is_there else None


def with_columns(source: ListSource, plan: Plan, rows: Sequence[Row], usual_mark: str | None = None) -> Plan:
    """The plan, with the columns that it leaves open. `usual_mark` is the format's own decimal mark, if it has one."""
    columns, options = _Columns(source, plan.header or (), rows), source.options
    word = columns.word() if plan.column is None else plan.column
    weight = columns.weight(word)
    used = {"word": word, "weight": weight, "definition": columns.definition(word, weight)}
    if columns.is_export:
        used["entry"], usual_mark = columns.headings.index("entry"), "."
    unused = [at for at in columns.all if at not in used.values() and (cells(rows, at) or plan.style == "records")]
    hint = "; --weight-column takes one as the weights" if set(unused) & set(columns.numeric) else ""
    names = listed(map(columns.label, unused[:_NAMED_IN_A_MESSAGE])) if unused else ""
    is_named = options.column is not None or cell(columns.headings, word) in WORD_HEADINGS
    plan = replace(
        plan,
        column=word,
        column_option=str(word + 1) if plan.column is None else None,
        weight_column=weight,
        definition_column=used["definition"],
        entry_column=used.get("entry"),
        labels={role: columns.label(at) for role, at in used.items() if at is not None},
        notes=plan.notes + ((f"Not kept: column{'s' * (len(unused) > 1)} {names}{hint}.",) if unused else ()),
        is_guess=not is_named and options.format is None,
    )
    return with_decimal_mark(source, plan, [] if weight is None else cells(rows, weight), usual_mark)


def with_decimal_mark(source: ListSource, plan: Plan, weights: Sequence[str], usual_mark: str | None = None) -> Plan:
    numbers = [bare_number(text) for text in weights if is_number(text)]
    marks = [mark for number in numbers if (mark := own_decimal_mark(number))]
    mark, notes = source.options.decimal_mark or (max(".,", key=marks.count) if marks else usual_mark), plan.notes
    if mark is None and (doubtful := next(filter(COULD_BE_THOUSANDS.fullmatch, numbers), None)):
        is_among_counts = any(number.isdigit() and len(number) > 1 for number in numbers)
        mark, other = ",." if "." in doubtful and is_among_counts else ".,"
        read, otherwise = (WeightReader(each).read(doubtful) for each in (mark, other))
        notes += (
            f"Weights such as {quoted(doubtful)} were read as {read:g}. --decimal-mark {other} gives {otherwise:g}.",
        )
    brackets_negate = any(is_number(text) and "(" not in text for text in weights)
    return replace(plan, decimal_mark=mark or ".", brackets_negate=brackets_negate, notes=notes)


class _Columns:
    """For each role: the column that an option names, or else a heading, or else the look of its cells."""

    def __init__(self, source: ListSource, header: Row, rows: Sequence[Row]) -> None:
        self._source, self._options, self._header, self._rows = source, source.options, header, rows
        self.headings = [heading(text) for text in header]
        self.all = range(width([[""], header, *rows]))
        self.numeric = numeric_columns(rows)
        self._texts = {at: texts for at in self.all if at not in self.numeric and (texts := cells(rows, at))}
        self.is_export = is_export_header(header)

    def label(self, at: int) -> str:
        title = cell(self._header, at).strip()
        return f"{at + 1} ({quoted(title)})" if title else str(at + 1)

    def _named(self, name: str, option: str) -> int:
        if (at := column_named(name, self._header, self._rows)) is not None:
            return at
        names = map(quoted, self.headings[:_NAMED_IN_A_MESSAGE])
        choices = listed([*names, f"a number from 1 to {len(self.all)}"], "or")
        raise InputError(f"{self._source.file.name} has no column {quoted(name)}; {option} takes {choices}")

    def _is_headed(self, at: int, words: set[str]) -> bool:
        return bool(heading_words(cell(self.headings, at)) & words)

    def word(self) -> int:
        if self._options.column is not None:
            return self._named(self._options.column, "--column")
        if self.is_export:
            return self.headings.index("word")
        named = [at for at, text in enumerate(self.headings) if text in WORD_HEADINGS]
        found = [at for at in named if at in self._texts] or [at for at in named if not cells(self._rows, at)][:1]
        found = found or self._likely_word_columns()
        if len(found) > 1:
            choices = [f"{at + 1} ({quoted(cell(self.headings, at) or self._texts[at][0])})" for at in found]
            raise InputError(
                f"{self._source.file.name} has words in columns {listed(choices[:_NAMED_IN_A_MESSAGE])}; "
                "choose one with --column" + ("" if self.headings else ", or take them all with --format words")
            )
        return found[0]

    def _likely_word_columns(self) -> list[int]:
        """Those that nearly every row fills, with varied entries that the tiles can spell."""
        texts = {at: each for at, each in self._texts.items() if not self._is_headed(at, DEFINITION_HEADINGS)}
        full = [at for at in full_columns(self._rows) if at in texts]
        found = [at for at in word_columns(self._rows) if at in texts]
        phrasal = [at for at in full if most(map(looks_like_phrase, texts[at])) and not is_tags(texts[at])]
        if not found:  # a word with several senses fills several rows, and so looks like a label
            found = [at for at in full if at in phrasal or most(map(looks_like_word, texts[at]))][:1]
        elif self._options.phrases and phrasal and phrasal[0] < found[0]:
            found.insert(0, phrasal[0])
        found = [at for at in found if self._is_spelled(texts[at])] or found
        capitals = [at for at in found if nearly_all(map(str.isupper, texts[at]))]
        if not self.headings and capitals[:1] == found[:1]:  # as tournament lists set off their words
            found = capitals
        return found or list(self._texts)[:1] or [0]

    def _is_spelled(self, texts: list[str]) -> bool:
        letters = ["".join(filter(str.isalpha, cleaned(text))) for text in texts]
        return half(NO_TILE not in codes for codes in self._source.speller.spell_all(letters))

    def weight(self, word: int) -> int | None:
        if (name := self._options.weight_column) == _NO_COLUMN:
            return None
        if name is not None:
            at = self._named(name, "--weight-column")
            texts = cells(self._rows, at)
            if at == word or (any(not is_missing(text) for text in texts) and not are_numbers(texts)):
                raise InputError(
                    f"--weight-column needs a column of numbers, and column {self.label(at)} of "
                    f"{self._source.file.name} holds {quoted(cell(texts, 0))}"
                )
            return at
        if self.is_export and "weight" in self.headings:
            return self.headings.index("weight")
        others = [at for at in self.all if at != word and not self._is_headed(at, NO_WEIGHT_HEADINGS)]
        headed = [at for at in others if self._is_headed(at, WEIGHT_HEADINGS)]
        found = [at for at in headed if are_numbers(cells(self._rows, at) or ["0"])]
        found += [at for at in others if at in self.numeric and not self._is_bookkeeping(at, word)]
        return min(found, key=lambda at: at not in headed and _is_flag(cells(self._rows, at)), default=None)

    def _is_bookkeeping(self, at: int, word: int) -> bool:
        """The row's number, or the word's length."""
        rows = self._rows
        return gives_lengths(rows, at, word) or cell(self.headings, at) == "#" or numbers_the_rows(cells(rows, at))

    def definition(self, word: int, weight: int | None) -> int | None:
        if (name := self._options.definition_column) is not None:
            return None if name == _NO_COLUMN else self._named(name, "--definition-column")
        if self.is_export and "definition" in self.headings:
            return self.headings.index("definition")
        others = [
            at for at in self.all if at not in (word, weight) and not half(map(_LINK.match, cells(self._rows, at)))
        ]
        if self.headings:
            nested = [at for at in others if cell(self.headings, at) in (SENSES, GLOSSES) and at not in self.numeric]
            return next(iter([at for at in others if self._is_headed(at, DEFINITION_HEADINGS)] + nested), None)
        later = {at: self._texts[at] for at in others if at > word and at in self._texts}
        telling = [at for at in later if len(self._rows) == 1 or not _is_labels(later[at])]
        return max(telling, key=lambda at: sum(map(len, later[at])), default=None)


def _is_flag(texts: list[str]) -> bool:
    """Only 0 and 1, however they are written. Any other column of numbers is likelier to be the weights."""
    return set(map(WeightReader(".").read, texts)) <= {0, 1, None}


def _is_labels(texts: list[str]) -> bool:
    is_hooks = is_letter_sets(texts) and (len(texts) > FEW or max(map(len, texts)) < FEW)
    return not half(" " in text for text in texts) and (is_tags(texts) or is_hooks)
