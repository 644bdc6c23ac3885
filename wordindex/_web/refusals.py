"""The shape of a refusal, and the answers to a request that no route takes."""

from collections.abc import Sequence
from urllib.parse import quote

from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Match
from starlette.types import Receive, Scope, Send

from wordindex._text import quoted


def refusal(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": detail}, status, headers)


def has_route(scope: Scope, **changes: str) -> bool:
    routes: Sequence[BaseRoute] = scope["app"].routes
    return any(route.matches({**scope, **changes})[0] is Match.FULL for route in routes)


async def unrouted(scope: Scope, receive: Receive, send: Send) -> None:
    await _answer(scope)(scope, receive, send)


def _answer(scope: Scope) -> Response:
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
    names = {"GET": "GET, HEAD", "POST": "POST"}
    return ", ".join(names[method] for method in names if has_route(scope, path=path, method=method))
