"""The rights that routes need. A route declares its own with `needs`, and the guard enforces it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:  # the command line imports this module, even without the server's libraries
    from starlette.routing import Route

_Endpoint = TypeVar("_Endpoint", bound=Callable[..., Any])


class Right(Enum):
    NONE = "none"
    WRITE = "write"  # to store deals, attempts and the quiz
    ADMIN = "admin"  # to change lexicons
    ADMIN_READ = "admin_read"  # needs the admin token, but changes nothing, so a read-only server allows it


@dataclass(frozen=True)
class Needs:
    right: Right
    streams_body: bool = False  # the route reads and limits its own body, and takes its parameters in the query


def needs(right: Right, *, streams_body: bool = False) -> Callable[[_Endpoint], _Endpoint]:
    """Declare what a route needs. It goes between `@app.post(...)` and the function."""

    def declare(endpoint: _Endpoint) -> _Endpoint:
        vars(endpoint)["needs"] = Needs(right, streams_body)
        return endpoint

    return declare


def needs_of(route: "Route") -> Needs:
    """What the route declared. One that declared nothing is open if it is a GET, and otherwise an ordinary write."""
    usual = Needs(Right.NONE if "GET" in (route.methods or ()) else Right.WRITE)
    return getattr(route.endpoint, "needs", usual)
