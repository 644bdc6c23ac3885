"""Restores, and files that are replaced or deleted while a process has them open."""

import os
import pickle
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import pytest

import wordindex
from wordindex._storage.location import locate
from wordindex._storage.migrations import upgrade

from support import TWELVE_CARDS, as_file, make_lexicon, random_words, run, serving, start, wait_until

DEAL = {"cards": TWELVE_CARDS.split()}


@pytest.fixture
def backup(tmp_path):
    """Its lexicon has the id of any first import, but other tiles."""
    with wordindex.connect(tmp_path / "other.db") as other:
        make_lexicon(other, ["casa", *random_words(300, letters="aeiodt")], "spanish")
        other.solve(TWELVE_CARDS, label="backed up")
        other.backup(tmp_path / "backup.db")
    return tmp_path / "backup.db"


def labels(path):
    with wordindex.connect(path, read_only=True) as index:
        index.check()
        return [deal.label for deal in index.history(0)]


def test_a_running_server_answers_from_the_restored_contents(file_index, db, backup):
    lexicon, before = make_lexicon(file_index, "cava"), backup.read_bytes()
    with serving() as client:
        assert [client.post("/api/deals", json=DEAL | {"label": "old"}).json()["id"] for _ in range(2)] == [1, 2]
        assert client.get("/api/best?rack=cavas").json()["word"] == "CAVA"
        assert run("db", "restore", backup).returncode == 0
        assert client.get("/api/best?rack=cavas").json()["word"] == lexicon.best("cavas").word == "CASA"
        assert client.post("/api/deals", json=DEAL | {"label": "new"}).json()["id"] == 3
    [kept] = db.parent.glob("*.bak")
    assert (labels(db), labels(kept), backup.read_bytes()) == (["new", "backed up"], ["old", "old"], before)
    assert not list(db.parent.glob("*partial*"))


def test_every_acknowledged_deal_is_in_the_kept_copy_or_the_database(file_index, db, backup):
    stored, is_done = [], threading.Event()

    def store():
        while not is_done.is_set():
            stored.append(file_index.solve(TWELVE_CARDS, label=str(len(stored))).label)
            time.sleep(0.002)

    (writer := threading.Thread(target=store)).start()
    result = run("db", "restore", backup)
    is_done.set()
    writer.join()
    assert result.returncode == 0, result.stderr
    [kept] = db.parent.glob("*.bak")
    assert sorted(labels(kept) + labels(db)) == sorted([*stored, "backed up"])


def test_a_restore_stops_an_import_and_is_not_touched_by_it(db, backup):
    def restore_midway(task, done):
        if 0.5 < done < 0.65:
            assert run("db", "restore", backup).returncode == 0

    with wordindex.connect(db, progress=restore_midway) as index:
        with pytest.raises(wordindex.StorageError, match="run it again"):
            index.import_lexicon(as_file("cat dog"), "pets")
        assert [info.name for info in index.lexicons()] == ["test"]
    assert labels(db) == ["backed up"]


def test_two_restores_keep_two_copies(file_index, backup):
    assert file_index.restore(backup) is None
    file_index.solve(TWELVE_CARDS, label="later")
    first, second = file_index.restore(backup), file_index.restore(backup)
    assert (labels(first), labels(second)) == (["later", "backed up"], ["backed up"])


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


def spoil_pages(path):
    path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\xff"))


SPOILERS = [lambda path: path.write_text("some notes\n" * 99), spoil_pages, lambda path: os.truncate(path, 9000)]


@pytest.mark.parametrize(
    "spoil",
    [
        *SPOILERS,
        os.unlink,
        lambda path: os.truncate(path, 0),
        lambda path: execute(path, "DELETE FROM words WHERE length = 4"),
        lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"),
    ],
)
def test_a_bad_backup_changes_nothing(file_index, db, backup, spoil):
    file_index.solve(TWELVE_CARDS, label="mine")
    file_index.close()
    spoil(backup)
    result = run("db", "restore", backup)
    assert (result.returncode, backup.name in result.stderr) == (2, True), result.stderr
    assert (labels(db), list(db.parent.iterdir())) == (["mine"], [db])


