"""One server process on loopback, under a bounded load from wrk."""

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

from baselines import draw_racks
from harness import WORDINDEX, Result, Workspace, duration, output_of, timed

_CLIENTS, _SECONDS, _TURNS = 32, 2, 5
_SCRIPT = """
local racks, requests, at = {%s}, {}, 0
function init(arguments)
  for place, rack in ipairs(racks) do requests[place] = wrk.format("GET", string.format(arguments[1], rack)) end
end
function request() at = at %% #requests + 1; return requests[at] end
"""


def measure(space: Workspace) -> Iterator[Result]:
    script = space.folder / "racks.lua"
    script.write_text(_SCRIPT % ",".join(map(repr, draw_racks(50_000, seed=10))))
    with _server(space) as port:

        def rate(path: str) -> float:
            report = output_of(
                "wrk", "-t1", f"-c{_CLIENTS}", f"-d{_SECONDS}s", "-s", script, f"http://127.0.0.1:{port}", "--", path
            )
            if "Non-2xx" in report or "Socket errors" in report:
                raise SystemExit(f"Requests failed:\n{report}")
            return float(re.findall(r"Requests/sec: *(\S+)", report)[0])

        def import_again() -> None:
            output_of(WORDINDEX, "import", space.word_file, "--name", f"copy{time.time()}", env=space.environment)

        for condition, background in [("", nullcontext()), (", during imports", _repeating(import_again))]:
            with background:
                turns = [(rate("/api/best?rack=%s"), rate("/api/health")) for _ in range(_TURNS)]
            best, health = map(statistics.mean, zip(*turns, strict=True))
            work = f"`/api/best`, {_CLIENTS} clients{condition}"
            yield Result(
                work, f"{best:,.0f} a second", f"`/api/health` {health:,.0f}", 100 * best / health, "% of the rate", 60
            )

        def tail(seed: int) -> float:
            waits = [timed(_get, port, f"/api/best?rack={rack}")[0] for rack in draw_racks(3000, seed=seed)]
            return statistics.quantiles(waits, n=100)[98]

        heavy: list[float] = []
        with _repeating(lambda: heavy.append(timed(_get, port, "/api/search?sort=probability")[0])):
            busy = tail(11)
        idle, search = tail(12), duration(statistics.mean(heavy))
        work = f"`/api/best`, 99th percentile, beside searches of {search}"
        yield Result(work, duration(busy), f"idle {duration(idle)}", busy / idle, "× the time")


def _get(port: int, path: str) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("GET", path)
        if (status := connection.getresponse().status) != 200:
            raise RuntimeError(f"{path} answered {status}")
    finally:
        connection.close()


@contextmanager
def _server(space: Workspace) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [WORDINDEX, "serve", "--port", str(port), "--time-limit", "60"]
    with subprocess.Popen(command, env=space.environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with suppress(ConnectionError):
                    _get(port, "/api/health")
                    break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


@contextmanager
def _repeating(work: Callable[[], object]) -> Iterator[None]:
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
