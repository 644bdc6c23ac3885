"""Every phrase of up to three words from a long name, as a whole process."""

from collections.abc import Iterator

from harness import Result, Workspace, on_page, speed, timed

_NAME = "williamshakespeare"


def measure(space: Workspace) -> Iterator[Result]:
    space.command("judge", space.words[0])  # so that making the database is not timed
    ours = [timed(space.command, "anagram", _NAME, "--limit", "0") for _ in range(space.count(3))]
    seconds, phrases = timed(space.an, "-l", 3, _NAME)
    if _sorted_phrases(phrases) != _sorted_phrases(ours[0][1]):
        raise SystemExit(f"The phrases for {_NAME} differ.")
    yield on_page(speed(f"`wordindex anagram {_NAME}`", ([run[0] for run in ours], [seconds]), "`an -l 3`", 10))


def _sorted_phrases(text: str) -> list[list[str]]:
    return sorted(sorted(line.split()) for line in text.lower().splitlines())
