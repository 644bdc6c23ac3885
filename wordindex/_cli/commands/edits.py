"""The `lexicon` commands that edit one: add-words, remove-words and annotate."""

from typing import IO, Annotated, Any

import typer

import wordindex
from wordindex._cli.inputs import open_index, path_or_stdin
from wordindex._cli.options import Db, LexiconArgument, with_reading_options
from wordindex._cli.output import Output
from wordindex._cli.reading import EditReport
from wordindex._text import counted

Words = Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="The words.")]
File = Annotated[str | None, typer.Option("--from", metavar="FILE", help="A list of them, or - for stdin.")]


def add_words(
    output: Output,
    name: LexiconArgument,
    words: Words = None,
    file: File = None,
    weight: Annotated[float | None, typer.Option(metavar="N", help="The weight of the words named.")] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Give the weight and definition to words that are there already.")
    ] = False,
    db: Db = None,
    **reading: Any,
) -> None:
    """Add words to a lexicon, last in list order."""
    source, report = _source(words, file), EditReport()
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        count = lexicon.add_words(words or (), file=source, weight=weight, update=update, report=report, **reading)
    outcome, facts = f"Added {counted(count, 'new word')} to {name}", {"name": name, "added": count}
    if update:
        outcome += f", and updated {report.summary.updated:,}"
        facts["updated"] = report.summary.updated
    report.show(output, f"{outcome}.", facts)


def remove_words(
    output: Output, name: LexiconArgument, words: Words = None, file: File = None, db: Db = None, **reading: Any
) -> None:
    """Remove words from a lexicon."""
    source, report = _source(words, file), EditReport()
    with open_index(db) as index:
        count = index.lexicon(name).remove_words(words or (), file=source, report=report, **reading)
    report.show(output, f"Removed {counted(count, 'word')} from {name}.", {"name": name, "removed": count})


def _source(words: list[str] | None, file: str | None) -> str | IO[bytes] | None:
    if not words and file is None:
        raise wordindex.InputError("give the words after the lexicon's name, or a list of them with --from FILE")
    return None if file is None else path_or_stdin(file)


def annotate(
    output: Output,
    name: LexiconArgument,
    file: Annotated[str, typer.Option("--from", metavar="FILE", help="A list that has them, or - for stdin.")],
    db: Db = None,
    **reading: Any,
) -> None:
    """Give a list's weights and definitions to the words that a lexicon has. No word is added."""
    report = EditReport()
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        count = lexicon.annotate(path_or_stdin(file), report=report, **reading)
        outcome = f"Matched {count:,} of the {counted(len(lexicon), 'word')} of {name}."
    report.show(output, outcome, {"name": name, "matched": count})


def register(group: typer.Typer) -> None:
    group.command("add-words")(with_reading_options(add_words))
    group.command("remove-words")(with_reading_options(remove_words))
    group.command("annotate")(with_reading_options(annotate))
