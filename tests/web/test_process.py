"""How the server starts, logs and stops."""

import os
import re
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from support import make_lexicon, run, server_process, start

STALLED = b"POST /api/deals HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{"


@pytest.fixture(autouse=True)
def _lexicon(file_index):
    make_lexicon(file_index, "cat")


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.kill, signal.SIGTERM, 0),
        (os.killpg, signal.SIGINT, 0),  # as Ctrl-C does
        (os.kill, signal.SIGHUP, -signal.SIGHUP),
        (os.kill, signal.SIGKILL, -signal.SIGKILL),
    ],
    ids=["terminate", "interrupt", "hang up", "kill"],
)
def test_a_signal_ends_every_worker_despite_a_stalled_client(send, number, status):
    def as_in_a_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup it is ignored

    with server_process("--workers", 2, process_group=0, preexec_fn=as_in_a_terminal) as (process, client):
        address = "127.0.0.1", client.base_url.port
        with socket.create_connection(address) as stalled:
            stalled.sendall(STALLED)
            client.get("/api/health")
            send(process.pid, number)
            output = process.communicate(timeout=9)  # a worker that lived on would keep the pipes open
        assert (process.returncode, output) == (status, ("", ""))
    with server_process("--port", address[1]) as (_, client):
        assert client.get("/api/best?rack=cat").json()["word"] == "CAT"


def test_a_port_is_taken_from_the_moment_that_it_is_announced():
    with start("serve", "--port", 0) as first:
        try:
            port = re.search(r":(\d+)/", first.stderr.readline())[1]
            first.send_signal(signal.SIGSTOP)  # before its worker listens
            second = run("serve", "--port", port)
        finally:
            first.kill()
    assert (second.returncode, "in use" in second.stderr) == (2, True)


def test_a_second_server_does_not_share_the_port():
    with server_process() as (_, client):
        second = run("serve", "--port", client.base_url.port)
    assert (second.returncode, "in use" in second.stderr) == (2, True)


def test_only_the_log_names_a_failed_database(db):
    with server_process() as (process, client), closing(sqlite3.connect(db)) as other:
        other.execute("DROP TABLE deals")
        response = client.get("/api/deals")
        assert (response.status_code, db.name in response.text) == (503, False)
        assert re.match(f"ERROR: .*{db.name}", process.stderr.readline())
