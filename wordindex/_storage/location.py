"""Which database a path, a URL or the environment names."""

import os
import re

from wordindex._errors import Advice, InputError, StorageError
from wordindex._storage.database import REVISIONS, Database, refuse_unknown
from wordindex._storage.sqlite import SQLiteDatabase
from wordindex._text import printable

# Text that is meant as a URL. If it were taken for a file's name, messages would print it, password and all.
_MISTYPED_URL = re.compile(r"(?i)^(postgres(ql)?(:|//)|sqlite:|\w\w+:.*@)|\b(password|host|dbname)\s*=|:[^/\\]*@")


def named_location(location: str | os.PathLike[str] | None) -> str | None:
    """What the caller or the environment names; None means the default file."""
    if location is None:
        return os.environ.get("WORDINDEX_DB") or None
    if not isinstance(location, str | os.PathLike) or not os.fspath(location) or "\0" in os.fspath(location):
        raise InputError("the database must be a path or a URL, and not empty")
    return os.fspath(location)


def locate(location: str | os.PathLike[str] | None, read_only: bool = False) -> Database:
    location = named_location(location)
    if location is None:
        from platformdirs import user_data_dir

        return SQLiteDatabase(
            os.path.join(user_data_dir("wordindex", appauthor=False), "wordindex.db"), read_only, _prepare_schema
        )
    scheme, is_url, rest = location.partition("://")
    if not is_url and (os.path.exists(location) or not _MISTYPED_URL.search(location)):
        return _file(location, read_only)
    dialect = scheme.partition("+")[0].lower()
    if dialect == "sqlite" and rest.startswith("/") and not re.search(r"\?\w+=", rest):
        return _file(rest[1:], read_only)
    if is_url and dialect in ("postgresql", "postgres"):
        return _server(f"postgresql://{rest}", read_only)
    raise InputError("a database URL must be sqlite:///PATH, with no options, or start with postgresql://")


def _prepare_schema(database: Database) -> None:
    """Bring the schema up to date. A database that is too new, or is old but read-only, is refused."""
    revision = database.stored_revision()
    if revision == REVISIONS[-1]:
        return
    refuse_unknown(database.name, revision)
    if database.read_only and revision is None:
        raise StorageError(f"{database.name} is empty: nothing has been stored in it, or a copy of it failed")
    if database.read_only:
        where = "on a copy that can be written" if database.is_unwritable else "on it first"
        upgrading = Advice("run `wordindex db upgrade`", python="call `wordindex.connect` without read_only")
        raise StorageError(f"{database.name} is from an earlier release; ", upgrading, f" {where}")
    from wordindex._storage.migrations import upgrade

    upgrade(database)


def _server(url: str, read_only: bool) -> Database:
    try:
        from wordindex._storage.postgres import PostgresDatabase
    except ImportError:
        raise InputError(
            "PostgreSQL needs the extra wordindex[postgres]: in the clone, pip install '.[postgres]'"
        ) from None
    return PostgresDatabase(url, read_only, _prepare_schema)


def _file(path: str, read_only: bool) -> Database:
    if path in ("", ":memory:"):
        raise InputError("a database cannot live in memory; name a file, in a temporary folder if need be")
    if path.endswith(("/", os.sep)) and not os.path.isdir(path):
        raise InputError(f"{printable(path)} names a folder; the database is a file")
    return SQLiteDatabase(os.path.expanduser(path), read_only, _prepare_schema)


def locate_impatiently(location: str | None) -> Database | None:
    """The database, read-only and set to fail at once if it is locked. None for PostgreSQL, where queries wait."""
    database = locate(location, read_only=True)
    database.patience = 0
    return database if database.is_local else None
