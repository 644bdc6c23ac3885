"""What a request must satisfy before any route sees it."""

import re
from hmac import compare_digest
from urllib.parse import parse_qsl

from fastapi.routing import APIRoute
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from wordindex._text import quoted
from wordindex._web import client
from wordindex._web.models import REPEATABLE
from wordindex._web.refusals import matching, refusal, unrouted
from wordindex._web.rights import Right, needs_of
from wordindex._web.settings import MAX_QUERY_BYTES, Settings, host_name, is_loopback

PARAMETERS = "wordindex.parameters"  # the key of the ASGI scope under which `QuickQueries` finds the parsed query
_PARAMETER_NAME = re.compile(rb"(?:^|&)[^=&]*")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, api: Starlette) -> None:
        self._app = app
        self._api = api
        self._settings = settings
        self._checks_host = is_loopback(settings.host) or bool(settings.allowed_hosts)
        self._hosts = {"localhost", "127.0.0.1", *settings.allowed_hosts}
        # Nearly every GET is open to all, so a quick query is compared with only the few routes that are not.
        routes = [route for route in api.routes if isinstance(route, APIRoute)]
        self._closed_gets = [each for each in routes if _has(each, "GET") and needs_of(each).right != Right.NONE]
        self._other_routes = [each for each in routes if not _has(each, "GET")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["method"] == "HEAD":  # for monitors; the server leaves out the body
            scope = {**scope, "method": "GET"}
        scope["app"] = self._api  # `unrouted` looks up the routes here, before FastAPI has set it
        route = matching(self._closed_gets if scope["method"] == "GET" else self._other_routes, scope)
        refused = self._refusal(scope, route) or _read_parameters(scope)
        if not refused and route and _takes_json(route):
            try:
                receive = client.replaying(await client.whole_body(receive), receive)
            except HTTPException as error:
                refused = refusal(error.status_code, error.detail)
        client.RECEIVE.set(receive)
        return await (refused or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope, route: APIRoute | None) -> ASGIApp | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        # Against DNS rebinding: another site can point its name at 127.0.0.1, but the Host header then has that name.
        if self._checks_host and not self._is_known(host := headers.get(b"host", b"").decode("latin-1")):
            return refusal(400, f"the Host {quoted(host)} is not this server's; --allow-host admits other names")
        if len(scope["query_string"]) > MAX_QUERY_BYTES:
            return refusal(414, f"the query is over the limit of {MAX_QUERY_BYTES:,} bytes")
        if not scope["query_string"].isascii():  # it would be read as Latin-1, and año judged as another word
            return refusal(400, "the query must be percent-encoded, as in a%C3%B1o")
        if not route:
            return None if scope["method"] == "GET" else unrouted
        if refused := right_refusal(self._settings, needs_of(route).right, headers.get(b"authorization", b"")):
            return refused
        if scope["method"] == "GET" or needs_of(route).streams_body:
            return None
        if scope["query_string"]:
            place = "its parameters in the body, not" if route.body_field else "no parameters"
            return refusal(422, f"this {scope['method']} takes {place} in the address")
        media_type = headers.get(b"content-type", b"").partition(b";")[0].strip().lower()
        if _takes_json(route) and media_type != b"application/json":
            return refusal(415, "a POST must be sent as application/json")
        return None

    def _is_known(self, host: str) -> bool:
        name = host_name(host)
        return name in self._hosts or is_loopback(name)


def right_refusal(settings: Settings, right: Right, authorization: bytes) -> Response | None:
    """The refusal of a request with this Authorization header, unless it has the right."""
    if reason := settings.why_off(right):
        return refusal(403, reason)
    tokens = settings.tokens_for(right)
    scheme, _, given = authorization.partition(b" ")
    matches = (compare_digest(given.strip(), token.encode(errors="surrogateescape")) for token in tokens)
    if not tokens or (scheme.lower() == b"bearer" and any(matches)):
        return None
    needed = "writes need the server's token" if right is Right.WRITE else "managing lexicons needs the admin token"
    return refusal(401, f"{needed} as a bearer token", {"WWW-Authenticate": "Bearer"})


def _has(route: APIRoute, method: str) -> bool:
    return method in (route.methods or ())


def _takes_json(route: APIRoute) -> bool:
    """A browser lets any site post a form here, but asks this server's permission (CORS) before it posts JSON.

    So a POST must be JSON even if it has no fields, unless it needs the admin token, which a form cannot send.
    """
    needs = needs_of(route)
    return _has(route, "POST") and (route.body_field is not None or needs.right is not Right.ADMIN)


def _read_parameters(scope: Scope) -> Response | None:
    """Parse the query into the scope. A repeated parameter is refused: FastAPI would silently keep only the last."""
    if b"-" in scope["query_string"]:  # front-hook, as on the command line, is front_hook
        scope["query_string"] = _PARAMETER_NAME.sub(lambda name: name[0].replace(b"-", b"_"), scope["query_string"])
    given = scope[PARAMETERS] = {}
    if scope["query_string"] and scope["path"].startswith("/api/"):
        for name, value in parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True):
            if name in given and name not in REPEATABLE.get(scope["path"], ()):
                return refusal(422, f"the parameter {quoted(name)} is given twice; it takes one value")
            given[name] = value
    return None
