"""Options that several commands share, and the names that the Tab key offers for them."""

import re
from collections.abc import Callable, Iterable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

import wordindex

# The shells' scripts do not quote a name fully, so zsh would run one such as \$(date). Such names are not offered.
_NEEDS_NO_QUOTES = re.compile(r"[\w.+-]+")


def lexicon_names(ctx: typer.Context) -> list[str]:
    """From the database that the line names, or the usual one. Pressing Tab never creates or upgrades a database."""
    db = ctx.params.get("db") or ctx.find_root().params.get("db")
    try:
        with wordindex.connect(db, read_only=True) as index:
            return [info.name for info in index.lexicons() if _NEEDS_NO_QUOTES.fullmatch(info.name)]
    except wordindex.Error:
        return []


def tile_set_names() -> list[str]:
    from wordindex._tiles.tile_files import bundled_names

    return bundled_names()


Db = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="PATH_OR_URL", help="The database; else WORDINDEX_DB, else a file in your data folder."
    ),
]
UnusedDb = Annotated[str | None, typer.Option("--db", hidden=True)]  # so that a script may pass it to every command
LexiconName = Annotated[
    str | None,
    typer.Option(
        "--lexicon",
        "-l",
        metavar="NAME",
        help="The lexicon; else WORDINDEX_LEXICON, else the current one.",
        autocompletion=lexicon_names,
    ),
]
LexiconArgument = Annotated[str, typer.Argument(metavar="NAME", help="The lexicon.", autocompletion=lexicon_names)]
GameName = Annotated[
    str | None, typer.Option(metavar="NAME_OR_FILE", help="See `games`; else the game of the lexicon's tiles.")
]
AsJson = Annotated[bool, typer.Option("--json", help="One JSON object a line.")]
Plain = Annotated[bool, typer.Option("--plain", help="Plain lines, as a pipe gets.")]
Limit = Annotated[int, typer.Option(metavar="N", help="Show at most this many; 0 means all.")]
Length = Annotated[str | None, typer.Option(metavar="RANGE", help="Only words of this many tiles: 7, 3-5 or 7-.")]
Weight = Annotated[
    str | None, typer.Option(metavar="RANGE", help="Only words that are this familiar; in scowl, 65- is everyday.")
]
ProbabilityBlanks = Annotated[int, typer.Option(metavar="0|1|2", help="The blanks that probability may use.")]


def with_options(
    command: Callable[..., None], options: Iterable[Parameter], first: bool = False
) -> Callable[..., None]:
    """The command with these options too, which it takes as `**keywords`. Typer finds options in a signature."""
    own = [each for each in signature(command).parameters.values() if each.kind != Parameter.VAR_KEYWORD]
    both = (*options, *own) if first else (*own, *options)
    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in both]
    parameters.sort(key=lambda each: each.name in ("lexicon", "db", "as_json", "plain"))  # last in the help

    def wrapper(**arguments: Any) -> None:
        command(**arguments)

    wrapper.__doc__, wrapper.__signature__ = command.__doc__, Signature(parameters)  # type: ignore[attr-defined]
    return wrapper


def new_app(help: str = "", add_completion: bool = False) -> typer.Typer:
    return typer.Typer(
        help=help or None,
        no_args_is_help=bool(help),
        add_completion=add_completion,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich would take [CH] in a help text, or brackets that a user typed, for markup
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
