"""The words in memory: which queries use them, what they hold, and that they never outlive a change."""

import gc
import io
import multiprocessing
import os
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wordindex
from wordindex._lexicons import array_parts, arrays
from wordindex._racks import array_racks, long_racks, short_racks, signature_table

from support import make_lexicon, random_words, run, sql_client

RACK = "CATSCAB?"


def seen(lexicon):
    """The words of a list, a long rack's best play, and a batch's: all from the arrays."""
    words = {play.word for play in lexicon.words(RACK)}
    return words, lexicon.best(RACK).word, lexicon.best_many(["CATSB"] * 3)[0].word


def lengths_kept(lexicon):
    kept = arrays._kept.get(arrays._key(lexicon._handle.latest()))
    return kept.read if kept else set()


def revisions_kept(index):
    return sum(key[0] == id(index._database) for key in arrays._kept)


@pytest.mark.parametrize(
    ("ask", "without_arrays", "with_arrays"),
    [
        (lambda lexicon: lexicon.best("RETAINS"), short_racks, short_racks),
        (lambda lexicon: lexicon.best("RETAI??"), short_racks, short_racks),
        (lambda lexicon: lexicon.best("RE?????"), long_racks, long_racks),
        (lambda lexicon: lexicon.best("RETAINS", fit="*A*"), long_racks, long_racks),
        (lambda lexicon: lexicon.best("RETAINSE"), long_racks, array_racks),
        (lambda lexicon: lexicon.best("?" * 64), long_racks, array_racks),
        (lambda lexicon: lexicon.words("RETAINS"), short_racks, signature_table),
        (lambda lexicon: lexicon.words("RETAIN?"), short_racks, array_racks),
        (lambda lexicon: lexicon.words("RETAIN?", fit="*A*"), long_racks, array_racks),
        (lambda lexicon: lexicon.words("RETAI??"), array_racks, array_racks),
        (lambda lexicon: lexicon.words("RETAINSE", limit=2), array_racks, array_racks),
        (lambda lexicon: lexicon.best_many(["RETAIN?"] * 199), short_racks, signature_table),
        (lambda lexicon: lexicon.best_many(["RETAIN?"] * 200), signature_table, signature_table),
        (lambda lexicon: lexicon.best_many(["RETAINSE"] * 2), long_racks, array_racks),
    ],
)
def test_the_rule_that_chooses_the_way(file_index, monkeypatch, ask, without_arrays, with_arrays):
    lexicon, ways = make_lexicon(file_index, "retains at"), set()
    for way in (short_racks, long_racks, array_racks, signature_table):
        for name in {"best", "plays", "best_of_each"} & set(vars(way)):
            real = getattr(way, name)
            monkeypatch.setattr(way, name, lambda *given, way=way, real=real: ways.add(way) or real(*given))
    first = ask(lexicon)
    assert ways == {without_arrays}
    assert bool(lengths_kept(lexicon)) == (without_arrays in (array_racks, signature_table))
    lexicon.words("???")
    ways.clear()
    assert (ask(lexicon), ways) == (first, {with_arrays})


@pytest.mark.parametrize("cap", ["0", "1"])
def test_parts_have_the_words_of_their_lengths(index, monkeypatch, cap):
    monkeypatch.setenv("WORDINDEX_MEMORY_MB", cap)
    lexicon = make_lexicon(index, [*random_words(300), "z" * 64])
    listed, snapshot = list(lexicon), lexicon._handle.latest()
    for shortest, longest in [(4, 4), (3, 6), (20, 30), (5, 2), (1, 64)]:
        parts = list(arrays.arrays_of(snapshot, shortest, longest))
        found = [pair for p in parts for pair in zip(p.positions, p.words(np.arange(len(p.slots))), strict=True)]
        assert [word for _, word in sorted(found)] == [word for word in listed if shortest <= len(word) <= longest]
        rows = [bytes(row).decode() for p in parts for one in p.by_length() for row in one.codes(one.longest)]
        assert rows == [word for _, word in found] == sorted(rows, key=len)


def test_only_the_lengths_asked_for_are_read_and_they_go_with_their_index(db):
    with wordindex.connect(db) as index:
        lexicon = make_lexicon(index, "at cat cats scabs")
        lexicon.words(RACK, length=(3, 4))
        assert lengths_kept(lexicon) == {3, 4}
        key = arrays._key(lexicon._handle.latest())
    del index, lexicon
    gc.collect()
    assert key not in arrays._kept


def test_the_cap_drops_the_least_recently_used(file_index, monkeypatch):
    monkeypatch.setattr(arrays, "_cap", lambda: 100)
    first, second, third = (make_lexicon(file_index, "cat cab", name=name) for name in "abc")  # 40 bytes each
    large = make_lexicon(file_index, "cat cab cats cabs scab scat scabs", name="large")
    for lexicon in (first, second, first, third):
        assert len(lexicon.words(RACK)) == 2
    assert len(large.words(RACK)) == 7
    assert [bool(lengths_kept(each)) for each in (first, second, third, large)] == [True, False, True, False]


