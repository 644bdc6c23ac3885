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
    READ = "read"  # to read the deals, the attempts and the quiz: as WRITE, but a read-only server allows it
    WRITE = "write"  # to store them
    ADMIN = "admin"  # to change lexicons
    ADMIN_READ = "admin_read"  # needs the admin token, but changes nothing, so a read-only server allows it

    @property
    def is_admins(self) -> bool:
        return self in (Right.ADMIN, Right.ADMIN_READ)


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
    """What the route declared. One that declared nothing is closed, so that none is open by oversight."""
    declared: Needs | None = getattr(route.endpoint, "needs", None)
    return declared or Needs(Right.READ if route.methods and route.methods <= {"GET", "HEAD"} else Right.WRITE)
