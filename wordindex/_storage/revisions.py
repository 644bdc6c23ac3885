"""The revisions of the schema, known without loading Alembic."""

from wordindex._errors import StorageError

# Every migration, oldest first. A test keeps this true.
REVISIONS = tuple(f"{number:04}" for number in range(1, 13))


def refuse_unknown(database_name: str, revision: str | None) -> None:
    if revision is not None and revision not in REVISIONS:
        raise StorageError(f"{database_name} was written by a newer release of wordindex; upgrade wordindex to open it")
