"""One server process on loopback, under a bounded load from wrk."""

import json
import re
import socket
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from http.client import HTTPConnection
from pathlib import Path

from baselines import draw_racks
from harness import WORDINDEX, Result, Workspace, on_page, output_of, worst

_CLIENTS, _SECONDS, _TURNS = 32, 1, 3
_SCRIPT = """
local racks, requests, at = {%s}, {}, 0
function init(arguments)
  for place, rack in ipairs(racks) do requests[place] = wrk.format("GET", string.format(arguments[1], rack)) end
end
function request() at = at %% #requests + 1; return requests[at] end
"""


def measure(space: Workspace) -> Iterator[Result]:
    def import_again() -> None:
        space.command("import", space.word_file, "--name", f"copy{time.time()}")

    script, results = racks_script(space), []
    with serving(space) as (port, _):
        for work, path, background, target in [
            ("`GET /api/best`", "/api/best?rack=%s", nullcontext(), 60),
            ("`/api/best` with `bingo`", "/api/best?bingo=true&rack=%s", nullcontext(), 55),
            ("`/api/judge`", "/api/judge?word=%s", nullcontext(), 55),
            ("`/api/best` during imports", "/api/best?rack=%s", repeating(import_again), 60),
        ]:
            with background:
                turns = [
                    [requests_a_second(port, script, each) for each in (path, "/api/health")]
                    for _ in range(space.count(_TURNS))
                ]
            ours, health = map(statistics.mean, zip(*turns, strict=True))
            rates = f"{ours:,.0f} a second", f"`/api/health` {health:,.0f}"
            results.append(Result(work, *rates, 100 * ours / health, "% of the rate", target))
    yield on_page(results[0])
    yield from results[1:]
    yield on_page(worst(results, f"{len(results)} loads"))


def racks_script(space: Workspace) -> Path:
    script = space.folder / "racks.lua"
    script.write_text(_SCRIPT % ",".join(map(repr, draw_racks(space.count(50_000), seed=10))))
    return script


def requests_a_second(port: int, script: Path, path: str) -> float:
    report = output_of(
        "wrk", "-t1", f"-c{_CLIENTS}", f"-d{_SECONDS}s", "-s", script, f"http://127.0.0.1:{port}", "--", path
    )
    if "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(f"Requests failed:\n{report}")
    return float(re.findall(r"Requests/sec: *(\S+)", report)[0])


def request(port: int, path: str, body: object = None) -> bytes:
    """GET, or with a body POST."""
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        if (response := connection.getresponse()).status != 200:
            raise RuntimeError(f"{path} answered {response.status}")
        return response.read()
    finally:
        connection.close()


@contextmanager
def serving(space: Workspace, **variables: str) -> Iterator[tuple[int, int]]:
    """The server's port and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*WORDINDEX, "serve", "--port", str(port), "--time-limit", "60"]
    with subprocess.Popen(command, env=space.environment | variables, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with suppress(ConnectionError):
                    request(port, "/api/health")
                    break
                time.sleep(0.1)
            yield port, server.pid
        finally:
            server.terminate()


@contextmanager
def repeating(work: Callable[[], object]) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            work()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield
        finally:
            stop.set()
        running.result()
