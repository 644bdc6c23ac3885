"""db check, backup and upgrade."""

from typing import Annotated

import typer

from wordindex._cli.opening import open_index
from wordindex._cli.options import AsJson, Db, Plain, new_app
from wordindex._cli.output import Output

group = new_app("Check, copy and upgrade the database.")


@group.command()
def check(db: Db = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """Verify the database and every lexicon's indexes."""
    with open_index(db, read_only=True) as index:
        index.check()
    Output(as_json, plain).show(["ok"], lambda _: {"ok": True}, str)


@group.command()
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Copy the database, even while it is in use, into one file."""
    with open_index(db) as index:
        index.backup(file, replace=replace)
    Output(as_json, plain).done(f"Copied the database to {file}.", {"file": file})


@group.command()
def upgrade(db: Db = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """Create the database, or migrate it to this release, now."""
    with open_index(db, create=True) as index:
        index.upgrade()
    Output(as_json, plain).done("The database is up to date.", {"ok": True})


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="db")
