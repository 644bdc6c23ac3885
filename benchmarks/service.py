"""One server process on loopback, under a bounded load from wrk."""

import random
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
from harness import WORDINDEX, Result, Workspace, duration, output_of, timed

_CLIENTS, _SECONDS, _TURNS = 32, 1, 4
_SCRIPT = """
local racks, requests, at = {%s}, {}, 0
function init(arguments)
  for place, rack in ipairs(racks) do requests[place] = wrk.format("GET", string.format(arguments[1], rack)) end
  local key = ({["/api/best"] = "racks", ["/api/judge"] = "words"})[arguments[1]]
  if key then
    requests = {}
    for first = 1, #racks, 1000 do
      local body = '{"' .. key .. '": ["' .. table.concat(racks, '", "', first, first + 999) .. '"]}'
      table.insert(requests, wrk.format("POST", arguments[1], {["Content-Type"] = "application/json"}, body))
    end
  end
end
function request() at = at %% #requests + 1; return requests[at] end
"""


def measure(space: Workspace) -> Iterator[Result]:
    script = racks_script(space)
    with serving(space) as (port, _):

        def rate(path: str, clients: int = _CLIENTS, script: Path = script) -> float:
            return requests_a_second(port, script, path, clients)

        def import_again() -> None:
            output_of(WORDINDEX, "import", space.word_file, "--name", f"copy{time.time()}", env=space.environment)

        for name, path, background, target in [
            ("`/api/best`", "/api/best?rack=%s", nullcontext(), 60),
            ("`/api/best` with `bingo`", "/api/best?bingo=true&rack=%s", nullcontext(), 55),
            ("`/api/judge`", "/api/judge?word=%s", nullcontext(), 55),
            ("`/api/best` during imports", "/api/best?rack=%s", repeating(import_again), 60),
        ]:
            with background:
                turns = [(rate(path), rate("/api/health")) for _ in range(_TURNS)]
            ours, health = map(statistics.mean, zip(*turns, strict=True))
            rates = f"{ours:,.0f} a second", f"`/api/health` {health:,.0f}"
            yield Result(f"{name}, {_CLIENTS} clients", *rates, 100 * ours / health, "% of the rate", target)
        turns = [(1000 * rate("/api/best", clients=2), rate("/api/best?rack=%s")) for _ in range(_TURNS)]
        posted, got = map(statistics.mean, zip(*turns, strict=True))
        rates = f"{posted:,.0f} racks a second", f"`GET` {got:,.0f}"
        yield Result("`POST /api/best`, 1,000 racks a request, 2 clients", *rates, posted / got, target=3)
        yield _judging_in_batches(space, rate)

        def tail(seed: int) -> float:
            waits = [timed(_get, port, f"/api/best?rack={rack}")[0] for rack in draw_racks(3000, seed=seed)]
            return statistics.quantiles(waits, n=100)[98]

        heavy: list[float] = []
        with repeating(lambda: heavy.append(timed(_get, port, "/api/search?sort=probability")[0])):
            busy = tail(11)
        idle, search = tail(12), duration(statistics.mean(heavy))
        work = f"`/api/best`, 99th percentile, beside searches of {search}"
        yield Result(work, duration(busy), f"idle {duration(idle)}", busy / idle, "× the time")


def _judging_in_batches(space: Workspace, rate: Callable[..., float]) -> Result:
    """Half of the words are valid, and half are random racks."""
    chance, script = random.Random(13), space.folder / "words.lua"
    words = [*chance.sample(space.words, 25_000), *draw_racks(25_000, seed=13)]
    chance.shuffle(words)
    script.write_text(_SCRIPT % ",".join(map(repr, words)))
    turns = [(1000 * rate("/api/judge", 2, script), rate("/api/judge?word=%s", script=script)) for _ in range(_TURNS)]
    posted, got = map(statistics.mean, zip(*turns, strict=True))
    rates = f"{posted:,.0f} words a second", f"`GET` {got:,.0f}"
    return Result("`POST /api/judge`, 1,000 words a request, 2 clients", *rates, posted / got, target=30)


def racks_script(space: Workspace) -> Path:
    script = space.folder / "racks.lua"
    script.write_text(_SCRIPT % ",".join(map(repr, draw_racks(50_000, seed=10))))
    return script


def requests_a_second(port: int, script: Path, path: str, clients: int = _CLIENTS) -> float:
    report = output_of(
        "wrk", "-t1", f"-c{clients}", f"-d{_SECONDS}s", "-s", script, f"http://127.0.0.1:{port}", "--", path
    )
    if "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(f"Requests failed:\n{report}")
    return float(re.findall(r"Requests/sec: *(\S+)", report)[0])


def _get(port: int, path: str) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("GET", path)
        if (status := connection.getresponse().status) != 200:
            raise RuntimeError(f"{path} answered {status}")
    finally:
        connection.close()


@contextmanager
def serving(space: Workspace, **variables: str) -> Iterator[tuple[int, int]]:
    """The server's port and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [WORDINDEX, "serve", "--port", str(port), "--time-limit", "60"]
    with subprocess.Popen(command, env=space.environment | variables, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with suppress(ConnectionError):
                    _get(port, "/api/health")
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
