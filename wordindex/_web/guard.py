"""What a request must satisfy before any route sees it."""

import re
from urllib.parse import parse_qsl

from fastapi.routing import APIRoute
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from wordindex._text import quoted
from wordindex._web import client
from wordindex._web.caller import Caller
from wordindex._web.models import REPEATABLE
from wordindex._web.refusals import METHODS, matching, refusal, unrouted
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
        # A request that matches none of these goes no further, so a mounted or nested route is never open.
        routes = [route for route in api.routes if isinstance(route, Route)]
        self._routes = {method: [route for route in routes if _has(route, method)] for method in METHODS}
        # A GET of a fixed path is matched now, once: trying every route would slow a quick query.
        self._fixed_gets = {
            route.path: matching(self._routes["GET"], {"type": "http", "method": "GET", "path": route.path})
            for route in self._routes["GET"]
            if not route.param_convertors
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["method"] == "HEAD":  # for monitors; the server leaves out the body
            scope = {**scope, "method": "GET"}
        scope["app"] = self._api  # `unrouted` looks up the routes here, before FastAPI has set it
        route = self._route_of(scope)
        refused = self._refusal(scope, route) or _read_parameters(scope)
        if not refused and route and _takes_json(route):
            try:
                receive = client.replaying(await client.whole_body(receive), receive)
            except HTTPException as error:
                refused = refusal(error.status_code, error.detail)
        client.RECEIVE.set(receive)
        return await (refused or self._app)(scope, receive, send)

    def _route_of(self, scope: Scope) -> Route | None:
        fixed = self._fixed_gets.get(scope["path"]) if scope["method"] == "GET" else None
        return fixed or matching(self._routes.get(scope["method"], ()), scope)

    def _refusal(self, scope: Scope, route: Route | None) -> ASGIApp | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        # Against DNS rebinding: another site can point its name at 127.0.0.1, but the Host header then has that name.
        if self._checks_host and not self._is_known(host := headers.get(b"host", b"").decode("latin-1")):
            return refusal(400, f"the Host {quoted(host)} is not this server's; --allow-host admits other names")
        if len(scope["query_string"]) > MAX_QUERY_BYTES:
            return refusal(414, f"the query is over the limit of {MAX_QUERY_BYTES:,} bytes")
        if not scope["query_string"].isascii():  # it would be read as Latin-1, and año judged as another word
            return refusal(400, "the query must be percent-encoded, as in a%C3%B1o")
        if not route:
            return unrouted
        needs = needs_of(route)
        if needs.right is not Right.NONE and (refused := Caller(self._settings, scope).refusal(needs.right)):
            return refused
        if scope["method"] == "GET" or needs.streams_body:
            return None
        if scope["query_string"]:
            place = "its parameters in the body, not" if _has_fields(route) else "no parameters"
            return refusal(422, f"this {scope['method']} takes {place} in the address")
        media_type = headers.get(b"content-type", b"").partition(b";")[0].strip().lower()
        if _takes_json(route) and media_type != b"application/json":
            return refusal(415, "a POST must be sent as application/json")
        return None

    def _is_known(self, host: str) -> bool:
        name = host_name(host)
        return name in self._hosts or is_loopback(name)


def _has(route: Route, method: str) -> bool:
    return method in (route.methods or ())


def _has_fields(route: Route) -> bool:
    return isinstance(route, APIRoute) and route.body_field is not None


def _takes_json(route: Route) -> bool:
    """A browser lets any site post a form here, but asks this server's permission (CORS) before it posts JSON.

    So a POST must be JSON even if it has no fields, unless it needs the admin token, which a form cannot send.
    """
    return _has(route, "POST") and (_has_fields(route) or needs_of(route).right is not Right.ADMIN)


def _read_parameters(scope: Scope) -> Response | None:
    """Parse the query into the scope. A repeated parameter is refused: FastAPI would silently keep only the last."""
    if b"-" in scope["query_string"]:  # front-hook, as on the command line, is front_hook
        scope["query_string"] = _PARAMETER_NAME.sub(lambda name: name[0].replace(b"-", b"_"), scope["query_string"])
    given = scope[PARAMETERS] = {}
    if scope["query_string"] and scope["path"].startswith("/api/"):
        for name, value in parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True):
            if name in given and name not in REPEATABLE.get(scope["path"], ()):
                return refusal(422, f"the parameter {quoted(name)} is given twice; it takes one value", option=name)
            given[name] = value
    return None
