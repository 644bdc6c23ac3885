"""No copy of a database is more open than its source, or than the file that it replaces."""

import os
import shutil
import stat

import pytest

import wordindex

from pin_release import RELEASES
from support import TWELVE_CARDS, obey_permissions, run, start, wait_until


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def made(path, permissions):
    with wordindex.connect(path) as index:
        index.solve(TWELVE_CARDS)
    path.chmod(permissions)
    return path


@pytest.mark.parametrize("permissions", [0o600, 0o640, 0o664])
def test_the_copy_before_a_migration(tmp_path, permissions):
    shutil.copyfile(RELEASES / "8dafb47" / "sqlite.db", file := tmp_path / "old.db")
    file.chmod(permissions)
    wordindex.connect(file).close()
    assert (mode(file), mode(tmp_path / "old.db.0011.bak")) == (permissions, permissions)


@pytest.mark.parametrize(
    ("source", "replaced", "copy"),
    [(0o600, None, 0o600), (0o660, None, 0o660), (0o644, 0o600, 0o600), (0o640, 0o666, 0o640)],
)
def test_a_backup(db, tmp_path, source, replaced, copy):
    if replaced:
        (tmp_path / "backup.db").touch(replaced)
    with wordindex.connect(made(db, source)) as index:
        index.backup(tmp_path / "backup.db", replace=True)
    assert mode(tmp_path / "backup.db") == copy


def test_a_backup_is_private_while_it_is_written(db, tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr("wordindex._storage.backup.put_in_place", lambda partial, *_: modes.append(mode(partial)))
    with wordindex.connect(made(db, 0o644)) as index:
        index.backup(tmp_path / "backup.db")
    assert modes == [0o600]


@pytest.mark.parametrize("is_damaged", [False, True])
@pytest.mark.parametrize(
    ("database", "backup", "after"), [(0o600, 0o644, 0o600), (0o644, 0o600, 0o600), (0o640, 0o644, 0o640)]
)
def test_a_restore(db, tmp_path, is_damaged, database, backup, after):
    made(db, database)
    if is_damaged:
        db.write_text("some notes\n" * 99)
    assert run("db", "restore", made(tmp_path / "backup.db", backup)).returncode == 0
    assert [mode(path) for path in (db, *db.parent.glob("*.bak"))] == [after, database]


def test_a_restore_where_there_was_no_database(db, tmp_path):
    assert run("db", "restore", made(tmp_path / "backup.db", 0o400)).returncode == 0
    assert mode(db) == 0o600


def test_a_group_that_cannot_be_kept_gets_no_rights(db, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    groups = [4242] if os.geteuid() == 0 else [group for group in os.getgroups() if group != os.getegid()]
    if not groups:
        pytest.skip("tests that need a second group")
    os.chown(made(db, 0o660), -1, groups[0])
    with wordindex.connect(db) as index:
        index.backup(tmp_path / "kept.db")
        monkeypatch.setattr(os, "chown", refuse)
        index.backup(tmp_path / "lost.db")
    assert ((tmp_path / "kept.db").stat().st_gid, mode(tmp_path / "kept.db")) == (groups[0], 0o660)
    assert mode(tmp_path / "lost.db") == 0o600


def test_a_reader_of_a_read_only_folder_sees_what_its_owner_writes(db):
    def add(word):
        db.parent.chmod(0o755)
        with wordindex.connect(db) as index:
            index.import_lexicon([word], "test", replace=True)
        db.parent.chmod(0o555)

    def best():
        print("cats", file=reader.stdin, flush=True)
        return reader.stdout.readline().split()[0]

    db.parent.mkdir()
    add("cat")
    with start("best", "-", preexec_fn=obey_permissions) as reader:
        assert best() == "CAT"
        add("scat")
        wait_until(lambda: best() == "SCAT", 10)
        reader.stdin.close()
