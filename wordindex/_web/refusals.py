"""The shape of a refusal, and the answers to a request that no route takes."""

from collections.abc import Iterable
from typing import TypeVar
from urllib.parse import quote

from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Match
from starlette.types import Receive, Scope, Send

from wordindex._text import quoted

METHODS = ("GET", "POST", "PUT", "DELETE")
_Route = TypeVar("_Route", bound=BaseRoute)


def refusal(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": detail}, status, headers)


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
