"""Showing plays and verdicts. It does not import Typer, so that `__main__` can answer without that."""

import sys
from collections.abc import Mapping
from typing import Any

import wordindex
from wordindex._api.answers import best_as_dict, best_or_faults, last_notation, verdicts_as_dicts
from wordindex._cli.failures import ANSWER_IS_NO, BAD_INPUT, tell
from wordindex._cli.inputs import line_batches, open_index, piped_words
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, RED, Column, Output, write, write_lines
from wordindex._errors import InputError, Message, worded
from wordindex._text import json_line, listed, printable, quoted
from wordindex._tiles.notation import MAX_TEXT_LENGTH, Notation


class FoldingNotes:
    """Tells the user of each folded letter once, however long a stream of racks is."""

    def __init__(self, lexicon: str) -> None:
        self._lexicon = lexicon
        self._told: set[str] = set()

    def tell(self, notation: Notation, *typed: str | None) -> None:
        folds = notation.folds_in(" ".join(filter(None, typed)))
        if new := {letter: folded for letter, folded in folds.items() if letter not in self._told}:
            self._told.update(new)
            tell(f"Note: letters were folded ({_described(new)}), as {self._lexicon} has {notation.tiles.name} tiles.")


def _described(folds: Mapping[str, str]) -> str:
    """An accent with no letter of its own, such as a stress mark, folds to nothing."""
    return listed(f"{letter} to {folded}" if folded else f"◌{letter} dropped" for letter, folded in folds.items())


PLAY_COLUMNS = [Column("Word", BOLD), Column("Score", CYAN, right=True), Column("Played"), Column("Leave", DIM)]
BINGO_COLUMN = Column("", GREEN)


def play_line(play: wordindex.Play | None) -> str:
    return "-\t0\t-" if play is None else f"{play.word}\t{play.score}\t{play.played}"


def play_row(play: wordindex.Play | None) -> list[object]:
    if play is None:
        return ["-", 0, "-", "", "no word"]
    return [play.word, play.score, play.played, play.leave, "bingo" if play.bingo else ""]


def show_best(
    racks: list[str], db: str | None = None, name: str | None = None, output: Output | None = None, **options: Any
) -> None:
    output = output or Output()
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        if racks == ["-"]:
            lexicon.best("?", **options)  # if an option is wrong, say so once, and not for every line
            _answer_stream(lexicon, options, output.as_json)
            return
        answers = [(rack, lexicon.best(rack, **options)) for rack in racks]
        notation = last_notation(lexicon)
    output.show(
        answers,
        lambda answer: best_as_dict(answer[0], lexicon.name, answer[1]),
        lambda answer: play_line(answer[1]),
        [Column("Rack", DIM), *PLAY_COLUMNS, BINGO_COLUMN],
        lambda answer: [notation.tiles.case.upper(answer[0]), *play_row(answer[1])],
    )
    FoldingNotes(lexicon.name).tell(notation, *racks, options.get("fit"))
    if not any(play for _, play in answers):
        sys.exit(ANSWER_IS_NO)


def _answer_stream(lexicon: wordindex.Lexicon, options: dict[str, Any], as_json: bool) -> None:
    """Write one line for each line of stdin as soon as it comes, even if it is empty or not a rack."""
    too_long = InputError(f"the line is over the limit of {MAX_TEXT_LENGTH:,} characters")
    lines_read, was_asked, has_answered, has_failed = 0, False, False, False
    notes = FoldingNotes(lexicon.name)
    for lines in line_batches(MAX_TEXT_LENGTH):
        racks = [line.strip() for line in lines]
        asked = [rack for rack, line in zip(racks, lines, strict=True) if rack and len(line) <= MAX_TEXT_LENGTH]
        answers, shown = best_or_faults(lexicon, asked, **options), []
        if len(asked) < len(lines):
            given = iter(answers)
            answers = [
                too_long if len(line) > MAX_TEXT_LENGTH else next(given) if rack else None
                for line, rack in zip(lines, racks, strict=True)
            ]
        for number, (rack, play) in enumerate(zip(racks, answers, strict=True), lines_read + 1):
            fault = {}
            if isinstance(play, InputError):
                tell(Message(f"wordindex: line {number}: ", play))
                fault, play, has_failed = {"error": worded(play, "cli")}, None, True
            has_answered = has_answered or play is not None
            shown.append(json_line(best_as_dict(rack, lexicon.name, play) | fault) if as_json else play_line(play))
        lines_read += len(lines)
        was_asked = was_asked or bool(asked)
        write("\n".join(shown) + "\n")
        notes.tell(last_notation(lexicon), *asked, options.get("fit"))
    if has_failed:
        sys.exit(BAD_INPUT)
    if was_asked and not has_answered:
        sys.exit(ANSWER_IS_NO)


def show_words(
    rack: str, db: str | None = None, name: str | None = None, output: Output | None = None, **options: Any
) -> None:
    output = output or Output()
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        plays, notation = lexicon.words(rack, **options), last_notation(lexicon)
    output.show(plays, wordindex.Play.as_dict, play_line, [*PLAY_COLUMNS, BINGO_COLUMN], play_row)
    FoldingNotes(lexicon.name).tell(notation, rack, options.get("fit"))
    if not plays:
        if output.on_terminal:
            fit = options.get("fit")
            tell(f"No word from {quoted(rack)}" + (f" fills the ? and * of {quoted(fit)}." if fit else "."))
        sys.exit(ANSWER_IS_NO)


def show_verdicts(
    words: list[str], db: str | None = None, name: str | None = None, output: Output | None = None
) -> None:
    output, is_acceptable = output or Output(), True
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        notes = FoldingNotes(lexicon.name)
        for some in piped_words() if words == ["-"] else [[part for word in words for part in _split(word)]]:
            verdicts = verdicts_as_dicts(lexicon, some)
            _show(output, verdicts)
            notes.tell(last_notation(lexicon), *some)
            is_acceptable = is_acceptable and all(verdict["valid"] for verdict in verdicts)
    if output.on_terminal:
        write_lines([f"The play is {'' if is_acceptable else 'not '}acceptable in {lexicon.name}."])
    if not is_acceptable:
        sys.exit(ANSWER_IS_NO)


def _split(argument: str) -> list[str]:
    return [word for word in argument.split(",") if word.strip()] or [argument]


def _show(output: Output, verdicts: list[dict[str, Any]]) -> None:
    width = max((len(verdict["word"]) for verdict in verdicts), default=0)

    def line(verdict: dict[str, Any]) -> str:
        ruling = output.styled("valid", GREEN) if verdict["valid"] else output.styled("invalid", RED)
        word = printable(verdict["word"])
        return f"{word.ljust(width)}  {ruling}" if output.on_terminal else f"{word}\t{ruling}"

    output.show(verdicts, dict, line)
