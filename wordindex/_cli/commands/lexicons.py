"""The `lexicon` commands: list, show, use, delete, export, diff, add-words, remove-words and annotate."""

from types import SimpleNamespace
from typing import Annotated

import typer

import wordindex
from wordindex._cli.completion import lexicon_names
from wordindex._cli.failures import tell
from wordindex._cli.inputs import open_index, path_or_stdin
from wordindex._cli.options import (
    AsJson,
    Db,
    Encoding,
    Format,
    Header,
    LexiconName,
    Member,
    Phrases,
    Plain,
    WeightColumn,
    WordColumn,
    new_app,
)
from wordindex._cli.output import BOLD, GREEN, RED, Column, Output, write_export
from wordindex._text import counted

group = new_app("List, choose, edit and compare lexicons.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The lexicon.", autocompletion=lexicon_names)]
OptionalName = Annotated[
    str | None,
    typer.Argument(metavar="[NAME]", help="The lexicon; else the current one.", autocompletion=lexicon_names),
]


@group.command("list")
def list_lexicons(db: Db = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """List the lexicons."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        lexicons = index.lexicons()
    output.show(
        lexicons,
        wordindex.LexiconInfo.as_dict,
        lambda info: f"{info.name}\t{info.tiles}\t{info.words}\t{'current' if info.current else '-'}",
        [Column("Name", BOLD), Column("Tiles"), Column("Words", right=True), Column("", GREEN)],
        lambda info: [info.name, info.tiles, f"{info.words:,}", "current" if info.current else ""],
    )
    if not lexicons:
        tell("No lexicons yet. Add one with `wordindex import FILE`, or ask for a word to get the bundled one.")


@group.command()
def show(
    name: OptionalName = None, lexicon: LexiconName = None, db: Db = None, as_json: AsJson = False, plain: Plain = False
) -> None:
    """Describe a lexicon."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        chosen = index.lexicon(name or lexicon).name
        for info in index.lexicons():
            if info.name == chosen:
                facts = info.as_dict() | {"edited": info.edited, "format": info.format, "encoding": info.encoding}
                facts["imported_at"] = f"{info.imported_at:%Y-%m-%dT%H:%M:%SZ}"
                worded = {key: ("no", "yes")[fact] if isinstance(fact, bool) else fact for key, fact in facts.items()}
                output.facts(facts, worded)


@group.command()
def use(name: Name, db: Db = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """Make a lexicon the current one."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        index.use_lexicon(name)
    output.done(f"{name} is now the current lexicon.", {"name": name, "current": True})


@group.command()
def delete(name: Name, db: Db = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """Delete a lexicon."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        index.delete_lexicon(name)
        others = index.lexicons()
    output.done(f"Deleted {name}.", {"name": name, "deleted": True})
    if others:
        current = next((info.name for info in others if info.current), None)
        tell(f"The current lexicon is {current}." if current else "Choose another with `wordindex lexicon use NAME`.")


@group.command()
def export(
    name: OptionalName = None,
    file_format: Annotated[
        str, typer.Option("--format", metavar="plain|csv|jsonl", help="The last two keep all that is known of a word.")
    ] = "plain",
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Print a lexicon in list order."""
    output = Output(as_json, plain)
    if as_json and file_format == "csv":
        raise wordindex.InputError("choose one of --json and --format")
    with open_index(db) as index:
        chosen = index.lexicon(name or lexicon)
        if file_format == "plain":
            output.show(chosen, lambda word: {"word": word}, str)
        else:
            chosen.export(SimpleNamespace(write=write_export), format=file_format)


@group.command()
def diff(
    old: Annotated[str, typer.Argument(metavar="A", help="The earlier lexicon.", autocompletion=lexicon_names)],
    new: Annotated[str, typer.Argument(metavar="B", help="The later lexicon.", autocompletion=lexicon_names)],
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Show the words that B adds to A (+WORD) and drops from it (-WORD)."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        difference = index.lexicon(old).diff(new)
    output.show(
        difference.added, lambda word: {"word": word, "change": "added"}, lambda w: output.styled(f"+{w}", GREEN)
    )
    output.show(
        difference.removed, lambda word: {"word": word, "change": "removed"}, lambda w: output.styled(f"-{w}", RED)
    )
    tell(f"{new} adds {counted(len(difference.added), 'word')} and drops {len(difference.removed):,}.")


@group.command("remove-words", help="Remove words from a lexicon.")
@group.command("add-words", help="Add words to a lexicon, last in list order.")
def edit(
    context: typer.Context,
    name: Name,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="The words.")] = None,
    file: Annotated[str | None, typer.Option("--from", metavar="FILE", help="A list of them, or - for stdin.")] = None,
    layout: Format = None,
    encoding: Encoding = None,
    column: WordColumn = None,
    weight_column: WeightColumn = None,
    header: Header = None,
    phrases: Phrases = False,
    member: Member = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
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
            format=layout,
            encoding=encoding,
            column=column,
            weight_column=weight_column,
            header=header,
            phrases=phrases,
            member=member,
        )
    if is_adding:
        output.done(f"Added {counted(count, 'new word')} to {name}.", {"name": name, "added": count})
    else:
        output.done(f"Removed {counted(count, 'word')} from {name}.", {"name": name, "removed": count})


@group.command()
def annotate(
    name: Name,
    file: Annotated[str, typer.Option("--from", metavar="FILE", help="A list that has them, or - for stdin.")],
    layout: Format = None,
    encoding: Encoding = None,
    column: WordColumn = None,
    weight_column: WeightColumn = None,
    header: Header = None,
    phrases: Phrases = False,
    member: Member = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Give a list's weights and definitions to the words that a lexicon has. No word is added."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        count = lexicon.annotate(
            path_or_stdin(file),
            format=layout,
            encoding=encoding,
            column=column,
            weight_column=weight_column,
            header=header,
            phrases=phrases,
            member=member,
        )
        output.done(
            f"Matched {count:,} of the {counted(len(lexicon), 'word')} of {name}.", {"name": name, "matched": count}
        )


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="lexicon")
