"""best, words, anagram and codingame."""

import sys
from typing import Annotated, Any

import typer

import wordindex
from wordindex._api.answers import last_notation
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.inputs import open_index, standard_input
from wordindex._cli.options import Db, LexiconName, UnusedDb, takes
from wordindex._cli.output import Output
from wordindex._cli.plays import FoldingNotes, show_best, show_words
from wordindex._options.queries import PhraseOptions
from wordindex._options.racks import BestOptions, WordsOptions

_RACK_HELP = "1 to 64 tiles; ?, _ and . are blanks."


@takes(BestOptions)
def best(
    output: Output,
    racks: Annotated[list[str], typer.Argument(metavar="RACK...", help=f"{_RACK_HELP} A lone - reads one a line.")],
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """Show the best word for each rack."""
    show_best(racks, db, lexicon, output, **options)


@takes(WordsOptions)
def words(
    output: Output,
    rack: Annotated[str, typer.Argument(metavar="RACK", help=_RACK_HELP)],
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """List every word that a rack makes, best first."""
    show_words(rack, db, lexicon, output, **options)


@takes(PhraseOptions)
def anagram(
    output: Output,
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Its spaces and punctuation are ignored.")],
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """List the phrases that use all the letters of a text, the shortest and most familiar first."""
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        phrases = chosen.anagrams(" ".join(text), **options)
        notation = last_notation(chosen)
    output.show(phrases, wordindex.Phrase.as_dict, str)
    FoldingNotes(chosen.name).tell(notation, *text, *options["including"] or ())
    if output.on_terminal and len(phrases) in (0, options["limit"]):
        tell("There may be more; --limit 0 gives all." if phrases else "No phrase; --words may allow more words.")
    if not phrases:
        sys.exit(ANSWER_IS_NO)


def codingame(output: Output, db: UnusedDb = None) -> None:
    """Solve CodinGame's Scrabble puzzle from stdin: a count, that many words, then the rack."""
    from wordindex._api.codingame import solve_puzzle

    word, rack, notation = solve_puzzle(standard_input())
    output.show([word], lambda word: {"word": word}, lambda word: word or "")
    FoldingNotes("the puzzle").tell(notation, rack)
    if word is None:
        sys.exit(ANSWER_IS_NO)


def register(app: typer.Typer) -> None:
    for command in (best, words, anagram, codingame):
        app.command()(command)
