"""Timing two things against each other on a machine whose speed drifts."""

import gc
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import wordindex

PACKAGE = Path(wordindex.__file__).parent
# Without -P, a clone in the working directory would come before PYTHONPATH.
PYTHON = [sys.executable, "-P"]
WORDINDEX = [*PYTHON, "-m", "wordindex"]
DICTIONARIES = Path("/usr/share/dict")
_IDLE_TYPER = "import typer; app = typer.Typer(); app.command()(lambda: None); app()"
BLANKS = ["no blank", "one blank", "two blanks", "three blanks"]


@dataclass
class Result:
    """A row of a table. It meets its target if `value` is at least `target`, or with `is_ceiling` at most that."""

    work: str
    ours: str
    theirs: str
    value: float
    unit: str = "× as fast"
    target: float | None = None
    is_ceiling: bool = False
    is_on_page: bool = False

    @property
    def is_met(self) -> bool:
        return self.target is None or (self.value <= self.target if self.is_ceiling else self.value >= self.target)

    def row(self) -> str:
        figure = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        target = "" if self.target is None else f"{'≤' if self.is_ceiling else '≥'} {self.target:g}"
        target += "" if self.is_met else " **missed**"
        return f"| {self.work} | {self.ours} | {self.theirs} | {figure}{self.unit} | {target} |"


class Workspace:
    """The 247,007-word list, and a database of it, in a scratch folder."""

    def __init__(self, folder: Path, is_quick: bool) -> None:
        self.folder, self.is_quick = folder, is_quick
        lines = (DICTIONARIES / "american-english-huge").read_text(encoding="utf-8").splitlines()
        self.words = [word for word in lines if re.fullmatch("[a-z]{2,}", word)][:: 10 if is_quick else 1]
        self.word_file = folder / "words.txt"
        self.word_file.write_text("\n".join(self.words) + "\n")

    def count(self, full: int) -> int:
        """The size of a sample, which --quick cuts to a fiftieth."""
        return max(full // 50, 1) if self.is_quick else full

    @cached_property
    def database(self) -> Path:
        """The list's database, at the path that the command uses by default when it is run with `environment`."""
        path = self.folder / "wordindex" / "wordindex.db"
        with wordindex.connect(path) as index:
            index.import_lexicon(self.word_file)
        return path

    @property
    def environment(self) -> dict[str, str]:
        folders = {"XDG_DATA_HOME": str(self.database.parents[1]), "PYTHONPATH": str(PACKAGE.parent)}
        return folders | {"PATH": os.defpath, "LANG": "C.UTF-8"}

    def command(self, *arguments: object, **options: Any) -> str:
        return output_of(*WORDINDEX, *arguments, env=self.environment, **options)

    def an(self, *arguments: object) -> str:
        return output_of(shutil.which("an") or "/usr/games/an", "-d", self.word_file, *arguments)

    def idle_typer(self) -> str:
        return output_of(*PYTHON, "-c", _IDLE_TYPER, env=self.environment)


def on_page(result: Result) -> Result:
    return replace(result, is_on_page=True)


def worst(results: list[Result], among: str) -> Result:
    result = min(results, key=lambda each: -each.value if each.is_ceiling else each.value)
    return replace(result, work=f"Worst of {among}: {result.work}")


@contextmanager
def frozen_heap() -> Iterator[None]:
    """Keep the garbage collector from scanning the baselines' data during either side's time."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 0.001 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:.3g} {unit}"


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    started = time.perf_counter()
    answer = work(*arguments)
    return time.perf_counter() - started, answer


def side_by_side(
    ours: Callable[[Any], Any], theirs: Callable[[Any], Any], inputs: Sequence[Any], turn: int = 1, compare: bool = True
) -> tuple[list[float], list[float]]:
    """The time of each input for each side. The sides take turns, so that drift touches both alike."""
    our_times, their_times = [], []
    for start in range(0, len(inputs), turn):
        some = inputs[start : start + turn]
        our_runs, their_runs = ([_timed_as_text(side, each, compare) for each in some] for side in (ours, theirs))
        for each, (our_time, our_answer), (their_time, their_answer) in zip(some, our_runs, their_runs, strict=True):
            if our_answer != their_answer:
                raise SystemExit(f"The answers for {each} differ.")
            our_times.append(our_time)
            their_times.append(their_time)
    return our_times, their_times


def _timed_as_text(work: Callable[[Any], Any], given: Any, compare: bool) -> tuple[float, str]:
    """The time, and the answer as text. The answer is freed, so that the garbage collector need not scan it later."""
    seconds, answer = timed(work, given)
    return seconds, (answer if isinstance(answer, str) else repr(answer)).lower() if compare else ""


def speed(work: str, times: tuple[list[float], list[float]], rival: str, target: float | None) -> Result:
    ours, theirs = map(statistics.mean, times)
    return Result(work, duration(ours), f"{rival} {duration(theirs)}", theirs / ours, target=target)


def cost(work: str, times: tuple[list[float], list[float]], rival: str, ceiling: float | None) -> Result:
    ours, theirs = map(statistics.mean, times)
    return Result(work, duration(ours), f"{rival} {duration(theirs)}", ours / theirs, "× the time", ceiling, True)


def output_of(*command: object, **options: Any) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True, **options).stdout


def time_and_memory(*command: object, **options: Any) -> tuple[float, float]:
    """Seconds and peak megabytes. GNU time starts it, since a child of this process would inherit its peak."""
    measured = ["/usr/bin/time", "--format=%e %M", *map(str, command)]
    report = subprocess.run(measured, capture_output=True, text=True, check=True, **options).stderr
    seconds, kibibytes = report.splitlines()[-1].split()
    return float(seconds), int(kibibytes) * 1024 / 1e6
