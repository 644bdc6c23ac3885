"""Whole processes: the command, and its import."""

import io
import shutil
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import wordindex

from baselines import bare_import, draw_racks
from harness import IDLE_TYPER, WORDINDEX, Result, Workspace, cost, output_of, side_by_side, speed, timed

_LONG_NAME = "williamshakespeare"
_STREAMED_RACKS = 100_000


def measure(space: Workspace) -> Iterator[Result]:
    environment, an = space.environment, shutil.which("an") or "/usr/games/an"

    def command(*arguments: str, **options: str) -> str:
        return output_of(WORDINDEX, *arguments, env=environment, **options)

    racks = draw_racks(20, seed=7)
    for rack in racks:
        listed, words = output_of(an, "-w", "-d", space.word_file, rack).split(), command("words", rack)
        if sorted(listed) != sorted(words.lower().split()[::3]) or not words.startswith(command("best", rack)):
            raise SystemExit(f"The answers for {rack} differ.")
    for name, given in [("best", "RACK"), ("words", "RACK"), ("judge", "WORD")]:
        times = side_by_side(
            lambda text, name=name: command(name, text),
            lambda text: output_of(an, "-w", "-d", space.word_file, text),
            racks if given == "RACK" else [word for word in space.words if len(word) == 7][::1000],
            compare=False,
        )
        yield speed(f"`wordindex {name} {given}`", times, "`an -w`", 1)

    for name, blanks, options, ceiling in [("best", 0, ["--bingo", "--json"], 1.25), ("words", 2, ["--plain"], 1.7)]:
        times = side_by_side(
            lambda rack, name=name, options=options: command(name, rack, *options),
            lambda _: output_of(sys.executable, "-c", IDLE_TYPER, env=environment),
            draw_racks(15, 7, blanks, seed=8),
            compare=False,
        )
        yield cost(f"`wordindex {' '.join([name, 'RACK' + '?' * blanks, *options])}`", times, "idle Typer", ceiling)

    racks, ours, theirs = draw_racks(_STREAMED_RACKS, seed=9), [], []
    for _ in range(2):
        start_up, _ = timed(lambda: command("best", "-", input=racks[0]))
        seconds, lines = timed(lambda: command("best", "-", input="\n".join(racks)))
        ours.append(seconds - start_up)
        with wordindex.connect(space.database) as index:
            best = index.lexicon().best
            seconds, plays = timed(list, map(best, racks))
        theirs.append(seconds)
        if lines.split()[::3] != [play.word if play else "-" for play in plays]:
            raise SystemExit("The stream's answers differ from the API's.")
    yield speed(f"`best -`, {_STREAMED_RACKS:,} racks", (ours, theirs), "a loop of `best`", 2)

    times = side_by_side(
        lambda run: command("import", str(space.word_file), "--db", str(space.folder / f"ours{run}.db")),
        lambda run: bare_import(str(space.word_file), str(space.folder / f"bare{run}.db")),
        range(5),
        compare=False,
    )
    yield cost("`wordindex import`", times, "`bare_import`", 3.5)
    size = sum(path.stat().st_size for path in space.folder.glob("ours0.db*"))
    yield Result("… on disk", f"{size / 1e6:.1f} MB", "", size / len(space.words), " bytes a word", 200, True)
    yield _merge_against_import(space)

    def sorted_phrases(text: str) -> list[list[str]]:
        return sorted(sorted(line.split()) for line in text.lower().splitlines())

    ours = [timed(command, "anagram", _LONG_NAME, "--limit", "0") for _ in range(3)]
    seconds, phrases = timed(output_of, an, "-l", 3, "-d", space.word_file, _LONG_NAME)
    if sorted_phrases(phrases) != sorted_phrases(ours[0][1]):
        raise SystemExit(f"The phrases for {_LONG_NAME} differ.")
    yield speed(f"`wordindex anagram {_LONG_NAME} --limit 0`", ([run[0] for run in ours], [seconds]), "`an -l 3`", 10)


def _merge_against_import(space: Workspace) -> Result:
    """Each source has two thirds of the list, so they share a third, and their merge is the whole list."""
    sources, third = space.folder / "sources.db", len(space.words) // 3
    with wordindex.connect(sources) as index:
        for name, words in [("first", space.words[:-third]), ("second", space.words[third:])]:
            index.import_lexicon(io.BytesIO("\n".join(words).encode()), name)

    def seconds(*arguments: object) -> float:
        with TemporaryDirectory(dir=space.folder) as folder:
            copy = shutil.copy(sources, folder)
            return timed(output_of, WORDINDEX, *arguments, "--db", copy)[0]

    runs = [
        (seconds("lexicon", "merge", "both", "first", "second"), seconds("import", space.word_file)) for _ in range(5)
    ]
    times = [merging for merging, _ in runs], [importing for _, importing in runs]
    return cost("`wordindex lexicon merge`, two lists that share half their words", times, "importing the result", 1)
