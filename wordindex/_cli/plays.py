"""Showing plays. Free of Typer, so that the entry point can call it first."""

import io
import sys
from collections.abc import Callable, Iterator

import wordindex
from wordindex._api.answers import best_as_dict
from wordindex._cli.failures import ANSWER_IS_NO, BAD_INPUT, tell
from wordindex._cli.opening import open_index, standard_input
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, Column, Output, json_line, write
from wordindex._tiles.notation import MAX_TEXT_LENGTH

PLAY_COLUMNS = [Column("Word", BOLD), Column("Score", CYAN, right=True), Column("Played"), Column("Leave", DIM)]
BINGO_COLUMN = Column("", GREEN)


def play_line(play: wordindex.Play | None) -> str:
    return "-\t0\t-" if play is None else f"{play.word}\t{play.score}\t{play.played}"


def play_row(play: wordindex.Play | None) -> list[object]:
    if play is None:
        return ["-", 0, "-", "", "no word"]
    return [play.word, play.score, play.played, play.leave, "bingo" if play.bingo else ""]


def show_best(
    racks: list[str],
    db: str | None = None,
    name: str | None = None,
    bingo: bool = False,
    fit: str | None = None,
    output: Output | None = None,
) -> None:
    output = output or Output()
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        if racks == ["-"]:
            if fit is not None:
                lexicon.best("?", fit=fit)  # a malformed pattern is one error, not one a line
            _answer_stream(lambda rack: lexicon.best(rack, bingo=bingo, fit=fit), lexicon.name, output.as_json)
            return
        answers = [(rack, lexicon.best(rack, bingo=bingo, fit=fit)) for rack in racks]
    output.show(
        answers,
        lambda answer: best_as_dict(answer[0], lexicon.name, answer[1]),
        lambda answer: play_line(answer[1]),
        [Column("Rack", DIM), *PLAY_COLUMNS, BINGO_COLUMN],
        lambda answer: [answer[0].upper(), *play_row(answer[1])],
    )
    if not any(play for _, play in answers):
        sys.exit(ANSWER_IS_NO)


def _answer_stream(best: Callable[[str], wordindex.Play | None], lexicon: str, as_json: bool) -> None:
    """One line out for each line in, at once, whatever is wrong with it."""
    was_asked = has_answered = has_failed = False
    for number, line in enumerate(_bounded_lines(), 1):
        rack, play, fault = line.strip(), None, {}
        try:
            if len(line) > MAX_TEXT_LENGTH:
                raise wordindex.InputError(f"the line is over the limit of {MAX_TEXT_LENGTH:,} characters")
            if rack:
                was_asked = True
                play = best(rack)
                has_answered = has_answered or play is not None
        except wordindex.InputError as error:
            has_failed, fault = True, {"error": str(error)}
            tell(f"wordindex: line {number}: {error}")
        write((json_line(best_as_dict(rack, lexicon, play) | fault) if as_json else play_line(play)) + "\n")
    if has_failed:
        sys.exit(BAD_INPUT)
    if was_asked and not has_answered:
        sys.exit(ANSWER_IS_NO)


def _bounded_lines() -> Iterator[str]:
    """Of a line over the limit, only enough to show that it is."""
    text = io.TextIOWrapper(standard_input(), encoding="utf-8-sig", errors="replace")
    while line := text.readline(MAX_TEXT_LENGTH + 1):
        yield line.removesuffix("\n")
        while len(line) > MAX_TEXT_LENGTH and not line.endswith("\n"):
            line = text.readline(2**16)
