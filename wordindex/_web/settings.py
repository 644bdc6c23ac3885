"""How a server was asked to run, and its limits."""

import ipaddress
from dataclasses import dataclass, field

MAX_BODY_BYTES = 64 * 1024
MAX_QUERY_BYTES = 16 * 1024
MAX_PAGE_ITEMS = 1000
TOKEN_VARIABLE = "WORDINDEX_TOKEN"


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
        if not self.token and not is_loopback(self.host):
            return f"writes are off: beyond loopback, the server needs a token in {TOKEN_VARIABLE}"
        return None


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
