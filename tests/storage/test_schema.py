import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.schema import CreateTable

from wordindex._storage import letter_counts, signatures
from wordindex._storage.database import REVISIONS
from wordindex._storage.migrations import alembic_config
from wordindex._storage.schema import metadata

from support import make_lexicon, random_words

ROOT = Path(__file__).parents[2]


def test_the_known_revisions_are_the_migrations():
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == REVISIONS


def test_models_and_migrations_agree(index):
    index.upgrade()
    with index._database.connection() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for table in metadata.tables.values():  # Alembic does not compare these
            key = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_models_and_migrations_agree_on_sqlites_table_options(file_index):
    file_index.upgrade()
    with file_index._database.connection() as connection:
        stored = dict(connection.exec_driver_sql("SELECT name, sql FROM sqlite_master").all())
        for table in metadata.tables.values():
            modelled = str(CreateTable(table).compile(connection))
            for option in ("WITHOUT ROWID", "AUTOINCREMENT"):
                assert (option in stored[table.name]) == (option in modelled)


def test_the_alembic_command_works_for_maintainers(db, file_index):
    for arguments in (["upgrade", "head"], ["check"]):
        subprocess.run([sys.executable, "-m", "alembic", "-c", "migrations.ini", *arguments], cwd=ROOT, check=True)
    assert db.exists()
    assert file_index.lexicons() == []


@pytest.mark.parametrize(
    ("statement", "key"),
    [
        (signatures.ENTRIES["sqlite"], "signatures USING PRIMARY KEY (lexicon_signature=?)"),
        (signatures.TAGGED_ENTRIES["sqlite"], "signatures USING PRIMARY KEY (lexicon_signature=?)"),
        *(
            (
                letter_counts.counts_statement("sqlite", True, blanks, fitting),
                "letter_counts USING PRIMARY KEY (lexicon_id=? AND consonants=? AND length>? AND length<?)",
            )
            for blanks in (0, 2)
            for fitting in (False, True)
        ),
    ],
    ids=["signatures", "one-row", "counts", "counts-fit", "blanks", "blanks-fit"],
)
def test_rack_statements_search_by_signature_or_mask(file_index, db, statement, key):
    make_lexicon(file_index, random_words(500))
    parameters = (1, 1, 1) if "?" in statement else dict.fromkeys(re.findall(r":(\w+)", statement), 1)
    with closing(sqlite3.connect(db)) as connection:
        plan = [row[-1] for row in connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)]
    assert plan[2] == f"SEARCH {key}"
    assert plan[1].startswith("SCAN probe")
