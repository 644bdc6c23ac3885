"""Making the schema, or bringing it up to date with the Alembic migrations, all or nothing."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect

from wordindex._storage.backup import write_copy
from wordindex._storage.database import REVISIONS, DamageError, Database, refuse_unknown
from wordindex._storage.schema import create_schema
from wordindex._storage.sqlite import SQLiteDatabase
from wordindex._storage.sqlite_files import APPLICATION_ID

if TYPE_CHECKING:
    from alembic.config import Config

_LONGEST_MIGRATION_SECONDS = 3600  # how long to wait while another process migrates
_alembic_lock = threading.Lock()  # Alembic keeps the running migration in module globals
_VERSION_TABLE = """
    CREATE TABLE alembic_version (
        version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num))"""


def alembic_config() -> "Config":
    from alembic.config import Config

    package = Path(__file__).parent.parent
    shipped = package / "_migrations"
    root = shipped if shipped.is_dir() else package.parent  # an editable install reads the repository's
    config = Config()
    config.set_main_option("script_location", str(root / "alembic").replace("%", "%%"))
    return config


def upgrade(database: Database, target: str = REVISIONS[-1], keep_copy: bool = True) -> None:
    with ExitStack() as stack:
        if keep_copy and isinstance(database, SQLiteDatabase):
            # Others wait for this lock without limit. A wait for the write lock could time out on a large file.
            stack.enter_context(database.named_lock("migration", wait=True))
            revision = database.stored_revision()
            refuse_unknown(database.name, revision)
            if revision == target:
                return
            if revision is not None:
                write_copy(database, Path(f"{database.path}.{revision}.bak"))
        with migrating(database) as connection:
            if target == REVISIONS[-1] and not inspect(connection).has_table("alembic_version"):
                _create(connection)
            else:
                _migrate(connection, database.name, target)


def _create(connection: Connection) -> None:
    """Make the latest schema, and stamp it as Alembic would. Just loading Alembic takes longer than all of this."""
    create_schema(connection)
    connection.exec_driver_sql(_VERSION_TABLE)
    connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{REVISIONS[-1]}')")


def _migrate(connection: Connection, database_name: str, target: str) -> None:
    with _alembic_lock:
        from alembic import command
        from alembic.runtime.migration import MigrationContext

        refuse_unknown(database_name, MigrationContext.configure(connection).get_current_revision())
        config = alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, target)


@contextmanager
def migrating(database: Database) -> Iterator[Connection]:
    """One transaction around every change to the schema."""
    is_file = isinstance(database, SQLiteDatabase)
    database.stored_revision()  # raises if this is another program's database
    with database.connection_to_any_schema() as connection:
        if is_file:
            # With foreign keys on, Alembic's batch mode would silently delete the children of a table that it rebuilds.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        driver = connection.connection.driver_connection
        database.lock_for_writing(driver, database.patience if is_file else _LONGEST_MIGRATION_SECONDS)
        if is_file:
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        yield connection
        if is_file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise DamageError(f"{database.name} is damaged: some rows have lost their parents; nothing changed")
        database.commit(driver)
