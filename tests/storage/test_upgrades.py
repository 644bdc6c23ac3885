import io
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import wordindex
from wordindex._storage.database import REVISIONS
from wordindex._storage.location import locate
from wordindex._storage.migrations import upgrade

from support import TWELVE_CARDS, make_lexicon, obey_permissions, run, sql_client


def revision(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]


@pytest.fixture
def old_db(db, tmp_path):
    """A lexicon and a deal at the first revision of the schema."""
    with wordindex.connect(tmp_path / "new.db") as index:
        make_lexicon(index, "cat")
        index.solve(TWELVE_CARDS)
    with closing(locate(db)) as database:
        upgrade(database, "0001")
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("ATTACH ? AS new", [str(tmp_path / "new.db")])
        for table in ("lexicons", "words", "letter_counts", "signatures", "deals", "deal_cards", "deal_sets"):
            columns = ", ".join(column[1] for column in connection.execute(f"PRAGMA main.table_info({table})"))
            connection.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
    return db


def assert_whole(path):
    with wordindex.connect(path) as index:
        assert index.lexicon().info("cat").probability_rank == 1
        assert index.deal(1).cards == TWELVE_CARDS.split()
        index.check()


def test_an_upgrade_copies_the_file_first(old_db):
    assert run("best", "cat").returncode == 0
    copy = old_db.with_name("words.db.0001.bak")
    assert (revision(old_db), revision(copy)) == (REVISIONS[-1], "0001")
    assert_whole(old_db)
    assert_whole(copy)


def test_a_killed_upgrade_changes_nothing(old_db):
    script = """
import os, alembic.op, wordindex
alembic.op.create_index = lambda *arguments, **options: os.kill(os.getpid(), 9)
wordindex.connect()"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert revision(old_db) == "0001"
    assert_whole(old_db)


def test_a_read_only_database_that_needs_an_upgrade_is_refused(old_db):
    before = old_db.read_bytes()
    old_db.parent.chmod(0o555)
    result = run("best", "cat", preexec_fn=obey_permissions)
    assert (result.returncode, "db upgrade" in result.stderr) == (3, True)
    assert old_db.read_bytes() == before


def test_check_says_that_a_writable_database_needs_an_upgrade(old_db):
    result = run("db", "check")
    assert (result.returncode, revision(old_db)) == (3, "0001")
    assert "run `wordindex db upgrade` on it first" in result.stderr
    assert "read-only" not in result.stderr


def test_a_program_that_outlives_an_upgrade_may_read_but_not_write(index, location):
    lexicon, deal = make_lexicon(index, "cat"), index.solve(TWELVE_CARDS)
    lexicon.quiz().add(["cat"])
    with sql_client(location) as client:
        client.execute("UPDATE alembic_version SET version_num = '9999'")
    for write in [
        lambda: lexicon.add_words(["za"]),
        lambda: lexicon.annotate(io.BytesIO(b"word,weight\ncat,5\n")),
        lambda: lexicon.quiz().answer("ACT", "cat"),
        lambda: index.import_lexicon(["za"], "other"),
        lambda: index.delete_lexicon("test"),
        lambda: index.solve(TWELVE_CARDS),
        lambda: index.start_attempt(deal.id),
    ]:
        with pytest.raises(wordindex.StorageError, match=r"nothing changed: .* another release"):
            write()
    assert (list(lexicon), lexicon.info("cat").weight, index.count_deals()) == (["CAT"], None, 1)
