"""What the OpenAPI document says of every operation: its name, its group, its tokens and its refusals.

A generated client is made of these names. An operation is named after its route's function, so renaming one shows.
"""

from functools import cache
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute
from starlette.routing import Route

from wordindex._web.rights import Right, needs, needs_of
from wordindex._web.settings import ADMIN_TOKEN_VARIABLE, TOKEN_VARIABLE

# An operation's group goes by the part of its path after /api/. Any part that is not listed here is about words.
_GROUPS = {
    "boards": ("games", "moves", "score", "review", "unseen", "leaves"),
    "lexicons": ("lexicons", "tiles"),
    "quiz": ("quiz",),
    "set": ("set", "deals"),
    "server": ("health", "ready"),
}
_TOKENS = {
    "token": f"The server's {TOKEN_VARIABLE}. It reads and writes the quiz, the deals and the attempts. A server on "
    "loopback that has none does without it, unless the request shows a proxy or another site.",
    "admin_token": f"The server's {ADMIN_TOKEN_VARIABLE}. It manages lexicons, and serves wherever `token` does.",
}
_REFUSALS = {
    "400": "Bad input, such as a rack, a pattern, a card or the Host header.",
    "404": "No such lexicon, word or deal.",
    "422": "A parameter or a body that is unknown, malformed or out of range.",
    "4XX": "Another refusal, such as a query string that is too long (414).",
    "503": "The time limit has passed, the server is busy, or the database is unavailable.",
}
_REFUSALS_OF_A_BODY = {"408": "The body stalled.", "413": "The body is over the limit."}
_REFUSALS_OF_A_RIGHT = {
    "401": "The token is missing or wrong.",
    "403": "The server has no token set for this, or this is a change and the server is read-only.",
}
_PROBLEM = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}


def describe_operations(app: FastAPI) -> None:
    """Call this before adding routes, since each gets its name as it is added."""
    app.router.generate_unique_id_function = lambda route: route.name
    plain_document = app.openapi
    for route in app.routes:
        if isinstance(route, Route) and route.path == app.openapi_url:
            needs(Right.NONE)(route.endpoint)

    @cache
    def document() -> dict[str, Any]:
        described = plain_document()
        described["components"]["securitySchemes"] = {
            name: {"type": "http", "scheme": "bearer", "description": text} for name, text in _TOKENS.items()
        }
        for route in app.routes:
            if isinstance(route, APIRoute) and route.include_in_schema:
                for method in route.methods or ():
                    _describe(described["paths"][route.path_format][method.lower()], route)
        return described

    app.openapi = document  # type: ignore[method-assign]


def _describe(operation: dict[str, Any], route: APIRoute) -> None:
    part, right = route.path.split("/")[2], needs_of(route).right
    operation["tags"] = [next((group for group, parts in _GROUPS.items() if part in parts), "words")]
    refusals = _REFUSALS | (_REFUSALS_OF_A_BODY if "requestBody" in operation else {})
    if right is not Right.NONE:
        refusals |= _REFUSALS_OF_A_RIGHT
        operation["security"] = [{name: []} for name in (["admin_token"] if right.is_admins else _TOKENS)]
    responses = {status: {"description": text, "content": _PROBLEM} for status, text in refusals.items()}
    operation["responses"] = dict(sorted((operation["responses"] | responses).items()))
