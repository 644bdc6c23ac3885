"""Timing two things against each other on a machine whose speed drifts."""

import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import wordindex

WORDINDEX = str(Path(sys.executable).parent / "wordindex")
DICTIONARIES = Path("/usr/share/dict")
IDLE_TYPER = "import typer; app = typer.Typer(); app.command()(lambda: None); app()"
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

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        lines = (DICTIONARIES / "american-english-huge").read_text(encoding="utf-8").splitlines()
        self.words = [word for word in lines if re.fullmatch("[a-z]{2,}", word)]
        self.word_file = folder / "words.txt"
        self.word_file.write_text("\n".join(self.words) + "\n")

    @cached_property
    def database(self) -> Path:
        """The list's database, at the path that the command uses by default when it is run with `environment`."""
        path = self.folder / "wordindex" / "wordindex.db"
        with wordindex.connect(path) as index:
            index.import_lexicon(self.word_file)
        return path

    @property
    def environment(self) -> dict[str, str]:
        return {"XDG_DATA_HOME": str(self.database.parents[1]), "PATH": os.defpath, "LANG": "C.UTF-8"}


def best_of(lexicon: wordindex.Lexicon) -> Callable[[str], tuple[str, int] | None]:
    """`lexicon.best`, but answering with (word, score) as the baselines do."""
    return lambda rack: (play := lexicon.best(rack)) and (play.word, play.score)


def words_of(lexicon: wordindex.Lexicon) -> Callable[[str], list[tuple[str, int]]]:
    return lambda rack: [(play.word, play.score) for play in lexicon.words(rack)]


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
