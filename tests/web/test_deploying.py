"""The servers and the nginx of docs/deploying.md, run as that page writes them."""

import json
import os
import re
import shlex
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
import pytest

import wordindex

from nginx import PAGE, free_port, in_front_of
from support import COMMAND, make_lexicon, wait_until

ADMIN = {"Authorization": "Bearer admin-secret"}
QUERIES = [
    ("GET", "/api/best?rack=tac", None),
    ("GET", "/api/search?length=3", None),
    ("POST", "/api/best", {"racks": ["tac"]}),
    ("POST", "/api/judge", {"words": ["cat"]}),
]


class Server:
    """Runs the command of the page's service file."""

    def __init__(self, folder):
        self.port = free_port()
        self.log = folder / f"{self.port}.log"

    def start(self):
        line = re.search(r"ExecStart=\S+ (.*)", PAGE.replace("\\\n", ""))[1].replace("${ADDRESS}", "127.0.0.1")
        options = [*shlex.split(line), "--port", str(self.port), "--metrics-port", "0", "--workers", "1"]
        environment = os.environ | {"WORDINDEX_ADMIN_TOKEN": "admin-secret"}
        with self.log.open("w") as log:
            self._process = subprocess.Popen([*COMMAND, *options], stderr=log, env=environment)

    def is_ready(self):
        assert self._process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{self.port}/api/ready", trust_env=False, verify=False).is_success

    def stop(self):
        self._process.terminate()
        self._process.wait()


@pytest.fixture
def deployment(postgres_url, tmp_path):
    with wordindex.connect(postgres_url) as index:
        make_lexicon(index, "cat act dog")
    servers = [Server(tmp_path), Server(tmp_path)]
    for server in servers:
        server.start()
    try:
        wait_until(lambda: all(server.is_ready() for server in servers))
        with in_front_of(*(server.port for server in servers), tmp_path) as client:
            yield client, servers
    finally:
        for server in servers:
            server.stop()


@contextmanager
def querying(client, queries):
    """Send each query again and again during the block. It gives a list that grows by each one's outcome."""
    outcomes, stop = [], threading.Event()

    def repeat(method, address, body):
        while not stop.wait(0.002):
            answer = client.request(method, address, json=body)
            outcomes.append((answer.status_code, "CAT" in answer.text))

    with ThreadPoolExecutor(len(queries)) as pool:
        running = [pool.submit(repeat, *query) for query in queries]
        try:
            yield outcomes
        finally:
            stop.set()
    for each in running:
        each.result()


def test_no_query_fails_during_a_rolling_restart(deployment):
    client, servers = deployment
    with querying(client, QUERIES) as outcomes:
        wait_until(lambda: all("POST /api/judge" in server.log.read_text() for server in servers))
        for server in servers:
            server.stop()
            before = len(outcomes)
            server.start()
            wait_until(server.is_ready)
            assert len(outcomes) > before
    assert Counter(outcomes) == {(200, True): len(outcomes)}


def test_an_upload_passes_through(deployment, tmp_path):
    client, _ = deployment
    # Over nginx's usual limit of 1 MB, and sent in chunks with no declared length.
    rows = [json.dumps({"word": word, "note": "x" * 20_000}).encode() + b"\n" for word in ["emu", "gnu"] * 60]
    progress = ADMIN | {"Accept": "application/x-ndjson"}
    answer = client.put("/api/lexicons/zoo?filename=zoo.jsonl", content=iter(rows), headers=progress)
    lines = [json.loads(line) for line in answer.text.splitlines()]
    assert ("task" in lines[0], "summary" in lines[-1]) == (True, True), lines
    assert client.put("/api/lexicons/zoo2", content=b"".join(rows), headers=ADMIN).status_code == 201
    for _ in range(2):  # once from each server
        assert client.get("/api/judge?word=emu&lexicon=zoo").json()["valid"]

    # If nginx kept the body until it was whole, this one, which never comes, would get no answer.
    command = ["openssl", "s_client", "-quiet", "-connect", f"127.0.0.1:{client.base_url.port}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as sender:
        sender.stdin.write(b"PUT /api/lexicons/no?token=admin-secret HTTP/1.1\r\nHost: words.example.org\r\n")
        sender.stdin.write(b"Content-Length: 5000000\r\n\r\ncat\n")
        sender.stdin.flush()
        status_line = sender.stdout.readline()
        sender.kill()
    assert b" 401 " in status_line
    wait_until(lambda: "/api/lexicons/no" in (tmp_path / "wordindex.log").read_text())
    assert "admin-secret" not in (tmp_path / "wordindex.log").read_text()
