"""Which database a path, a URL or the environment names."""

import os
import re

from wordindex._errors import InputError
from wordindex._storage.database import Database
from wordindex._storage.sqlite import SQLiteDatabase

# Taken for a file's name, it would be printed, with any password in it.
_MISTYPED_URL = re.compile(r"^postgres(ql)?(:|//)|(^| )password=|:[^/\\]*@")


def named_location(location: str | os.PathLike[str] | None) -> str | None:
    """What the caller or the environment names; None means the default file."""
    if location is None:
        return os.environ.get("WORDINDEX_DB") or None
    if not isinstance(location, str | os.PathLike) or not os.fspath(location) or "\0" in os.fspath(location):
        raise InputError("the database must be a path or a URL, and not empty")
    return os.fspath(location)


def is_server_url(location: str) -> bool:
    return bool(re.match(r"(?i)postgres(ql)?(\+\w+)?://", location))


def locate(location: str | os.PathLike[str] | None, read_only: bool = False) -> Database:
    location = named_location(location)
    if location is None:
        from platformdirs import user_data_dir

        return SQLiteDatabase(os.path.join(user_data_dir("wordindex", appauthor=False), "wordindex.db"), read_only)
    scheme, is_url, rest = location.partition("://")
    if not is_url and (os.path.exists(location) or not _MISTYPED_URL.search(location)):
        return _file(location, read_only)
    if scheme.partition("+")[0].lower() == "sqlite" and rest.startswith("/"):
        return _file(rest[1:], read_only)
    if is_server_url(location):
        return _server(f"postgresql://{rest}", read_only)
    raise InputError("a database URL must start with sqlite:/// or postgresql://")


def _server(url: str, read_only: bool) -> Database:
    try:
        from wordindex._storage.postgres import PostgresDatabase
    except ImportError:
        raise InputError(
            "PostgreSQL needs the extra wordindex[postgres]: in the clone, pip install '.[postgres]'"
        ) from None
    return PostgresDatabase(url, read_only)


def _file(path: str, read_only: bool) -> Database:
    if path in ("", ":memory:"):
        raise InputError("a database cannot live in memory; name a file, in a temporary folder if need be")
    return SQLiteDatabase(os.path.expanduser(path), read_only)
