"""Forks, pickles, interrupts and long writes, in real processes."""

import pickle
import sqlite3
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from types import SimpleNamespace

import pytest

import wordindex

from support import TWELVE_CARDS, make_lexicon, random_words

PRELUDE = f"""
import multiprocessing, os, signal, subprocess, sys, threading, time, wordindex
from support import *
index, CARDS = wordindex.connect(), {TWELVE_CARDS!r}
"""


def program(script, *arguments):
    """The output of a program of its own, since a fork of pytest's would take pytest's threads along."""
    source = f"import sys; sys.path[:0] = {sys.path!r}\n{PRELUDE}{textwrap.dedent(script)}"
    result = subprocess.run([sys.executable, "-c", source, *arguments], capture_output=True, text=True, timeout=200)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.strip()


def test_forked_workers_get_their_own_answers_while_threads_query(index):
    make_lexicon(index, random_words(3000))
    script = """
    lexicon, racks = index.lexicon(), random_words(300, seed=1)
    def ask(rack):
        return lexicon.best(rack), lexicon.count(anagram=rack + "?")
    def keep_asking():
        while not done.is_set():
            assert ask(racks[0]) == expected[0]
    expected, done = list(map(ask, racks)), threading.Event()
    threads = [threading.Thread(target=keep_asking) for _ in range(2)]
    [thread.start() for thread in threads]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        done.set()
        print(pool.map(ask, racks) == expected, list(map(ask, racks)) == expected)
    """
    assert program(script) == "True True"


@pytest.mark.parametrize("child", ["index", "wordindex.connect()"])
def test_a_child_loses_no_write_when_its_parent_closes(file_index, child):
    make_lexicon(file_index, "cat")
    file_index.close()
    program(f"""
    index.lexicon().best("cat"), index.history()
    closed, tell_closed = os.pipe()
    if os.fork() == 0:
        os.read(closed, 1)
        own = {child}
        for number in range(10):
            own.solve(CARDS)
            if number == 4:
                run("set", "solve", CARDS)
        os._exit(0)
    index.close()
    os.write(tell_closed, b".")
    os.wait()
    """)
    assert file_index.count_deals() == 11


def test_a_child_leaves_alone_a_connection_that_was_in_use_at_the_fork(index, location):
    make_lexicon(index, "cat")
    script = """
    def fork_midway(task, done):
        if 0.5 < done < 0.7:
            worker = multiprocessing.get_context("fork").Process(target=ask)
            worker.start(), worker.join()
    def ask():
        try:
            print(index.lexicon().best("cat").word, flush=True)
        except wordindex.StorageError as error:
            print(error, flush=True)
    print(wordindex.connect(progress=fork_midway).import_lexicon(as_file("dog emu"), "pets").words)
    """
    answer, imported = program(script).splitlines()
    assert ("CAT" if location.startswith("postgres") else "forked") in answer
    assert (imported, list(index.lexicon("pets"))) == ("2", ["DOG", "EMU"])
    index.check()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_takes_a_lexicon_and_an_index_and_returns_results(index, method):
    make_lexicon(index, "cat act cats")
    script = """
    lexicon, words = index.lexicon(), ["cat", "cats", "dog"]
    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
        print(pool.map(lexicon.words, words) == list(map(lexicon.words, words)))
        deals = pool.map(index.solve, [CARDS] * 2)
        print(pool.apply(lexicon.info, ["cat"]).anagrams, sorted(deal.id for deal in deals))
        index.delete_lexicon("test")
        try:
            pool.map(lexicon.best, words)
        except wordindex.NotFoundError as error:
            print(error)
    """
    assert program(script, method).splitlines() == ["True", "['ACT'] [1, 2]", 'the lexicon "test" has been deleted']


def test_pickled_results_need_no_database(file_index, db):
    lexicon = make_lexicon(file_index, ["chocho\tdoting", "ocho", "hoco", "chochos"], "spanish")
    results = [*lexicon.words("[CH]OOS??", bingo=True), *lexicon.search()]
    expected, pickled = [result.as_dict() for result in results], pickle.dumps(results)
    file_index.close()
    db.unlink()
    copies = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert ([copy.as_dict() for copy in copies], copies) == (expected, results)
    assert [(copy.played, copy.leave) for copy in copies[:2]] == [("[CH]O[ch]OS", "?"), ("[CH]O[ch]O", "S?")]
    assert db.name.encode() not in pickled


def test_a_pickled_index_stays_read_only_and_finds_its_file_from_any_folder(file_index, db, monkeypatch):
    make_lexicon(file_index, "cat")
    monkeypatch.chdir(db.parent)
    pickled = pickle.dumps(wordindex.connect(db.name, read_only=True))
    monkeypatch.chdir(db.parents[1])
    with pickle.loads(pickled) as copy:
        assert list(copy.lexicon()) == ["CAT"]
        with pytest.raises(wordindex.StorageError, match="read-only"):
            copy.solve(TWELVE_CARDS)


