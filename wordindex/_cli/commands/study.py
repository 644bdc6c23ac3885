"""The `info`, `judge` and `complete` commands."""

import sys
from typing import Annotated

import typer

from wordindex._api.answers import info_as_dict, last_notation
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.inputs import open_index
from wordindex._cli.options import AsJson, Db, LexiconName, Limit, Plain, ProbabilityBlanks, Weight
from wordindex._cli.output import Output
from wordindex._cli.plays import FoldingNotes, show_verdicts
from wordindex._text import quoted


def info(
    word: Annotated[str, typer.Argument(metavar="WORD")],
    probability_blanks: ProbabilityBlanks = 2,
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Show a word's hooks, anagrams, probability and definition."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = chosen.info(word, probability_blanks=probability_blanks)
        FoldingNotes(chosen.name).tell(last_notation(chosen), word)
        if found is None:
            tell(f"{quoted(word)} is not in {chosen.name}.")
            sys.exit(ANSWER_IS_NO)
        facts = info_as_dict(found)
    worded = {key.replace("_", " "): " ".join(fact) if isinstance(fact, list) else fact for key, fact in facts.items()}
    output.facts(facts, {name: "-" if fact in (None, "") else fact for name, fact in worded.items()})


def judge(
    words: Annotated[
        list[str],
        typer.Argument(metavar="WORD...", help="Every word that the play forms. A lone - reads them from stdin."),
    ],
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Say whether each word is valid. The status is 1 if any is not."""
    show_verdicts(words, db, lexicon, Output(as_json, plain))


def complete(
    prefix: Annotated[str, typer.Argument(metavar="PREFIX")],
    limit: Limit = 10,
    weight: Weight = None,
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """List the words that start with a prefix, the most familiar first."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = chosen.complete(prefix, limit=limit, weight=weight)
        FoldingNotes(chosen.name).tell(last_notation(chosen), prefix)
    if not found:
        tell(f"No word {'of that weight ' if weight else ''}in {chosen.name} starts with {quoted(prefix)}.")
        sys.exit(ANSWER_IS_NO)
    output.show(found, lambda word: {"word": word}, str)


def register(app: typer.Typer) -> None:
    for command in (info, judge, complete):
        app.command()(command)
