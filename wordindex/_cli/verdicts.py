"""Showing whether words are valid. It does not import Typer, so that `__main__` can answer without loading it."""

import sys
from typing import Any

from wordindex._api.answers import last_notation, verdict_as_dict
from wordindex._cli.failures import ANSWER_IS_NO
from wordindex._cli.folding import FoldingNotes
from wordindex._cli.inputs import open_index, piped_words
from wordindex._cli.output import GREEN, RED, Output, write_lines
from wordindex._text import printable


def show_verdicts(
    words: list[str], db: str | None = None, name: str | None = None, output: Output | None = None
) -> None:
    output, is_acceptable = output or Output(), True
    with open_index(db) as index:
        lexicon = index.lexicon(name)
        notes = FoldingNotes(lexicon.name)
        for some in piped_words() if words == ["-"] else [[part for word in words for part in _split(word)]]:
            verdicts = [verdict_as_dict(lexicon, word) for word in some]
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
