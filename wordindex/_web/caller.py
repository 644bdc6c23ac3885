"""Who sent a request, as far as its head shows, and which rights that gives."""

from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Scope

from wordindex._web.refusals import refusal
from wordindex._web.rights import Right
from wordindex._web.settings import Settings

_PROXY_HEADERS = ("forwarded", "x-real-ip", "via")
_ADMIN_TOKEN_NEEDED = "managing lexicons needs the admin token as a bearer token"
_TOKEN_NEEDED = {
    Right.READ: "reading the quiz or the history of Set needs the server's token",
    Right.WRITE: "writes need the server's token as a bearer token",
    Right.ADMIN: _ADMIN_TOKEN_NEEDED,
    Right.ADMIN_READ: _ADMIN_TOKEN_NEEDED,
}


class Caller:
    def __init__(self, settings: Settings, scope: Scope) -> None:
        headers = Headers(scope=scope)
        self._settings = settings
        self._authorization = headers.get("authorization", "").encode("latin-1")
        self._is_outsider = _shows_proxy(headers, scope["http_version"]) or _shows_other_site(headers, settings)

    def why_off(self, right: Right) -> str | None:
        return self._settings.why_off(right, self._is_outsider)

    def has(self, right: Right) -> bool:
        if self.why_off(right):
            return False
        tokens = self._settings.tokens_for(right, self._is_outsider)
        scheme, _, given = self._authorization.partition(b" ")
        matches = (compare_digest(given.strip(), token.encode(errors="surrogateescape")) for token in tokens)
        return not tokens or (scheme.lower() == b"bearer" and any(matches))

    def refusal(self, right: Right) -> Response | None:
        if reason := self.why_off(right):
            return refusal(403, reason)
        return None if self.has(right) else refusal(401, _TOKEN_NEEDED[right], {"WWW-Authenticate": "Bearer"})


def _shows_proxy(headers: Headers, http_version: str) -> bool:
    """A bare `proxy_pass` in nginx adds no header, but it speaks HTTP/1.0, which Granian calls "1"."""
    has_header = any(name in _PROXY_HEADERS or name.startswith("x-forwarded-") for name in headers)
    return has_header or http_version in ("1", "1.0")


def _shows_other_site(headers: Headers, settings: Settings) -> bool:
    """Another port is another site too: a page from localhost:3000 is not the page of localhost:8000."""
    host = headers.get("host", "").lower()
    own = ("http://" + host.removesuffix(":80"), "https://" + host.removesuffix(":443"))
    return any(origin.lower() not in (*own, *settings.cors_origins) for origin in headers.getlist("origin"))