@pytest.mark.parametrize("spoil", SPOILERS)
def test_a_damaged_database_is_restored_and_kept(file_index, db, backup, spoil):
    make_lexicon(file_index, "cat")
    file_index.close()
    spoil(db)
    damaged = db.read_bytes()
    assert run("db", "restore", backup).returncode == 0
    assert (labels(db), [path.read_bytes() for path in db.parent.glob("*.bak")]) == (["backed up"], [damaged])


def test_another_programs_database_is_not_restored_over(tmp_path, backup):
    execute(tmp_path / "notes.db", "CREATE TABLE notes (text)")
    result = run("db", "restore", backup, "--db", tmp_path / "notes.db")
    assert (result.returncode, "another program's" in result.stderr) == (3, True)


@pytest.mark.parametrize("replacement", ["backup.db", "other.db"])
def test_a_file_renamed_over_a_database_in_use_stays_whole(file_index, db, backup, replacement):
    make_lexicon(file_index, "cat")
    file_index.close()
    with serving() as client:
        assert client.post("/api/deals", json=DEAL | {"label": "old"}).status_code == 201
        backup.with_name(replacement).replace(db)
        assert client.post("/api/deals", json=DEAL | {"label": "new"}).status_code == 201
    assert labels(db) == ["new", "backed up"]


def test_a_new_process_does_not_apply_the_old_log_to_a_file_in_wal_mode(file_index, db, backup):
    file_index.solve(TWELVE_CARDS, label="old")
    with suppress(OSError, AttributeError):  # without extended attributes, only a backup is safe
        os.setxattr(db, "user.test", b"")
        backup = backup.with_name("other.db")
    backup.replace(db)
    assert run("set", "solve", TWELVE_CARDS, "--label", "first").returncode == 0
    file_index.solve(TWELVE_CARDS, label="second")
    assert labels(db) == ["second", "first", "backed up"]


def test_a_copy_of_a_folder_keeps_its_log(file_index, db, tmp_path):
    file_index.solve(TWELVE_CARDS, label="in the log")
    subprocess.run(["cp", "-a", db.parent, tmp_path / "copy"], check=True)
    assert labels(tmp_path / "copy" / db.name) == ["in the log"]


def test_a_backup_copied_over_a_database_in_use_is_refused_until_it_is_restored(file_index, db, backup):
    make_lexicon(file_index, random_words(500))
    if not os.listxattr(f"{db}-wal"):
        pytest.skip("tests that need extended attributes")
    subprocess.run(["cp", backup, db], check=True)
    result = run("lexicon", "export")
    assert (result.returncode, result.stdout, "copied over it" in result.stderr) == (3, "", True)
    with pytest.raises(wordindex.StorageError, match="copied over it"):
        file_index.solve(TWELVE_CARDS)
    assert run("db", "restore", backup).returncode == 0
    assert labels(db) == ["backed up"]


def test_a_backup_renamed_beside_a_stale_log_stays_whole(db, backup):
    script = f"import os, wordindex; (i := wordindex.connect()).solve({TWELVE_CARDS!r}); os.kill(os.getpid(), 9)"
    subprocess.run([sys.executable, "-c", script])
    assert db.with_name("words.db-wal").stat().st_size > 0
    backup.replace(db)
    assert run("best", "casa").stdout.startswith("CASA")
    assert labels(db) == ["backed up"]


def test_no_write_to_a_deleted_file_is_acknowledged(file_index, db):
    lexicon = make_lexicon(file_index, "cat")
    db.unlink()
    copy = pickle.loads(pickle.dumps(file_index))
    for write in (
        lambda: file_index.solve(TWELVE_CARDS),
        lambda: copy.solve(TWELVE_CARDS),
        lambda: lexicon.add_words("za"),
    ):
        with pytest.raises(wordindex.StorageError, match="deleted"):
            write()
    assert not db.exists()
    assert run("set", "solve", TWELVE_CARDS, "--label", "first").returncode == 0
    file_index.solve(TWELVE_CARDS, label="second")
    assert labels(db) == ["second", "first"]


