"""Making commands: the options that several share, those that a query declares, and how the help lists them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import wordindex
from wordindex._cli.output import Output
from wordindex._options import Declaration, declarations
from wordindex._options.racks import LIMIT_HELP

Command = Callable[..., None]

# Tab offers only such names. Typer's completion scripts do not quote fully, so zsh would run a name like \$(date).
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
Limit = Annotated[int, typer.Option(metavar="N", help=LIMIT_HELP)]


def takes(*declared: type, heading: str | None = None) -> Callable[[Command], Command]:
    """Give a command an option for each line of these TypedDicts. The help lists them under `heading`."""
    every = {name: each for group in declared for name, each in declarations(group).items()}
    return lambda command: with_options(command, [_parameter(name, each, heading) for name, each in every.items()])


def _parameter(name: str, declared: Declaration, heading: str | None) -> Parameter:
    option = typer.Option(
        "--" + name.replace("_", "-"),
        metavar=declared.metavar,
        help=declared.help,
        autocompletion=(lambda: list(declared.choices)) if declared.choices else None,
        rich_help_panel=heading,
    )
    kind: Any = list[str] if declared.is_repeatable else declared.kind
    return Parameter(name, Parameter.KEYWORD_ONLY, default=declared.default, annotation=Annotated[kind, option])


_OUTPUT_FLAGS = [
    Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson),
    Parameter("plain", Parameter.KEYWORD_ONLY, default=False, annotation=Plain),
]


def with_options(command: Command, options: Iterable[Parameter]) -> Command:
    """The command with these options too, which it takes as `**keywords`. Typer finds options in a signature.

    A parameter named `output` becomes the flags --json and --plain, and the command gets their `Output`.
    """
    taken = signature(command, eval_str=True).parameters
    own = [each for each in taken.values() if each.kind != Parameter.VAR_KEYWORD and each.name != "output"]
    own += _OUTPUT_FLAGS if "output" in taken else []
    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in (*own, *options)]
    parameters.sort(key=lambda each: each.name in ("columns", "lexicon", "db", "as_json", "plain"))  # last in the help

    def wrapper(**arguments: Any) -> None:
        if "output" in taken:
            arguments["output"] = Output(arguments.pop("as_json"), arguments.pop("plain"))
        command(**arguments)

    wrapper.__name__, wrapper.__doc__ = command.__name__, command.__doc__
    wrapper.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return wrapper


class _CommandWithHeadings(TyperCommand):
    """Lists each option under its `rich_help_panel`. Typer does that only with Rich, which `new_app` turns off."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": []}
        for each in self.get_params(ctx):
            if row := each.get_help_record(ctx):
                usual = "Arguments" if each.param_type_name == "argument" else "Options"
                sections.setdefault(getattr(each, "rich_help_panel", None) or usual, []).append(row)
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)


class _App(typer.Typer):
    def command(self, name: str | None = None, **settings: Any) -> Any:
        register = super().command(name, cls=_CommandWithHeadings, **settings)
        return lambda command: register(with_options(command, []))


def new_app(help: str = "", add_completion: bool = False, cls: type[TyperGroup] | None = None) -> typer.Typer:
    return _App(
        cls=cls,
        help=help or None,
        no_args_is_help=bool(help),
        add_completion=add_completion,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich would take [CH] in a help text, or brackets that a user typed, for markup
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command with an option for each field of `ReadingOptions`."""
    from wordindex._lists.options import ReadingOptions

    choosing = ("expand", "phrases", "min_length", "skip_capitalized", "skip_abbreviations")
    parameters = []
    for each in fields(ReadingOptions):
        flag = each.name.replace("_", "-")
        names = f"--{flag}/--{off}" if (off := each.metadata["off"]) else f"--{flag}"
        metavar, help = each.metadata["metavar"], each.metadata["help"]
        panel = "Which entries to keep" if each.name in choosing else "If the file is misread"
        option = typer.Option(names, metavar=metavar, help=help, rich_help_panel=panel)
        annotation = Annotated[each.type, option]  # type: ignore[name-defined]
        parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default, annotation=annotation))
    return with_options(command, parameters)
