"""Showing how a word list was read. It does not import Typer, so that `__main__` can import a list without that."""

import shlex
from collections.abc import Sequence
from typing import Any

import wordindex
from wordindex._cli.failures import tell
from wordindex._cli.inputs import open_index, path_or_stdin
from wordindex._cli.output import Output, write_lines
from wordindex._errors import Message, worded
from wordindex._text import counted, json_line, printable, quoted

_WORDS_SHOWN = 5


def show_import(file: str, db: str | None, output: Output | None = None, **options: Any) -> None:
    output = output or Output()
    with open_index(db, create=True) as index:
        summary = index.import_lexicon(path_or_stdin(file), **options)
    if options.get("dry_run") and not output.as_json:
        write_lines(_first_rows(summary.first_words))
    _tell_summary(summary, options.get("rejects"))
    if output.as_json:
        write_lines([json_line(_summary_json(summary))])


def _first_rows(words: Sequence["wordindex.KeptWord"]) -> list[str]:
    """The table that --dry-run shows. A column that is empty in every row is left out."""
    columns = []
    for name in ("line", "word", "weight", "entry", "definition"):
        cells = ["" if (value := getattr(word, name)) is None else printable(str(value))[:70] for word in words]
        if any(cells):
            columns.append([text.ljust(max(map(len, [name, *cells]))) for text in (name, *cells)])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def _tell_what_was_kept(summary: "wordindex.ImportSummary") -> None:
    if summary.last_word is None:
        return
    first = [kept.word for kept in summary.first_words[:_WORDS_SHOWN]]
    gap = ["..."] if summary.words > _WORDS_SHOWN + 1 else []
    last = [summary.last_word.word] if summary.words > _WORDS_SHOWN else []
    tell(f"  Words{_from(summary.word_column)}: {', '.join(first + gap + last)}")
    for label, count, column, name in (
        ("Weights", summary.weights, summary.weight_column, "weight"),
        ("Definitions", summary.definitions, summary.definition_column, "definition"),
        ("Phrases", summary.phrases, None, "entry"),
    ):
        examples = [(kept.word, value) for kept in summary.first_words if (value := getattr(kept, name)) is not None]
        example = f", such as {quoted(examples[0][1])} for {examples[0][0]}" if examples else ""
        if count:
            tell(f"  {label}{_from(column)}: {count:,}{example}")


def _from(column: str | None) -> str:
    return f" from column {column}" if column else ""


def _tell_summary(summary: "wordindex.ImportSummary", rejects: str | None) -> None:
    outcome = f"{summary.name} is already imported:" if summary.unchanged else f"Imported {summary.name}:"
    outcome = f"Would import {summary.name}:" if summary.dry_run else outcome
    tell(f"{outcome} {counted(summary.words, 'word')} with {summary.tiles} tiles.")
    _tell_counts(summary)
    _tell_what_was_kept(summary)
    _tell_rejections(summary)
    if summary.rejections:
        tell(f"  All of them are in {rejects}." if rejects else "  --rejects FILE lists them all.")
    for note in summary.notes:
        tell(note)
    name = shlex.quote(summary.name)
    if summary.dry_run:
        tell("Nothing was stored.")
    elif summary.current:
        tell("It is the current lexicon.")
    else:
        tell(f"To select it, pass --lexicon {name}, or make it current: wordindex lexicon use {name}")


def _summary_json(summary: "wordindex.ImportSummary | wordindex.EditSummary") -> dict[str, Any]:
    """The summary for --json, with the options in its notes and reasons written as flags."""
    notes = [worded(note, "cli") for note in summary.notes]
    rejections = [each.as_dict() | {"reason": worded(each.reason, "cli")} for each in summary.rejections]
    as_dict = summary.as_dict()  # empty if no list was read
    return as_dict and as_dict | {"notes": notes, "rejections": rejections}


def _tell_counts(summary: "wordindex.ImportSummary | wordindex.EditSummary") -> None:
    has_decimal_comma = summary.plan is not None and summary.plan["decimal_mark"] == ","
    tell(
        f"Read as {summary.format}, in {summary.encoding}{', with a decimal comma' if has_decimal_comma else ''}: "
        f"{summary.words:,} kept, {summary.duplicates:,} repeated, {summary.skipped:,} skipped."
    )


def _tell_rejections(summary: "wordindex.ImportSummary | wordindex.EditSummary") -> None:
    for rejection in summary.rejections:
        examples = ", ".join(f"{quoted(entry)} (line {line})" for line, entry in rejection.examples)
        tell(Message("  ", rejection.reason, f": {rejection.count:,}, such as {examples}"))


class EditReport:
    """Give it to an edit as its `report`. It keeps the summary, to show it below the outcome."""

    def __init__(self) -> None:
        self.summary = wordindex.EditSummary()

    def __call__(self, summary: "wordindex.EditSummary") -> None:
        self.summary = summary

    def show(self, output: Output, outcome: str, as_dict: dict[str, Any]) -> None:
        summary = self.summary
        output.done(outcome, as_dict | _summary_json(summary))
        if summary.plan is not None:
            _tell_counts(summary)
        for label, column in (
            ("Words", summary.word_column),
            ("Weights", summary.weight_column),
            ("Definitions", summary.definition_column),
        ):
            if column:
                tell(f"  {label} from column {column}")
        _tell_rejections(summary)
        for note in summary.notes:
            tell(note)
