"""What a request must satisfy before any route sees it."""

import re
from hmac import compare_digest
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from wordindex._text import quoted
from wordindex._web import client
from wordindex._web.models import REPEATABLE
from wordindex._web.refusals import has_route, refusal, unrouted
from wordindex._web.settings import MAX_QUERY_BYTES, Settings, host_name, is_loopback

PARAMETERS = "wordindex.parameters"  # the key of the ASGI scope under which `QuickQueries` finds the parsed query
_POSTS_THAT_STORE_NOTHING = {"/api/best", "/api/review", "/api/page/position", "/api/page/review", "/api/page/tries"}
_PARAMETER_NAME = re.compile(rb"(?:^|&)[^=&]*")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, api: Starlette) -> None:
        self._app = app
        self._api = api
        self._settings = settings
        self._checks_host = is_loopback(settings.host) or bool(settings.allowed_hosts)
        self._hosts = {"localhost", "127.0.0.1", *settings.allowed_hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["method"] == "HEAD":  # for monitors; the server leaves out the body
            scope = {**scope, "method": "GET"}
        scope["app"] = self._api  # `has_route` looks up the routes here, before FastAPI has set it
        refused = self._refusal(scope) or _read_parameters(scope)
        if not refused and scope["method"] == "POST":
            try:
                receive = client.replaying(await client.whole_body(receive), receive)
            except HTTPException as error:
                refused = refusal(error.status_code, error.detail)
        client.RECEIVE.set(receive)
        return await (refused or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        # Against DNS rebinding: another site can point its name at 127.0.0.1, but the Host header then has that name.
        if self._checks_host and not self._is_known(host := headers.get(b"host", b"").decode("latin-1")):
            return refusal(400, f"the Host {quoted(host)} is not this server's; --allow-host admits other names")
        if len(scope["query_string"]) > MAX_QUERY_BYTES:
            return refusal(414, f"the query is over the limit of {MAX_QUERY_BYTES:,} bytes")
        if not scope["query_string"].isascii():  # it would be read as Latin-1, and año judged as another word
            return refusal(400, "the query must be percent-encoded, as in a%C3%B1o")
        if scope["method"] == "GET":
            return None
        if not has_route(scope):
            return unrouted
        if scope["path"] not in _POSTS_THAT_STORE_NOTHING and (refused := self._write_refusal(headers)):
            return refused
        if scope["query_string"]:
            return refusal(422, "a POST takes its parameters in the body, not in the address")
        # A browser lets any site post a form here, but asks this server's permission (CORS) before it posts JSON.
        if headers.get(b"content-type", b"").partition(b";")[0].strip().lower() != b"application/json":
            return refusal(415, "a POST must be sent as application/json")
        return None

    def _write_refusal(self, headers: dict[bytes, bytes]) -> Response | None:
        if reason := self._settings.write_refusal:
            return refusal(403, reason)
        scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
        expected = (self._settings.token or "").encode(errors="surrogateescape")
        if expected and not (scheme.lower() == b"bearer" and compare_digest(token.strip(), expected)):
            return refusal(401, "writes need the server's token as a bearer token", {"WWW-Authenticate": "Bearer"})
        return None

    def _is_known(self, host: str) -> bool:
        name = host_name(host)
        return name in self._hosts or is_loopback(name)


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
