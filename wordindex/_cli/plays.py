"""Showing plays. Free of Typer, so that the entry point can call it first."""

import sys
from typing import Any

import wordindex
from wordindex._api.answers import best_as_dict, best_or_faults, last_notation
from wordindex._cli.failures import ANSWER_IS_NO, BAD_INPUT, tell
from wordindex._cli.folding import FoldingNotes
from wordindex._cli.inputs import line_batches, open_index
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, Column, Output, write
from wordindex._text import json_line, quoted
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
    racks: list[str], db: str | None = None, name: str | None = None, output: Output | None = None, **options: Any
) -> None:
    output = output or Output()
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        if racks == ["-"]:
            lexicon.best("?", **options)  # a malformed option is one error, not one a line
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
    """One line out for each line in, at once, whatever is wrong with it."""
    too_long = wordindex.InputError(f"the line is over the limit of {MAX_TEXT_LENGTH:,} characters")
    number, was_asked, has_answered, has_failed = 0, False, False, False
    notes = FoldingNotes(lexicon.name)
    for lines in line_batches(MAX_TEXT_LENGTH):
        racks = [line.strip() for line in lines]
        asked = [rack for rack, line in zip(racks, lines, strict=True) if rack and len(line) <= MAX_TEXT_LENGTH]
        answers, shown = iter(best_or_faults(lexicon, asked, **options)), []
        for line, rack in zip(lines, racks, strict=True):
            number += 1
            play, fault = too_long if len(line) > MAX_TEXT_LENGTH else next(answers) if rack else None, {}
            if isinstance(play, wordindex.InputError):
                tell(f"wordindex: line {number}: {play}")
                play, fault, has_failed = None, {"error": str(play)}, True
            has_answered = has_answered or play is not None
            shown.append(json_line(best_as_dict(rack, lexicon.name, play) | fault) if as_json else play_line(play))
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
