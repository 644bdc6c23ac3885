"""db check, repair, backup, restore and upgrade."""

from typing import Annotated

import typer

from wordindex._cli.inputs import open_index
from wordindex._cli.options import Db, new_app
from wordindex._cli.output import Output

group = new_app("Check, repair, copy, restore and upgrade the database.")


@group.command()
def check(output: Output, db: Db = None) -> None:
    """Verify the database and every lexicon's indexes."""
    with open_index(db, read_only=True) as index:
        index.check()
    output.show(["ok"], lambda _: {"ok": True}, str)


@group.command()
def repair(output: Output, db: Db = None) -> None:
    """Rebuild every lexicon's indexes from its words, keeping edits."""
    with open_index(db) as index:
        notes = index.repair()
    output.done(" ".join(["Rebuilt the indexes of every lexicon.", *notes]), {"ok": True, "notes": notes})


@group.command()
def backup(
    output: Output,
    file: Annotated[str, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    db: Db = None,
) -> None:
    """Copy the database, even while it is in use, into one file."""
    with open_index(db) as index:
        index.backup(file, replace=replace)
    output.done(f"Copied the database to {file}.", {"file": file})


@group.command()
def restore(
    output: Output, file: Annotated[str, typer.Argument(metavar="FILE", help="From `db backup`.")], db: Db = None
) -> None:
    """Put a backup's contents in the database's place, even while it is in use, keeping a copy of what was there."""
    from wordindex._api.upkeep import restore_checked

    kept = restore_checked(db, file)
    message = f"Restored {file}." + (f" What it replaced is in {kept}." if kept else "")
    output.done(message, {"file": file, "replaced": kept and str(kept)})


@group.command()
def upgrade(output: Output, db: Db = None) -> None:
    """Create the database, or migrate it to this release, now."""
    with open_index(db, create=True) as index:
        index.upgrade()
    output.done("The database is up to date.", {"ok": True})


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="db")
