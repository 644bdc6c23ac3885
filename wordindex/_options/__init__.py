"""The options of queries. Each is declared once, as a line of a TypedDict in `racks.py` or `queries.py`:

    limit: Annotated[int | None, count("Show at most this many; 0 means all.", default=20)]

A method of the API takes `**options: Unpack[TheTypedDict]`, and passes them to `checked`. A command gets them from
`_cli.options.takes`, and a route's request from `_web.queries.takes`. The search filters are declared in the same way,
beside their code in `_search/filters.py`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any

from wordindex._errors import InputError
from wordindex._ranges import parse_count, parse_flag, parse_range, wrong_value
from wordindex._text import listed, quoted

RANGE = "RANGE"  # the metavar of an option that takes 7, 3-5 or 7-

Check = Callable[[Any, str], object]
"""Takes the value that was given and the option's name. Returns the value to use, or raises `InputError`."""


class Declaration:
    """An option's help, default and check. `kind` is the type of its value in a command or a request.

    This is not a dataclass, because `wordindex best` would be slower to start if it imported that module.
    """

    def __init__(
        self,
        metavar: str | None,
        help: str,
        *,
        kind: type = str,
        default: object = None,
        check: Check | None = None,
        choices: Sequence[str] = (),
    ) -> None:
        self.metavar, self.help, self.kind = metavar, help, kind
        self.default, self.check, self.choices = default, check, choices

    @property
    def is_repeatable(self) -> bool:
        return self.kind is list


def flag(help: str) -> Declaration:
    return Declaration(None, help, kind=bool, default=False, check=parse_flag)


def count(help: str, default: int = 0) -> Declaration:
    """A whole number, 0 or more. None counts as 0."""
    return Declaration("N", help, kind=int, default=default, check=parse_count)


def bounds(help: str, default: str | None = None) -> Declaration:
    """A range of whole numbers. The query gets its lowest and highest: "3-5" gives (3, 5)."""

    def check(value: Any, name: str) -> object:
        # Python counts True as 1, so `length=True` would choose the words of one tile.
        return parse_range(str(value) if isinstance(value, bool) else value, name)

    return Declaration(RANGE, help, default=default, check=check)


def choice(metavar: str, choices: Sequence[str], help: str, default: str | None = None) -> Declaration:
    def check(value: object, name: str) -> object:
        if value not in choices:
            raise wrong_value(name, listed(choices, "or"), value)
        return value

    return Declaration(
        metavar, f"{help} It takes {listed(choices, 'or')}.", default=default, check=check, choices=choices
    )


@cache
def declarations(options: type) -> dict[str, Declaration]:
    """Each option of a TypedDict, by its name."""
    return {name: annotation.__metadata__[0] for name, annotation in options.__annotations__.items()}


def checked(options: type, given: Mapping[str, object]) -> SimpleNamespace:
    """Every option of a TypedDict as an attribute, with the checked value that was given, or else its default."""
    if not given:
        return _defaults(options)
    declared, result = declarations(options), SimpleNamespace()
    values = result.__dict__
    values.update(_defaults(options).__dict__)
    for name, value in given.items():
        if (each := declared.get(name)) is None:
            raise InputError(f"unknown option {quoted(name)}; the options are {listed(declared)}", option=name)
        if value is not each.default:
            try:
                values[name] = each.check(value, name) if each.check else value
            except InputError as error:  # quicker than `with about(name)`
                error.option = name
                raise
    return result


@cache
def _defaults(options: type) -> SimpleNamespace:
    values = {
        name: each.check(each.default, name) if each.check and each.default is not None else each.default
        for name, each in declarations(options).items()
    }
    return SimpleNamespace(**values)
