"""Real processes that are killed, starved, raced and refused."""

import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import wordindex
from wordindex._storage import sqlite

from support import TWELVE_CARDS, make_lexicon, obey_permissions, random_words, run, start, wait_until


@pytest.fixture(scope="module")
def long_list(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "long.txt"
    path.write_text("\n".join(random_words(120_000)))
    return path


def query(index, statement):
    return [value for (value,) in index._database.rows(statement)]


def sql(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


def replace_test_lexicon(long_list, **options):
    return start("import", long_list, "--name", "test", "--replace", **options)


def assert_no_leftovers(index):
    make_lexicon(index, "dog", name="later")
    assert set(query(index, "SELECT state FROM lexicons")) == {"ready"}
    owners = {int(key.partition(":")[0]) for key in query(index, "SELECT lexicon_signature FROM signatures")}
    assert owners == set(query(index, "SELECT id FROM lexicons"))
    for table in ("words", "letter_counts", "blocks"):
        assert set(query(index, f"SELECT DISTINCT lexicon_id FROM {table}")) == set(
            query(index, "SELECT id FROM lexicons")
        )
    index.check()


@pytest.mark.parametrize(
    ("table", "how", "status"),
    [("lexicons", signal.SIGKILL, -9), ("letter_counts", signal.SIGKILL, -9), ("words", signal.SIGINT, 130)],
)
def test_a_stopped_replace_leaves_the_earlier_lexicon(index, location, long_list, table, how, status):
    lexicon = make_lexicon(index, "cat")
    is_reached = f"SELECT 1 FROM {table} WHERE {'id' if table == 'lexicons' else 'lexicon_id'} = 2 LIMIT 1"
    if location.startswith("postgres") and table != "lexicons":  # where the rows show only when all are there
        is_reached = f"SELECT 1 WHERE pg_relation_size('{table}') > 100000"
    with replace_test_lexicon(long_list) as process:
        wait_until(lambda: query(index, is_reached))
        process.send_signal(how)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == status
    assert run("best", "catsdog").stdout == "CAT\t5\tCAT\n"
    assert list(lexicon) == ["CAT"]
    assert_no_leftovers(index)


@pytest.mark.parametrize("megabytes", [1, 12])
def test_a_full_disk_leaves_the_earlier_lexicon(file_index, db, long_list, megabytes):
    make_lexicon(file_index, "cat")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (megabytes * 2**20,) * 2)

    make_lexicon(file_index, random_words(60_000), name="ballast")  # so that the main file is the first to fill
    result = run("import", long_list, "--name", "test", "--replace", preexec_fn=limit_files)
    assert (result.returncode, "full" in result.stderr) == (3, True)
    assert list(file_index.lexicon()) == ["CAT"]
    assert_no_leftovers(file_index)
    assert not list(db.parent.glob("*.lock"))


def test_readers_see_one_whole_list_during_a_replace(index, long_list):
    lexicon = make_lexicon(index, "ab ba")
    two_letters = sum(len(word) == 2 for word in long_list.read_text().split())
    counts = set()
    with replace_test_lexicon(long_list) as process:
        while process.poll() is None:
            counts.add(len(lexicon.words("??")))
            index.solve(TWELVE_CARDS)
    assert process.returncode == 0
    assert counts | {len(lexicon.words("??"))} == {2, two_letters}
    index.check()


def test_others_write_between_the_steps_of_an_import(index, location):
    make_lexicon(index, "cat")
    words, answers = random_words(500), []

    def between_steps(task, done):
        if "loading" in query(index, "SELECT state FROM lexicons"):
            assert run("set", "solve", TWELVE_CARDS).returncode == 0
            make_lexicon(index, "dog", name=f"other{len(answers)}")  # its sweep must spare the live import
            answers.append(list(index.lexicon("test")))

    with wordindex.connect(location, progress=between_steps) as importing:
        make_lexicon(importing, words)
    assert answers == [["CAT"]] * 6
    assert (index.count_deals(), len(index.lexicon("test"))) == (6, len(words))
    index.check()


def test_eight_processes_start_at_once_on_a_new_database(location, tmp_path):
    (tmp_path / "pets.txt").write_text("cat\ndog\n")
    commands = [("set", "solve", TWELVE_CARDS), ("import", tmp_path / "pets.txt")] * 4
    processes = [start(*command) for command in commands]
    errors = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0] * 8, errors
    with wordindex.connect(location) as index:
        assert (len(index.history()), len(index.lexicons())) == (4, 1)


def test_a_running_stream_follows_other_processes(index):
    make_lexicon(index, "cat")
    with start("best", "-") as process:

        def ask():
            print("catsdog", file=process.stdin, flush=True)
            return process.stdout.readline().split()[0]

        assert ask() == "CAT"
        make_lexicon(index, "dog")
        assert ask() == "DOG"
        index.lexicon().add_words(["dogs"])
        assert ask() == "DOGS"
        index.delete_lexicon("test")
        assert ask() == "-"
        assert "line 4" in process.communicate()[1]
    assert process.returncode == 2