def test_a_cap_that_is_no_number_is_refused(file_index, monkeypatch):
    monkeypatch.setenv("WORDINDEX_MEMORY_MB", "1GB")
    with pytest.raises(wordindex.InputError, match=r'WORDINDEX_MEMORY_MB must be a whole number.*"1GB"'):
        make_lexicon(file_index, "cat").words(RACK)


def test_the_next_query_sees_what_another_process_did(index, tmp_path):
    lexicon = make_lexicon(index, "cat")
    assert seen(lexicon) == ({"CAT"}, "CAT", "CAT")
    (tmp_path / "new.txt").write_text("scab\n")
    for command, expected in [
        (["lexicon", "add-words", "test", "cab"], ({"CAT", "CAB"}, "CAB", "CAB")),
        (["import", tmp_path / "new.txt", "--name", "test", "--replace", "--force"], ({"SCAB"}, "SCAB", "SCAB")),
    ]:
        assert run(*command).returncode == 0
        assert lexicon.best(RACK).word == expected[1]
        assert seen(lexicon) == expected
        assert revisions_kept(index) == 1


def test_the_next_query_sees_a_restore(file_index, tmp_path):
    with wordindex.connect(tmp_path / "other.db") as other:
        make_lexicon(other, "cab")
    lexicon = make_lexicon(file_index, "cat")
    seen(lexicon)
    assert run("db", "restore", tmp_path / "other.db").returncode == 0
    assert (seen(lexicon), revisions_kept(file_index)) == (({"CAB"}, "CAB", "CAB"), 1)


def test_the_next_query_sees_other_words_under_the_same_id(postgres_url):
    """As after pg_restore."""
    with wordindex.connect(postgres_url) as index:
        lexicon = make_lexicon(index, "cat")
        seen(lexicon)
        with sql_client(postgres_url) as client:
            client.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        with wordindex.connect(postgres_url) as other:
            make_lexicon(other, "cab")
        assert seen(index.lexicon()) == seen(lexicon) == ({"CAB"}, "CAB", "CAB")


@pytest.mark.parametrize("is_reused", [False, True], ids=["as a server does", "with one Lexicon"])
def test_a_restore_by_sqlite_itself_and_then_an_edit(file_index, db, tmp_path, is_reused):
    lexicon = make_lexicon(file_index, "cat")
    file_index.backup(tmp_path / "backup.db")
    lexicon.add_words(["cab"])
    assert seen(lexicon)[0] == {"CAT", "CAB"}
    with sql_client(tmp_path / "backup.db") as backup, sql_client(db) as live:
        backup.backup(live)
    assert run("lexicon", "add-words", "test", "scab").returncode == 0
    lexicon = lexicon if is_reused else file_index.lexicon()
    assert [info.word for info in lexicon.search()] == list(filter(lexicon.judge, ["CAB", "CAT", "SCAB"]))
    assert seen(lexicon) == ({"CAT", "SCAB"}, "SCAB", "SCAB")


@pytest.mark.parametrize(
    ("ask", "most_runs"),
    [
        (lambda lexicon: [info.word for info in lexicon.search(definition="pet", not_in_lexicon="other")], 1),
        (lambda lexicon: [phrase.words[0] for phrase in lexicon.anagrams("actactact")], 1),
        (lambda lexicon: [play.word for play in lexicon.best_many(["act"] * 4000)[:1]], 1),
        (lambda lexicon: [play.word for play in lexicon.words("actzzzz???")], 2),
    ],
    ids=["search", "anagrams", "batch", "short query"],
)
def test_a_query_ends_though_the_lexicon_changes_at_its_every_step(index, monkeypatch, ask, most_runs):
    make_lexicon(index, "dog", name="other")
    index.import_lexicon(io.BytesIO(b"word,definition\ncat,a pet\n"), "test")
    lexicon, real, revisions = index.lexicon("test"), array_parts.count_words, []
    unplayable = (f"wwwwwwwwwwww{letter}" for letter in "abcdefghij")

    def edit_first(database, lexicon_id, revision):
        revisions.append((lexicon_id, revision))
        with ThreadPoolExecutor(1) as editor:
            editor.submit(index.lexicon("test").add_words, [next(unplayable)]).result()
        return real(database, lexicon_id, revision)

    monkeypatch.setattr(array_parts, "count_words", edit_first)
    assert ask(lexicon) == ["CAT"]
    assert 1 <= sum(lexicon_id == 2 for lexicon_id, _ in set(revisions)) <= most_runs


def test_missing_blocks_are_damage_which_a_repair_mends(index, location):
    lexicon = make_lexicon(index, "cat scab")
    with sql_client(location) as client:
        client.execute("DELETE FROM blocks WHERE length = 4")
    with pytest.raises(wordindex.StorageError, match=r"Index\.repair"):
        lexicon.words(RACK)
    assert run("db", "repair").returncode == 0
    assert seen(lexicon) == ({"CAT", "SCAB"}, "SCAB", "SCAB")


