"""The `lexicon` commands that edit one: add-words, remove-words and annotate."""

from typing import Annotated, Any

import typer

import wordindex
from wordindex._cli.completion import lexicon_names
from wordindex._cli.inputs import open_index, path_or_stdin
from wordindex._cli.options import (
    AsJson,
    Db,
    Plain,
)
from wordindex._cli.output import Output
from wordindex._cli.reading import with_reading_options
from wordindex._text import counted

Name = Annotated[str, typer.Argument(metavar="NAME", help="The lexicon.", autocompletion=lexicon_names)]


def edit(
    context: typer.Context,
    name: Name,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="The words.")] = None,
    file: Annotated[str | None, typer.Option("--from", metavar="FILE", help="A list of them, or - for stdin.")] = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
    **reading: Any,
) -> None:
    output, is_adding = Output(as_json, plain), context.info_name == "add-words"
    if not words and file is None:
        raise wordindex.InputError("give the words after the lexicon's name, or a list of them with --from FILE")
    source = None if file is None else path_or_stdin(file)
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        change = lexicon.add_words if is_adding else lexicon.remove_words
        count = change(
            words or (),
            file=source,
            **reading,
        )
    if is_adding:
        output.done(f"Added {counted(count, 'new word')} to {name}.", {"name": name, "added": count})
    else:
        output.done(f"Removed {counted(count, 'word')} from {name}.", {"name": name, "removed": count})


def annotate(
    name: Name,
    file: Annotated[str, typer.Option("--from", metavar="FILE", help="A list that has them, or - for stdin.")],
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
    **reading: Any,
) -> None:
    """Give a list's weights and definitions to the words that a lexicon has. No word is added."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        count = lexicon.annotate(
            path_or_stdin(file),
            **reading,
        )
        output.done(
            f"Matched {count:,} of the {counted(len(lexicon), 'word')} of {name}.", {"name": name, "matched": count}
        )


def register(group: typer.Typer) -> None:
    group.command("add-words", help="Add words to a lexicon, last in list order.")(with_reading_options(edit))
    group.command("remove-words", help="Remove words from a lexicon.")(with_reading_options(edit))
    group.command("annotate")(with_reading_options(annotate))
