"""The `lexicon` commands: list, show, use, delete, merge, export and diff. Those that edit a lexicon are in `edits`."""

from types import SimpleNamespace
from typing import Annotated

import typer

import wordindex
from wordindex._cli.commands import edits
from wordindex._cli.failures import tell
from wordindex._cli.inputs import open_index
from wordindex._cli.options import Db, LexiconArgument, LexiconName, lexicon_names, new_app
from wordindex._cli.output import BOLD, GREEN, RED, Column, Output, write_export
from wordindex._text import counted

group = new_app("List, choose, edit and compare lexicons.")

OptionalName = Annotated[
    str | None,
    typer.Argument(metavar="[NAME]", help="The lexicon; else the current one.", autocompletion=lexicon_names),
]


@group.command("list")
def list_lexicons(output: Output, db: Db = None) -> None:
    """List the lexicons."""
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
def show(output: Output, name: OptionalName = None, lexicon: LexiconName = None, db: Db = None) -> None:
    """Describe a lexicon."""
    with open_index(db) as index:
        chosen = index.lexicon(name or lexicon).name
        for info in index.lexicons():
            if info.name == chosen:
                facts = info.as_dict() | {"edited": info.edited, "format": info.format, "encoding": info.encoding}
                facts["imported_at"] = f"{info.imported_at:%Y-%m-%dT%H:%M:%SZ}"
                worded = {key: ("no", "yes")[fact] if isinstance(fact, bool) else fact for key, fact in facts.items()}
                output.facts(facts, worded)


@group.command()
def use(output: Output, name: LexiconArgument, db: Db = None) -> None:
    """Make a lexicon the current one."""
    with open_index(db) as index:
        index.use_lexicon(name)
    output.done(f"{name} is now the current lexicon.", {"name": name, "current": True})


@group.command()
def delete(output: Output, name: LexiconArgument, db: Db = None) -> None:
    """Delete a lexicon."""
    with open_index(db) as index:
        index.delete_lexicon(name)
        others = index.lexicons()
    output.done(f"Deleted {name}.", {"name": name, "deleted": True})
    if others:
        current = next((info.name for info in others if info.current), None)
        tell(f"The current lexicon is {current}." if current else "Choose another with `wordindex lexicon use NAME`.")


@group.command()
def merge(
    output: Output,
    name: Annotated[str, typer.Argument(metavar="NEW", help="The lexicon to make.")],
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...", help="Lexicons with the same tile set.", autocompletion=lexicon_names),
    ],
    replace: Annotated[bool, typer.Option("--replace", help="Replace NEW, which may be one of the sources.")] = False,
    db: Db = None,
) -> None:
    """Make one lexicon of several. A word's weight, entry and definition each come from the first that has one."""
    with open_index(db) as index:
        info = index.merge_lexicons(name, sources, replace=replace)
    current = " It is the current lexicon." if info.current else ""
    output.done(f"Merged {counted(info.words, 'word')} into {name}.{current}", info.as_dict())


@group.command()
def export(
    output: Output,
    name: OptionalName = None,
    file_format: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="plain, semicolon (WORD;weight), or csv or jsonl, which keep all that is known of a word.",
        ),
    ] = "plain",
    lexicon: LexiconName = None,
    db: Db = None,
) -> None:
    """Print a lexicon in list order."""
    if output.as_json and file_format in ("csv", "semicolon"):
        raise wordindex.InputError("choose one of --json and --format")
    with open_index(db) as index:
        chosen = index.lexicon(name or lexicon)
        if file_format == "plain":
            output.show(chosen, lambda word: {"word": word}, str)
        else:
            chosen.export(SimpleNamespace(write=write_export), format=file_format)


@group.command()
def diff(
    output: Output,
    old: Annotated[str, typer.Argument(metavar="A", help="The earlier lexicon.", autocompletion=lexicon_names)],
    new: Annotated[str, typer.Argument(metavar="B", help="The later lexicon.", autocompletion=lexicon_names)],
    db: Db = None,
) -> None:
    """Show the words that B adds to A (+WORD) and drops from it (-WORD)."""
    with open_index(db) as index:
        difference = index.lexicon(old).diff(new)
    output.show(
        difference.added, lambda word: {"word": word, "change": "added"}, lambda w: output.styled(f"+{w}", GREEN)
    )
    output.show(
        difference.removed, lambda word: {"word": word, "change": "removed"}, lambda w: output.styled(f"-{w}", RED)
    )
    tell(f"{new} adds {counted(len(difference.added), 'word')} and drops {len(difference.removed):,}.")


edits.register(group)


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="lexicon")
