"""best, words, anagram and codingame."""

import sys
from typing import Annotated

import typer

import wordindex
from wordindex._api.answers import last_notation
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.inputs import open_index, standard_input
from wordindex._cli.options import AsJson, Db, Length, LexiconName, Limit, Plain, UnusedDb, Weight
from wordindex._cli.output import Output
from wordindex._cli.plays import FoldingNotes, show_best, show_words

_RACK_HELP = "1 to 64 tiles; ?, _ and . are blanks."
Bingo = Annotated[bool, typer.Option("--bingo", help="Add the bonus for using 7 tiles or more.")]
Fit = Annotated[
    str | None,
    typer.Option(metavar="PATTERN", help="Play through letters on the board; ? is one square and * any run: '*Z*'."),
]


def best(
    racks: Annotated[list[str], typer.Argument(metavar="RACK...", help=f"{_RACK_HELP} A lone - reads one a line.")],
    bingo: Bingo = False,
    fit: Fit = None,
    weight: Weight = None,
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Show the best word for each rack."""
    show_best(racks, db, lexicon, Output(as_json, plain), bingo=bingo, fit=fit, weight=weight)


def words(
    rack: Annotated[str, typer.Argument(metavar="RACK", help=_RACK_HELP)],
    bingo: Bingo = False,
    fit: Fit = None,
    weight: Weight = None,
    limit: Limit = 0,
    length: Length = None,
    sort: Annotated[str, typer.Option(metavar="ORDER", help="score or longest.")] = "score",
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """List every word that a rack makes, best first."""
    output = Output(as_json, plain)
    show_words(rack, db, lexicon, output, bingo=bingo, fit=fit, limit=limit, length=length, weight=weight, sort=sort)


def anagram(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Its spaces and punctuation are ignored.")],
    words: Annotated[str, typer.Option(metavar="RANGE", help="How many words a phrase has.")] = "1-3",
    min_length: Annotated[int, typer.Option(metavar="N", help="No word of fewer tiles.")] = 1,
    including: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="A word that each phrase must have; repeatable.")
    ] = None,
    weight: Weight = None,
    limit: Limit = 100,
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """List the phrases that use all the letters of a text, the shortest and most familiar first."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        phrases = chosen.anagrams(
            " ".join(text), words=words, min_length=min_length, including=including, weight=weight, limit=limit
        )
        notation = last_notation(chosen)
    output.show(phrases, wordindex.Phrase.as_dict, str)
    FoldingNotes(chosen.name).tell(notation, *text, *including or ())
    if output.on_terminal and len(phrases) in (0, limit):
        tell("There may be more; --limit 0 gives all." if phrases else "No phrase; --words may allow more words.")
    if not phrases:
        sys.exit(ANSWER_IS_NO)


def codingame(db: UnusedDb = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """Solve CodinGame's Scrabble puzzle from stdin: a count, that many words, then the rack."""
    from wordindex._api.codingame import solve_puzzle

    output = Output(as_json, plain)
    word, rack, notation = solve_puzzle(standard_input())
    output.show([word], lambda word: {"word": word}, lambda word: word or "")
    FoldingNotes("the puzzle").tell(notation, rack)
    if word is None:
        sys.exit(ANSWER_IS_NO)


def register(app: typer.Typer) -> None:
    for command in (best, words, anagram, codingame):
        app.command()(command)
