"""What the commands that read a word list share."""

from collections.abc import Callable
from dataclasses import fields
from inspect import Parameter
from typing import Annotated

import typer

from wordindex._cli.options import with_options
from wordindex._lists.options import ReadingOptions


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command with an option for each field of `ReadingOptions`."""
    parameters = []
    for each in fields(ReadingOptions):
        flag = each.name.replace("_", "-")
        names = f"--{flag}/--no-{flag}" if each.type == bool | None else f"--{flag}"
        option = typer.Option(names, metavar=each.metadata["metavar"], help=each.metadata["help"])
        annotation = Annotated[each.type, option]  # type: ignore[name-defined]
        parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default, annotation=annotation))
    return with_options(command, parameters)
