"""The `info`, `judge` and `complete` commands."""

import sys
from typing import Annotated, Any

import typer

from wordindex._api.answers import info_as_dict, last_notation
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.inputs import open_index
from wordindex._cli.options import Db, LexiconName, takes
from wordindex._cli.output import Output
from wordindex._cli.plays import FoldingNotes, show_verdicts
from wordindex._options.queries import CompleteOptions, InfoOptions
from wordindex._text import quoted


@takes(InfoOptions)
def info(
    output: Output,
    word: Annotated[str, typer.Argument(metavar="WORD")],
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """Show a word's hooks, anagrams, probability and definition."""
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = chosen.info(word, **options)
        FoldingNotes(chosen.name).tell(last_notation(chosen), word)
        if found is None:
            tell(f"{quoted(word)} is not in {chosen.name}.")
            sys.exit(ANSWER_IS_NO)
        facts = info_as_dict(found)
    worded = {key.replace("_", " "): " ".join(fact) if isinstance(fact, list) else fact for key, fact in facts.items()}
    output.facts(facts, {name: "-" if fact in (None, "") else fact for name, fact in worded.items()})


def judge(
    output: Output,
    words: Annotated[
        list[str],
        typer.Argument(metavar="WORD...", help="Every word that the play forms. A lone - reads them from stdin."),
    ],
    lexicon: LexiconName = None,
    db: Db = None,
) -> None:
    """Say whether each word is valid. The status is 1 if any is not."""
    show_verdicts(words, db, lexicon, output)


@takes(CompleteOptions)
def complete(
    output: Output,
    prefix: Annotated[str, typer.Argument(metavar="PREFIX")],
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """List the words that start with a prefix, the most familiar first."""
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = chosen.complete(prefix, **options)
        FoldingNotes(chosen.name).tell(last_notation(chosen), prefix)
    if not found:
        tell(f"No word {'of that weight ' if options['weight'] else ''}in {chosen.name} starts with {quoted(prefix)}.")
        sys.exit(ANSWER_IS_NO)
    output.show(found, lambda word: {"word": word}, str)


def register(app: typer.Typer) -> None:
    for command in (info, judge, complete):
        app.command()(command)
