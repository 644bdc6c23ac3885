"""Release 757660d knew no blocks, so what it wrote to a later schema lacks them."""

import shutil
from contextlib import closing

import pytest

import wordindex
from wordindex._storage.location import locate
from wordindex._storage.migrations import upgrade

from support import run, sql_client


@pytest.mark.parametrize("release", ["757660d"], indirect=True)
def test_they_are_made_by_the_upgrade(pinned):
    with closing(locate(pinned)) as database:
        upgrade(database, "0006")
    with sql_client(pinned) as client:
        client.execute("DELETE FROM blocks WHERE length = 3 OR lexicon_id = 2")
        client.execute("UPDATE lexicons SET is_edited = true WHERE id <> 2")
    with wordindex.connect(pinned) as index:
        assert index.lexicon("edited").best_many(["act"] * 4000)[0].word == "CAT"
        assert index.lexicon("spanish").best_many(["[ch]u[rr]o"] * 4000)[0].word == "CHURRO"
        index.check()


@pytest.mark.parametrize("release", ["2c74d59"], indirect=True)
def test_such_a_backup_is_restored(release, db, tmp_path):
    backup = tmp_path / "backup.db"
    shutil.copyfile(release / "sqlite.db", backup)
    with sql_client(backup) as client:
        client.execute("DELETE FROM blocks")
    assert run("db", "restore", backup).returncode == 0
    assert run("db", "check").returncode == 0
