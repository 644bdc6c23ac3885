"""What an operator sees: readiness, the access log and metrics."""

import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import httpx

from support import make_lexicon, run, server_process, serving, sql_client, wait_until


def test_ready_needs_the_default_lexicon(index):
    make_lexicon(index, "cat")
    with serving("--lexicon", "test") as client:
        assert client.get("/api/ready").json() == {"status": "ok"}
        make_lexicon(index, "dog", name="other")
        index.delete_lexicon("test")
        refused = client.get("/api/ready")
        assert (refused.status_code, "no lexicon" in refused.json()["detail"]) == (503, True)
        make_lexicon(index, "cat")
        assert client.get("/api/ready").status_code == 200


def test_not_ready_without_the_file(file_index, db):
    make_lexicon(file_index, "cat")
    with serving() as client:
        assert client.get("/api/ready").status_code == 200
        db.unlink()
        assert [client.get(path).status_code for path in ("/api/ready", "/api/health")] == [503, 200]


def test_ready_follows_postgresql_and_does_not_queue_behind_queries(postgres_url):
    assert run("import", "-", "--name", "test", stdin="cat\ndog").returncode == 0
    name = postgres_url.rpartition("/")[2]
    with serving("--time-limit", 600) as client, sql_client(os.environ["WORDINDEX_TEST_POSTGRES"]) as admin:
        with ThreadPoolExecutor(8) as pool, sql_client(postgres_url) as locker:
            locker.execute("BEGIN; LOCK words")
            stuck = [pool.submit(client.get, "/api/judge?word=cat") for _ in range(8)]
            waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = %s AND wait_event_type = 'Lock'"
            wait_until(lambda: admin.execute(waiting, [name]).fetchone() == (6,))
            assert client.get("/api/ready").status_code == 200
            assert not any(query.done() for query in stuck)
        with sql_client(postgres_url) as locker:
            locker.execute("BEGIN; LOCK lexicons")
            assert client.get("/api/ready").json() == {
                "detail": "the database did not answer within 2 seconds",
                "option": None,
            }
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        assert [client.get(path).status_code for path in ("/api/ready", "/api/health")] == [503, 200]
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert client.get("/api/ready").status_code == 200


def test_the_access_log_has_a_line_a_request_and_no_token(file_index):
    make_lexicon(file_index, "cat")
    token, admin = "sesame", "open+sesame/%41="
    tokens = {"WORDINDEX_TOKEN": token, "WORDINDEX_ADMIN_TOKEN": admin}
    with server_process("--access-log", env=os.environ | tokens) as (process, client):
        assert '"GET /api/health" 200' in process.stderr.readline()
        for address, logged in [
            ("/api/judge?word=cat", '/api/judge" 200'),
            (f"/api/judge?access_token={token}", '/api/judge" 422'),
            (f"/{token}/{admin}/{quote(admin, safe='')}", '/***/***/***" 404'),
            ("/a%0Ab%1B%22", '/a%0Ab%1B%22" 404'),
        ]:
            client.get(address, headers={"Authorization": f"Bearer {token}"})
            line = process.stderr.readline()
            assert re.fullmatch(rf'\[[-+:\d ]+\] 127.0.0.1 "GET {re.escape(logged)} [\d.]+ ms\n', line), line


def test_metrics_count_requests_and_nothing_is_logged_unasked(file_index):
    make_lexicon(file_index, "cat")
    with server_process("--metrics-port", 0) as (process, client):
        address, port = re.search(r"http://127.0.0.1:(\d+)/metrics", process.stderr.readline()).group(0, 1)
        for _ in range(4):
            client.get("/api/judge?word=cat")
        wait_until(lambda: re.search(r"(?m)requests_handled\S* 5$", httpx.get(address, trust_env=False).text), 20)
        second = run("serve", "--port", 0, "--metrics-port", port)  # Granian alone would share the port in silence
        assert (second.returncode, f"cannot serve metrics on 127.0.0.1, port {port}" in second.stderr) == (2, True)
        process.terminate()
        assert process.stderr.read() == ""


def test_the_host_of_the_metrics(file_index):
    assert "--metrics-host needs --metrics-port" in run("serve", "--port", 0, "--metrics-host", "127.0.0.1").stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run("serve", "--port", 0, "--metrics-host", "localhost", "--metrics-port", taken.getsockname()[1])
    assert re.search(r"cannot serve metrics on localhost, port \d+: Address already in use", refused.stderr)
