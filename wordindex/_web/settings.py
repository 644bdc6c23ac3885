"""How a server was asked to run, and its limits."""

import ipaddress
import re
from dataclasses import dataclass, field

from wordindex._errors import InputError
from wordindex._text import quoted
from wordindex._web.rights import Right

MAX_BODY_BYTES = 64 * 1024
MAX_QUERY_BYTES = 16 * 1024
MAX_PAGE_ITEMS = 1000
PATIENCE_SECONDS = 10  # for a request's head, and then for its body
TOKEN_VARIABLE = "WORDINDEX_TOKEN"
ADMIN_TOKEN_VARIABLE = "WORDINDEX_ADMIN_TOKEN"
_HOST_AND_PORT = r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?"


@dataclass(frozen=True)
class Settings:
    db: str | None = field(default=None, repr=False)
    host: str = "127.0.0.1"
    lexicon: str | None = None
    read_only: bool = False
    token: str | None = field(default=None, repr=False)
    admin_token: str | None = field(default=None, repr=False)
    cors_origins: list[str] = field(default_factory=list)
    allowed_hosts: list[str] = field(default_factory=list)
    time_limit: float = 10.0

    def __post_init__(self) -> None:
        if self.token and self.token == self.admin_token:
            raise InputError(f"{TOKEN_VARIABLE} and {ADMIN_TOKEN_VARIABLE} must differ, or every writer is an admin")

    @property
    def others_can_reach(self) -> bool:
        return bool(self.allowed_hosts) or "*" in self.cors_origins or not is_loopback(self.host)

    @property
    def is_personal(self) -> bool:
        """Whether it runs as for one person on their own computer, with nothing said about who may do what."""
        return not (self.others_can_reach or self.cors_origins or self.read_only or self.token or self.admin_token)

    def why_off(self, right: Right, is_outsider: bool = False) -> str | None:
        """Why no token can give the right, if that is so. An outsider's request shows a proxy or another site."""
        if right is Right.NONE:
            return None
        if self.read_only and right in (Right.WRITE, Right.ADMIN):
            return "this server is read-only"
        if right.is_admins and not self.admin_token:
            return f"managing lexicons is off: the server needs an admin token in {ADMIN_TOKEN_VARIABLE}"
        if self.token or self.admin_token:
            return None
        off = "writes are off" if right is Right.WRITE else "the quiz and the history of Set are closed"
        if self.others_can_reach:
            return f"{off}: a server that others can reach needs a token in {TOKEN_VARIABLE}"
        if is_outsider:
            return f"{off}: to serve a proxy or another site, the server needs a token in {TOKEN_VARIABLE}"
        return None

    def tokens_for(self, right: Right, is_outsider: bool) -> list[str]:
        """The tokens that give a right which is not off. An empty list means that none is needed."""
        if right is Right.NONE or not (right.is_admins or self.token or self.others_can_reach or is_outsider):
            return []
        tokens = [self.admin_token] if right.is_admins else [self.token, self.admin_token]
        return [token for token in tokens if token]


def host_name(host: str) -> str:
    """The name in a Host header: "Example.org:8000" gives "example.org", and "[::1]:8000" gives "::1"."""
    name, _, port = host.lower().rpartition(":")
    return (name if port.isdigit() else host.lower()).strip("[]")


def allowed_host(text: str) -> str:
    if not re.fullmatch(_HOST_AND_PORT, text):
        raise InputError(f"--allow-host takes a name such as words.example.org, not {quoted(text)}")
    return host_name(text)


def cors_origin(text: str) -> str:
    """The origin as a browser would send it: "https://Example.org:443/" gives "https://example.org"."""
    origin = text.lower().rstrip("/")
    if origin != "*" and not re.fullmatch(rf"[a-z][a-z\d+.-]*://{_HOST_AND_PORT}", origin):
        raise InputError(f"--cors-origin takes a scheme and a host, such as https://example.org, not {quoted(text)}")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
