"""How a server was asked to run, and its limits."""

import ipaddress
import re
from dataclasses import dataclass, field

from wordindex._errors import InputError
from wordindex._text import quoted

MAX_BODY_BYTES = 64 * 1024
MAX_QUERY_BYTES = 16 * 1024
MAX_PAGE_ITEMS = 1000
PATIENCE_SECONDS = 10  # for a request's head, and then for its body
TOKEN_VARIABLE = "WORDINDEX_TOKEN"
_HOST_AND_PORT = r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?"


@dataclass(frozen=True)
class Settings:
    db: str | None = field(default=None, repr=False)
    host: str = "127.0.0.1"
    lexicon: str | None = None
    read_only: bool = False
    token: str | None = field(default=None, repr=False)
    cors_origins: list[str] = field(default_factory=list)
    allowed_hosts: list[str] = field(default_factory=list)
    time_limit: float = 10.0

    @property
    def write_refusal(self) -> str | None:
        """Why writes are off, if they are."""
        if self.read_only:
            return "this server is read-only"
        if not self.token and (self.allowed_hosts or "*" in self.cors_origins or not is_loopback(self.host)):
            return f"writes are off: a server that others can reach needs a token in {TOKEN_VARIABLE}"
        return None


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
