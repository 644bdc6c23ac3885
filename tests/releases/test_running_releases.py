"""A program of an earlier release that still has the database open when today's code upgrades it."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

import wordindex
from wordindex._storage.location import locate
from wordindex._storage.migrations import upgrade

from support import TWELVE_CARDS, run, sql_client

# Evaluates each line that it is sent. `pause` lets the test act in the middle of an import.
PROGRAM = """
import io, sys, wordindex

def pause(task, done):
    if pauses and done > 0.5:
        print(pauses.pop(), flush=True)
        input()

def listing(text):
    return io.BytesIO("\\n".join(text.split()).encode())

pauses = []
index = wordindex.connect(sys.argv[1], progress=pause)
index.import_lexicon(listing("cat act dog planets"), "pets")
pets = index.lexicon("pets")
for line in sys.stdin:
    try:
        print(repr(eval(line)), flush=True)
    except wordindex.StorageError as error:
        print("refused:", error, flush=True)
"""
REFUSAL = "a newer wordindex has upgraded this database"
RACKS = ["tac", "dogs", "planets", "za"] * 1000  # enough to be answered from the blocks


@pytest.fixture
def running(released_code, location, tmp_path):
    @contextmanager
    def start(commit):
        settings = os.environ | {"PYTHONPATH": str(released_code(commit))}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": tmp_path}
        with subprocess.Popen([sys.executable, "-c", PROGRAM, location], env=settings, **pipes) as process:

            def ask(line):
                print(line, file=process.stdin, flush=True)
                return process.stdout.readline().strip()

            assert ask("len(pets)") == "4"
            yield ask

    return start


def best_words(lexicon):
    return [play and play.word for play in lexicon.best_many(RACKS)][:4]


def test_it_keeps_answering_but_cannot_change_lexicons(release, running, location):
    with running(release.name) as ask, wordindex.connect(location) as index:
        for change in [
            "pets.remove_words(['cat'])",
            "pets.add_words(['za'])",
            "index.import_lexicon(listing('za'), 'other')",
            "index.import_lexicon(listing('za'), 'pets', replace=True)",
            "index.delete_lexicon('pets')",
        ]:
            assert REFUSAL in ask(change), change
        assert best_words(index.lexicon("pets")) == ["CAT", "DOG", "PLANETS", None]
        assert index.lexicon("pets").add_words(["za"]) == 1
        assert ask("pets.best('za').word, pets.info('dog').probability_rank > 0") == "('ZA', True)"
        assert ask(f"index.solve({TWELVE_CARDS!r}).id") == "1"
        assert [info.name for info in index.lexicons()] == ["pets"]
        index.check()


@pytest.mark.parametrize("location", ["db"], indirect=True)  # on PostgreSQL the upgrade would wait for it
def test_an_import_that_was_under_way_is_not_published(release, running, location):
    with running(release.name) as ask:
        assert ask("pauses.append('paused') or index.import_lexicon(listing('za'), 'late').words") == "paused"
        with wordindex.connect(location) as index:
            assert REFUSAL in ask("")
            assert [info.name for info in index.lexicons()] == ["pets"]
            index.import_lexicon(["qi"], "next")
            index.check()


def test_what_the_first_release_left_stale_is_mended_by_the_upgrade(running, location):
    with running("757660d") as ask:
        with closing(locate(location)) as database:
            upgrade(database, "0006")
        assert ask("pets.remove_words(['cat']), pets.add_words(['za'])") == "(1, 1)"
        assert ask("index.import_lexicon(listing('churro'), 'late', 'spanish').words") == "1"
    with wordindex.connect(location) as index:
        assert best_words(index.lexicon("pets")) == ["ACT", "DOG", "PLANETS", "ZA"]
        assert index.lexicon("late").best_many(["[ch]u[rr]o"] * 4000)[0].word == "CHURRO"
        index.check()


@pytest.mark.parametrize("release", ["2c74d59"], indirect=True)
def test_a_backup_with_stale_blocks_is_restored(release, db, tmp_path):
    backup = tmp_path / "backup.db"
    shutil.copyfile(release / "sqlite.db", backup)
    with sql_client(backup) as client:
        client.execute("DELETE FROM blocks")
    assert run("db", "restore", backup).returncode == 0
    assert run("db", "check").returncode == 0


def test_this_release_is_refused_in_its_turn(index, location):
    index.import_lexicon(["cat"], "pets")
    with sql_client(location) as client:
        client.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(wordindex.StorageError, match=f"failed: nothing changed: {REFUSAL}"):
        index.lexicon("pets").add_words(["za"])
    assert list(index.lexicon("pets")) == ["CAT"]
