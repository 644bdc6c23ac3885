"""The `search` command."""

import shlex
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any

import typer

import wordindex
from wordindex._api.answers import last_notation
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.inputs import open_index
from wordindex._cli.options import Db, LexiconName, takes
from wordindex._cli.output import BOLD, CYAN, DIM, YELLOW, Column, Output
from wordindex._cli.plays import FoldingNotes
from wordindex._options.queries import Grouping, SearchOrder
from wordindex._search.filters import FILTERS, SearchFilters
from wordindex._text import counted, printable

_SHEET = [
    Column("Front", YELLOW, right=True),
    Column("Word", BOLD),
    Column("Back", YELLOW),
    Column("Alphagram", DIM),
    Column("Score", CYAN, right=True),
    Column("Rank", right=True),
]
_WEIGHT, _DEFINITION = Column("Weight", right=True), Column("Definition")


@takes(SearchOrder, Grouping, heading="Order and grouping")
@takes(SearchFilters, heading="Filters")
def search(
    output: Output,
    stray: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    columns: Annotated[str | None, typer.Option(metavar="A,B,...", help="These JSON keys as the columns.")] = None,
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """Find the words that pass every filter.

    In letters and patterns ? is one tile, * any run, @ a vowel, # a consonant,
    [AEI] or [A-E] one of a class and [^AEI] any other.
    [CH] is the one tile, in a tile set that has it. A RANGE is 7, 3-5 or 7-; any other filter may be repeated.
    """
    from wordindex._search.word_info import column_keys

    group = options["group"]
    if stray:
        text = shlex.quote(stray[0][:60])
        raise wordindex.InputError(f"search takes filters, such as --pattern {text}, or --anagram {text} for any order")
    keys = None if columns is None else column_keys(columns, group)
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = chosen.search(**options)
        _point_out_split_tiles(chosen, " ".join(_typed(options, "LETTERS")))
        FoldingNotes(chosen.name).tell(last_notation(chosen), *_typed(options, "LETTERS", "P", "ROWS"))
        if keys:
            headings = [Column(key.replace("_", " ").capitalize()) for key in keys]
            output.show(found, lambda each: each.as_dict(), partial(_chosen_line, keys), headings)
        elif group is None:
            shows_weight = options["sort"] == "weight" or options["weight"] is not None
            headings = [*_SHEET, _WEIGHT, _DEFINITION] if shows_weight else [*_SHEET, _DEFINITION]
            row = partial(_sheet_row, cache(chosen.lower), shows_weight)
            output.show(found, wordindex.WordInfo.as_dict, lambda info: info.word, headings, row)
        else:
            headings = [Column("Alphagram", BOLD), Column("Words")]
            output.show(found, wordindex.Family.as_dict, lambda f: f"{f.alphagram}\t{' '.join(f.words)}", headings)
    if output.on_terminal:
        tell(counted(len(found), "alphagram" if group else "word"))
    if not found:
        sys.exit(ANSWER_IS_NO)


def _chosen_line(keys: list[str], result: object) -> str:
    facts = (getattr(result, key) for key in keys)
    return "\t".join(printable(" ".join(f) if isinstance(f, list) else "" if f is None else str(f)) for f in facts)


def _typed(options: dict[str, Any], *metavars: str) -> list[str]:
    """What was typed for the filters that take these kinds of value."""
    return [text for name, each in FILTERS.items() if each.metavar in metavars for text in options[name] or ()]


def _point_out_split_tiles(lexicon: wordindex.Lexicon, letters: str) -> None:
    faces = lexicon.points if letters else {}
    for face in faces:
        if len(face) > 1 and set(face) <= faces.keys() and face in letters.upper().replace(f"[{face}]", " "):
            tell(f"Letters have no order, so {face} was read as single tiles; [{face}] is the one tile.")


def _hooks(faces: list[str], lower: Callable[[str], str]) -> str:
    return "".join(lower(face if len(face) == 1 else f"[{face}]") for face in faces)


def _sheet_row(lower: Callable[[str], str], shows_weight: bool, info: "wordindex.WordInfo") -> list[object]:
    front, back = _hooks(info.front_hooks, lower), _hooks(info.back_hooks, lower)
    weight = ["" if info.weight is None else info.weight] if shows_weight else []
    return [front, info.word, back, info.alphagram, info.score, info.probability_rank, *weight, info.definition or ""]


def register(app: typer.Typer) -> None:
    app.command()(search)
