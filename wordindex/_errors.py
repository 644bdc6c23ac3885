"""Every failure that the library reports, and the messages that errors and notes are made of.

Python, the command line and HTTP each spell an option in their own way. So a message never spells one out.
It is built from parts, and each front end words those with `worded`:

    error = InputError("that is no table; try ", Option("format", "words"), Advice(" (see `wordindex import -h`)"))
    str(error)              # that is no table; try format="words"
    worded(error, "cli")    # that is no table; try --format words (see `wordindex import -h`)
    worded(error, "http")   # that is no table; try `format=words`
    error.option            # "format": the first option named, unless `option=` says another

    InputError(f"line {number}: ", error)         # an inner error is a part too
    Message(Option("phrases", True), " keeps it")  # a note, or a piece of an error
    with about("rack"): ...                        # for errors whose text names no option

An f-string or `str.join` flattens a message into Python's terms. Pass it as a part, or use `+` or `joined`.
"""

from __future__ import annotations

from collections.abc import Iterable


class Option:
    """An option, by its Python keyword, with or without a value.

    The command line shows True as `--keyword` and False as `--no-keyword`. Give `flag` where it has another
    spelling: Option("expand", False, flag="--stems").
    """

    def __init__(self, keyword: str, value: str | int | None = None, *, flag: str | None = None) -> None:
        self.keyword, self.value, self.flag = keyword, value, flag

    def worded(self, terms: str) -> str:
        keyword, value = self.keyword, self.value
        if terms == "cli":
            flag = self.flag or ("--no-" if value is False else "--") + keyword.replace("_", "-")
            if value is None or isinstance(value, bool):
                return flag
            import shlex  # here, because `best` imports this module and must start quickly

            return f"{flag} {shlex.quote(str(value))}"
        if value is None:
            return f"`{keyword}`"
        if terms == "http":
            return f"`{keyword}={str(value).lower() if isinstance(value, bool) else value}`"
        if isinstance(value, str):
            return f'{keyword}=r"{value}"' if "\\" in value else f'{keyword}="{value}"'
        return f"{keyword}={value}"


class Advice:
    """Text for the command line, such as a command to run. Python and HTTP show their own text, or nothing."""

    def __init__(self, cli: str, *, python: str = "", http: str = "") -> None:
        self.texts = {"cli": cli, "python": python, "http": http}

    def worded(self, terms: str) -> str:
        return worded(self.texts[terms], terms)


class Message(str):
    """A text in Python's terms that remembers its parts, so that it can be worded for another front end."""

    parts: tuple[str | Option | Advice, ...]

    def __new__(cls, *parts: str | Option | Advice | Exception) -> Message:
        flat: list[str | Option | Advice] = []
        for part in parts:
            if isinstance(part, Exception):
                part = part.message if isinstance(part, Error) else str(part)
            flat += part.parts if isinstance(part, Message) else [part]
        message = super().__new__(cls, "".join(p if isinstance(p, str) else p.worded("python") for p in flat))
        message.parts = tuple(flat)
        return message

    def __add__(self, other: str) -> Message:
        return Message(self, other)

    def __radd__(self, other: str) -> Message:
        return Message(other, self)


def worded(message: str | Exception, terms: str) -> str:
    """A message or an error in the terms of "python", "cli" or "http". Plain text comes back as it is."""
    if type(message) is str:
        return message
    return "".join(part if isinstance(part, str) else part.worded(terms) for part in Message(message).parts)


def joined(separator: str, parts: Iterable[str | Option]) -> Message:
    """Like `str.join`, but the parts are kept."""
    return Message(*[Message(separator if at else "", part) for at, part in enumerate(parts)])


class Error(Exception):
    """The root of all wordindex failures. Its text is fit to show to a user.

    `option` is the keyword that the error is about, or None.
    """

    def __init__(self, *parts: str | Option | Advice | Exception, option: str | None = None) -> None:
        self.message = Message(*parts)
        super().__init__(self.message)
        inner = [part.option for part in parts if isinstance(part, Error)]
        named = [part.keyword for part in self.message.parts if isinstance(part, Option)]
        self.option: str | None = next(filter(None, [option, *inner, *named]), None)


class InputError(Error):
    """A rack, file, card, name or option is wrong. Nothing stored has changed."""


class NotFoundError(InputError):
    """The database, lexicon or deal that was named does not exist."""


class StorageError(Error):
    """The database is locked, full, damaged, read-only, somebody else's or too new."""


class TimeLimitError(StorageError):
    """A query ran past `Index.time_limit`."""


class about:
    """An InputError that leaves this `with` block is about the given option, unless it names one itself."""

    def __init__(self, option: str) -> None:
        self.option = option

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError) and error.option is None:
            error.option = self.option
