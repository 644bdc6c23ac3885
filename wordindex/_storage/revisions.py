"""The revisions of the schema, known without loading Alembic."""

from wordindex._errors import StorageError
from wordindex._storage.database import Database

# Every migration, oldest first. A test keeps this true.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009", "0010", "0011")


def needs_upgrade(database: Database) -> bool:
    """Refuses a database that needs one and cannot have it."""
    revision = database.stored_revision()
    if revision == REVISIONS[-1]:
        return False
    refuse_unknown(database, revision)
    if database.read_only and revision is None:
        raise StorageError(f"{database.name} is empty: nothing has been stored in it, or a copy of it failed")
    if database.read_only:
        where = "on a copy that can be written" if database.is_unwritable else "on it first"
        raise StorageError(f"{database.name} is from an earlier release; run `wordindex db upgrade` {where}")
    return True


def refuse_unknown(database: Database, revision: str | None) -> None:
    if revision is not None and revision not in REVISIONS:
        raise StorageError(f"{database.name} was written by a newer release of wordindex; upgrade wordindex to open it")
