"""Refusals: their shape, and plain words for what FastAPI finds wrong with a request."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Match
from starlette.types import Receive, Scope, Send

from wordindex._errors import Option, worded
from wordindex._text import printable, quoted

METHODS = ("GET", "POST", "PUT", "DELETE")
_Route = TypeVar("_Route", bound=BaseRoute)


def in_route_terms(message: str | Exception) -> str:
    """A note or an error, with its options named as parameters: "try `format=words`"."""
    return worded(message, "http")


def refusal(status: int, detail: str, headers: dict[str, str] | None = None, option: str | None = None) -> Response:
    return JSONResponse({"detail": in_route_terms(detail), "option": option}, status, headers)


def matching(routes: Iterable[_Route], scope: Scope) -> _Route | None:
    for route in routes:
        if route.matches(scope)[0] is Match.FULL:
            return route
    return None


async def unrouted(scope: Scope, receive: Receive, send: Send) -> None:
    await unrouted_answer(scope)(scope, receive, send)


def unrouted_answer(scope: Scope) -> Response:
    path: str = scope["path"]
    if methods := _methods(scope, path):
        return refusal(405, f"the methods of {quoted(path)} are {methods}", {"Allow": methods})
    if _methods(scope, bare := path.rstrip("/")):
        # /api/best/ redirects to ../best. A relative address keeps the scheme, the host and any prefix of a proxy's.
        target = "../" * (len(path) - len(bare)) + quote(bare.rpartition("/")[2])
        query = scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{target}?{query}" if query else target)
    return refusal(404, "Not Found")


def _methods(scope: Scope, path: str) -> str:
    found = [each for each in METHODS if matching(scope["app"].routes, {**scope, "path": path, "method": each})]
    return ", ".join(found).replace("GET", "GET, HEAD")


_MOST_FAULTS = 5
# What a value must be, by the name of pydantic's error. The braces are filled from the error's context.
_WANTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "string": "text",
    "string_unicode": "valid Unicode text",
    "list": "a list",
    "dict": "a JSON object",
    "model": "a JSON object",
    "literal_error": "{expected}",
    "greater_than": "a number above {gt:,}",
    "greater_than_equal": "a number of at least {ge:,}",
    "less_than": "a number below {lt:,}",
    "less_than_equal": "a number of at most {le:,}",
    "too_long": "at most {max_length:,} items",
    "too_short": "at least {min_length:,} items",
    "string_too_long": "at most {max_length:,} characters",
    "string_too_short": "at least {min_length:,} characters",
}


def invalid(faults: Sequence[Mapping[str, Any]]) -> Response:
    """The refusal of a request that does not fit its route's model. Its `option` is that of the first fault."""
    _, *path = faults[0]["loc"]
    option = printable(path[0])[:100] if path and isinstance(path[0], str) else None
    return refusal(422, printable("; ".join(map(_plain, faults[:_MOST_FAULTS])))[:1000], option=option)


def _plain(fault: Mapping[str, Any]) -> str:
    kind, (place, *path) = fault["type"], fault["loc"]
    if kind == "json_invalid":
        return f"the body is not valid JSON, at character {path[-1]}"
    # ("body", "tries", 0, "seconds") is written tries[0].seconds
    name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
    subject = f"the {'field' if place == 'body' else 'parameter'} {quoted(name)}" if path else f"the {place}"
    if kind == "extra_forbidden":
        return f"{subject} is not one that this route takes"
    if name.isidentifier():
        subject = Option(name).worded("http")
    if kind == "missing":
        return f"{subject} is missing"
    # int_type, int_parsing and int_from_float all want an "int".
    if not (wanted := _WANTED.get(kind) or _WANTED.get(kind.partition("_")[0])):
        return f"{subject} is wrong: {fault['msg'].removeprefix('Value error, ')}"
    given = f", not {quoted(fault['input'])}" if isinstance(fault["input"], str) else ""
    return f"{subject} takes {wanted.format_map(fault.get('ctx', {}))}{given}"
