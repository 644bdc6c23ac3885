"""The Typer application, put together from the modules in `commands`."""

import os
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from wordindex._cli.options import Db, LexiconName, new_app
from wordindex._cli.output import write_lines
from wordindex._errors import InputError

# Each heading of the help, with its commands and the module in `commands` that has each.
_SECTIONS = {
    "Import a word list": {"import": "imports"},
    "Ask about a rack": {"best": "racks", "words": "racks"},
    "Solve and keep deals of Set": {"set": "sets"},
    "Find and study words": {
        "search": "search",
        "anagram": "racks",
        "judge": "study",
        "info": "study",
        "complete": "study",
        "quiz": "quiz",
        "codingame": "racks",
    },
    "Play on a board": {
        "moves": "boards",
        "score": "boards",
        "unseen": "boards",
        "review": "review",
        "leaves": "leaves",
        "games": "boards",
    },
    "Manage and serve": {"lexicon": "lexicons", "tiles": "tiles", "db": "databases", "serve": "server"},
}
_COMMANDS = {command: module for section in _SECTIONS.values() for command, module in section.items()}


class _CommandsFirst(TyperGroup):
    """Its help lists the commands under their headings, and then the options."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _COMMANDS))
        for heading, names in _SECTIONS.items():
            found = [(name, self.commands[name]) for name in names if name in self.commands]
            if rows := [(name.ljust(width), each.get_short_help_str(200)) for name, each in found]:
                with formatter.section(heading):
                    formatter.write_dl(rows)
        super().format_options(ctx, formatter)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """They are listed already."""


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
        "Import a word list, find the best words for a rack, and solve and keep deals of Set.",
        add_completion=True,
        cls=_CommandsFirst,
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