def test_a_file_replaced_during_a_write_fails_that_write(file_index, db, backup):
    with pytest.raises(wordindex.StorageError, match="replaced"), file_index._database.writing():
        backup.replace(db)
    assert labels(db) == ["backed up"]


def test_a_read_only_server_follows_a_backup_written_over_its_file(file_index, tmp_path, backup):
    make_lexicon(file_index, "cava")
    paths = ["best?rack=cavas", "words?rack=cavas", "search?pattern=CA*", "judge?word=casa", "tiles", "deals"]
    shutil.copy(backup, served := tmp_path / "served.db")
    with serving("--db", served, "--read-only") as client, serving("--read-only") as reference:

        def answers(server):
            return [server.get(f"/api/{path}").json() for path in paths]

        assert all(old != new for old, new in zip(answers(client), answers(reference), strict=True))
        assert run("db", "backup", served, "--replace").returncode == 0
        wait_until(lambda: answers(client) == answers(reference), 10)


def test_the_next_backup_removes_what_a_killed_one_left(file_index, tmp_path):
    make_lexicon(file_index, random_words(40_000))
    (folder := tmp_path / "backups").mkdir()
    with start("db", "backup", folder / "monday.db") as process:
        wait_until(lambda: list(folder.glob("*.partial")))
        process.send_signal(signal.SIGKILL)
    assert list(folder.glob("*.partial"))
    file_index.backup(folder / "tuesday.db")
    assert [path.name for path in folder.iterdir()] == ["tuesday.db"]


def test_a_backup_that_is_locked_is_waited_for_only_until_the_time_limit(backup):
    with wordindex.connect(backup) as index, closing(sqlite3.connect(backup)) as other:
        index.count_deals()
        other.execute("BEGIN IMMEDIATE")
        index._database.patience = 3600  # so that a wait past the limit never ends
        with pytest.raises(wordindex.TimeLimitError), index.time_limit(0.2):
            index.solve(TWELVE_CARDS)


def limit_files(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_restore_that_runs_out_of_room_leaves_no_copy(file_index, db, tmp_path):
    file_index.solve(TWELVE_CARDS, label="mine")
    file_index.close()
    with wordindex.connect(tmp_path / "other.db") as other:
        make_lexicon(other, random_words(5000))
        other.backup(backup := tmp_path / "backup.db")
    # Each copy just fits, but the log, which has a header for each page, does not.
    result = run("db", "restore", backup, preexec_fn=limit_files(backup.stat().st_size))
    assert (result.returncode, "full" in result.stderr) == (3, True), result.stderr
    assert (labels(db), list(db.parent.iterdir())) == (["mine"], [db])


def test_a_full_disk_is_not_blamed_on_the_backup(db, tmp_path):
    with closing(locate(tmp_path / "backup.db")) as earlier:
        upgrade(earlier, "0001")
    size = (tmp_path / "backup.db").stat().st_size  # the migrated copy needs more
    result = run("db", "restore", tmp_path / "backup.db", preexec_fn=limit_files(size))
    assert (result.returncode, "the working copy of" in result.stderr) == (3, True), result.stderr


@pytest.mark.parametrize("call", ["delete_lexicon", "restore", "backup"])
@pytest.mark.parametrize("name", [None, 0, b"test", ["test"], ""])
def test_a_call_that_destroys_something_needs_its_name(file_index, db, call, name):
    make_lexicon(file_index, "cat")
    with pytest.raises(wordindex.InputError):
        getattr(file_index, call)(name)
    assert (list(file_index.lexicon()), list(db.parent.glob("*.bak"))) == (["CAT"], [])