@pytest.mark.parametrize("step", ["count_words", "read_blocks"])
def test_an_edit_during_loading_leaves_no_mixed_revision(index, monkeypatch, step):
    lexicon, real = make_lexicon(index, "cat scab"), getattr(array_parts, step)

    def edit_first(*arguments):
        monkeypatch.setattr(array_parts, step, real)
        index.lexicon().add_words(["cab"])
        return real(*arguments)

    monkeypatch.setattr(array_parts, step, edit_first)
    assert (seen(lexicon)[0], revisions_kept(index)) == ({"CAT", "CAB", "SCAB"}, 1)


def test_threads_see_whole_revisions_and_never_an_earlier_one(index):
    lexicon, pairs = make_lexicon(index, "cat"), [(f"CA{tile}", f"SCAT{tile}") for tile in "DEFGHIJK"]
    added, is_done = [], threading.Event()

    def read():
        while not is_done.is_set():
            least = len(added)
            words = {play.word for play in lexicon.words(RACK)} - {"CAT"}
            assert len(words) >= 2 * least
            assert words == {word for pair in pairs[: len(words) // 2] for word in pair}

    with ThreadPoolExecutor(3) as pool:
        readers = [pool.submit(read) for _ in range(3)]
        try:
            for pair in pairs:
                lexicon.add_words(pair)
                added.append(pair)
        finally:
            is_done.set()
    assert [reader.result() for reader in readers] == [None] * 3


@pytest.mark.skipif(not hasattr(os, "fork"), reason="tests that fork")
def test_a_child_forked_during_loading_loads_for_itself_and_sees_edits(index, monkeypatch):
    lexicon, real = make_lexicon(index, "cat"), array_parts.read_blocks
    is_loading, may_go_on = threading.Event(), threading.Event()

    def pause(*arguments):
        monkeypatch.setattr(array_parts, "read_blocks", real)
        is_loading.set()
        may_go_on.wait(60)
        return real(*arguments)

    def child():
        assert seen(lexicon)[0] == {"CAT"}
        index.lexicon().add_words(["cab"])
        assert seen(lexicon)[0] == {"CAT", "CAB"}

    monkeypatch.setattr(array_parts, "read_blocks", pause)
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(seen, lexicon)
        is_loading.wait(60)
        process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
        process.start()
        process.join(60)
        may_go_on.set()
    assert (process.exitcode, loading.result()[0]) == (0, {"CAT", "CAB"})


def test_a_block_may_hold_its_words_in_any_order(file_index, db):
    """The migrations that make blocks leave them in the order of an index."""
    file_index.import_lexicon(io.BytesIO(b"word,weight\ntea,3\neat,\nate,1\n"), "test")
    with sql_client(db) as client:
        [stored] = client.execute("SELECT slots, positions, codes FROM blocks")
        backwards = [np.frombuffer(array, f"V{len(array) // 3}")[::-1].tobytes() for array in stored]
        client.execute("UPDATE blocks SET slots = ?, positions = ?, codes = ?", backwards)
    file_index.check()
    lexicon = file_index.lexicon()
    assert [info.word for info in lexicon.search(weight="2-")] == lexicon.complete("", limit=1) == ["TEA"]
    assert {play.word for play in lexicon.best_many(["aet"] * 300)} == {"TEA"}


@pytest.mark.parametrize(("cap", "way"), [("160", "ListedPlay"), ("0", "_PlainPlay")])
def test_a_program_that_keeps_asking_for_lists_gets_the_table_if_it_fits(file_index, monkeypatch, cap, way):
    monkeypatch.setenv("WORDINDEX_MEMORY_MB", cap)
    lexicon = make_lexicon(file_index, "retains at")
    lists = [lexicon.words("RETAINS") for _ in range(102)]
    assert [type(lists[at][0]).__name__ for at in (0, -1)] == ["_PlainPlay", way]
    assert lists[0] == lists[-1] == pickle.loads(pickle.dumps(lists[-1]))
    assert (repr(lists[0]), set(lists[0]), dict(lists[0][0])) == (repr(lists[-1]), set(lists[-1]), dict(lists[-1][0]))


def test_words_take_the_room_of_indexes(file_index, monkeypatch):
    lexicon = make_lexicon(file_index, "retains at uncharacteristically")
    lexicon.best_many(["RETAINS"] * 200)
    used = sum(arrays._kept[arrays._key(lexicon._handle.latest())].sizes.values())
    monkeypatch.setattr(arrays, "_cap", lambda: used)
    assert [play.word for play in lexicon.words("?" * 20)] == ["RETAINS", "AT", "UNCHARACTERISTICALLY"]
    assert lengths_kept(lexicon) == {2, 7, 20}
