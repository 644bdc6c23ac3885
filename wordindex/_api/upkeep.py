"""Checking and restoring a database. A restore works even if the database is too damaged to open."""

import os
from pathlib import Path

from sqlalchemy import Connection

from wordindex._errors import joined
from wordindex._history.attempts import attempt_faults
from wordindex._history.deals import deal_faults
from wordindex._leaves.stored import leave_faults
from wordindex._lexicons.repair import lexicon_faults
from wordindex._quiz.rows import quiz_faults
from wordindex._storage.database import DamageError, Database
from wordindex._storage.location import locate
from wordindex._storage.schema import storage_faults


def check(database: Database) -> None:
    if faults := database.read(_faults):
        raise DamageError(f"{database.name} is damaged: " + joined("; ", faults))


def _faults(connection: Connection) -> list[str]:
    return storage_faults(connection) or (
        lexicon_faults(connection)
        + leave_faults(connection)
        + quiz_faults(connection)
        + (deal_faults(connection) or attempt_faults(connection))
    )


def restore_checked(database: Database | str | None, file: str | os.PathLike[str]) -> Path | None:
    """`database` may also be a location, as for `connect`."""
    from wordindex._storage.restore import restore  # which loads Alembic

    return restore(database if isinstance(database, Database) else locate(database), file, check)
