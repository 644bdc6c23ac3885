"""Behind PgBouncer in transaction mode, each transaction may get another server connection, shared with strangers."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

import wordindex

from pgbouncer import on_each_server, pooling
from support import TWELVE_CARDS, make_lexicon, random_words, start

WORDS = "cat act cats dog retains nastier bananas"
HANG_SECONDS = 45
SESSION_STATE = """
    SELECT current_setting('statement_timeout'), current_setting('lock_timeout'), current_setting('jit'),
        (SELECT count(*) FROM pg_class WHERE relpersistence = 't'),
        (SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
            WHERE locktype = 'advisory' AND datname = current_database())"""


@pytest.fixture
def pooled(postgres_url, tmp_path, monkeypatch, size):
    """A URL through the pool, which commands use."""
    with pooling(postgres_url, size, tmp_path) as url:
        monkeypatch.setenv("WORDINDEX_DB", url)
        yield url


@pytest.fixture
def _words(postgres_url):
    """Imported directly, so that a fault in importing fails only the tests of that."""
    with wordindex.connect(postgres_url) as index:
        make_lexicon(index, WORDS)


@pytest.fixture
def assert_nothing_left(postgres_url, pooled, size):
    with psycopg.connect(postgres_url) as direct:
        untouched = direct.execute(SESSION_STATE).fetchone()

    def check():
        assert on_each_server(pooled, size, SESSION_STATE) == [untouched] * size

    return check


def at_once(*commands):
    """Each command's status and messages. One that waits for a connection that it holds itself fails the test."""
    with ExitStack() as stack:
        processes = [stack.enter_context(start(*command, stdout=subprocess.DEVNULL)) for command in commands]
        for process in processes:
            stack.callback(process.kill)
        messages = [process.communicate(timeout=HANG_SECONDS)[1] for process in processes]
        return [(process.returncode, message) for process, message in zip(processes, messages, strict=True)]


def succeed_at_once(*commands):
    assert [message for status, message in at_once(*commands) if status] == []


def in_threads(task, count=4):
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(task, range(count)))


def write_list(path, words):
    path.write_text("\n".join(words))
    return path


@pytest.mark.parametrize("size", [1, 2])
def test_several_processes_create_the_schema(assert_nothing_left):
    succeed_at_once(*[["db", "upgrade"]] * 3)
    succeed_at_once(["db", "check"])
    assert_nothing_left()


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.usefixtures("_words")
def test_repeated_queries(pooled, assert_nothing_left):
    """Far more often than psycopg runs a statement before preparing it."""

    def ask(_):
        for _ in range(50):
            assert lexicon.best("tca").word == "CAT"
            assert [play.word for play in lexicon.words("aaannbs?")] == ["BANANAS"]
            assert lexicon.judge("dog")
            assert [info.word for info in lexicon.search(anagram="aeinrs?")] == ["NASTIER", "RETAINS"]
        info = lexicon.info("cat")
        return info.back_hooks, info.probability_rank

    with wordindex.connect(pooled) as index:
        lexicon = index.lexicon()
        assert in_threads(ask) == [(["S"], 2)] * 4
    assert_nothing_left()


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.usefixtures("_words")
def test_searches_that_store_ranks(assert_nothing_left):
    succeed_at_once(["search", "--probability", 1], ["search", "--length", 7, "--sort", "probability"])
    assert_nothing_left()


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.usefixtures("_words")
def test_edits_and_deals(pooled, assert_nothing_left):
    def write(thread):
        for letter in "abcdefgh":
            word = "z" + "wxyz"[thread] + letter
            assert (lexicon.add_words([word, word + "s"]), lexicon.remove_words([word + "s"])) == (2, 1)
            index.solve(TWELVE_CARDS, label=word)

    succeed_at_once(["lexicon", "add-words", "test", "owl"], ["set", "solve", *TWELVE_CARDS.split()])
    with wordindex.connect(pooled) as index:
        lexicon = index.lexicon()
        in_threads(write)
        index.delete_deal(1)
        assert (lexicon.count(pattern="Z*"), lexicon.judge("owl"), len(index.history(None))) == (32, True, 32)
        index.check()
    assert_nothing_left()


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.usefixtures("_words")
def test_a_time_limit_holds_for_its_own_queries_only(postgres_url, pooled, assert_nothing_left):
    with wordindex.connect(pooled) as index:
        lexicon = index.lexicon()
        for query in (lambda: lexicon.judge("cat"), lambda: lexicon.count(pattern="D*")):
            # The server ends the blocking session, should the limit fail to end the query.
            with psycopg.connect(postgres_url, options="-c idle_in_transaction_session_timeout=10s") as blocker:
                blocker.execute("LOCK TABLE words, blocks")
                with pytest.raises(wordindex.TimeLimitError), index.time_limit(0.2):
                    query()
            with index.time_limit(HANG_SECONDS):
                assert query() == 1
            assert_nothing_left()


@pytest.mark.parametrize("size", [2])
@pytest.mark.usefixtures("_words")
def test_imports(pooled, assert_nothing_left, tmp_path):
    many = random_words(3000)
    first, second = write_list(tmp_path / "a.txt", many * 2), write_list(tmp_path / "b.txt", ["owl", "emu"])
    succeed_at_once(["import", first], ["import", first], ["set", "solve", *TWELVE_CARDS.split()])
    succeed_at_once(["import", second])  # imports of two lists at once would need four sessions
    succeed_at_once(["import", second, "--name", "test", "--replace"], ["lexicon", "delete", "b"])
    with wordindex.connect(pooled) as index:
        assert [(info.name, info.words) for info in index.lexicons()] == [("a", len(many)), ("test", 2)]
        assert index.lexicon("test").best("lwo").word == "OWL"
        index.check()
    assert_nothing_left()


@pytest.mark.parametrize("size", [1])
@pytest.mark.usefixtures("_words")
def test_an_import_with_one_connection_works_or_asks_for_a_direct_one(postgres_url, assert_nothing_left, tmp_path):
    [(status, message)] = at_once(["import", write_list(tmp_path / "b.txt", ["owl"]), "--name", "test", "--replace"])
    assert status == 0 or (status == 3 and "direct connection" in message), message
    with wordindex.connect(postgres_url) as index:
        assert list(index.lexicon()) == (WORDS.upper().split() if status else ["OWL"])
        index.check()
    assert_nothing_left()