def test_an_interrupted_edit_frees_the_lock_though_its_exception_is_kept(index):
    make_lexicon(index, random_words(3000))
    script = """
    from sqlalchemy import Engine, event
    lexicon, other, kept = index.lexicon(), wordindex.connect(), []
    def interrupt(*call):
        global statements_left
        if (statements_left := statements_left - 1) == 0:
            raise KeyboardInterrupt
    event.listen(Engine, "after_cursor_execute", interrupt)
    for statements in range(1, 99):
        statements_left = statements
        try:
            lexicon.add_words(random_words(3100))
            break
        except KeyboardInterrupt as interruption:
            kept.append(interruption)
        with other.time_limit(10):
            other.solve(CARDS)
    print(len(kept))
    """
    assert int(program(script)) == index.count_deals() > 15
    assert len(index.lexicon()) == len(random_words(3100))
    index.check()


def test_no_interrupt_leaves_a_connection_borrowed(file_index):
    make_lexicon(file_index, random_words(300))
    script = """
    import logging, random
    logging.disable()  # SQLAlchemy logs an interrupt that lands in its clean-up
    sys.unraisablehook = lambda unraisable: None
    lexicon, rng, kept = index.lexicon(), random.Random(0), []
    works = [lambda: lexicon.best("cats"), lambda: lexicon.add_words("zz") or lexicon.remove_words("zz")]
    [work() for work in works * 2]
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for attempt in range(400):
        try:
            signal.setitimer(signal.ITIMER_REAL, rng.uniform(0.001, 0.01))
            while signal.getitimer(signal.ITIMER_REAL)[0]:
                works[attempt % 2]()
            time.sleep(0.001)
        except KeyboardInterrupt as interruption:
            kept.append(interruption)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(len(kept) > 300, pool.apply(index.solve, [CARDS]).id)
    """
    assert program(script) == "True 1"
    file_index.check()


def test_a_large_edit_does_its_arithmetic_before_it_takes_the_lock(index):
    lexicon, deals = make_lexicon(index, "z"), []
    unseen = {"_values", "entries_of_arrays", "blocks_of_arrays"}  # each runs only once its rows are read

    def write_now_and_then(frame, kind, argument):
        if frame.f_code.co_name in unseen:
            unseen.remove(frame.f_code.co_name)
            with index.time_limit(10):
                deals.append(index.solve(TWELVE_CARDS))

    words = random_words(5000)
    sys.setprofile(write_now_and_then)
    try:
        assert lexicon.add_words(words) == len(words)
    finally:
        sys.setprofile(None)
    assert index.count_deals() == len(deals) == 3


def test_deals_are_stored_throughout_an_edit_of_the_largest_size(file_index):
    make_lexicon(file_index, "cat")
    script = """
    import random
    rng = random.Random(0)
    words = list({"".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(201_000)})[:200_000]
    print(index.lexicon().add_words(words))
    """
    with ThreadPoolExecutor(1) as thread:
        edit = thread.submit(program, script)
        while not wait([edit], timeout=0.2).done:
            file_index.solve(TWELVE_CARDS)  # fails if it has to wait too long
    assert edit.result() == "200000"


def test_edits_from_several_threads_all_count(index):
    lexicon, words = make_lexicon(index, "z"), random_words(200)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(lexicon.add_words, [words[start::20] for start in range(20)])) == len(words)
    assert len(lexicon) == len(words) + 1
    index.check()


def test_a_paused_export_holds_no_snapshot(file_index, db):
    for _ in range(3):
        file_index.solve(TWELVE_CARDS)
    lines = []

    def write(line):
        lines.extend(line.splitlines())
        file_index.solve(TWELVE_CARDS)
        with closing(sqlite3.connect(db, timeout=0)) as other:
            assert other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)

    assert file_index.export_history(SimpleNamespace(write=write)) == len(lines) == 3


def test_a_temporary_file_that_cannot_grow_is_a_storage_error(file_index):
    script = """
    import io, resource
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    for size in (9 * 2**20, 9 * 2**20 + 100):  # met in a write, and in the flush after one
        resource.setrlimit(resource.RLIMIT_FSIZE, (size - 1, resource.RLIM_INFINITY))
        try:
            index.import_lexicon(io.BytesIO(b"cat\\n" * (size // 4)))
        except wordindex.StorageError as error:
            print(error)
    """
    assert ["temporary file" in line for line in program(script).splitlines()] == [True, True]
