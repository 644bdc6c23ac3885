"""search, info and judge."""

import sys
from typing import Annotated, Any

import typer

import wordindex
from wordindex._api.answers import info_as_dict, verdict_as_dict
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.opening import open_index
from wordindex._cli.options import AsJson, Db, Length, LexiconName, Limit, Plain
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, RED, YELLOW, Column, Output, write_lines
from wordindex._text import counted, printable, quoted

ProbabilityBlanks = Annotated[int, typer.Option(metavar="0|1|2", help="The blanks that probability may use.")]

_SHEET = [
    Column("Front", YELLOW, right=True),
    Column("Word", BOLD),
    Column("Back", YELLOW),
    Column("Alphagram", DIM),
    Column("Score", CYAN, right=True),
    Column("Rank", right=True),
    Column("Definition"),
]


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def search(
    anagram: Annotated[str | None, _option("LETTERS", "Uses all of these; * admits any more.")] = None,
    subanagram: Annotated[str | None, _option("LETTERS", "Uses only these.")] = None,
    pattern: Annotated[str | None, _option("P", "Matches these squares, in order.")] = None,
    length: Length = None,
    vowels: Annotated[str | None, _option("N|A-B", "Has this many vowels.")] = None,
    anagram_count: Annotated[str | None, _option("N|A-B", "This many words share its alphagram.")] = None,
    probability: Annotated[str | None, _option("N|A-B", "Its probability rank within its length.")] = None,
    includes: Annotated[str | None, _option("LETTERS", "Has all of these.")] = None,
    excludes: Annotated[str | None, _option("LETTERS", "Has none of these.")] = None,
    front_hook: Annotated[str | None, _option("L", "Makes a word with this tile in front.")] = None,
    back_hook: Annotated[str | None, _option("L", "Makes a word with this tile behind.")] = None,
    in_lexicon: Annotated[str | None, _option("NAME", "Is also in this lexicon.")] = None,
    not_in_lexicon: Annotated[str | None, _option("NAME", "Is not in this lexicon.")] = None,
    definition: Annotated[str | None, _option("TEXT", "Has this in its definition.")] = None,
    probability_blanks: ProbabilityBlanks = 2,
    sort: Annotated[str, _option("ORDER", "alpha, length, score, probability or random.")] = "alpha",
    seed: Annotated[str | None, _option("S", "Repeats a random order.")] = None,
    group: Annotated[str | None, _option("alphagram", "A study list: one line for each alphagram.")] = None,
    limit: Limit = 0,
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Find the words that pass every filter.

    In letters and patterns ? is one tile, * any run, [AEI] one of a class and [^AEI] any other.
    [CH] is the one tile, in a tile set that has it.
    """
    output = Output(as_json, plain)
    options: dict[str, Any] = {
        "anagram": anagram,
        "subanagram": subanagram,
        "pattern": pattern,
        "length": length,
        "vowels": vowels,
        "anagram_count": anagram_count,
        "probability": probability,
        "includes": includes,
        "excludes": excludes,
        "front_hook": front_hook,
        "back_hook": back_hook,
        "in_lexicon": in_lexicon,
        "not_in_lexicon": not_in_lexicon,
        "definition": definition,
        "probability_blanks": probability_blanks,
        "sort": sort,
        "seed": seed,
        "group": group,
        "limit": limit,
    }
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        found = chosen.search(**options)
        _point_out_split_tiles(chosen, " ".join(filter(None, (anagram, subanagram, includes, excludes))))
        if group is None:
            output.show(found, wordindex.WordInfo.as_dict, lambda info: info.word, _SHEET, _sheet_row)
        else:
            columns = [Column("Alphagram", BOLD), Column("Words")]
            output.show(found, wordindex.Family.as_dict, lambda f: f"{f.alphagram}\t{' '.join(f.words)}", columns)
    if output.on_terminal:
        tell(counted(len(found), "alphagram" if group else "word"))
    if not found:
        sys.exit(ANSWER_IS_NO)


def _point_out_split_tiles(lexicon: wordindex.Lexicon, letters: str) -> None:
    faces = lexicon.points if letters else {}
    for face in faces:
        if len(face) > 1 and set(face) <= faces.keys() and face in letters.upper().replace(f"[{face}]", " "):
            tell(f"Letters have no order, so {face} was read as single tiles; [{face}] is the one tile.")


def _hooks(faces: list[str]) -> str:
    return "".join(face if len(face) == 1 else f"[{face}]" for face in faces).lower()


def _sheet_row(info: wordindex.WordInfo) -> list[object]:
    front, back = _hooks(info.front_hooks), _hooks(info.back_hooks)
    return [front, info.word, back, info.alphagram, info.score, info.probability_rank, info.definition or ""]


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
        if found is None:
            tell(f"{quoted(word)} is not in {chosen.name}.")
            sys.exit(ANSWER_IS_NO)
        facts = info_as_dict(found)
    worded = {key.replace("_", " "): " ".join(fact) if isinstance(fact, list) else fact for key, fact in facts.items()}
    output.facts(facts, {name: "-" if fact in (None, "") else fact for name, fact in worded.items()})


def judge(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Every word that the play forms.")],
    lexicon: LexiconName = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Say whether each word is valid. The status is 1 if any is not."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        chosen = index.lexicon(lexicon)
        verdicts = [verdict_as_dict(chosen, word) for word in words]

    def line(verdict: dict[str, Any]) -> str:
        ruling = output.styled("valid", GREEN) if verdict["valid"] else output.styled("invalid", RED)
        word = printable(verdict["word"])
        return f"{word.ljust(max(map(len, words)))}  {ruling}" if output.on_terminal else f"{word}\t{ruling}"

    output.show(verdicts, dict, line)
    is_acceptable = all(verdict["valid"] for verdict in verdicts)
    if output.on_terminal:
        write_lines([f"The play is {'' if is_acceptable else 'not '}acceptable in {chosen.name}."])
    if not is_acceptable:
        sys.exit(ANSWER_IS_NO)


def register(app: typer.Typer) -> None:
    for command in (search, info, judge):
        app.command()(command)
