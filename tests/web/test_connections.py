"""Clients that send too much, too little or nothing, or that go away."""

import json
import os
import resource
import socket
import sqlite3
from contextlib import ExitStack, closing, suppress

import psycopg
import pytest

import wordindex

from support import TWELVE_CARDS, make_lexicon, random_words, server_process, serving, wait_until

DEAL = json.dumps({"cards": TWELVE_CARDS.split()}).encode()


@pytest.fixture(autouse=True)
def _lexicon(file_index):
    make_lexicon(file_index, "cat")


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def post(*headers):
    return head("POST /api/deals", "Content-Type: application/json", *headers)


def sent(client, data=b""):
    connection = socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30)
    connection.sendall(data)
    return connection


def until_closed(connection):
    with connection, connection.makefile("rb") as answer:
        return answer.read()


def test_a_post_that_is_cut_off_stores_nothing(file_index):
    cut_off = [
        post(f"Content-Length: {len(DEAL) + 1}") + DEAL,
        post("Transfer-Encoding: chunked") + b"%x\r\n%b\r\n" % (len(DEAL), DEAL),
    ]
    with serving() as client:
        for request in cut_off * 10:
            connection = sent(client, request)
            client.get("/api/health")  # by now the server has read what there is
            connection.shutdown(socket.SHUT_WR)
            assert b" 201 " not in until_closed(connection)
        assert client.post("/api/deals", json=json.loads(DEAL)).status_code == 201
    assert len(file_index.history()) == 1


def test_a_post_that_offers_http2_keeps_its_body():
    offer = "Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA"
    with serving() as client, sent(client, post(*offer, f"Content-Length: {len(DEAL)}") + DEAL) as connection:
        assert connection.recv(12) == b"HTTP/1.1 201"


def test_a_huge_head_is_refused_and_a_long_query_is_explained():
    with serving() as client:
        with sent(client) as connection:
            with suppress(ConnectionError):  # the server stops reading
                connection.sendall(head("GET /api/health", "Cookie: " + "a" * 40_000_000))
            assert connection.recv(12) == b"HTTP/1.1 431"
        response = client.get("/api/best?rack=" + "a" * 65_000)
        assert (response.status_code, "16,384" in response.json()["detail"]) == (414, True)


def test_an_unescaped_letter_is_refused_and_not_misread():
    with serving() as client, sent(client, head("GET /api/judge?word=año")) as connection:
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_silent_clients_are_dropped_and_leave_the_database_its_descriptors():
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    with server_process(preexec_fn=few_descriptors) as (_, client), ExitStack() as crowd:
        silent = [sent(client, start) for start in (b"", b"GET /api/hea", head("GET /api/health"))]
        stalled = sent(client, post("Content-Length: 100") + b"{")
        for _ in range(150):
            crowd.enter_context(sent(client))
        assert client.get("/api/search?pattern=C*").status_code == 200  # its first use of the database
        assert [until_closed(connection)[:12] for connection in silent] == [b"", b"", b"HTTP/1.1 200"]
        assert until_closed(stalled).startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize("unlimited", [2**63 - 1, -1], ids=["as macOS says it", "as POSIX says it"])
def test_it_serves_several_clients_where_open_files_are_unlimited(unlimited, tmp_path):
    # Linux never lifts this limit, so the server's Python is made to report what another system would.
    (tmp_path / "sitecustomize.py").write_text(
        "import os\nsysconf = os.sysconf\n"
        f"os.sysconf = lambda name: {unlimited} if name == 'SC_OPEN_MAX' else sysconf(name)\n"
    )
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with serving(PYTHONPATH=path) as client, sent(client, head("GET /api/best?rack=cat")) as second:
        second.settimeout(4)  # a server with room for one client answers only once it has dropped the first
        assert second.recv(12) == b"HTTP/1.1 200"


def test_the_queued_racks_of_clients_that_have_gone_are_dropped(file_index):
    make_lexicon(file_index, random_words(60_000))
    with serving("--time-limit", 5) as client:
        with ExitStack() as crowd:
            for _ in range(400):
                crowd.enter_context(sent(client, head("GET /api/words?rack=" + "?" * 20)))
            client.get("/api/health")
        assert client.get("/api/best?rack=retainsx").status_code == 200


def test_the_running_query_of_a_client_that_has_gone_is_stopped(postgres_url):
    with wordindex.connect(postgres_url) as index:
        make_lexicon(index, "cat")
    with serving("--time-limit", 600) as client, psycopg.connect(postgres_url) as holder:
        holder.execute("LOCK TABLE words")
        waiters = "SELECT count(*) FROM pg_locks WHERE relation = 'words'::regclass AND NOT granted"
        with sent(client, head("GET /api/search?length=3")):
            wait_until(lambda: holder.execute(waiters).fetchone() == (1,))
        wait_until(lambda: holder.execute(waiters).fetchone() == (0,))


# A request that is dropped from a queue ends in an error, which its client is not there to see. This notes each one.
NOTE_DROPS = """
from wordindex._errors import Error, TimeLimitError

def note(error, *parts):
    Error.__init__(error, *parts)
    with open(__file__ + ".notes", "a") as notes:
        notes.write(".")

TimeLimitError.__init__ = note
"""


def test_the_queued_writes_of_clients_that_have_gone_are_dropped(file_index, db, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(NOTE_DROPS)
    (drops := tmp_path / "sitecustomize.py.notes").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with serving("--time-limit", 60) as client, closing(sqlite3.connect(db)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        crowd = [sent(client, post(f"Content-Length: {len(DEAL)}") + DEAL) for _ in range(20)]
        for _ in range(20):
            client.get("/api/deals")
        for connection in crowd:
            connection.shutdown(socket.SHUT_WR)
            assert until_closed(connection) == b""
        wait_until(lambda: len(drops.read_text()) == 18)
        writer.rollback()
        assert client.post("/api/deals", json=json.loads(DEAL)).status_code == 201
        wait_until(lambda: len(file_index.history()) >= 3)  # a stop would not wait for a client that has gone
    assert len(file_index.history()) == 3  # two had their threads already
