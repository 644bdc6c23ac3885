"""The `import` command, and its summary of how the list was read."""

import shlex
from collections.abc import Sequence
from typing import Annotated, Any

import typer

import wordindex
from wordindex._cli.failures import tell
from wordindex._cli.inputs import open_index, path_or_stdin
from wordindex._cli.options import AsJson, Db, Plain, tile_set_names
from wordindex._cli.output import Output, write_lines
from wordindex._cli.reading import summary_json, tell_counts, tell_rejections, with_reading_options
from wordindex._text import counted, json_line, printable, quoted

_WORDS_SHOWN = 5


def import_list(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The word list, or - for stdin.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Else the file's stem.")] = None,
    tiles: Annotated[
        str | None,
        typer.Option(
            metavar="SET_OR_FILE",
            help="One of `wordindex tiles`, or a TOML file; else a hunspell dictionary's, or english.",
            autocompletion=tile_set_names,
        ),
    ] = None,
    use: Annotated[bool, typer.Option("--use", help="Make it the current lexicon.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the lexicon of the same name.")] = False,
    force: Annotated[bool, typer.Option("--force", help="With --replace, read again and discard edits.")] = False,
    rejects: Annotated[str | None, typer.Option(metavar="FILE", help="Write every entry left out here.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how it would be read; store nothing.")] = False,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
    **reading: Any,
) -> None:
    """Import a word list as a lexicon. Its format and encoding are worked out unless given."""
    output = Output(as_json, plain)
    with open_index(db, create=True) as index:
        summary = index.import_lexicon(
            path_or_stdin(file),
            name,
            tiles,
            use=use,
            replace=replace,
            force=force,
            rejects=rejects,
            dry_run=dry_run,
            **reading,
        )
    if dry_run and not output.as_json:
        write_lines(_first_rows(summary.first_words))
    _tell_summary(summary, rejects)
    if output.as_json:
        write_lines([json_line(summary_json(summary))])


def _first_rows(words: Sequence[wordindex.KeptWord]) -> list[str]:
    """The table that --dry-run shows. A column that is empty in every row is left out."""
    columns = []
    for name in ("line", "word", "weight", "entry", "definition"):
        cells = ["" if (value := getattr(word, name)) is None else printable(str(value))[:70] for word in words]
        if any(cells):
            columns.append([text.ljust(max(map(len, [name, *cells]))) for text in (name, *cells)])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def _tell_what_was_kept(summary: wordindex.ImportSummary) -> None:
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


def _tell_summary(summary: wordindex.ImportSummary, rejects: str | None) -> None:
    outcome = f"{summary.name} is already imported:" if summary.unchanged else f"Imported {summary.name}:"
    outcome = f"Would import {summary.name}:" if summary.dry_run else outcome
    tell(f"{outcome} {counted(summary.words, 'word')} with {summary.tiles} tiles.")
    tell_counts(summary)
    _tell_what_was_kept(summary)
    tell_rejections(summary)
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


def register(app: typer.Typer) -> None:
    app.command("import")(with_reading_options(import_list))
