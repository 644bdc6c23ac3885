"""The `search` command."""

import inspect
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
from wordindex._cli.options import AsJson, Db, LexiconName, Limit, Plain, ProbabilityBlanks, with_options
from wordindex._cli.output import BOLD, CYAN, DIM, YELLOW, Column, Output
from wordindex._cli.plays import FoldingNotes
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


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def search(
    stray: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    probability_blanks: ProbabilityBlanks = 2,
    sort: Annotated[str, _option("ORDER", "alpha, length, score, probability, weight, list or random.")] = "alpha",
    reverse: Annotated[bool, typer.Option("--reverse", help="Reverse the order.")] = False,
    columns: Annotated[str | None, _option("A,B,...", "These JSON keys as the columns.")] = None,
    seed: Annotated[str | None, _option("S", "Repeats a random order.")] = None,
    group: Annotated[str | None, _option("alphagram", "A study list: one line for each alphagram.")] = None,
    limit: Limit = 0,
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
    **filters: Any,
) -> None:
    """Find the words that pass every filter.

    In letters and patterns ? is one tile, * any run, @ a vowel, # a consonant,
    [AEI] or [A-E] one of a class and [^AEI] any other.
    [CH] is the one tile, in a tile set that has it. A RANGE is 7, 3-5 or 7-; any other filter may be repeated.
    """
    from wordindex._search.word_info import column_keys

    output = Output(as_json, plain)
    if stray:
        text = shlex.quote(stray[0][:60])
        raise wordindex.InputError(f"search takes filters, such as --pattern {text}, or --anagram {text} for any order")
    keys = None if columns is None else column_keys(columns, group)
    options: dict[str, Any] = {"sort": sort, "reverse": reverse, "seed": seed, "group": group, "limit": limit}
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = chosen.search(probability_blanks=probability_blanks, **options, **filters)
        _point_out_split_tiles(chosen, filters)
        _point_out_folds(chosen, filters)
        if keys:
            headings = [Column(key.replace("_", " ").capitalize()) for key in keys]
            output.show(found, lambda each: each.as_dict(), partial(_chosen_line, keys), headings)
        elif group is None:
            shows_weight = sort == "weight" or filters["weight"] is not None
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


def _point_out_split_tiles(lexicon: wordindex.Lexicon, filters: dict[str, Any]) -> None:
    from wordindex._search.filters import FILTERS

    letters = " ".join(
        " ".join(given) for name, given in filters.items() if given and FILTERS[name].metavar == "LETTERS"
    )
    faces = lexicon.points if letters else {}
    for face in faces:
        if len(face) > 1 and set(face) <= faces.keys() and face in letters.upper().replace(f"[{face}]", " "):
            tell(f"Letters have no order, so {face} was read as single tiles; [{face}] is the one tile.")


def _point_out_folds(lexicon: wordindex.Lexicon, filters: dict[str, Any]) -> None:
    from wordindex._search.filters import FILTERS

    typed = (given for name, given in filters.items() if given and FILTERS[name].metavar in ("LETTERS", "P"))
    FoldingNotes(lexicon.name).tell(last_notation(lexicon), *map(" ".join, typed))


def _hooks(faces: list[str], lower: Callable[[str], str]) -> str:
    return "".join(lower(face if len(face) == 1 else f"[{face}]") for face in faces)


def _sheet_row(lower: Callable[[str], str], shows_weight: bool, info: "wordindex.WordInfo") -> list[object]:
    front, back = _hooks(info.front_hooks, lower), _hooks(info.back_hooks, lower)
    weight = ["" if info.weight is None else info.weight] if shows_weight else []
    return [front, info.word, back, info.alphagram, info.score, info.probability_rank, *weight, info.definition or ""]


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """The command with an option for each search filter."""
    from wordindex._search.filters import FILTERS

    keyword = inspect.Parameter.KEYWORD_ONLY
    filters = []
    for name, each in FILTERS.items():
        kind = list[str] | None if each.is_repeatable else str | None
        option = Annotated[kind, _option(each.metavar, each.help)]  # type: ignore[valid-type]
        filters.append(inspect.Parameter(name, keyword, default=None, annotation=option))
    return with_options(command, filters, first=True)


def register(app: typer.Typer) -> None:
    app.command("search")(with_filters(search))
