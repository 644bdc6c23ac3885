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

from wordindex._storage import letter_counts, signatures
from wordindex._storage.database import REVISIONS
from wordindex._storage.location import locate
from wordindex._storage.migrations import alembic_config, upgrade
from wordindex._storage.schema import metadata

from support import is_postgres, make_lexicon, random_words, sql_client

ROOT = Path(__file__).parents[2]


def test_the_known_revisions_are_the_migrations():
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == REVISIONS


def described(database):
    """All that the database says of its schema. The order of columns is left out, since every statement names them."""
    with database.connection() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        found, rows = inspect(connection), lambda query: connection.exec_driver_sql(query).all()
        facts = {name: found.get_view_definition(name).split() for name in found.get_view_names()}
        for name in found.get_table_names():
            facts[name] = (
                {column["name"]: repr(column) for column in found.get_columns(name)},
                found.get_pk_constraint(name),
                found.get_foreign_keys(name),
            )
        if database.dialect == "sqlite":
            facts["statistics"] = sorted(rows("SELECT * FROM sqlite_stat1"))
            for kind, name, sql in rows("SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL"):
                facts[kind, name] = re.findall("WITHOUT ROWID|AUTOINCREMENT", sql) if kind == "table" else sql.split()
        else:
            facts["indexes"] = sorted(rows("SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'"))
            facts["storage"] = sorted(
                rows("""
                    SELECT relname, attname, attstorage FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
                    WHERE relnamespace = 'public'::regnamespace AND NOT attisdropped""")
            )
        return facts | {"revision": rows("SELECT * FROM alembic_version")}


@pytest.mark.filterwarnings("ignore:.*expression-based index")  # `described` compares its SQL
def test_a_new_database_equals_a_migrated_one(location):
    with closing(locate(location)) as database:
        upgrade(database, REVISIONS[0])
        migrated = described(database)
    if is_postgres(location):
        with sql_client(location) as client:
            client.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    else:
        location += ".new"
    with closing(locate(location)) as database:
        assert described(database) == migrated


def test_a_first_import_loads_neither_alembic_nor_the_other_dialect(db):
    script = """
import sys, wordindex
wordindex.connect().import_lexicon(["cat"], "test")
sys.exit("alembic" in sys.modules or "sqlalchemy.dialects.postgresql" in sys.modules)"""
    assert (subprocess.run([sys.executable, "-c", script]).returncode, db.exists()) == (0, True)


def test_the_alembic_command_works_for_maintainers(db, file_index):
    for arguments in (["upgrade", "head"], ["check"]):
        subprocess.run([sys.executable, "-m", "alembic", "-c", "migrations.ini", *arguments], cwd=ROOT, check=True)
    assert db.exists()
    assert file_index.lexicons() == []


@pytest.mark.parametrize(
    ("statement", "key"),
    [
        (signatures.ENTRIES["sqlite"], "signatures USING PRIMARY KEY (lexicon_signature=?)"),
        *(
            (
                letter_counts.counts_statement("sqlite", True, blanks, fitting),
                "letter_counts USING PRIMARY KEY (lexicon_id=? AND consonants=? AND length>? AND length<?)",
            )
            for blanks in (0, 2)
            for fitting in (False, True)
        ),
    ],
    ids=["signatures", "counts", "counts-fit", "blanks", "blanks-fit"],
)
def test_rack_statements_search_by_signature_or_mask(file_index, db, statement, key):
    make_lexicon(file_index, random_words(500))
    parameters = (1, 1, 1) if "?" in statement else dict.fromkeys(re.findall(r":(\w+)", statement), 1)
    with closing(sqlite3.connect(db)) as connection:
        plan = [row[-1] for row in connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)]
    assert plan[2] == f"SEARCH {key}"
    assert plan[1].startswith("SCAN probe")
