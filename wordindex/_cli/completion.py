"""The names that the Tab key offers. Typer completes commands and options by itself."""

import re

import typer

import wordindex

# The shells' scripts do not quote a name fully, so zsh would run one such as \$(date). Such names are not offered.
_NEEDS_NO_QUOTES = re.compile(r"[\w.+-]+")


def lexicon_names(ctx: typer.Context) -> list[str]:
    """From the database that the line names, or the usual one. Pressing Tab never creates or upgrades a database."""
    db = ctx.params.get("db") or ctx.find_root().params.get("db")
    try:
        with wordindex.connect(db, read_only=True) as index:
            return [info.name for info in index.lexicons() if _NEEDS_NO_QUOTES.fullmatch(info.name)]
    except wordindex.Error:
        return []


def tile_set_names() -> list[str]:
    from wordindex._tiles.tile_files import bundled_names

    return bundled_names()
