"""The Typer application, put together from the modules in `commands`."""

import os
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from wordindex._cli.options import Db, LexiconName, new_app
from wordindex._cli.output import write_lines
from wordindex._errors import InputError

_COMMANDS = {
    "best": "racks",
    "words": "racks",
    "anagram": "racks",
    "codingame": "racks",
    "moves": "boards",
    "unseen": "boards",
    "games": "boards",
    "leaves": "leaves",
    "search": "search",
    "info": "study",
    "judge": "study",
    "complete": "study",
    "review": "review",
    "quiz": "quiz",
    "import": "imports",
    "lexicon": "lexicons",
    "tiles": "tiles",
    "set": "sets",
    "db": "databases",
    "serve": "server",
}


def _show_version(context: typer.Context, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:  # Typer parses "resiliently" when it only completes a line
        from importlib.metadata import version

        write_lines([f"wordindex {version('wordindex')}"])
        raise typer.Exit


def _before_command(
    db: Db = None,
    lexicon: LexiconName = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    for variable, value in (("WORDINDEX_DB", db), ("WORDINDEX_LEXICON", lexicon)):
        if value == "":  # an unset variable in a script must not select the default
            raise InputError("--db and --lexicon cannot be empty")
        if value is not None:
            os.environ[variable] = value


def build_app(commands: Iterable[str] = _COMMANDS) -> typer.Typer:
    """The application with just these commands' modules, since Typer spends milliseconds on each command.

    Given no commands, it has all of them, but only in enough detail to list them in the help.
    """
    app = new_app(
        "Find the best word for a rack or move on a board, study word lists, and solve deals of Set.",
        add_completion=True,
    )
    app.callback()(_before_command)
    for name in dict.fromkeys(_COMMANDS[command] for command in commands or _COMMANDS):
        module = import_module(f"wordindex._cli.commands.{name}")
        (module.register if commands else getattr(module, "register_name", module.register))(app)
    return app


def run(arguments: list[str]) -> None:
    words = arguments or _line_being_completed()
    named = words[:1] if words[:1] and words[0] in _COMMANDS else [word for word in words if word in _COMMANDS]
    # If Typer read the arguments itself, on Windows it would expand the ? and * of racks as file names.
    build_app(named)(arguments, prog_name="wordindex")


def _line_being_completed() -> list[str]:
    """On Tab, the shell runs the program with no arguments, and passes the line so far in a variable."""
    if "_WORDINDEX_COMPLETE" not in os.environ:
        return []
    return (os.environ.get("_TYPER_COMPLETE_ARGS") or os.environ.get("COMP_WORDS", "")).split()[1:]
