"""What the commands that read a word list share: their options, and the words for how it was read."""

from collections.abc import Callable
from dataclasses import fields
from inspect import Parameter
from typing import Annotated, Any

import typer

import wordindex
from wordindex._cli.failures import tell
from wordindex._cli.options import with_options
from wordindex._cli.output import Output
from wordindex._errors import Message, worded
from wordindex._lists.options import ReadingOptions
from wordindex._text import quoted

_CHOOSING = ("expand", "phrases", "min_length", "skip_capitalized", "skip_abbreviations")


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command with an option for each field of `ReadingOptions`."""
    parameters = []
    for each in fields(ReadingOptions):
        flag = each.name.replace("_", "-")
        names = f"--{flag}/--{off}" if (off := each.metadata["off"]) else f"--{flag}"
        metavar, help = each.metadata["metavar"], each.metadata["help"]
        panel = "Which entries to keep" if each.name in _CHOOSING else "If the file is misread"
        option = typer.Option(names, metavar=metavar, help=help, rich_help_panel=panel)
        annotation = Annotated[each.type, option]  # type: ignore[name-defined]
        parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default, annotation=annotation))
    return with_options(command, parameters)


def summary_json(summary: "wordindex.ImportSummary | wordindex.EditSummary") -> dict[str, Any]:
    """The summary for --json, with the options in its notes and reasons written as flags."""
    notes = [worded(note, "cli") for note in summary.notes]
    rejections = [each.as_dict() | {"reason": worded(each.reason, "cli")} for each in summary.rejections]
    as_dict = summary.as_dict()  # empty if no list was read
    return as_dict and as_dict | {"notes": notes, "rejections": rejections}


def tell_counts(summary: "wordindex.ImportSummary | wordindex.EditSummary") -> None:
    has_decimal_comma = summary.plan is not None and summary.plan["decimal_mark"] == ","
    tell(
        f"Read as {summary.format}, in {summary.encoding}{', with a decimal comma' if has_decimal_comma else ''}: "
        f"{summary.words:,} kept, {summary.duplicates:,} repeated, {summary.skipped:,} skipped."
    )


def tell_rejections(summary: "wordindex.ImportSummary | wordindex.EditSummary") -> None:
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
        output.done(outcome, as_dict | summary_json(summary))
        if summary.plan is not None:
            tell_counts(summary)
        for label, column in (
            ("Words", summary.word_column),
            ("Weights", summary.weight_column),
            ("Definitions", summary.definition_column),
        ):
            if column:
                tell(f"  {label} from column {column}")
        tell_rejections(summary)
        for note in summary.notes:
            tell(note)
