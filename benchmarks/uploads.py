"""Imports over HTTP: what they cost the worker's queries and memory, and their time against the command's."""

import json
import re
import statistics
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

from harness import DICTIONARIES, Result, Workspace, cost, side_by_side
from server import racks_script, repeating, requests_a_second, serving

_TOKEN = "benchmark"
_TURNS = 3
_POLISH_SHARE = 0.1  # of the import, after which it is dropped


def measure(space: Workspace) -> Iterator[Result]:
    script = racks_script(space)
    with serving(space, WORDINDEX_ADMIN_TOKEN=_TOKEN) as (port, server_id):

        def upload(turn: int = 0) -> None:
            with _uploading(port, space.word_file, "copy?replace=true&force=true") as lines:
                if json.loads(lines.readlines()[-1])["summary"]["plan"] is None:
                    raise SystemExit("The upload imported nothing.")

        def command(turn: int) -> None:
            options = "--name", "copy", "--replace", "--force"
            space.command("import", space.word_file, *options)

        def rate() -> float:
            return requests_a_second(port, script, "/api/best?rack=%s")

        yield _memory_for_polish(port, server_id)  # first, while no earlier upload has made the worker grow
        upload()  # so that every timed import has a lexicon to replace
        yield cost("an upload", side_by_side(upload, command, range(_TURNS), compare=False), "`import`", 1.3)
        rate()  # the worker loads its arrays
        idle, busy = [], []
        for _ in range(_TURNS):
            idle.append(rate())
            with repeating(upload):
                busy += [rate() for _ in range(3)]
        ours, theirs = statistics.mean(busy), statistics.mean(idle)
        rates = f"{ours:,.0f} a second", f"with none {theirs:,.0f}"
        yield Result("`/api/best` during uploads, 32 clients", *rates, 100 * ours / theirs, "% of the rate", 50)


def _memory_for_polish(port: int, server_id: int) -> Result:
    (worker,) = Path(f"/proc/{server_id}/task/{server_id}/children").read_text().split()

    def megabytes(measure: str) -> float:
        return int(re.findall(rf"{measure}:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())[0]) * 1024 / 1e6

    before = megabytes("VmRSS")
    with _uploading(port, DICTIONARIES / "polish", "polish?tiles=polish") as lines:
        next(line for line in lines if json.loads(line)["done"] >= _POLISH_SHARE)
        peak = megabytes("VmHWM")
    work = f"the worker's growth in an upload of Polish, stopped with the body in and {_POLISH_SHARE:.0%} imported"
    return Result(work, f"{peak:.0f} MB", f"before {before:.0f} MB", peak - before, " MB", 50, True)


@contextmanager
def _uploading(port: int, file: Path, target: str) -> Iterator[HTTPResponse]:
    headers = {"Authorization": f"Bearer {_TOKEN}", "Accept": "application/x-ndjson"}
    with (
        closing(HTTPConnection("127.0.0.1", port, timeout=300, blocksize=2**16)) as connection,
        file.open("rb") as body,
    ):
        connection.request("PUT", f"/api/lexicons/{target}", body, headers)
        with connection.getresponse() as response:
            yield response
