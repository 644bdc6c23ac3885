"""The `import` command."""

from typing import Annotated, Any

import typer

from wordindex._cli.options import AsJson, Db, Plain, tile_set_names, with_reading_options
from wordindex._cli.output import Output
from wordindex._cli.reading import show_import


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
    options = {"use": use, "replace": replace, "force": force, "rejects": rejects, "dry_run": dry_run}
    show_import(file, db, Output(as_json, plain), name=name, tiles=tiles, **options, **reading)


def register(app: typer.Typer) -> None:
    app.command("import")(with_reading_options(import_list))
