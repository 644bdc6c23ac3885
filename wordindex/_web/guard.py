"""What a request must satisfy before any route sees it."""

import re
from hmac import compare_digest

from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordindex._text import quoted
from wordindex._web.settings import MAX_BODY_BYTES, MAX_QUERY_BYTES, Settings, is_loopback

_PARAMETER_NAME = re.compile(rb"(?:^|&)[^=&]*")
_READS = ("GET", "HEAD", "OPTIONS")


def refusal(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": detail}, status, headers)


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._checks_host = is_loopback(settings.host) or bool(settings.allowed_hosts)
        self._hosts = {host.lower() for host in ("localhost", "127.0.0.1", *settings.allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http":
            if refused := self._refusal(scope):
                answer = refused
            elif scope["method"] not in _READS:
                body = await _bounded_body(receive)
                if body is None:
                    answer = refusal(413, f"the body is over the limit of {MAX_BODY_BYTES:,} bytes")
                else:
                    receive = _replay(body)
            if b"-" in scope["query_string"]:  # front-hook, as on the command line, is front_hook
                scope["query_string"] = _PARAMETER_NAME.sub(
                    lambda name: name[0].replace(b"-", b"_"), scope["query_string"]
                )
        await answer(scope, receive, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        # Another site can point its own name at loopback, but its requests then carry that name.
        if self._checks_host and not self._is_known(host := headers.get(b"host", b"").decode("latin-1")):
            return refusal(400, f"the Host {quoted(host)} is not this server's; --allow-host admits other names")
        if len(scope["query_string"]) > MAX_QUERY_BYTES:
            return refusal(414, f"the query is over the limit of {MAX_QUERY_BYTES:,} bytes")
        if scope["method"] in _READS:
            return None
        if reason := self._settings.write_refusal:
            return refusal(403, reason)
        scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
        expected = (self._settings.token or "").encode(errors="surrogateescape")
        if expected and not (scheme.lower() == b"bearer" and compare_digest(token.strip(), expected)):
            return refusal(401, "writes need the server's token as a bearer token", {"WWW-Authenticate": "Bearer"})
        # A browser asks leave before it sends JSON to another site, as it does not for a form.
        if headers.get(b"content-type", b"").partition(b";")[0].strip().lower() != b"application/json":
            return refusal(415, "writes must be sent as application/json")
        return None

    def _is_known(self, host: str) -> bool:
        name, _, port = host.lower().rpartition(":")
        name = (name if port.isdigit() else host.lower()).strip("[]")
        return name in self._hosts or is_loopback(name)


async def _bounded_body(receive: Receive) -> bytes | None:
    body: bytes = b""
    while len(body) <= MAX_BODY_BYTES:
        message = await receive()
        body += bytes(message.get("body", b""))
        if not message.get("more_body") and len(body) <= MAX_BODY_BYTES:
            return body
    return None


def _replay(body: bytes) -> Receive:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return receive