def test_a_killed_creation_leaves_no_tables(db):
    script = """
import os, wordindex, wordindex._storage.schema
wordindex._storage.schema.view_statements = lambda dialect: os.kill(os.getpid(), 9)
wordindex.connect().upgrade()"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == []
    assert run("set", "solve", TWELVE_CARDS).returncode == 0


def test_a_read_only_folder_answers_queries(file_index, db):
    make_lexicon(file_index, "cat")
    file_index.close()
    db.chmod(0o444)
    db.parent.chmod(0o555)
    assert run("best", "tac", preexec_fn=obey_permissions).stdout == "CAT\t5\tCAT\n"
    refused = run("set", "solve", TWELVE_CARDS, preexec_fn=obey_permissions)
    assert (refused.returncode, "read-only" in refused.stderr) == (3, True)
    assert list(db.parent.iterdir()) == [db]


def test_querying_a_write_protected_file_leaves_no_side_files(file_index, db):
    make_lexicon(file_index, "cat")
    file_index.close()
    db.chmod(0o444)
    assert run("best", "tac", preexec_fn=obey_permissions).returncode == 0
    assert list(db.parent.iterdir()) == [db]


def test_check_does_not_take_an_empty_file_for_a_new_database(tmp_path):
    (tmp_path / "copy.db").touch()
    assert run("db", "check", "--db", tmp_path / "copy.db").returncode == 3
    assert (tmp_path / "copy.db").read_bytes() == b""


def test_a_restored_backup_can_be_edited_while_it_is_listed(file_index, tmp_path):
    make_lexicon(file_index, "cat dog")
    file_index.backup(tmp_path / "copy.db")
    with wordindex.connect(tmp_path / "copy.db") as restored:
        lexicon = restored.lexicon()
        assert [lexicon.remove_words(word) for word in lexicon] == [1, 1]


def spoil_pages(db):
    content = db.read_bytes()
    db.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))


def make_foreign(db):
    db.unlink()
    sql(db, "CREATE TABLE notes (text)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda db: db.write_text("just some notes\n" * 20), "not a wordindex database"),
        (lambda db: db.write_bytes(db.read_bytes()[:9000]), "damaged"),
        (lambda db: db.write_text("x"), "not a wordindex database"),
        (spoil_pages, "damaged"),
        (make_foreign, "another program's"),
        (lambda db: sql(db, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    ],
)
def test_an_unusable_database_is_left_untouched(file_index, db, spoil, cause):
    make_lexicon(file_index, "cat")
    file_index.close()
    spoil(db)
    before = db.read_bytes()
    for command in (["best", "cat"], ["set", "solve", TWELVE_CARDS], ["db", "upgrade"]):
        result = run(*command)
        assert (result.returncode, cause in result.stderr) == (3, True), result.stderr
    assert db.read_bytes() == before
    assert list(db.parent.iterdir()) == [db]


def test_a_locked_database_is_a_storage_error_that_blocks_no_reader(db, monkeypatch):
    monkeypatch.setattr(sqlite.SQLiteDatabase, "patience", 0.05)
    with wordindex.connect(db) as index:
        lexicon = make_lexicon(index, "cat")
        with closing(sqlite3.connect(db)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert lexicon.best("cat").word == "CAT"
            for write in (lambda: index.solve(TWELVE_CARDS), lambda: lexicon.add_words(["za"])):
                with pytest.raises(wordindex.StorageError, match="locked"):
                    write()
        assert lexicon.add_words(["za"]) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM words WHERE word = 'CAT'",
        "UPDATE letter_counts SET points = 1",
        "DELETE FROM signatures WHERE lexicon_signature = '1:?AC'",
        "DELETE FROM blocks",
        "UPDATE blocks SET slots = zeroblob(length(slots))",
        "UPDATE blocks SET codes = CAST('CATDOT' AS BLOB)",
        "UPDATE blocks SET positions = substr(positions, 2)",
        "DROP TABLE deal_sets",
        "DROP VIEW v_words",
        "INSERT INTO tile_faces VALUES (1, 'A', 'B', 'B')",
        "DELETE FROM deal_cards WHERE place = 3",
    ],
)
def test_check_finds_damage(file_index, db, damage):
    make_lexicon(file_index, "cat dog")
    file_index.solve(TWELVE_CARDS)
    file_index.check()
    sql(db, damage)
    with pytest.raises(wordindex.StorageError, match="damaged"):
        file_index.check()


def test_a_backup_of_a_database_in_use_is_one_whole_file(file_index, tmp_path):
    make_lexicon(file_index, "cat")
    deal = file_index.solve(TWELVE_CARDS)
    copy = tmp_path / "copies" / "copy.db"
    copy.parent.mkdir()
    assert run("db", "backup", copy).returncode == 0
    assert run("db", "backup", copy).returncode == 2
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    with wordindex.connect(copy, read_only=True) as restored:
        assert (list(restored.lexicon()), restored.history()) == (["CAT"], [deal])
    assert list(copy.parent.iterdir()) == [copy]


def test_odd_characters_in_the_path(tmp_path):
    path = tmp_path / "50% of?it #1" / "słowa.db"
    with wordindex.connect(f"sqlite:///{path}") as index:
        assert make_lexicon(index, "cat").best("cat").score == 5
    assert path.exists()
